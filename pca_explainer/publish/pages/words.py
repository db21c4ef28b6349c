"""The pages' own words: in the lesson's language, or a teacher's replacements."""

from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup, escape

from pca_explainer.languages.translation import translation
from pca_explainer.publish.manifest import Manifest
from pca_stage.script.language import use_language
from pca_stage.script.words import Script, fill

PAGES = Path(__file__).with_name("pages.toml")


class Phrase(NamedTuple):
    template: str
    language: str


class PageWords:
    def __init__(self, manifest: Manifest) -> None:
        use_language(manifest.language)
        translated = translation(manifest.language)
        self.phrases: dict[str, Phrase] = {}
        for name, english in Script.load(PAGES).labels.items():
            text = manifest.page_words.get(name, translated.find(f"pages.labels.{name}", english))
            self.phrases[name] = (
                Phrase(english, "en") if text is None else Phrase(text, manifest.language)
            )

    def text(self, name: str, /, **values: object) -> str:
        return fill(self.phrases[name].template, {key: str(values[key]) for key in values})

    def html(self, name: str, /, **values: object) -> Markup:
        """Marked with its language. Only a value that is Markup brings markup in."""
        template, language = self.phrases[name]
        filled = fill(str(escape(template)), {key: escape(values[key]) for key in values})
        return Markup('<span lang="{}" dir="auto">{}</span>').format(language, Markup(filled))

    def aria(self, name: str, /, **values: object) -> Markup:
        """The attributes that name an element for a screen reader."""
        label, language = self.text(name, **values), self.phrases[name].language
        return Markup('aria-label="{}" lang="{}"').format(label, language)
