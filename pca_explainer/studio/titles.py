"""What the page calls each key of a lesson, and which form holds it.

A key of `Lesson` or of its table that is not here gets a field all the same, under its own name.
"""

from collections.abc import Mapping
from typing import NamedTuple

from babel import Locale

from pca_explainer.choices import DEFAULT_VOICE
from pca_explainer.languages import offered
from pca_explainer.tables.declared import OPTIONS


class Title(NamedTuple):
    form: str
    title: str
    help: str = ""
    choices: Mapping[object, str] = {}
    """Plainer names for its values; or, for a text, some values to choose from."""
    lines: int = 1


VOICES: dict[object, str] = {
    DEFAULT_VOICE: "American woman, clear",
    "en_US-john-medium": "American man, clear",
    "kokoro:af_heart": "American woman, natural",
    "kokoro:am_michael": "American man, natural",
    "kokoro:bf_emma": "British woman, natural",
    "kokoro:bm_george": "British man, natural",
    "none": "None: captions and recordings",
}
"""For English. The default comes first."""
LANGUAGES: dict[object, str] = {
    tag: Locale.parse(tag, sep="-").english_name or tag for tag in offered()
}

LESSON = {
    "language": Title("look", "Language", "Of all that students see and hear.", LANGUAGES),
    "title": Title("look", "Title of the lesson"),
    "credit": Title("look", "Credit", "A line in the corner of every frame."),
    "theme": Title("look", "Theme"),
    "logo": Title("look", "Logo", "A PNG, JPEG or SVG picture."),
    "voice": Title(
        "voice", "Voice", "Each is fetched once. The natural ones take longer to make.", VOICES
    ),
    "pace": Title("voice", "Pace", "Slow takes about a quarter longer."),
    "short": Title("length", "Only the short story"),
    "quality": Title(
        "video",
        "Size",
        "A small file is about a third of Full HD: good for phones and course systems.",
        {"draft": "Quick draft", "web": "Small file", "hd": "Full HD", "4k": "4K"},
    ),
    "burn_captions": Title("video", "Draw captions into the picture", "For players with none."),
}
NOT_IN_A_FORM = (
    "format course chapters fps font colours cloud data axes names words slides questions"
)

TABLE = {
    "scale": Title("preparing", "Scaling", "", {True: "Standardise", False: "Only centre"}),
    "transform": Title(
        "preparing", "Transform", "", {"log": "Logarithm", "counts": "As gene counts"}
    ),
    "missing": Title(
        "preparing",
        "Gaps",
        choices={
            "drop": "Leave out rows",
            "mean": "Fill with means",
            "columns": "Leave out columns",
        },
    ),
    "transpose": Title("preparing", "Each point is", "", {False: "A row", True: "A column"}),
    "show_names": Title("showing", "Show the points' names"),
    "file": Title("file", "Table", "Choose it again whenever you have changed it."),
    "sheet": Title("sheet", "Sheet"),
    "header": Title("file", "Row with the headings", "Its number, or “none”."),
    "samples": Title("file", "Sample sheet", "A second table, with a row about each point."),
    "encoding": Title("file", "Encoding", "If letters look wrong, try cp1252 or utf-8."),
    "sep": Title("file", "Character between cells"),
    "decimal": Title(
        "file", "Decimal mark", "", {".": "Point, as in 1.5", ",": "Comma, as in 1,5"}
    ),
    "na": Title("table", "Codes for missing values", "Such as -999, with commas between."),
    "top": Title("table", "Columns to keep", "How many of the most variable."),
    "rotate": Title("table", "Rotate the components", "Adds a chapter on factors."),
    "components": Title("table", "Components to keep", "How many, in place of the usual rules."),
}
SET_IN_THE_GRID = [
    *(name for name, option in OPTIONS.items() if option.about.names_columns),
    "drop_rows",
    "keep_rows",
]

BEAT = {"pause": Title("beat", "Seconds of silence after the words")}
SLIDE = {
    "headline": Title("slide", "Headline"),
    "text": Title("slide", "Text on the slide", lines=3),
    "picture": Title("slide", "Picture"),
    "say": Title("slide", "Words to say", lines=3),
}
AXES = {"flip": Title("axes", "Point it the other way")}
