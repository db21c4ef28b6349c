"""The items as arrows of their loadings, and the pair of axes that turns among them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pca_math.dataset import Array, Indices
from pca_math.pair import direction, rotation
from pca_math.samples import some_rows
from pca_math.varimax import NOTHING
from pca_scenes.factors.facts import FactorsFacts
from pca_scenes.factors.table import BESIDE_THE_PLOT, crossfaded
from pca_scenes.factors.turning import Turning
from pca_stage.drawing.shapes import Curve, Dots, Layer, Lines, Shape, arrow
from pca_stage.formats import fixed
from pca_stage.framing import ORIGIN, Framing
from pca_stage.knob import Knob, Step, mix, then
from pca_stage.label import labels
from pca_stage.layout import STAGE
from pca_stage.mark import Mark, Region, hide, show
from pca_stage.plane import IDENTITY, Plane
from pca_stage.script.theme import PC_ROLES, Colour, group_style
from pca_stage.tags import tag, tags
from pca_stage.text.lettering import Text, figures, words
from pca_stage.text.placement import clearance, kept_inside, points_on

RADIUS = 300
MOST_DOTS = 500


class Plot(Plane):
    def __init__(self, facts: FactorsFacts, turning: Turning) -> None:
        self.facts, self.turning, self.tips = facts, turning, facts.on_axes(0)
        self.tip, box = self.tips[facts.example], STAGE._replace(left=BESIDE_THE_PLOT)
        self.tinted, self.stretched, self.zoomed = Knob(), Knob(), Knob()
        held = np.vstack([self._corners(0), self._corners(1), 0.1 * IDENTITY])
        whole, close = Framing(RADIUS), Framing.around(box.inset(0, 50), held)
        super().__init__(box, lambda: whole.towards(close, self.zoomed()))
        self.frame = [self.ellipse(IDENTITY, "residual"), self.mark(self._draw_the_axes, "axes")]
        self.example = self._arrows([facts.example])
        self.others = self._arrows([row for row in facts.letters if row != facts.example])
        unnamed = np.delete(np.arange(len(self.tips)), facts.rows)
        unnamed = unnamed[some_rows(len(unnamed), MOST_DOTS)]
        self.dots = self.mark(
            lambda: [Dots(self._ends(unnamed), 5, "points", 0.7, layer=Layer.STUBS)], "dots"
        )
        letters = [tag(letter, "points", bold=True, size=32) for letter in facts.letters.values()]
        anchors = self.tips[facts.rows]
        self.letters = tags(self, letters, anchors, spokes=True, beside=[self._to_come()])
        self.old_legs = self._legs(lambda: 0)

    def draw_one(self) -> Step:
        return then(self.old_legs.appear(1.6), self.example.appear())

    def draw_the_rest(self) -> Step:
        fanning_out = [self.old_legs.hide(), self.others.appear(1.4)]
        return then(fanning_out, show([self.dots, self.letters]))

    def right_angle_of_the_axes(self) -> Step:
        axes = self.turning.axes
        return self.right_angle(ORIGIN, lambda: -axes()[0], lambda: -axes()[1]).appear()

    def stretch(self) -> Step:
        return [self.letters.hide(), self.stretched.to(1, 1.4)]

    def let_go(self) -> Step:
        """Each arrow takes the colour of its nearer axis, if no further turn is to come."""
        return then(
            self.stretched.to(0), [self.letters.appear(), self.tinted.to(self.facts.kept == 2)]
        )

    def single_out(self) -> Step:
        return [self.others.dim_to(0.2), self.dots.dim_to(0.2), self.tinted.to(0, 0.6)]

    def move_in(self) -> Step:
        """On the example, alone with the lines of the old axes and the new."""
        leaving = hide(mark for mark in self.marks if mark not in (self.example, self.old_legs))
        axes = [*IDENTITY, *rotation(self.facts.angle).T]
        roles = [*PC_ROLES, group_style(0)[0], group_style(1)[0]]
        lines = [
            self.line(axis, role, width=2, dashed=role in PC_ROLES)
            for axis, role in zip(axes, roles, strict=True)
        ]
        for line in lines:
            line.grown.value = 1
        return then([leaving, show(lines)], self.zoomed.to(1, 1.2), self.old_legs.appear())

    def swing_the_legs(self) -> Step:
        swung = Knob()
        return then(self._legs(swung).appear(0.3), [swung.to(1, 2.2), self.old_legs.dim_to(0.7)])

    def name_the_legs(self, swung: int) -> Step:
        """With their loadings, clear of both triangles."""
        loadings = self.facts.on_axes(self.facts.angle * swung)[self.facts.example]
        colours = [group_style(k)[0] if swung else role for k, role in enumerate(PC_ROLES)]
        names = [
            tag(fixed(x), colour, True, 36) for x, colour in zip(loadings, colours, strict=True)
        ]
        corners, both = self._corners(swung), np.array([self._corners(0), self._corners(1)])
        sides = points_on(both, np.roll(both, 1, axis=1), 40)
        with self.zoomed.held_at(1):
            return tags(self, names, mix(corners[:2], corners[1:], 0.5), sides).appear()

    def _ends(self, rows: int | Indices) -> Array:
        tips, length = self.tips[rows], np.sqrt(self.facts.before.communalities[rows, None])
        return self.pixels(mix(tips, tips / np.maximum(length, NOTHING), self.stretched()))

    def _corners(self, swung: float) -> Array:
        """The way to the example's tip: along the first axis, and then parallel to the second."""
        first = direction(self.facts.angle * swung)
        return np.array([ORIGIN, first * (first @ self.tip), self.tip])

    def _to_come(self) -> Mark:
        """What the letters keep off: the axes at the peak, and their names wherever they rest."""
        shapes: list[Shape] = []
        turning = self.turning
        for angle in (turning.first_try, turning.peak):
            with turning.turned.held_at(angle), turning.renamed.held_at(1):
                shapes = [s for s in shapes if isinstance(s, Text)] + self._draw_the_axes()
        return Mark(self.box, lambda: shapes)

    def _arrows(self, rows: list[int]) -> Mark:
        nearer = np.abs(self.facts.on_axes(self.facts.angle)).argmax(axis=1)

        def draw(grown: float) -> list[Shape]:
            shapes: list[Shape] = []
            for row in rows:
                colour = ("points", group_style(nearer[row])[0], self.tinted())
                origin = self.pixels(ORIGIN)
                shapes += arrow(origin, mix(origin, self._ends(row), grown), colour)
            return shapes

        return self.growing(draw, "arrows")

    def _legs(self, swung: Callable[[], float]) -> Mark:
        def draw(grown: float) -> list[Shape]:
            corners = self.pixels(self._corners(swung()))
            ends = mix(corners[:2], corners[1:], np.clip([[2 * grown], [2 * grown - 1]], 0, 1))
            arms = corners[[0, 2]] - corners[1]
            lengths = np.linalg.norm(arms, axis=1, keepdims=True)
            back, on = arms * min(26, lengths.min()) / np.maximum(lengths, 1)
            square = Curve(corners[1] + [back, back + on, on], "ink", 2, self.zoomed() * grown**4)
            return [
                square,
                *(
                    Lines(corners[k], ends[k], (role, group_style(k)[0], swung()), 10)
                    for k, role in enumerate(PC_ROLES)
                ),
            ]

        return self.growing(draw, "legs")

    def _draw_the_axes(self) -> list[Shape]:
        turning, renamed = self.turning, self.turning.renamed()
        shapes: list[Shape] = []
        names: list[Text] = []
        for k, unit in enumerate(turning.axes()):
            shapes.append(Lines(self.pixels(-unit), self.pixels(unit), turning.colour(k), 4))
            old, new = (self._name(name, turning.colour(k), unit) for name in turning.names(k))
            names.append(crossfaded(old, new, renamed))
        for unit, role in zip(IDENTITY, PC_ROLES, strict=True):
            ends = self.pixels(-unit), self.pixels(unit)
            shapes.append(Lines(*ends, role, 2, 0.7 * renamed, dashed=True, layer=Layer.STUBS))
            names.append(replace(self._name(self.facts.label(role), role, unit), alpha=renamed))
        centres = np.array([name.box.centre for name in names])
        sizes = np.array([(name.box.width, name.box.height) for name in names]) + 6
        clear = zip(names, clearance(centres, sizes), strict=True)
        return shapes + [replace(name, alpha=name.alpha * alpha) for name, alpha in clear]

    def _name(self, content: str, colour: Colour, unit: Array) -> Text:
        """Just outside the circle, at an axis's end."""
        text = words(content, 32, colour, bold=True, room=200)
        size = np.array([text.width + 20, 44])
        centre = self.pixels(unit) + unit * (1, -1) * (np.abs(unit) @ size / 2 + 2)
        return text.on_plot(kept_inside(centre, size, self.box))


