"""The five points on squared paper, and what each step of the working looks like there."""

from functools import partial

import numpy as np

from pca_math.dataset import Array
from pca_math.pair import direction, shadows
from pca_math.pencil import NAMES, Vector
from pca_scenes.byhand.facts import ByhandFacts
from pca_stage.drawing.shapes import Dots, Shape, frame, patch
from pca_stage.exact import written
from pca_stage.formats import in_brackets
from pca_stage.framing import ORIGIN, Framing
from pca_stage.knob import Derived, Knob, Live, Step, mix, then
from pca_stage.layout import STAGE, Box
from pca_stage.mark import Mark, hide, show
from pca_stage.plane import Plane
from pca_stage.room import Room
from pca_stage.text.lettering import Text, formula, words

RADIUS = 11


class Plot(Plane):
    def __init__(self, facts: ByhandFacts) -> None:
        self.facts, pencil = facts, facts.pencil
        self.room = Room(STAGE._replace(left=1090), STAGE._replace(left=700))
        self.centring, self.zoom, self.normalising = Knob(), Knob(), Knob()
        self.mean, self.centred = np.array(pencil.mean, float), np.array(pencil.centred, float)
        self.vector, self.unit = np.array(pencil.eigenvector, float), np.array(pencil.unit, float)
        self.points = Derived(lambda: self.centred + self.mean * (1 - self.centring()))
        spreads = np.sqrt(np.array(pencil.eigenvalues, float))
        self._tips = np.array([self.unit, self.unit[::-1] * (-1, 1)]) * spreads[:, None]
        self.feet = shadows(self.centred, self.unit)
        super().__init__(self.room, self._framing)
        self._passing: list[Mark] = []

    def _framing(self) -> Framing:
        def around(*clouds: Array) -> Framing:
            return Framing.around(self.room().inset(50, 44), *clouds, margin=8)

        whole = around(self.centred + self.mean, ORIGIN).towards(
            around(self.centred, self.feet), self.centring()
        )
        return whole.towards(around(-0.15 * self.vector, 1.1 * self.vector), self.zoom())

    def paper(self) -> Step:
        return show([self.grid(step=1), *self.axes(("x", "y"))])

    def plot_the_rows(self, rows: list[Array]) -> Step:
        """Each point sets out from its row of the table, given in pixels."""
        self.dots = [self._dot(row, start) for row, start in enumerate(rows)]
        self.names = self._names(self.facts.pencil.points)
        landings = zip(self.dots, self.names, strict=True)
        return then(
            *(then(dot.appear(1.2), name.appear(0.3)) for dot, name in landings), overlap=0.6
        )

    def guesses(self) -> Step:
        """A line that swings about, looking for its place."""
        angle = Knob()
        line = self.stubs(
            lambda: self.mean - 4.5 * direction(angle()),
            lambda: self.mean + 4.5 * direction(angle()),
            "muted",
            4,
        )
        return [self._pass(line), then(angle.to(1.2, 2), angle.to(0.25, 2))]

    def mark_the_mean(self) -> Step:
        def mean() -> Array:
            return self.mean * (1 - self.centring())

        guides = self.stubs(lambda: mean() * np.eye(2), mean, "ink")
        return then(self._pass(guides), self._pass(self.cross(mean)))

    def centre(self) -> Step:
        leaving, self.names = hide(self.names), self._names(self.facts.pencil.centred)
        return then(leaving, self.centring.to(1, 2), show(self.names))

    def rectangles(self) -> Step:
        """Each point's x times y, as an area."""

        def draw() -> list[Shape]:
            origin = self.pixels(ORIGIN)
            boxes = [Box.around(np.array([origin, p])) for p in self.pixels(self.centred)]
            return [s for b in boxes for s in (patch(b, "points", 0.14), frame(b, "points", 1))]

        return self._pass(self.mark(draw, "rectangles"))

    def unknown_axes(self) -> Step:
        """Each is one standard deviation long."""
        arrows = [self.arrows(tip, f"pc{j}") for j, tip in enumerate(self._tips, start=1)]
        self._variances = self._name_the_axes("?", "?")
        return then(self._pass(*arrows), self._pass(*self._variances))

    def known_axes(self) -> Step:
        named = self._name_the_axes(*map(written, self.facts.pencil.eigenvalues))
        return then(hide(self._variances), self._pass(*named))

    def move_in(self) -> Step:
        return [self.clear(), hide(self.names), self.zoom.to(1, 2), self._dim_dots(0.35)]

    def walk_the_vector(self) -> Step:
        corner, label = self.vector * (1, 0), self.facts.label
        up = words(label("up"), 38, room=140)
        self._steps = [
            self.stubs(ORIGIN, corner, "ink", 5, on_top=True),
            self._label(words(label("across"), 38), corner / 2, (0, 36)),
            self.stubs(corner, self.vector, "ink", 5, on_top=True),
            self._label(up, (corner + self.vector) / 2, (up.width / 2 + 16, 0)),
        ]
        arrow = self.arrows(lambda: mix(self.vector, self.unit, self.normalising()), "pc1", 9)
        return then(*map(self._pass, self._steps), self._pass(arrow), overlap=0.45)

    def measure_the_vector(self) -> Step:
        length = words(self.facts.values["length"], 46, "pc1", True)
        self._steps.append(self._label(length, self.vector / 2, (-28, -36)))
        return self._pass(self._steps[-1])

    def normalise(self) -> Step:
        weights = words(in_brackets(map(written, self.facts.pencil.unit)), 38, "pc1", True)
        line = self.line(self.unit, "pc1", self.facts.label("pc1"))
        named = self._pass(self._label(weights, self.unit, (100, 26)))
        return then([hide(self._steps), self.normalising.to(1, 1.5)], [named, line.appear(1.5)])

    def move_out(self) -> Step:
        leaving = [self.clear(), self.zoom.to(0, 1.5), self._dim_dots(1)]
        ring = self.rings(self.centred[self.facts.example])
        return then(leaving, [show(self.names), self._pass(ring)])

    def drop(self, rows: list[int]) -> Step:
        points, feet = self.centred[rows], self.feet[rows]
        return then(
            self.stubs(points, feet, width=4).appear(), self.cloud(feet, size=0.8).appear(0.4)
        )

    def measure_the_score(self) -> Step:
        foot = self.feet[self.facts.example]
        score = words(self.facts.values["score"], 46, "pc1", True)
        return then(
            self._pass(self.arrows(foot, "pc1")),
            self._pass(self._label(score, foot * 0.6, (24, 36))),
        )

    def turn_to_pc2(self) -> Step:
        turned, length = Knob(), np.linalg.norm(self._tips[1])
        start = np.arctan2(self.unit[1], self.unit[0])
        arrow = self.arrows(lambda: length * direction(start + turned()), "pc2")
        name = self._label(
            words(self.facts.label("pc2"), 32, "pc2", True), self._tips[1], (-20, -30)
        )
        return then(arrow.appear(0.4), turned.to(np.pi / 2, 1.2), name.appear(0.3))

    def clear(self) -> Step:
        leaving, self._passing = self._passing, []
        return hide(leaving)

    def _pass(self, *marks: Mark) -> Step:
        """Show marks until the next `clear`."""
        self._passing += marks
        return show(marks)

    def _dim_dots(self, opacity: float) -> Step:
        return [dot.dim_to(opacity) for dot in self.dots]

    def _dot(self, row: int, start: Array) -> Mark:
        def draw(flown: float) -> list[Shape]:
            home = self.pixels(self._point(row))[None]
            return [Dots(mix(start, home, flown), RADIUS)] if self.in_view(home)[0] else []

        return self.growing(draw, "point")

    def _names(self, points: list[Vector]) -> list[Mark]:
        """On the side away from PC1, and clear of the upright axis."""
        marks = []
        for row, point in enumerate(points):
            text = words(f"{NAMES[row]} {in_brackets(map(written, point))}", 32, "points")
            above = self.centred[row, 1] > self.feet[row, 1]
            across = self.centred[row, 0] * self.framing().scale
            offset = max(0, text.width / 2 + 12 - across) * (across >= 0), -38 if above else 38
            marks.append(self._label(text, partial(self._point, row), offset))
        return marks

    def _point(self, row: int) -> Array:
        return self.points()[row]

    def _name_the_axes(self, first: str, second: str) -> list[Mark]:
        return [
            self._label(formula(f'lambda_1 = "{first}"', 46, "pc1"), self._tips[0], (0, -44)),
            self._label(formula(f'lambda_2 = "{second}"', 46, "pc2"), self._tips[1], (-30, -40)),
        ]

    def _label(self, text: Text, at: Live[Array], offset: tuple[float, float]) -> Mark:
        return self.mark(lambda: [text.on_plot(self.pixels(at) + offset)], "label")
