"""The handout's own words: in the lesson's language, or a teacher's replacements."""

from pathlib import Path

from pca_data.credits import LICENCE
from pca_explainer.languages.translation import translation
from pca_explainer.publish.manifest import Manifest
from pca_stage.script.words import Script, fill

HANDOUT = Path(__file__).with_name("handout.toml")


def handout_words(manifest: Manifest) -> dict[str, str]:
    script = translation(manifest.language).script(Script.load(HANDOUT))
    templates = {**script.labels, **manifest.handout_words}
    return {name: fill(template, {"licence": LICENCE.work}) for name, template in templates.items()}
