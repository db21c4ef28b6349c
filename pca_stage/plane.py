"""A plot with equal units on both axes, and the marks that live on one."""

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pca_math.dataset import Array
from pca_math.pair import direction, directions
from pca_stage.drawing.shapes import CROWD, Curve, Dots, Layer, Lines, Shape, arrow
from pca_stage.framing import ORIGIN, Framing
from pca_stage.knob import Derived, Live, mix, now
from pca_stage.label import Label, labels
from pca_stage.layout import Box
from pca_stage.mark import GrowingMark, Mark, Region
from pca_stage.script.piles import Piles, piles_of
from pca_stage.script.theme import Colour, group_style

IDENTITY = np.eye(2)
ACROSS, UP = IDENTITY
LARGEST_PILE, LANE, LONGEST_NAME = 40, 54, 410
_CIRCLE = directions(96)[[*range(96), 0]]
_Y_DOWN = np.array([1.0, -1.0])


def dot_style(count: int) -> tuple[float, float]:
    """The radius and opacity at which so many points still read as a cloud."""
    if count > CROWD:
        return (1.5, 0.45) if count < 30_000 else (1.0, 0.25)
    return float(np.clip(7 * (150 / count) ** 0.28, 2.6, 9)), 1.0


def scatter(pixels: Array, grown: float, radius: float | Array, colour: Colour) -> Dots:
    """Points that pop up in a ripple from left to right as `grown` goes from 0 to 1."""
    if len(pixels) > CROWD:
        return Dots(pixels, radius, colour, dot_style(len(pixels))[1] * grown, crowded=True)
    if grown < 1:
        turn = np.argsort(np.argsort(pixels[:, 0])) / len(pixels)
        radius = radius * np.clip((grown - 0.7 * turn) / 0.3, 0, 1)
    return Dots(pixels, radius, colour)


def discs(
    piles: Piles,
    pixels: Array,
    grown: float,
    colour: Colour = "points",
    marker: str = "circle",
    rim: float = 1.2,
) -> list[Shape]:
    """Over each pile of points, a disc whose area is in proportion to their number."""
    if not (len(piles.rows) and grown > 0):
        return []
    unit = min(dot_style(len(pixels))[0], LARGEST_PILE / math.sqrt(piles.tallest))
    return [Dots(pixels[piles.rows], grown * unit * np.sqrt(piles.counts), colour, 1, marker, rim)]


