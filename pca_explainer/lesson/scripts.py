"""The scripts that a lesson's [words] may edit."""

from pca_explainer.languages.translation import translation
from pca_explainer.publish.exports.handout.words import HANDOUT
from pca_explainer.publish.pages.words import PAGES
from pca_scenes import catalogue
from pca_stage.script.words import COMMON, Script

SHARED = {script.stem: script for script in (COMMON, PAGES, HANDOUT)}
"""Labels that belong to no one chapter."""
SCRIPTS = {name: catalogue.script(name) for name in catalogue.ALL} | SHARED


def built_in_script(name: str, language: str = "en") -> Script:
    return translation(language).script(Script.load(SCRIPTS[name], name))
