"""What PCA looks for: the line that keeps the most variance."""

import math

import numpy as np

from pca_math.dataset import Array
from pca_math.neighbours import distance
from pca_math.pair import direction, directions, shadows
from pca_scenes.idea.facts import IdeaFacts
from pca_stage.callout import callout
from pca_stage.chart import Chart
from pca_stage.cloud_chapter import CloudChapter
from pca_stage.formats import degrees, fixed, like, percent
from pca_stage.framing import ORIGIN
from pca_stage.knob import Derived, Knob, Step, mix, then
from pca_stage.layout import PANEL, PLOT, Box
from pca_stage.leaves import Specimen, leaves
from pca_stage.mark import Mark, cascade, hide, show
from pca_stage.panel import Panel
from pca_stage.plane import ACROSS, UP
from pca_stage.script.theme import PC_ROLES
from pca_stage.shots import Shots
from pca_stage.tags import tag
from pca_stage.terms import fly
from pca_stage.text.lettering import figures, words

SIDES = {"side_fixed": "points", "side_kept": "ink", "side_missed": "muted"}
RULERS = ("length", "width", "average_leaf")
LEAF_STEPS = ((-3.4, -1.7, 0, 1.7, 3.4), (-1.9, 1.9))
"""Along PC1 and along PC2."""