class Plane(Region):
    def __init__(self, box: Live[Box], framing: Live[Framing]) -> None:
        super().__init__(box)
        self.framing = Derived(lambda: now(framing))

    def pixels(self, points: Live[Array]) -> Array:
        scale, centre = self.framing()
        return (now(points) - centre) * (scale * _Y_DOWN) + self.box.centre

    @property
    def room_for_a_name(self) -> float:
        return min(LONGEST_NAME, self.box.width / 2.4)

    def in_view(self, pixels: Array) -> NDArray[np.bool_]:
        left, top, right, bottom = self.box.inset(10)
        x, y = pixels.T
        return (left < x) & (x < right) & (top < y) & (y < bottom)

    def grid(self, matrix: Live[Array] = IDENTITY, step: float | None = None) -> Mark:
        """The unit square's lines, carried along by `matrix`."""
        spacing = step or round_step(110 / self.framing().scale)

        def draw() -> list[Shape]:
            origin = self.pixels(ORIGIN)
            basis = self.pixels(now(matrix).T * spacing) - origin
            reach = np.linalg.solve(basis.T, (self.box.corners - origin).T)
            shapes: list[Shape] = []
            for step_across, along, counts in zip(basis, basis[::-1], reach, strict=True):
                low, high = counts.min(), counts.max()
                if high - low < 80:  # any denser and it would be a smear
                    lines = np.arange(math.ceil(low), high)[:, None]
                    ends = _chords(origin + lines * step_across, along, self.box)
                    shapes.append(Lines(*ends, "grid", 2, layer=Layer.GRID))
            return shapes

        return self.mark(draw, "grid")

    def line(
        self,
        along: Live[Array],
        colour: Live[Colour],
        name: str = "",
        side: int = 1,
        width: float = 3,
        dashed: bool = False,
        bold: bool = True,
        lane: float = 0,
    ) -> GrowingMark:
        """A line through the origin, named at its positive end: to its left if `side` is 1.

        Names in different lanes keep different distances from the top and bottom of the plot.
        """

        @cache
        def label_in(tone: Colour, room: float) -> Label:
            return labels([name], room, 32, [tone], bold)[0]

        def draw(grown: float) -> list[Shape]:
            origin = self.pixels(ORIGIN)
            unit = now(along) * _Y_DOWN / np.linalg.norm(now(along))
            ends = [mix(origin, end, grown) for end in _chords(origin[None], unit, self.box)]
            shapes: list[Shape] = [Lines(ends[0], ends[1], now(colour), width, dashed=dashed)]
            if name:
                label = label_in(now(colour), self.room_for_a_name)
                shapes += label.on_plot(self._beside_end(label, unit, side, lane), grown**4)
            return shapes

        return self.growing(draw, "line")

    def axes(
        self, names: Sequence[str], matrix: Live[Array] = IDENTITY, sides: Sequence[int] = (-1, -1)
    ) -> list[GrowingMark]:
        """The data's own axes, carried along by `matrix`."""
        return [
            self.line(lambda: now(matrix)[:, 0], "muted", names[0], sides[0], width=2, bold=False),
            self.line(lambda: now(matrix)[:, 1], "muted", names[1], sides[1], width=2, bold=False),
        ]

    def cloud(
        self,
        points: Live[Array],
        colour: Live[Colour] = "points",
        size: Live[float] = 1.0,
    ) -> GrowingMark:
        def draw(grown: float) -> list[Shape]:
            pixels = self.pixels(points)
            radius = dot_style(len(pixels))[0] * now(size)
            seen, piles = self.in_view(pixels), piles_of(pixels)
            piled = discs(piles.among(seen), pixels, grown * now(size), now(colour), rim=0)
            return [scatter(pixels[seen], grown, radius, now(colour)), *piled]

        return self.growing(draw, "cloud")

    def classes(self, homes: Sequence[Array], moved: Callable[[Array], Array]) -> GrowingMark:
        """Classes of points that leave faint traces of where they were."""

        def draw(grown: float) -> list[Shape]:
            shapes: list[Shape] = []
            for turn in range(8):  # in turns, so that no class covers another
                for group, home in enumerate(homes):
                    colour, marker = group_style(group)
                    some = home[turn::8]
                    shapes.append(
                        Dots(self.pixels(some), 3.5, colour, 0.4, rim=0, layer=Layer.STUBS)
                    )
                    shapes.append(
                        Dots(self.pixels(moved(some)), 7.5 * grown, colour, marker=marker)
                    )
            return shapes

        return self.growing(draw, "classes")

    def markers(self, points: Live[Array], styles: Sequence[tuple[str, str]]) -> Mark:
        """A few large points over all others, each with its own colour and marker."""

        def draw() -> list[Shape]:
            return [
                Dots(pixel[None], 11, colour, marker=marker, layer=Layer.ARROWS)
                for pixel, (colour, marker) in zip(
                    np.atleast_2d(self.pixels(points)), styles, strict=True
                )
            ]

        return self.mark(draw, "markers")

    def traces(self, points: Live[Array]) -> Mark:
        """Small dots where points used to be."""

        def draw() -> list[Shape]:
            pixels = self.pixels(points)
            radius = 0.55 * dot_style(len(pixels))[0]
            return [
                Dots(pixels[self.in_view(pixels)], radius, "residual", rim=0, layer=Layer.STUBS)
            ]

        return self.mark(draw, "traces")

    def stubs(
        self,
        starts: Live[Array],
        ends: Live[Array],
        colour: Colour = "residual",
        width: float = 2,
        on_top: bool = False,
    ) -> GrowingMark:
        def draw(grown: float) -> list[Shape]:
            start = self.pixels(starts)
            end = mix(start, self.pixels(ends), grown)
            thin = width if end.size < 1000 else width / 2
            layer = Layer.ARROWS if on_top else Layer.STUBS
            return [Lines(*_cut_to(self.box, start, end), colour, thin, layer=layer)]

        return self.growing(draw, "stubs")

    def arrows(
        self,
        tips: Live[Array],
        colour: Live[Colour],
        width: float = 7,
        start: Live[Array] = ORIGIN,
    ) -> GrowingMark:
        def draw(grown: float) -> list[Shape]:
            tail = self.pixels(start)
            heads = mix(tail, np.atleast_2d(self.pixels(tips)), grown)
            return [shape for head in heads for shape in arrow(tail, head, now(colour), width)]

        return self.growing(draw, "arrows")

    def curve(
        self, points: Live[Array], colour: Colour = "ink", width: float = 4, dashed: bool = False
    ) -> GrowingMark:
        def draw(grown: float) -> list[Shape]:
            traced = first_part(self.pixels(points), grown)
            return [Curve(traced, colour, width, dashed=dashed, layer=Layer.ARROWS)]

        return self.growing(draw, "curve")

    def ellipse(
        self,
        axes: Live[Array],
        colour: Colour = "ink",
        centre: Live[Array] = ORIGIN,
        dashed: bool = True,
    ) -> GrowingMark:
        """The unit circle with these two rows as its half-axes."""
        return self.curve(lambda: now(centre) + _CIRCLE @ now(axes), colour, 3, dashed)

    def rings(self, points: Live[Array], colour: Colour = "ink") -> GrowingMark:
        """Circles that close in on a few points."""

        def draw(grown: float) -> list[Shape]:
            return [
                Curve(centre + _CIRCLE * mix(44, 15, grown), colour, 3.5, layer=Layer.ARROWS)
                for centre in np.atleast_2d(self.pixels(points))
            ]

        return self.growing(draw, "rings")

    def cross(self, point: Live[Array], colour: Colour = "ink") -> Mark:
        """The sign for a mean."""
        arms = np.array([[11.0, 11.0], [11.0, -11.0]])

        def draw() -> list[Shape]:
            at = self.pixels(point)
            return [
                Lines(at - arms * 1.2, at + arms * 1.2, "background", 11, layer=Layer.ARROWS),
                Lines(at - arms, at + arms, colour, 5, layer=Layer.ARROWS),
            ]

        return self.mark(draw, "cross")

    def right_angle(self, corner: Live[Array], first: Live[Array], second: Live[Array]) -> Mark:
        def draw() -> list[Shape]:
            a, b = (22 * _Y_DOWN * now(v) / (np.linalg.norm(now(v)) or 1) for v in (first, second))
            bend = self.pixels(corner) + np.array([a, a + b, b])
            return [Curve(bend, "ink", 3, layer=Layer.ARROWS)]

        return self.mark(draw, "right angle")

    def arc(self, angle: float, radius: float = 150) -> GrowingMark:
        """From the x axis round to `angle`."""
        steps = np.array([direction(angle * step / 24) for step in range(25)])
        return self.curve(lambda: steps * radius / self.framing().scale)

    def _beside_end(self, label: Label, unit: Array, side: int, lane: float) -> Array:
        """As far out along the line as the label fits, and just clear of it."""
        half = np.array([label.width / 2 + 5, label.size * 0.6 + label.depth / 2])
        normal = side * np.array([unit[1], -unit[0]])
        rail = self.pixels(ORIGIN) + normal * (np.abs(normal) @ half + 5)
        room = self.box.inset(half[0], half[1] + LANE * lane)
        ends = _chords(rail[None], unit, room)[1]
        if not len(ends):  # the line hugs an edge, with no room on that side
            inner = room.inset(1)
            ends = _chords(np.clip(rail, inner.corners[0], inner.corners[2])[None], unit, room)[1]
        return ends[0]


