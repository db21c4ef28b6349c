"""The four steps, each formula beside the picture that it describes."""

import math
from collections.abc import Callable

import numpy as np
from manim import linear

from pca_math.dataset import Array
from pca_math.pair import direction, shadows
from pca_scenes.maths.facts import MathsFacts
from pca_scenes.maths.pages import Pages
from pca_scenes.maths.pictures import Fan, rectangles
from pca_stage.callout import callout
from pca_stage.cloud_chapter import CloudChapter
from pca_stage.formats import degrees, fixed
from pca_stage.framing import ORIGIN
from pca_stage.knob import Derived, Knob, Step, mix, then
from pca_stage.layout import NARROW_PLOT
from pca_stage.mark import Mark, cascade, hide, show
from pca_stage.plane import ACROSS, UP
from pca_stage.shots import Shots
from pca_stage.tags import tag
from pca_stage.terms import fly
from pca_stage.text.lettering import figures

SAMPLES_SHOWN = 10


class Maths(CloudChapter):
    facts: MathsFacts
    poster = "eigenvectors"

    def setup(self) -> None:
        super().setup()
        pair = self.pair
        self.centred = Knob()
        self.mean = Derived(lambda: pair.mean * (1 - self.centred()))
        self.points = Derived(lambda: pair.points + self.mean())
        self.example = Derived(lambda: self.facts.example + self.mean())
        cloud = np.vstack([pair.points, pair.ends_of_pc1()]) + pair.mean
        axis_ends = np.full(2, 0.25 * np.abs(cloud).max())  # room for the axes' names
        self.uncentred = np.vstack([cloud, ORIGIN, axis_ends])
        self.shots = Shots(self.uncentred, margin=36, beside_panel=NARROW_PLOT)
        self.plane = plane = self.shots.plane
        plane.grid()
        self.old_axes(plane)
        self.cloud = plane.cloud(self.points)
        self.opening = plane.appear()
        self.pc1, self.pc2 = (self.principal_line(plane, component) for component in (0, 1))
        self.ring, self.cross = plane.rings(self.example), plane.cross(self.mean)
        self.guides, self.numbers = self.coordinates(plane, self.example, self.facts.position)
        self.dot = plane.markers(self.example, [("points", "circle")])
        self.one_point = [self.ring, self.dot, self.guides, *self.numbers]
        self.pages = Pages(self.facts)

    def construct(self) -> None:
        self.centre(self.find_by_trying())
        self.measure_covariance()
        fan = self.find_eigenvectors(self.explain_bessel())
        rebuilt = self.project_and_return(self.read_eigenvalues(fan))
        self.meet_the_line_found_by_trying(rebuilt)

    def find_by_trying(self) -> list[Mark]:
        pair, plane = self.pair, self.plane
        angle, reach = Knob(), 2.6 * pair.fit.spreads[0]
        arm = Derived(lambda: reach * direction(angle()))
        tried: list[Mark] = [
            plane.stubs(lambda: pair.mean - arm(), lambda: pair.mean + arm(), "ink", 4),
            callout(
                plane,
                lambda: figures(degrees(angle()), 48, bold=True),
                lambda: pair.mean + arm(),
                arm,
            ),
        ]
        tries = (
            angle.to(pair.tilt + miss, 1.1)
            for miss in np.copysign(1, pair.tilt) * np.array([0.6, -0.25, 0])
        )
        self.beat("ask_how", then(self.opening, show(tried), *tries, overlap=0.1))
        return tried

    def centre(self, tried: list[Mark]) -> None:
        plane, pages, shots = self.plane, self.pages, self.shots
        self.beat(
            "opening",
            [hide(tried), shots.to(self.uncentred, panel=True, margin=36), self.cloud.dim_to(0.45)],
            then(show(self.one_point), pages.one_point(self.numbers)),
        )
        guides, numbers = self.coordinates(plane, self.mean, self.facts.position, "ink")
        self.beat(
            "mean",
            [hide(self.one_point), self.cloud.dim_to(1)],
            then(show([self.cross, guides, *numbers]), pages.mean(numbers)),
        )
        line, leaving = pages.centring(), [hide([guides, *numbers]), self.ring.appear(0.4)]
        slide = [self.centred.to(1, 3), shots.to(self.extent, panel=True, seconds=3)]
        landed = [show(self.one_point), self.cloud.dim_to(0.45), self.name_the_data()]
        self.beat(
            "centre",
            then(
                [leaving, line.symbols.appear(0.4)], slide, landed, line.filled_from(*self.numbers)
            ),
        )

    def measure_covariance(self) -> None:
        pair, plane, pages = self.pair, self.plane, self.pages
        definition = then(pages.turn(), pages.covariance())
        equation, product = pages.panel.marks[0], rectangles(plane, self.facts.example[None])
        brackets, matrix = pages.matrix()
        waiting = pages.products_in(matrix.numbers)
        self.beat("covariance", [definition, product.appear(2)], [brackets, cascade(waiting)])

        (across, fall_across, x), (up, fall_up, y) = (
            self.cast_shadows(axis, variance, "ink")
            for axis, variance in zip((ACROSS, UP), pair.covariance.diagonal(), strict=True)
        )
        self.beat(
            "variances",
            then(
                [hide([product, *self.one_point]), self.cloud.dim_to(0.3)],
                fall_across,
                [hide(waiting[:1]), fly(x, matrix.numbers[0])],
            ),
            then(
                [across.dim_to(0.5, 0.4), fall_up], [hide(waiting[3:]), fly(y, matrix.numbers[3])]
            ),
        )
        products = rectangles(plane, self.facts.some_products)
        clear = pair.deviations * (-1.3, 1.1 * np.sign(pair.correlation))  # the emptiest quarter
        average = callout(
            plane, tag(self.label("average_area"), "ink", True, 44), clear, clear * UP
        )
        self.beat(
            "sign",
            [hide([across, up, x, y]), products.appear(1.5)],
            then(
                [average.appear(), hide(waiting[1:3])],
                [fly(average, cell) for cell in matrix.numbers[1:3]],
            ),
        )
        spotlight = pages.panel.spotlight(equation)
        self.beat(
            "ask_bessel", [hide([products, average]), self.cloud.dim_to(1), spotlight.appear()]
        )

    def explain_bessel(self) -> list[Mark]:
        plane, pages, sampling, moved = self.plane, self.pages, Knob(), Knob()
        few = Derived(lambda: self.facts.samples[int(sampling() * SAMPLES_SHOWN)])
        hub = Derived(lambda: few().mean(axis=0) * moved())
        sample = [plane.cloud(few, size=1.3), plane.stubs(few, hub, "ink", 3), plane.cross(hub)]
        closer = self.shots.to(self.facts.samples[0], ORIGIN, panel=True, margin=90)
        faint = [self.cloud.dim_to(0.18), self.cross.dim_to(0.4)]
        self.beat(
            "sample",
            [pages.turn(), faint, closer, sample[0].appear()],
            [show(sample[1:]), pages.from_centre(few)],
        )
        self.beat("own_mean", then(pages.from_own_mean(few, hub), moved.to(1, 3)))
        entrance, match = pages.averages(sampling)
        whole = self.shots.to(self.extent, panel=True, seconds=1)
        self.beat("bessel", then([entrance, whole], sampling.to(1, 4, linear)), match.appear())
        return [*sample, self.cross]

    def find_eigenvectors(self, sample: list[Mark]) -> Step:
        """Returns the fan's exit."""
        facts, plane, pages, fan = self.facts, self.plane, self.pages, Fan(self.facts, self.plane)
        note = self.name_the_data(self.label("own_scale") if facts.gain != 1 else "")
        leaving: Step = [pages.turn(), hide(sample), self.shots.to(fan.reach, panel=True), note]
        entrance, one = pages.multiplying()
        guides, numbers = self.coordinates(
            plane, fan.one, lambda v: facts.number(v * fan.unit), "ink"
        )
        self.beat(
            "fan",
            then(leaving, show([*fan.arrows, fan.circle])),
            then(
                [entrance, fan.applied.to(1, 2.5)],
                show([guides, *numbers]),
                one.filled_from(*numbers),
            ),
        )
        again = then(hide([guides, *numbers]), fan.applied.to(0), fan.applied.to(1, 2.5))
        self.beat("ask_stay", again)

        lines = [
            plane.line(axis, role, dashed=True, width=2)
            for axis, role in zip(self.pair.fit.components, ("pc1", "pc2"), strict=True)
        ]
        closer = self.shots.to(fan.close_up, panel=True, seconds=2)
        self.beat(
            "eigenvectors",
            then(
                [
                    pages.turn(),
                    fan.applied.to(0),
                    hide(fan.arrows),
                    show([fan.swinging, *fan.staying, *lines]),
                ],
                [closer, fan.applied.to(1, 3)],
            ),
            [fan.swinging.hide(1), show(names := fan.names()), pages.eigenvectors()],
        )
        return hide([*fan.staying, fan.circle, *names, *lines])

    def read_eigenvalues(self, leaving: Step) -> list[Mark]:
        pair, pages, fit = self.pair, self.pages, self.pair.fit
        cast = [
            self.cast_shadows(fit.components[j], fit.variances[j], f"pc{j + 1}") for j in (0, 1)
        ]
        whole = self.shots.to(self.extent, pair.ends_of_pc1(), panel=True)
        readings = (then(fall, pages.eigenvalue(j, n)) for j, (_, fall, n) in enumerate(cast))
        self.beat(
            "eigenvalues",
            [leaving, self.name_the_data(), whole, show([self.pc1, self.pc2])],
            then(*readings, overlap=0.5),
        )
        corner = self.plane.right_angle(ORIGIN, pair.pc1, pair.pc2)
        cleared = hide(mark for cloud, _, number in cast for mark in (cloud, number))
        closer = self.shots.to(pair.axes / 2, pair.axes / -2, panel=True, margin=60)
        self.beat(
            "symmetric",
            then([pages.turn(), cleared], pages.symmetry()),
            [self.cloud.dim_to(0.4), closer, corner.appear(1.5)],
        )
        whole = self.shots.to(self.extent, panel=True)
        self.beat("non_negative", [pages.never_negative(), self.cloud.dim_to(1, 1.5), whole])
        return [corner, self.pc2]

    def project_and_return(self, leftovers: list[Mark]) -> list[Mark]:
        pair, plane, pages, example = self.pair, self.plane, self.pages, self.facts.example
        foot, (step, unit, legs) = shadows(example, pair.pc1), self.unit_step(fixed)
        closer = self.shots.to(example, foot, step, -0.2 * example, panel=True, margin=70)
        leaving: Step = [pages.turn(), hide(leftovers), self.cloud.dim_to(0.25), closer]
        entrance, weights = pages.projecting()
        self.beat(
            "project",
            then(leaving, entrance),
            then(show([*unit, *legs]), weights.filled_from(*legs)),
        )

        (products, total), (a, b), (x, y) = pages.score(), weights.numbers, self.numbers
        score = callout(
            plane,
            figures(self.facts.values["score"], 44, bold=True),
            foot * 0.7,
            foot - example,
            20,
        )
        one: list[Mark] = [plane.stubs(example, foot, "muted", 4), plane.arrows(foot, "ink", 8)]
        self.beat(
            "score",
            then(
                [hide([*unit, *legs]), show(self.one_point)],
                products.filled_from(a, x, b, y),
                total.filled_from(None),
            ),
            then([hide([self.guides, x, y]), show(one)], fly(total.numbers[0], score)),
        )

        dropped = Knob()
        stubs, flat, rail = self.rebuilt_cloud(dropped)
        whole = self.shots.to(self.extent, pair.ends_of_pc1(), panel=True, seconds=1)
        self.beat(
            "back",
            then(
                [hide([*one, score, self.ring, self.dot, self.pc1]), whole, pages.going_back()],
                [show([rail, self.cross]), stubs.appear(0.3), flat.appear(0.3), dropped.to(1, 1.5)],
            ),
            [
                self.centred.to(0, 3),
                self.shots.to(self.uncentred, panel=True, seconds=3, margin=36),
            ],
        )
        self.beat("recap", then(pages.turn(), pages.recap()))
        return [stubs, flat, rail, self.cross]

    def meet_the_line_found_by_trying(self, rebuilt: list[Mark]) -> None:
        plane, pages = self.plane, self.pages
        step, unit, legs = self.unit_step(self.facts.weight)
        closer = self.shots.to(step * 1.25, step * -0.3, panel=True, margin=80)
        leaving = [pages.turn(), hide(rebuilt), self.centred.to(1, 1.5), closer]
        slope, angle = pages.angle()
        tried = plane.line(self.pair.pc1, "ink", dashed=True)
        arc, size = self.angle_of_pc1(plane, self.facts.values["tilt"], 150)
        self.beat(
            "same_line",
            then(
                leaving,
                show([*unit, *legs]),
                slope.filled_from(*legs[::-1]),
                angle.filled_from(None),
                overlap=0.2,
            ),
            [tried.appear(1.5), arc.appear(), fly(angle.numbers[0], size)],
        )
        whole = [
            hide([*legs, *unit[1:], tried]),
            self.shots.to(self.extent, panel=False, seconds=2),
        ]
        self.beat(
            "remember", then(pages.turn(), [whole, self.cloud.dim_to(0.8, 2), self.pc1.appear(2)])
        )

    def unit_step(self, form: Callable[[float], str]) -> tuple[Array, list[Mark], list[Mark]]:
        """The first eigenvector's tip, its arrow and guides, and its two numbers."""
        unit = math.sqrt(self.facts.gain)
        tip = unit * self.pair.pc1
        guides, numbers = self.coordinates(self.plane, tip, lambda v: form(v / unit), "pc1")
        return tip, [self.plane.arrows(tip, "pc1", 9), guides], numbers

    def cast_shadows(self, along: Array, variance: float, colour: str) -> tuple[Mark, Step, Mark]:
        """The shadows on a line, their fall, and their variance, which appears as they land."""
        plane, points, fallen = self.plane, self.pair.points, Knob()
        feet = shadows(points, along)
        cloud = plane.cloud(lambda: mix(points, feet, fallen()), size=0.8)
        text = figures(self.facts.number(variance), 48, colour, bold=True)
        number = callout(plane, text, 2 * math.sqrt(variance) * along, along[::-1] * (1, -1), 20)
        return cloud, then([cloud.appear(0.2), fallen.to(1, 1.2)], number.appear(0.3)), number

    def rebuilt_cloud(self, dropped: Knob) -> tuple[Mark, Mark, Mark]:
        """The stubs, the rebuilt points, and the line that they lie on."""
        pair, plane, ends = self.pair, self.plane, self.pair.ends_of_pc1()
        rebuilt = Derived(
            lambda: mix(pair.points, shadows(pair.points, pair.pc1), dropped()) + self.mean()
        )
        return (
            plane.stubs(self.points, rebuilt),
            plane.cloud(rebuilt),
            plane.stubs(lambda: self.mean() + ends[0], lambda: self.mean() + ends[1], "pc1", 3),
        )
