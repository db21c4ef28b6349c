"""index.html and slides.html. Each holds all but the media, so that it works from file://."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from pydantic_core import to_json

from pca_data.credits import LICENCE
from pca_explainer.publish.credits import credits_of
from pca_explainer.publish.manifest import Manifest, is_light
from pca_explainer.publish.pages.figures import PageFigures
from pca_explainer.publish.pages.snippet import ADDRESS, CAPTIONS, snippet_parts
from pca_explainer.publish.pages.words import PageWords
from pca_explainer.publish.pages.youtube import chapter_times
from pca_explainer.publish.timeline import Timeline, clock

WEB = Path(__file__).with_name("web")


def write_pages(manifest: Manifest, folder: Path) -> None:
    (folder / "index.html").write_text(course_page(manifest), encoding="utf-8")
    (folder / "slides.html").write_text(_slides_page(manifest), encoding="utf-8")


def course_page(manifest: Manifest, *, packaged: bool = False) -> str:
    """If `packaged`, it reports to a course system and has nothing for teachers."""
    timeline, words = Timeline(manifest), PageWords(manifest)
    embeddable = [] if packaged else manifest.chapters
    data = {
        "packaged": packaged,
        "seconds": round(manifest.frames / manifest.fps, 3),
        "questions": timeline.questions(),
        "beatStarts": [timeline.frame(c, b.start) for c in manifest.chapters for b in c.beats],
        "snippets": {each.id: snippet_parts(manifest, each, words) for each in embeddable},
        "addressMark": ADDRESS,
        "captionsMark": CAPTIONS,
    }
    shown = {"chapter_times": chapter_times(manifest), "credits": credits_of(manifest.chapters)}
    return _page("index.html", manifest, data, packaged=packaged, licence=LICENCE, **shown)


def _slides_page(manifest: Manifest) -> str:
    timeline = Timeline(manifest)
    data = {"steps": timeline.steps(), "edition": timeline.edition(), "narrated": manifest.narrated}
    return _page("slides.html", manifest, data)


def _page(name: str, manifest: Manifest, data: Mapping[str, object], **values: object) -> str:
    """`data` is for the page's script, and `values` for its template."""
    timeline, words = Timeline(manifest), PageWords(manifest)
    figures = PageFigures(manifest, words, light=name == "slides.html")
    shared = figures.for_script() | {
        "language": manifest.language,
        "phrases": words.phrases,
        "captions": [(cue.start, cue.end, cue.text) for cue in timeline.captions()],
        "burntCaptions": manifest.burnt_captions,
    }
    templates = _templates()
    templates.globals.update(words=words.html, text=words.text, aria=words.aria)
    templates.globals.update(figures.for_template())
    return templates.get_template(name).render(
        lesson=manifest, timeline=timeline, data={**shared, **data}, **values
    )


def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(WEB),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(inline=_inline, base64=_base64, is_light=is_light)
    templates.filters.update(clock=clock, script_json=_script_json)
    return templates


def _inline(*names: str) -> Markup:
    return Markup("\n".join((WEB / name).read_text(encoding="utf-8") for name in names))


def _base64(name: str) -> str:
    return b64encode((WEB / name).read_bytes()).decode()


def _script_json(data: object) -> Markup:
    """With no "<", nothing in it can end its script element or open a comment there."""
    return Markup(to_json(data).decode().replace("<", r"\u003c"))
