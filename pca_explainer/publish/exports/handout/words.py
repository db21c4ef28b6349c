"""The handout's own words: English, or a teacher's replacements."""

from pathlib import Path

from pca_data.credits import LICENCE
from pca_explainer.publish.manifest import Manifest
from pca_stage.script.words import Script, fill

HANDOUT = Path(__file__).with_name("handout.toml")


def handout_words(manifest: Manifest) -> dict[str, str]:
    templates = {**Script.load(HANDOUT).labels, **manifest.handout_words}
    return {name: fill(template, {"licence": LICENCE.work}) for name, template in templates.items()}
