"""The cloud beside the formulas. Each method draws on it and returns its moves."""

import math
from typing import NamedTuple

import numpy as np

from pca_math.dataset import Array
from pca_math.pair import direction, shadows
from pca_scenes.maths.facts import MathsFacts
from pca_stage.callout import callout
from pca_stage.cloud_chapter import CloudChapter
from pca_stage.drawing.shapes import Dots, Layer, Shape, frame, patch
from pca_stage.formats import degrees, fixed
from pca_stage.framing import ORIGIN
from pca_stage.knob import Derived, Knob, Step, mix, then
from pca_stage.layout import NARROW_PLOT, Box
from pca_stage.mark import Mark, hide, passing, show
from pca_stage.plane import ACROSS, UP
from pca_stage.script.theme import PC_ROLES
from pca_stage.shots import Shots
from pca_stage.tags import tag
from pca_stage.terms import fly
from pca_stage.text.lettering import figures


class Reading(NamedTuple):
    """Numbers that are read off the picture, for a formula to take up."""

    entrance: Step
    numbers: list[Mark]


class Plot:
    def __init__(self, chapter: CloudChapter, facts: MathsFacts) -> None:
        self.chapter, self.facts, self.pair = chapter, facts, facts.pair
        pair, self._centred = facts.pair, Knob()
        self._mean = Derived(lambda: pair.mean * (1 - self._centred()))
        self._points = Derived(lambda: pair.points + self._mean())
        cloud = np.vstack([pair.points, pair.ends_of_pc1()]) + pair.mean
        axis_ends = np.full(2, 0.25 * np.abs(cloud).max())  # room for the axes' names
        self._uncentred = np.vstack([cloud, ORIGIN, axis_ends])
        self.shots = Shots(self._uncentred, margin=36, beside_panel=NARROW_PLOT)
        self.plane = plane = self.shots.plane
        plane.grid()
        chapter.old_axes(plane)
        self.cloud = plane.cloud(self._points)
        self._paper = plane.appear()
        self.pc1, self.pc2 = (chapter.principal_line(plane, component) for component in (0, 1))
        self.corner = plane.right_angle(ORIGIN, pair.pc1, pair.pc2)

        example = Derived(lambda: facts.example + self._mean())
        self._ring, self.cross = plane.rings(example), plane.cross(self._mean)
        self._guides, self.numbers = chapter.coordinates(plane, example, facts.position)
        dot = plane.markers(example, [("points", "circle")])
        self.one_point = [self._ring, dot, self._guides, *self.numbers]
        self._step = math.sqrt(facts.gain) * pair.pc1
        """The first eigenvector, as it is drawn."""

    def try_lines(self) -> Step:
        pair, plane, angle = self.pair, self.plane, Knob()
        arm = Derived(lambda: 2.6 * pair.fit.spreads[0] * direction(angle()))
        size = Derived(lambda: figures(degrees(angle()), 48, bold=True))
        tried = passing(
            plane.stubs(lambda: pair.mean - arm(), lambda: pair.mean + arm(), "ink", 4),
            callout(plane, size, lambda: pair.mean + arm(), arm),
        )
        misses = np.copysign(1, pair.tilt) * np.array([0.6, -0.25, 0])
        tries = (angle.to(pair.tilt + miss, 1.1) for miss in misses)
        return then(self._paper, show(tried), *tries, overlap=0.1)

    def make_room(self) -> Step:
        return [self.shots.to(self._uncentred, panel=True, margin=36), self.cloud.dim_to(0.45)]

    def move_out(self, seconds: float = 1.5) -> Step:
        return self.shots.to(self.chapter.extent, panel=True, seconds=seconds)

    def brighten(self) -> Step:
        return self.cloud.dim_to(1, 1.5)

    def mark_the_mean(self) -> Reading:
        guides, numbers = self.chapter.coordinates(
            self.plane, self._mean, self.facts.position, "ink"
        )
        return Reading(show([self.cross, *passing(guides, numbers)]), numbers)

    def centre(self) -> Step:
        return then(self._ring.appear(0.4), [self._centred.to(1, 3), self.move_out(3)])

    def one_rectangle(self) -> Step:
        return self._rectangles(self.facts.example[None]).appear(2)

    def variances(self) -> tuple[Reading, Reading]:
        first, second = self.pair.covariance.diagonal()
        shadows_across, across = self._cast_shadows(ACROSS, first, "ink")
        _, up = self._cast_shadows(UP, second, "ink")
        return (
            across._replace(entrance=then(self.cloud.dim_to(0.3), across.entrance)),
            up._replace(entrance=[shadows_across.dim_to(0.5, 0.4), up.entrance]),
        )

    def many_rectangles(self) -> Step:
        return self._rectangles(self.facts.some_products).appear(1.5)

    def average_area(self) -> Reading:
        pair, text = self.pair, tag(self.facts.label("average_area"), "ink", True, 44)
        clear = pair.deviations * (-1.3, 1.1 * np.sign(pair.correlation))  # the emptiest quarter
        average = callout(self.plane, text, clear, clear).passing()
        return Reading(average.appear(), [average])

    def principal_axes(self) -> Step:
        whole = self.shots.to(self.chapter.extent, self.pair.ends_of_pc1(), panel=True)
        return [whole, show([self.pc1, self.pc2])]

    def eigenvalues(self) -> list[Reading]:
        fit = self.pair.fit
        axes = zip(fit.components, fit.variances, PC_ROLES, self.chapter.sides[2:], strict=True)
        return [self._cast_shadows(*axis)[1] for axis in axes]

    def right_angle(self) -> Step:
        closer = self.shots.to(self.pair.axes / 2, self.pair.axes / -2, panel=True, margin=60)
        return [self.cloud.dim_to(0.4), closer, self.corner.appear(1.5)]

    def just_two_points(self) -> tuple[Step, Step]:
        """Their entrance, and that of the line through their mean."""
        plane, two = self.plane, self.facts.two_points
        dots = plane.markers(two, [("points", "circle")] * 2).passing()
        middle = two.mean(axis=0)
        line = plane.stubs(middle, mix(middle, two, 1.5), "pc1", 4).passing()
        through = [plane.cross(middle).passing().appear(), line.appear(1.5)]
        return [self.cloud.dim_to(0.15, 1.5), dots.appear(1.5)], through

    def move_in_on_the_point(self) -> Step:
        example = self.facts.example
        held = example, shadows(example, self.pair.pc1), self._step, -0.2 * example
        closer = self.shots.to(*held, panel=True, margin=70)
        return [self.cloud.dim_to(0.25), self.pc1.appear(), closer]

    def unit_step(self, for_good: bool = False) -> Reading:
        """The first eigenvector. `for_good`, its arrow stays and its numbers give its angle."""
        form, unit = self.facts.weight if for_good else fixed, math.sqrt(self.facts.gain)
        guides, numbers = self.chapter.coordinates(
            self.plane, self._step, lambda value: form(value / unit), "pc1"
        )
        arrow = self.plane.arrows(self._step, "pc1", 9)
        marks = [arrow if for_good else arrow.passing(), *passing(guides, numbers)]
        return Reading(show(marks), numbers)

    def walk_the_score(self, worked_out: Mark) -> Step:
        plane, example = self.plane, self.facts.example
        foot = shadows(example, self.pair.pc1)
        text = figures(self.facts.values["score"], 44, bold=True)
        score = callout(plane, text, foot * 0.7, foot - example, 20).passing()
        walk = passing(plane.stubs(example, foot, "muted", 4), plane.arrows(foot, "ink", 8))
        return then([hide([self._guides, *self.numbers]), show(walk)], fly(worked_out, score))

    def rebuild(self) -> Step:
        pair, plane, dropped, ends = self.pair, self.plane, Knob(), self.pair.ends_of_pc1()
        points = Derived(
            lambda: mix(pair.points, shadows(pair.points, pair.pc1), dropped()) + self._mean()
        )
        stubs, flat = plane.stubs(self._points, points), plane.cloud(points)
        rail = plane.stubs(lambda: self._mean() + ends[0], lambda: self._mean() + ends[1], "pc1", 3)
        self.rebuilt = [stubs, flat, rail, self.cross]
        return then(
            self.shots.to(self.chapter.extent, ends, panel=True, seconds=1),
            [show([rail, self.cross]), stubs.appear(0.3), flat.appear(0.3), dropped.to(1, 1.5)],
        )

    def add_the_mean_back(self) -> Step:
        wider = self.shots.to(self._uncentred, panel=True, seconds=3, margin=36)
        return [self._centred.to(0, 3), wider]

    def move_in_on_the_step(self) -> Step:
        closer = self.shots.to(self._step * 1.25, self._step * -0.3, panel=True, margin=80)
        return [self._centred.to(1, 1.5), closer]

    def measure_the_angle(self, worked_out: Mark) -> Step:
        tried = self.plane.line(self.pair.pc1, "ink", dashed=True).passing()
        arc, size = self.chapter.angle_of_pc1(self.plane, self.facts.values["tilt"], 150)
        return [tried.appear(1.5), arc.appear(), fly(worked_out, size)]

    def fill_the_stage(self) -> Step:
        whole = self.shots.to(self.chapter.extent, panel=False, seconds=2)
        return [whole, self.cloud.dim_to(0.8, 2), self.pc1.appear(2)]

    def _rectangles(self, points: Array) -> Mark:
        """From the origin to each point: its area is the product of the point's coordinates."""
        plane = self.plane

        def draw(grown: float) -> list[Shape]:
            shapes: list[Shape] = []
            for point in points:
                box = Box.around(plane.pixels(np.array([ORIGIN, point * grown])))
                colour = "negative" if point.prod() < 0 else "points"
                shapes += [patch(box, colour, 0.2), frame(box, colour, 2)]
            return [*shapes, Dots(plane.pixels(points), 8, layer=Layer.ARROWS)]

        return plane.growing(draw, "rectangles").passing()

    def _cast_shadows(
        self, along: Array, variance: float, colour: str, side: int = -1
    ) -> tuple[Mark, Reading]:
        """The shadows on a line, and their variance, which appears as they land."""
        plane, points, fallen = self.plane, self.pair.points, Knob()
        feet = shadows(points, along)
        cloud = plane.cloud(lambda: mix(points, feet, fallen()), size=0.8).passing()
        text = figures(self.facts.number(variance), 48, colour, bold=True)
        number = callout(
            plane, text, 2 * math.sqrt(variance) * along, side * along[::-1] * (-1, 1), 20
        )
        falling = then([cloud.appear(0.2), fallen.to(1, 1.2)], number.passing().appear(0.3))
        return cloud, Reading(falling, [number])
