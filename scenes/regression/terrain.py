"""Leaves on a floor of length and width, an outcome as their height, and a sheet through them."""

import numpy as np

from pca_math.dataset import Array
from pca_math.pair import shadows
from pca_math.regression import Linear
from pca_scenes.regression.facts import RegressionFacts
from pca_stage.callout import callout
from pca_stage.drawing.shapes import Curve, Dots, Layer, Lines, Shape
from pca_stage.floor import Floor
from pca_stage.framing import ORIGIN
from pca_stage.knob import Derived, Knob, Step, mix, then
from pca_stage.layout import STAGE, Box
from pca_stage.leaves import leaf
from pca_stage.mark import Mark, show
from pca_stage.plane import ACROSS, UP
from pca_stage.shots import Shots
from pca_stage.text.lettering import words

LENGTH, WIDTH, SHEET = "group1", "group2", "ink"
BESIDE_PANEL = STAGE._replace(right=1140)
REACH = 4.2, 2.8
"""How far each component is drawn from the centre."""


class Terrain:
    """A subclass for each outcome says how it is drawn, and what is fitted to it."""

    name: str
    unit: float
    """The height of one unit of the outcome, in the floor's units."""
    tallest: float
    """Of the upright axis."""
    half_width: float
    """Of the sheet."""

    def __init__(self, facts: RegressionFacts, outcome: Array) -> None:
        self.facts, self.outcome = facts, outcome
        self.floor = Floor(Box(-4, -2.9, 4, 2.9))
        self.raised, self.magnified = Knob(), Knob(1)
        self.shots = Shots(self._held, margin=4, beside_panel=BESIDE_PANEL)
        self.plane = self.shots.plane
        self.model = Derived(self.fitted)
        self.tilt_of_pc1 = np.degrees(np.arctan2(*facts.axes[0, ::-1]))
        self.components: list[tuple[Mark, Mark]] = []
        """The line and the name of each."""
        self._as_dots = Knob()

    def fitted(self) -> Linear:
        raise NotImplementedError

    def radii(self) -> Array:
        raise NotImplementedError

    def stand_aside(self, seconds: float = 1.5) -> Step:
        return self.shots.to(self._held, panel=True, seconds=seconds, margin=4)

    def fill_the_stage(self) -> Step:
        return self.shots.to(self._held, panel=False, margin=4)

    def plot_the_leaves(self) -> Step:
        def draw(grown: float) -> list[Shape]:
            placed = zip(self.facts.sides, self.plane.pixels(self.tops), strict=True)
            scale = 7 * grown * (1 - 0.8 * self._as_dots())
            return [shape for sides, at in placed for shape in leaf(sides, at, scale)]

        near_left, near_right, far_right, _ = self.floor.extent.corners
        self.sides = [
            *self._side("length", LENGTH, near_left, near_right, -UP),
            *self._side("width", WIDTH, near_right, far_right, ACROSS),
        ]
        self._leaves = self.plane.growing(draw, "leaves")
        return [show([*self.floor.ground(self.plane), *self.sides]), self._leaves.appear(2)]

    def turn_to_dots(self) -> Step:
        def draw() -> list[Shape]:
            pixels = self.plane.pixels(self.tops)
            absent = Dots(pixels, 3.5, "residual", rim=0, layer=Layer.LINES)
            return [absent, Dots(pixels, self.radii())]

        dots = self.plane.mark(draw, "cloud")
        return then(self._as_dots.to(1), [self._leaves.hide(), dots.appear()], overlap=0.4)

    def lift(self) -> Step:
        def top() -> Array:
            return self._post(self.tallest)

        self.upright = [
            self.plane.stubs(lambda: self._at(self.facts.sides, 0.0), self.tops),
            self.plane.arrows(top, "muted", 3, lambda: self._post(0)),
            callout(self.plane, words(self.facts.label(self.name), 34), top, ACROSS),
        ]
        return [show(self.upright), self.raised.to(1, 2.5)]

    def lay_the_sheet(self) -> Step:
        def draw(grown: float) -> list[Shape]:
            along, across = self.facts.axes * [[REACH[0] * grown], [self.half_width]]
            ribs = np.outer(np.linspace(-1, 1, 9), along)
            left, right = (self.plane.pixels(self.on_sheet(ribs + s)) for s in (across, -across))
            outline = np.array([left[0], left[-1], right[-1], right[0], left[0]])
            return [
                Curve(outline, SHEET, 0, 0.11),
                Lines(left, right, SHEET, 1.5, 0.22),
                Curve(outline, SHEET, 2.5, 0.7),
            ]

        self.sheet = self.plane.growing(draw, "sheet")
        return self.sheet.appear(2)

    def draw_component(self, rank: int) -> Step:
        name, tip = f"pc{rank + 1}", self.facts.axes[rank] * REACH[rank]
        sees, text = self.floor.sees, words(self.facts.label(name), 32, name, True)
        line = self.plane.stubs(lambda: sees(-tip), lambda: sees(tip), name, 4)
        named = callout(self.plane, text, lambda: sees(tip), lambda: sees(tip), 8)
        self.components.append((line, named))
        return show([line, named])

    def tops(self) -> Array:
        return self._at(self.facts.sides, self.outcome * self.raised())

    def on_sheet(self, points: Array) -> Array:
        return self._at(points, self.model()(points))

    def _at(self, points: Array, outcome: Array | float) -> Array:
        magnified = points + shadows(points, self.facts.axes[1]) * (self.magnified() - 1)
        return self.floor.sees(magnified, outcome * self.unit)

    def _post(self, height: float) -> Array:
        """On the upright axis, which keeps to the left of the floor."""
        return self.floor.sees(ORIGIN, height) + self.floor.corners()[:, 0].min() * ACROSS

    def _held(self) -> Array:
        sheet = self.floor.sees(self.facts.axes[0] * REACH[0], self.tallest + 0.85)
        names = self.floor.corners() + (1.2, -0.55)
        return np.vstack([self.floor.corners(), names, sheet, self._post(self.tallest + 0.3)])

    def _side(self, name: str, colour: str, start: Array, end: Array, away: Array) -> list[Mark]:
        tail, middle, tip = (mix(start, end, part) for part in (0.2, 0.5, 0.8))
        sees, text = self.floor.sees, words(self.facts.label(name), 34, colour, True)
        return [
            self.plane.arrows(lambda: sees(tip), colour, 3, lambda: sees(tail)),
            callout(self.plane, text, lambda: sees(middle), lambda: sees(away)),
        ]


def between(first: Linear, second: Linear, amount: float) -> Linear:
    return Linear(*(mix(a, b, amount) for a, b in zip(first, second, strict=True)))