class Sums(Region):
    """The example's squared loadings, added up on the old axes and on the new."""

    def __init__(self, facts: FactorsFacts) -> None:
        super().__init__(STAGE._replace(right=BESIDE_THE_PLOT))
        self.facts, example, left = facts, facts.example, STAGE.left
        (name,) = labels([facts.data.features[example]], self.box.width - 60, 40)
        title = [
            words(facts.letters[example], 40, "points", True).at(left, 280),
            *name.at(left + 56, 280, "left"),
        ]
        self.title = self.mark(lambda: title, "names")
        turned = [group_style(k)[0] for k in range(2)]
        self.old = self._sum("on_the_old", facts.on_axes(0)[example], list(PC_ROLES), 410)
        self.new = self._sum("on_the_new", facts.on_axes(facts.angle)[example], turned, 650)

    def _sum(self, title: str, loadings: Array, colours: list[str], top: float) -> Mark:
        first, second = (f"({fixed(v)})²" if v < -0.005 else f"{fixed(v)}²" for v in loadings)
        terms = (first, "+", second, "≈", self.facts.values["squared"])
        tones = (colours[0], "muted", colours[1], "muted", "points")
        shapes: list[Shape] = [words(self.facts.label(title), 34, "muted").at(STAGE.left, top)]
        left = STAGE.left
        for term, tone in zip(terms, tones, strict=True):
            shapes.append(figures(term, 60, tone, bold=True).at(left, top + 86))
            left = shapes[-1].box.right + 20
        return self.mark(lambda: shapes, "sum")