def first_part(points: Array, fraction: float) -> Array:
    """The start of a polyline, ending smoothly between two of its points."""
    reached = fraction * (len(points) - 1)
    whole = min(int(reached), len(points) - 2)
    return np.vstack([points[: whole + 1], mix(points[whole], points[whole + 1], reached - whole)])


def _chords(through: Array, along: Array, box: Box) -> tuple[Array, Array]:
    """Where parallel lines through these points enter and leave the box, for those that do."""
    enter, leave = _crossings(through, along, box)
    hit = enter < leave
    return through[hit] + enter[hit, None] * along, through[hit] + leave[hit, None] * along


def _cut_to(box: Box, starts: Array, ends: Array) -> tuple[Array, Array]:
    """The parts of these segments that lie in the box."""
    starts, ends = np.broadcast_arrays(np.atleast_2d(starts), np.atleast_2d(ends))
    enter, leave = np.clip(_crossings(starts, ends - starts, box), 0, 1)
    hit = enter < leave
    return mix(starts, ends, enter[:, None])[hit], mix(starts, ends, leave[:, None])[hit]


def _crossings(through: Array, along: Array, box: Box) -> tuple[Array, Array]:
    """How many steps of `along` from each point its line enters the box, and leaves it."""
    along = np.where(np.abs(along) < 1e-9, 1e-9, along)
    first, second = (box.corners[0] - through) / along, (box.corners[2] - through) / along
    return np.minimum(first, second).max(axis=1), np.maximum(first, second).min(axis=1)


def round_step(wanted: float) -> float:
    """The nearest of 1, 2, 5, 10, 20..."""
    decade = 10.0 ** math.floor(math.log10(wanted))
    return min((decade * m for m in (1, 2, 5, 10)), key=lambda step: abs(math.log(step / wanted)))
