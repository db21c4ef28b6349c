"""Text and formulas as glyph outlines, set by Typst once and drawn by Cairo at any size.

Words reach Typst only as input data, never as source, so nothing in them is interpreted.
"""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import cairo
import svgelements
import typst

from pca_stage.text import fonts

EM = 100
"""The size at which outlines are kept."""

_PAGE = f"""#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: {EM}pt, top-edge: "baseline", bottom-edge: "baseline")
"""
# Without calt, the font would turn a user's "-->" into an arrow.
_WORDS = f"""{_PAGE}#let given = sys.inputs
#text(font: (given.font, "{fonts.BUNDLED}"), weight: int(given.weight),
  number-width: given.digits, features: (calt: 0), given.text)"""
# A formula colours a term with pc1(v_1) and the like. The fills only stand for the roles.
_ROLE_OF_FILL = {
    f"#00000{number}": role
    for number, role in enumerate(("pc1", "pc2", "points", "muted", "residual"), start=1)
}
_FORMULA = _PAGE + "".join(
    f'#let {role}(term) = text(fill: rgb("{fill}"), term)\n' for fill, role in _ROLE_OF_FILL.items()
)
_FORMULA += '#set math.mat(delim: "[", column-gap: 0.8em)\n#set math.vec(delim: "[")\n'
_FORMULA += "#show math.equation: set text(weight: 450)\n"
# Typst lowers a line whose formula is taller than the leading; this keeps the baseline in place.
_FORMULA += "#set par(leading: 100em)\n"
# Latin, Greek, Cyrillic, punctuation and mathematical signs need no search of the system's fonts.
_BEYOND_BUNDLED = re.compile("[^\u0000-\u052f\u1d00-\u22ff]")
_NO_SUCH_LETTER = "\U0010fffd"
_HREF = "{http://www.w3.org/1999/xlink}href"


class Outline(NamedTuple):
    """Paths at size EM, from the left end of the baseline, with y running down."""

    fills: dict[str | None, cairo.Path]
    """By colour role; None takes the text's own colour."""
    advance: float
    top: float
    bottom: float


class Typesetter:
    def __init__(self, font: str | Path | None = None) -> None:
        self.font = font
        self.family = fonts.family_of(font)
        self.used_system_fonts = False
        self.undrawable: set[str] = set()
        """Texts with a letter that no font has as an outline."""
        self.words = lru_cache(maxsize=4096)(self._words)
        self.figures = lru_cache(maxsize=4096)(self._figures)
        self.formula = cache(self._formula)

    def _words(self, text: str, bold: bool, digits: str = "proportional") -> Outline:
        system = isinstance(self.font, str) or bool(_BEYOND_BUNDLED.search(text))
        self.used_system_fonts |= system
        svg = self._set(text, bold, digits, system)
        if system:
            blank = re.search(rb'href="(#\w+)"', self._set(_NO_SUCH_LETTER, bold, digits, False))
            # A colour emoji comes as a picture.
            if (blank and blank[1] in svg) or b"<image" in svg:
                self.undrawable.add(text)
        return _outline(svg)

    def _set(self, text: str, bold: bool, digits: str, system: bool) -> bytes:
        weight = "700" if bold else "500"
        given = {"text": text, "font": self.family, "weight": weight, "digits": digits}
        return self._compile(_WORDS, given, system)

    def _figures(self, text: str, bold: bool) -> Outline:
        """A live number, from glyphs set once. Its digits are all one width, so none jitters."""
        pen = _pen()
        advance = 0.0
        for letter in text.replace(" ", "\u00a0"):
            glyph = self.words(letter, bold, "tabular" if letter.isdigit() else "proportional")
            pen.set_matrix(cairo.Matrix(x0=advance))
            for path in glyph.fills.values():
                pen.append_path(path)
            advance += (self.words("0", bold, "tabular") if letter.isdigit() else glyph).advance
        return _finished({None: pen}, advance)

    def _formula(self, source: str) -> Outline:
        """`source` is Typst maths written by a chapter: never a user's text."""
        return _outline(self._compile(f"{_FORMULA}$display({source})$", {}, system=False))

    def _compile(self, source: str, given: dict[str, str], system: bool) -> bytes:
        compiler = _compiler(self.font if isinstance(self.font, Path) else None, system)
        svg = compiler.compile(source.encode(), format="svg", sys_inputs=given)
        assert isinstance(svg, bytes)
        return svg


_current = Typesetter()


def use_font(font: str | Path | None) -> None:
    global _current
    if font != _current.font:
        _current = Typesetter(font)


def typesetter() -> Typesetter:
    return _current


@cache
def _compiler(font_file: Path | None, system: bool) -> typst.Compiler:
    return typst.Compiler(font_paths=fonts.collection(font_file, system))


def _pen() -> cairo.Context:
    return cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 1, 1))


def _outline(svg: bytes) -> Outline:
    root = ElementTree.fromstring(svg)
    glyphs = {f"#{symbol.get('id')}": symbol for symbol in root.findall(".//{*}symbol")}
    pens: dict[str | None, cairo.Context] = {}

    def trace(data: str, fill: str | None, matrix: cairo.Matrix) -> None:
        role = _ROLE_OF_FILL.get(fill or "")
        if role not in pens:
            pens[role] = _pen()
        pens[role].set_matrix(matrix)
        pens[role].append_path(_path(data))

    def visit(element: ElementTree.Element, matrix: cairo.Matrix) -> None:
        if transform := element.get("transform"):
            m = svgelements.Matrix(transform)
            matrix = cairo.Matrix(m.a, m.b, m.c, m.d, m.e, m.f) * matrix
        tag = element.tag.rpartition("}")[2]
        if tag == "use":
            at = cairo.Matrix(x0=float(element.get("x", 0)), y0=float(element.get("y", 0)))
            for path in glyphs[element.attrib[_HREF]].findall("{*}path"):
                trace(path.get("d", ""), element.get("fill"), at * matrix)
        elif tag == "path":  # a fraction's or a root's bar: a level stroke, kept as a fill
            length = svgelements.Path(element.attrib["d"]).current_point.x
            thick = float(element.attrib["stroke-width"])
            bar = f"M 0 {-thick / 2} v {thick} h {length} v {-thick} Z"
            trace(bar, element.get("stroke"), matrix)
        elif tag != "defs":
            for child in element:
                visit(child, matrix)

    visit(root, cairo.Matrix())
    return _finished(pens, float(root.attrib["viewBox"].split()[2]))


def _finished(pens: dict[str | None, cairo.Context], advance: float) -> Outline:
    for pen in pens.values():
        pen.identity_matrix()
    extents = [pen.path_extents() for pen in pens.values()] or [(0, 0, 0, 0)]
    fills = {role: pen.copy_path() for role, pen in pens.items()}
    return Outline(fills, advance, min(e[1] for e in extents), max(e[3] for e in extents))


@cache
def _path(data: str) -> cairo.Path:
    pen = _pen()
    for segment in svgelements.Path(data):
        match segment:
            case svgelements.Move():
                pen.move_to(*segment.end)
            case svgelements.Close():
                pen.close_path()
            case svgelements.CubicBezier():
                pen.curve_to(*segment.control1, *segment.control2, *segment.end)
            case svgelements.QuadraticBezier():
                pull = segment.control * (2 / 3)
                first, second = segment.start * (1 / 3) + pull, segment.end * (1 / 3) + pull
                pen.curve_to(*first, *second, *segment.end)
            case _:
                pen.line_to(*segment.end)
    return pen.copy_path()
