"""A mark is one mobject drawn from arrays; a region is a part of the frame that owns marks."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, NoReturn, Self, TypeAlias

from manim import Animation, Mobject
from manim.utils.rate_functions import ease_in_out_sine, linear

from pca_math.errors import InputError
from pca_stage.drawing.shapes import Layer, Shape, patch
from pca_stage.knob import Derived, Knob, Live, Move, now, then
from pca_stage.layout import Aside, Box

Draw = Callable[[], Sequence[Shape]]


class Mark(Mobject):
    """Shapes as a function of knobs. It returns its own animations and never plays them."""

    def __init__(self, region: Live[Box], draw: Draw, name: str = "mark") -> None:
        super().__init__(name=name)
        self._region = region
        self.shapes = Derived(draw)
        self.opacity = Knob(0)
        self.wanted = True
        """False once it has been told to hide: new labels need not keep off it."""
        self.passes = False

    @property
    def region(self) -> Box:
        return now(self._region)

    @property
    def is_aside(self) -> bool:
        return isinstance(self.region, Aside)

    def finished_shapes(self) -> Sequence[Shape]:
        return self.shapes()

    def refuse(self, *arguments: Any, **options: Any) -> NoReturn:
        """A mark has no points for Manim to move, nor a colour for it to fade."""
        raise InputError(
            f"Manim cannot move, fade or transform a mark ({self.name}). Show it with "
            "mark.appear() and mark.hide(); to move it, draw it from a Knob and play knob.to(...)."
        )

    shift = apply_points_function_about_point = generate_target = refuse

    def passing(self) -> Self:
        """It never outlasts the beat that shows it: the stage clears it as the next one opens."""
        self.passes = True
        return self

    def show_at_once(self) -> None:
        self.opacity.value, self.wanted = self.opacity.value or 1, True

    def appear(self, seconds: float = 0.6) -> list[Animation]:
        return self.dim_to(1, seconds)

    def hide(self, seconds: float = 0.4) -> list[Animation]:
        return self.dim_to(0, seconds)

    def dim_to(self, opacity: float, seconds: float = 0.6) -> list[Animation]:
        self.wanted = opacity > 0
        return [Move(self.opacity, opacity, seconds, ease_in_out_sine, mark=self)]


class GrowingMark(Mark):
    """A mark that draws itself in: `draw` is given how far it has grown, from 0 to 1."""

    def __init__(
        self, region: Live[Box], draw: Callable[[float], Sequence[Shape]], name: str
    ) -> None:
        self.grown = Knob(0)
        super().__init__(region, lambda: draw(self.grown()), name)

    def finished_shapes(self) -> Sequence[Shape]:
        with self.grown.held_at(1):
            return self.shapes()

    def show_at_once(self) -> None:
        super().show_at_once()
        self.grown.value = 1

    def appear(self, seconds: float = 1.0) -> list[Animation]:
        self.wanted = True
        fading_in = Move(self.opacity, 1, seconds / 3, linear, mark=self)
        return [fading_in, self.grown.to(1, seconds)]


class Region:
    def __init__(self, box: Live[Box]) -> None:
        self._box = Derived(lambda: now(box))
        self.marks: list[Mark] = []
        self._offered = 0

    @property
    def box(self) -> Box:
        return self._box()

    def mark(self, draw: Draw, name: str = "mark") -> Mark:
        self.marks.append(Mark(self._box, draw, name))
        return self.marks[-1]

    def growing(self, draw: Callable[[float], Sequence[Shape]], name: str = "mark") -> GrowingMark:
        mark = GrowingMark(self._box, draw, name)
        self.marks.append(mark)
        return mark

    def spotlight(self, *marks: Mark) -> Mark:
        """A soft band behind these marks, as they stand now."""
        box = reduce(Box.union, (shape.box for mark in marks for shape in mark.finished_shapes()))
        band = patch(box.inset(-16, -12), "ink", 0.11, Layer.GRID)
        self.marks.insert(0, Mark(self.box.inset(-20), lambda: [band], "spotlight"))
        self._offered += 1
        return self.marks[0]

    def appear(self) -> list[Animation]:
        """Bring in the marks made since the last call."""
        fresh, self._offered = self.marks[self._offered :], len(self.marks)
        return cascade(fresh)

    def hide(self) -> list[Animation]:
        return hide(self.marks)


Marks: TypeAlias = "Mark | Region | Iterable[Marks]"


def marks_in(things: Marks) -> list[Mark]:
    if isinstance(things, Mark):
        return [things]
    parts = things.marks if isinstance(things, Region) else things
    return [mark for part in parts for mark in marks_in(part)]


def passing(*things: Marks) -> list[Mark]:
    """These marks, and those that these regions have so far, each made `passing`."""
    return [mark.passing() for mark in marks_in(things)]


def hide(marks: Iterable[Mark]) -> list[Animation]:
    return [move for mark in marks for move in mark.hide()]


def show(marks: Iterable[Mark]) -> list[Animation]:
    return [move for mark in marks for move in mark.appear()]


def cascade(marks: Iterable[Mark]) -> list[Animation]:
    """Bring marks in one on the heels of another."""
    return then(*(mark.appear() for mark in marks), overlap=0.75)
