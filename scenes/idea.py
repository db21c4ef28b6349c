"""What PCA looks for: the line that keeps the most variance."""

import math

import numpy as np

from pca_math.neighbours import distance
from pca_math.pair import direction, shadows
from pca_stage.chart import Chart
from pca_stage.cloud_chapter import CloudChapter
from pca_stage.formats import degrees, fixed, like, percent
from pca_stage.framing import ORIGIN, Framing
from pca_stage.knob import Derived, Knob, Step, mix, then
from pca_stage.layout import PANEL, PLOT
from pca_stage.mark import Mark, hide, show
from pca_stage.panel import Panel
from pca_stage.plane import ACROSS, Plane
from pca_stage.tags import tag, tags

SIDES = {"side_fixed": "points", "side_kept": "ink", "side_missed": "muted"}


class Idea(CloudChapter):
    poster = "pc1"

    def construct(self) -> None:
        self.show_cloud()
        self.cast_shadows()
        self.sweep_the_line()
        self.settle_on_pc1()
        self.show_the_mixture()

    def show_cloud(self) -> None:
        pair = self.pair
        self.nearer, self.zoom = Knob(), Knob()
        # Shadows on any line must stay in the plot as it sweeps.
        every_shadow = [shadows(pair.points, direction(a)) for a in np.linspace(0, math.pi, 37)]
        whole = Framing.around_origin(PLOT, self.extent, *every_shadow)
        reach = distance(pair.example(), ORIGIN)
        near = Framing.around_origin(PLOT, np.array([reach, reach]), margin=24)
        close = Framing.around_origin(PLOT, pair.fit.components, margin=110)
        self.plane = plane = Plane(
            PLOT, lambda: whole.towards(near, self.nearer()).towards(close, self.zoom())
        )
        plane.grid()
        self.axes = self.old_axes(plane)
        self.cloud = plane.cloud(pair.points)
        self.beat("cloud", [plane.appear(), self.name_the_data()])
        outline = plane.ellipse(self.outline)
        self.beat(self.trend, outline.appear(2.5))
        self.beat("ask_one", outline.hide(1.5))

    def cast_shadows(self) -> None:
        pair, plane = self.pair, self.plane
        self.angle, self.fallen, self.found = Knob(), Knob(), Knob()
        self.along = Derived(lambda: direction(self.angle()))
        self.feet = Derived(
            lambda: mix(pair.points, shadows(pair.points, self.along()), self.fallen())
        )
        self.kept = Derived(lambda: pair.fit.variance_along(self.along()))
        self.line = plane.line(self.along, self.line_colour, width=3)
        self.shadows = plane.cloud(self.feet, self.line_colour, size=0.9)
        self.beat(
            "shadows",
            then(
                [plane.cross(ORIGIN).appear(), self.line.appear()],
                self.shadows.appear(0.3),
                self.fallen.to(1, 2.5),
            ),
            self.cloud.dim_to(0.8),
        )

        self.panel = panel = Panel(PANEL)
        panel.row(self.label("kept"), lambda: self.number(self.kept()), self.line_colour)
        self.tell(first_kept=self.number(self.kept()))
        averages = self.name_the_data(self.label("averages"))
        self.beat("kept", self.cloud.dim_to(0.35, 1.5), [panel.appear(), averages])

        self.stubs = plane.stubs(pair.points, self.feet)
        panel.row(self.label("error"), self.error, "muted")
        self.beat("error", [self.cloud.dim_to(1), self.stubs.appear(1.5)], panel.appear())

    def line_colour(self) -> tuple[str, str, float]:
        return "ink", "pc1", self.found()

    def error(self) -> str:
        return self.number(self.pair.error_along(self.along()))

    def sweep_the_line(self) -> None:
        pair, panel, total = self.pair, self.panel, self.pair.fit.total
        panel.total(self.label("total"), self.number(total))
        panel.bar(
            lambda: (self.kept() / total, 1 - self.kept() / total),
            lambda: (self.line_colour(), "residual"),
        )
        panel.skip(24)
        half_turn = math.copysign(math.pi, pair.tilt)
        self.chart = chart = Chart(
            panel.rest(),
            (0, half_turn),
            total,
            {part * half_turn: degrees(part * half_turn, 0) for part in (0, 0.5, 1)},
            like(total, 1),
            self.label("angle"),
            self.label("kept"),
        )
        angles, traced = np.linspace(0, half_turn, 181), Knob()
        variances = np.array([pair.fit.variance_along(direction(angle)) for angle in angles])
        chart.curve(angles, variances, "ink", traced)
        chart.dot(self.angle, self.kept, self.line_colour)
        self.beat(
            "sweep",
            then(
                [panel.appear(), chart.appear()], [self.angle.to(half_turn, 10), traced.to(1, 10)]
            ),
        )

        point = pair.example()
        foot = Derived(lambda: shadows(point, self.along()))
        plane = self.plane
        triangle: list[Mark] = [
            plane.stubs(ORIGIN, point, "points", 5, on_top=True),
            plane.stubs(ORIGIN, foot, "ink", 7, on_top=True),
            plane.stubs(point, foot, "muted", 5, on_top=True),
            plane.right_angle(foot, lambda: -foot(), lambda: point - foot()),
            plane.rings(point, "points"),
        ]
        resting, clutter = pair.tilt / 4, hide([self.stubs, *self.axes])
        with self.angle.held_at(resting), self.nearer.held_at(1):
            sides = [tag(self.label(name), role, True, 34) for name, role in SIDES.items()]
            anchors = np.array([point, foot(), point + foot()]) / 2
            names = tags(plane, sides, anchors, point[None])
        clouds, theorem = (self.cloud, self.shadows), self.label("theorem")
        self.beat(
            "pythagoras",
            then(
                [clutter, [cloud.dim_to(0.15) for cloud in clouds]],
                [self.nearer.to(1, 1.5), show(triangle)],
            ),
            then(self.angle.to(resting, 5), [names.appear(), self.name_the_data(theorem)]),
        )
        averages = self.name_the_data(self.label("averages"))
        back: Step = [hide([*triangle, names]), self.nearer.to(0, 1.5), averages]
        self.beat(
            "ask_best", then(back, [mark.dim_to(1) for mark in (*clouds, self.stubs, *self.axes)])
        )

    def settle_on_pc1(self) -> None:
        pair, plane = self.pair, self.plane
        peak = self.chart.label(self.values["tilt"], pair.tilt, pair.fit.variances[0], "pc1")
        pc1 = self.principal_line(plane, 0)
        self.beat(
            "pc1", self.angle.to(pair.tilt, 4), [self.found.to(1), pc1.appear(), peak.appear()]
        )

        leaving = [self.panel.hide(), self.chart.hide()]
        self.panel = panel = Panel(PANEL)
        panel.skip(30)
        panel.title(self.label("kept"))
        panel.big(percent(pair.fit.shares[0]), "pc1")
        named = Knob()
        panel.bar(pair.fit.shares, lambda: ("pc1", ("residual", "pc2", named())))
        kept, error = map(self.finer_number, pair.fit.variances)
        panel.title(f"{kept} ÷ {self.finer_number(pair.fit.total)}")
        panel.skip(16)
        panel.row(self.label("error"), error, "muted")
        self.beat(
            "share",
            then(leaving, panel.appear()),
            [self.shadows.dim_to(0.6), self.cloud.dim_to(0.6)],
        )

        pc2 = self.principal_line(plane, 1)
        corner = plane.right_angle(ORIGIN, pair.pc1, pair.pc2)
        panel.skip(40)
        for name, share, role in zip(self.axis_names, pair.fit.shares, ("pc1", "pc2"), strict=True):
            panel.row(name, percent(share), role)
        self.beat(
            "pc2",
            [
                hide([self.stubs, self.shadows, self.line]),
                self.cloud.dim_to(1),
                self.name_the_data(),
                pc2.appear(1.5),
                corner.appear(),
            ],
            [named.to(1), panel.appear()],
        )

    def show_the_mixture(self) -> None:
        pair, plane = self.pair, self.plane
        weights = [fixed(weight) for weight in pair.pc1]
        self.tell(weight_x=weights[0], weight_y=weights[1])
        leaving = self.panel.hide()
        panel = Panel(PANEL)
        recipes = []
        for name, role, axis in zip(
            self.axis_names, ("pc1", "pc2"), pair.fit.components, strict=True
        ):
            panel.skip(50)
            panel.title(self.label("recipe", axis=name), role, bold=True)
            for column, weight in zip(pair.names, axis, strict=True):
                panel.row(column, fixed(weight))
            recipes.append(panel.appear())

        knee = pair.pc1 * ACROSS
        with self.zoom.held_at(1):
            legs: list[Mark] = [
                plane.arrows(pair.pc1, "pc1", 9),
                plane.stubs(ORIGIN, knee, "ink", 6, on_top=True),
                plane.stubs(knee, pair.pc1, "ink", 6, on_top=True),
            ]
            middles = np.array([knee / 2, (knee + pair.pc1) / 2])
            sides = np.vstack(
                [
                    np.linspace(a, b, 40)
                    for a, b in ((ORIGIN, pair.pc1), (ORIGIN, knee), (knee, pair.pc1))
                ]
            )
            legs.append(tags(plane, [tag(weight, size=36) for weight in weights], middles, sides))
        self.beat(
            "mixture",
            [leaving, self.zoom.to(1, 2), self.cloud.dim_to(0.25, 2)],
            [then(*(leg.appear(0.8) for leg in legs)), recipes[0]],
        )
        self.beat(
            "new_axes",
            [recipes[1], then(hide(legs), [self.zoom.to(0, 3), self.cloud.dim_to(1, 3)])],
        )