class Idea(CloudChapter):
    facts: IdeaFacts
    poster = "pc1"

    def setup(self) -> None:
        super().setup()
        pair = self.pair
        self.angle, self.fallen, self.found = Knob(), Knob(), Knob()
        self.along = Derived(lambda: direction(self.angle()))
        self.kept = Derived(lambda: pair.fit.variance_along(self.along()))
        feet = Derived(lambda: mix(pair.points, shadows(pair.points, self.along()), self.fallen()))

        # Shadows on any line must stay in the plot as it sweeps.
        every_shadow = [shadows(pair.points, direction(a)) for a in np.linspace(0, math.pi, 37)]
        self.sweeping = Box.around(np.vstack([self.extent, *every_shadow])).corners
        self.shots = Shots(self.extent, margin=36)
        self.plane = plane = self.shots.plane
        plane.grid()
        self.axes = plane.axes(self.facts.measurements, sides=self.sides[:2])
        self.paper = plane.appear()
        self.cloud = plane.cloud(pair.points)
        self.line = plane.line(self.along, self.line_colour, width=3)
        self.shadows = plane.cloud(feet)
        self.stubs = plane.stubs(pair.points, feet)

    def construct(self) -> None:
        self.show_cloud(self.plot_one_point())
        readings, chart = self.sweep_the_line(self.cast_shadows())
        self.explain_by_pythagoras()
        shares = self.settle_on_pc1(readings, chart)
        self.show_the_mixture(shares)

    def plot_one_point(self) -> list[Mark]:
        plane, point, form = self.plane, self.facts.example, self.facts.coordinate
        dot, (guides, numbers) = (
            plane.markers(point, [("points", "circle")]),
            self.coordinates(plane, point, form),
        )
        if not self.facts.is_imagined:
            opening = then([self.paper, self.name_the_data()], dot.appear())
            self.beat("point", opening, show([guides, *numbers]))
            return [dot, guides, *numbers]

        specimen, panel = Specimen(plane, point, PLOT), Panel(PANEL)
        rulers = specimen.rulers(*map(self.label, RULERS))
        readouts = []
        for name, value in zip(("leaf_x", "leaf_y"), point, strict=True):
            panel.skip(90)
            panel.title(self.label(name))
            readouts.append(panel.big(form(value), "points"))
        flights = [fly(start, end, 1.5) for start, end in zip(readouts, numbers, strict=True)]
        measured = [cascade(rulers), then(*(mark.appear() for mark in panel.marks))]
        self.beat("leaf", specimen.leaf.appear(), measured)
        leaving = [hide(rulers), panel.hide(), self.paper]
        landed = [dot.appear(), guides.appear(0.6)]
        self.beat("point", then([leaving, specimen.plot(), flights], landed, overlap=0.2))
        return [dot, guides, *numbers]

    def show_cloud(self, one_point: list[Mark]) -> None:
        self.beat("cloud", [self.cloud.appear(2.5), hide(one_point[1:]), one_point[0].hide(2.5)])
        shown: list[Mark] = [self.plane.ellipse(self.outline)]
        if self.facts.is_imagined:
            shown.append(leaves(self.plane, self.facts.typical))
        self.beat("trend", [self.cloud.dim_to(0.5), [mark.appear(2) for mark in shown]])
        self.beat("ask_one", [[mark.hide(1.5) for mark in shown], self.cloud.dim_to(1, 1.5)])

    def cast_shadows(self) -> list[Mark]:
        plane, pair = self.plane, self.pair
        falling: Step = [self.cloud.dim_to(0.4, 1.5), self.fallen.to(1, 2.5)]
        line = [plane.cross(ORIGIN).appear(), self.line.appear()]
        self.beat("shadows", line, then(self.shadows.appear(0.1), falling))

        # The cloud leaves two quarters nearly empty, for a reading each.
        ends = np.outer([pair.points[:, 0].min(), pair.points[:, 0].max()], ACROSS)
        clear = -math.copysign(1, pair.tilt) * UP
        aside = clear * 28 / plane.framing().scale
        kept = self.reading("kept", self.kept(), "ink", ends[1] + aside, clear)
        spread = plane.arrows(ends + aside, "ink", 4, start=aside)
        averages = self.name_the_data(self.label("averages"))
        self.beat(
            "kept",
            [self.cloud.dim_to(0.2), spread.appear(2)],
            [spread.hide(), kept.appear(), averages],
        )
        error = self.reading("error", pair.error_along(ACROSS), "muted", ends[0], -clear)
        self.beat("error", [self.cloud.dim_to(0.5), self.stubs.appear(1.5)], error.appear())
        return [kept, error]

    def sweep_the_line(self, on_plot: list[Mark]) -> tuple[Panel, Chart]:
        traced, readings, number = Knob(), Panel(PANEL), self.facts.number
        readings.row(self.label("kept"), lambda: number(self.kept()), self.line_colour)
        if self.facts.shows("error"):
            readings.row(
                self.label("error"), lambda: number(self.pair.error_along(self.along())), "muted"
            )
        chart = self.total_and_chart(readings, traced)
        room = [hide(on_plot), self.shots.to(self.sweeping, panel=True, seconds=1)]
        sweep = [self.angle.to(self.facts.half_turn, 7), traced.to(1, 7)]
        self.beat("sweep", then(room, [readings.appear(), chart.appear()], sweep, overlap=0.3))
        return readings, chart

    def explain_by_pythagoras(self) -> None:
        point, clutter = self.facts.example, hide([self.stubs, *self.axes])
        # Back from the half turn, the shadow runs round the circle on the long side.
        circle = point / 2 + directions(24) * distance(point, ORIGIN) / 2
        nearer = self.shots.to(circle, panel=True, margin=30)
        triangle, names = self.triangle()
        faint = [cloud.dim_to(0.15) for cloud in (self.cloud, self.shadows)]
        self.beat(
            "pythagoras",
            then([clutter, faint, nearer, show(triangle)], self.angle.to(self.pair.tilt / 4, 4.5)),
            [cascade(names), self.name_the_data(self.label("theorem"))],
        )
        averages = self.name_the_data(self.label("averages"))
        back: Step = [hide([*triangle, *names]), self.shots.to(self.sweeping, panel=True), averages]
        restored = [mark.dim_to(1) for mark in (self.shadows, self.stubs, *self.axes)]
        self.beat("ask_best", then(back, [restored, self.cloud.dim_to(0.5)]))

    def settle_on_pc1(self, readings: Panel, chart: Chart) -> Panel:
        pair, plane = self.pair, self.plane
        peak = chart.label(self.facts.values["tilt"], pair.tilt, pair.fit.variances[0], "pc1")
        pc1 = self.principal_line(plane, 0)
        self.beat(
            "pc1",
            then(self.angle.to(pair.tilt, 2.5), peak.appear()),
            [self.found.to(1), pc1.appear()],
        )

        named = Knob()
        panel = self.share_panel(named)
        closer = self.shots.to(self.extent, pair.ends_of_pc1(), panel=True)
        self.beat("share", [closer, then([readings.hide(), chart.hide()], panel.appear())])

        pc2, corner = self.principal_line(plane, 1), plane.right_angle(ORIGIN, pair.pc1, pair.pc2)
        cleared = [hide([self.stubs, self.shadows, self.line]), self.cloud.dim_to(1)]
        self.beat(
            "pc2",
            [cleared, self.name_the_data(), pc2.appear(1.5), corner.appear()],
            [named.to(1), self.both_shares(panel)],
        )
        return panel

    def show_the_mixture(self, shares: Panel) -> None:
        pair, shots = self.pair, self.shots
        closer = shots.to(pair.pc1, pair.pc1 * -0.3, panel=True, margin=110)
        (legs, weights), (title, rows, second) = self.one_step_along_pc1(), self.recipes()
        self.beat(
            "mixture",
            then([shares.hide(), closer, self.cloud.dim_to(0.25, 1.5)], legs[0].appear(0.6)),
            then(
                [cascade(legs[1:]), show([title, *weights])],
                [fly(weight, row) for weight, row in zip(weights, rows, strict=True)],
            ),
        )
        leaving: Step = hide([*legs, *weights])
        if self.facts.holds("size_and_shape"):
            spots = [
                np.outer(steps, axis)
                for steps, axis in zip(LEAF_STEPS, pair.fit.components, strict=True)
            ]
            sizes, shapes = (
                leaves(self.plane, *each) for each in zip(spots, PC_ROLES, strict=True)
            )
            wider = shots.to(*spots, panel=True, margin=90)
            self.beat(
                "size_and_shape", then([leaving, wider], sizes.appear()), [shapes.appear(), second]
            )
            leaving, second = hide([sizes, shapes]), []
        faded = [axis.dim_to(0.7, 2) for axis in self.axes]
        whole = [shots.to(self.extent, panel=True, seconds=2), self.cloud.dim_to(1, 2)]
        outline = self.plane.ellipse(self.outline)
        self.beat("new_axes", [leaving, second, whole], [faded, outline.appear(2)])

    def reading(self, name: str, value: float, colour: str, at: Array, away: Array) -> Mark:
        content = self.label("reading", what=self.label(name), value=self.facts.number(value))
        return callout(self.plane, words(content, 40, colour, True, room=560), at, away, 30)

    def line_colour(self) -> tuple[str, str, float]:
        return "ink", "pc1", self.found()

    def total_and_chart(self, panel: Panel, traced: Knob) -> Chart:
        facts, total = self.facts, self.pair.fit.total
        panel.total(self.label("total"), facts.number(total))
        panel.bar(
            lambda: (self.kept() / total, 1 - self.kept() / total),
            lambda: (self.line_colour(), "residual"),
        )
        panel.skip(24)
        ticks = {part * facts.half_turn: degrees(part * facts.half_turn, 0) for part in (0, 0.5, 1)}
        names = self.label("angle"), self.label("kept")
        chart = Chart(panel.rest(), (0, facts.half_turn), total, ticks, like(total, 1), *names)
        chart.curve(facts.angles, facts.kept_at_angles, "ink", traced)
        chart.dot(self.angle, self.kept, self.line_colour)
        return chart

    def triangle(self) -> tuple[list[Mark], list[Mark]]:
        """One point, its shadow and the mean; and the names of the three sides."""
        plane, point = self.plane, self.facts.example
        foot = Derived(lambda: shadows(point, self.along()))
        triangle: list[Mark] = [
            plane.stubs(ORIGIN, point, "points", 5, on_top=True),
            plane.stubs(ORIGIN, foot, "ink", 7, on_top=True),
            plane.stubs(point, foot, "muted", 5, on_top=True),
            plane.right_angle(foot, lambda: -foot(), lambda: point - foot()),
            plane.rings(point, "points"),
        ]
        long, kept, missed = (tag(self.label(name), role, True, 40) for name, role in SIDES.items())
        return triangle, [
            callout(plane, kept, lambda: foot() / 2, lambda: foot() - point),
            callout(plane, missed, lambda: (point + foot()) / 2, foot),
            callout(
                plane, long, point / 2, lambda: shadows(foot(), point / np.hypot(*point)) - foot()
            ),
        ]

    def share_panel(self, named: Knob) -> Panel:
        fit, number, panel = self.pair.fit, self.facts.finer_number, Panel(PANEL)
        panel.skip(30)
        panel.title(self.label("kept"))
        panel.big(percent(fit.shares[0]), "pc1")
        panel.bar(fit.shares, lambda: ("pc1", ("residual", "pc2", named())))
        panel.title(f"{number(fit.variances[0])} ÷ {number(fit.total)}")
        if self.facts.shows("error"):
            panel.skip(16)
            panel.row(self.label("error"), number(fit.variances[1]), "muted")
        return panel

    def both_shares(self, panel: Panel) -> Step:
        panel.skip(40)
        for name, share, role in zip(
            self.facts.axis_names, self.pair.fit.shares, PC_ROLES, strict=True
        ):
            panel.row(name, percent(share), role)
        return panel.appear()

    def recipes(self) -> tuple[Mark, list[Mark], Step]:
        """The title and the rows of PC1's weights, and the entrance of PC2's."""
        panel, axes = Panel(PANEL), self.pair.fit.components
        for name, role, axis in zip(self.facts.axis_names, PC_ROLES, axes, strict=True):
            panel.skip(100)
            panel.title(self.label("recipe", axis=name), role, bold=True)
            for column, weight in zip(self.pair.names, axis, strict=True):
                panel.row(column, fixed(weight))
        return panel.marks[0], panel.marks[1:3], cascade(panel.marks[3:])

    def one_step_along_pc1(self) -> tuple[list[Mark], list[Mark]]:
        """The step and its two legs, and the legs' lengths."""
        plane, pc1 = self.plane, self.pair.pc1
        knee = pc1 * ACROSS
        legs: list[Mark] = [
            plane.arrows(pc1, "pc1", 9),
            plane.stubs(ORIGIN, knee, "ink", 6, on_top=True),
            plane.stubs(knee, pc1, "ink", 6, on_top=True),
        ]
        across, up = (figures(fixed(weight), 44, bold=True) for weight in pc1)
        return legs, [
            callout(plane, across, knee / 2, knee - pc1),
            callout(plane, up, (knee + pc1) / 2, ACROSS),
        ]
