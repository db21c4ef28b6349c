"""A question in lesson.pptx: a slide for a show of hands, and the same again with the answer.

The question is the title, the picture stands on the left, and each choice is a box on the right.
"""

import math
from string import ascii_uppercase
from textwrap import wrap
from unicodedata import east_asian_width

from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.shapes.autoshape import Shape
from pptx.slide import Slide
from pptx.util import Emu, Inches, Length, Pt

from pca_explainer.publish.manifest import Manifest
from pca_explainer.publish.markup import xml_safe
from pca_explainer.publish.pages.words import PageWords
from pca_stage.script.record import Question

Box = tuple[Length, Length, Length, Length]
"""Left, top, width and height."""

MARGIN, GAP, INSET = Inches(0.4), Inches(0.12), Inches(0.12)
TITLE_HEIGHT, TALLEST_CHOICE = Inches(1.1), Inches(1.1)
PICTURE_SHARE = 0.58
TITLE_POINTS, TEXT_POINTS, SMALLEST_POINTS = 32, 24, 8
# A letter's width and a line's height, in font sizes: enough for Calibri's stand-ins too.
LETTER_WIDTH, WIDE_LETTER_WIDTH, LINE_HEIGHT = 0.56, 1.0, 1.2


class QuestionLayout:
    def __init__(self, manifest: Manifest, width: int, height: int) -> None:
        self._colours, self._words = manifest.colours, PageWords(manifest)
        top, split = MARGIN + TITLE_HEIGHT + GAP, round(PICTURE_SHARE * width)
        below = top + split * height // width + GAP
        self.picture = _box(0, top, split, below - GAP - top)
        self._title = _box(MARGIN, MARGIN, width - 2 * MARGIN, TITLE_HEIGHT)
        self._choices = _box(split + GAP, top, width - split - GAP - MARGIN, height - top - MARGIN)
        self._verdict = _box(MARGIN, below, split - MARGIN, height - below - MARGIN // 2)

    def fill(self, slide: Slide, question: Question, revealed: bool) -> None:
        title, notes = slide.shapes.title, slide.notes_slide.notes_text_frame
        assert title and notes
        title.left, title.top, title.width, title.height = self._title
        ask = self._words.text("predict", ask=question.ask) if question.prediction else question.ask
        _write(title, ask, _fitting([ask], self._title, TITLE_POINTS), bold=True)
        lines = [f"{ascii_uppercase[n]}\t{each.text}" for n, each in enumerate(question.choices)]
        self._add_choices(slide, lines, question.answer if revealed else None)
        answer = self._words.text("answer_is", letter=ascii_uppercase[question.answer])
        if revealed:
            verdict = f"{answer} {question.choices[question.answer].why}".strip()
            shape = slide.shapes.add_textbox(*self._verdict)
            shape.name = self._words.text("pptx_answer")
            _write(shape, verdict, _fitting([verdict], self._verdict, TEXT_POINTS))
        reasons = (
            f"{ascii_uppercase[n]}: {c.why}" for n, c in enumerate(question.choices) if c.why
        )
        notes.text = "\n".join(map(xml_safe, (answer, *reasons)))

    def _add_choices(self, slide: Slide, lines: list[str], right: int | None) -> None:
        left, top, width, room = self._choices
        height = min(TALLEST_CHOICE, (room + GAP) // len(lines) - GAP)
        indent = Pt(1.5 * TEXT_POINTS)
        points = _fitting(lines, _box(left, top, width - indent, height), TEXT_POINTS)
        for index, line in enumerate(lines):
            shape = slide.shapes.add_textbox(
                *_box(left, top + index * (height + GAP), width, height)
            )
            shape.name = self._words.text("pptx_choice", letter=ascii_uppercase[index])
            _write(shape, line, points)
            (paragraph,) = shape.text_frame.paragraphs
            shape.element.xpath(".//a:pPr")[0].attrib.update(
                {"marL": str(indent), "indent": str(-indent)}  # the text hangs beside its letter
            )
            ink = "background" if index == right else "ink" if right is None else "muted"
            paragraph.runs[0].font.color.rgb = self._colour(ink)
            shape.fill.solid()
            shape.fill.fore_color.rgb = self._colour("ink" if index == right else "grid")

    def _colour(self, role: str) -> RGBColor:
        return RGBColor.from_string(self._colours[role][1:])


def _box(left: int, top: int, width: int, height: int) -> Box:
    return Emu(left), Emu(top), Emu(width), Emu(height)


def _write(shape: Shape, text: str, points: int, bold: bool = False) -> None:
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    frame.margin_left = frame.margin_right = INSET
    frame.margin_top = frame.margin_bottom = Emu(0)
    (paragraph,) = frame.paragraphs
    paragraph.alignment = PP_ALIGN.LEFT
    run = paragraph.add_run()
    run.text = "\t".join(map(xml_safe, text.split("\t")))
    run.font.size, run.font.bold = Pt(points), bold


def _fitting(texts: list[str], box: Box, largest: int) -> int:
    """The largest font size at which each fits. PowerPoint shrinks text only as it is typed."""
    *_, width, height = box
    sizes = range(largest, SMALLEST_POINTS, -1)
    fits = (
        points
        for points in sizes
        if max(_lines(text, (width - 2 * INSET) / Pt(points)) for text in texts)
        <= height / Pt(points * LINE_HEIGHT)
    )
    return next(fits, SMALLEST_POINTS)


def _lines(text: str, room: float) -> int:
    wide = any(east_asian_width(letter) in "WF" for letter in text)
    return len(wrap(text, math.floor(room / (WIDE_LETTER_WIDTH if wide else LETTER_WIDTH))))
