"""Why the best line is an eigenvector: only there does Cv have no sideways part."""

import math

import numpy as np
from manim import linear

from pca_math.pair import direction, mapped, shadows
from pca_scenes.eigen.facts import EigenFacts
from pca_scenes.eigen.panels import PLOT, POINT, HillPanel, MatrixPanel, RoundsPanel
from pca_scenes.eigen.split import Split
from pca_stage.callout import callout
from pca_stage.cloud_chapter import CloudChapter
from pca_stage.formats import like
from pca_stage.knob import Derived, Knob, Step, mix, then
from pca_stage.mark import Mark, hide, show
from pca_stage.shots import Shots
from pca_stage.text.lettering import formula

ROOM_FOR_NAMES = 34
NUDGE = 0.28


class Eigen(CloudChapter):
    facts: EigenFacts
    poster = "slope"

    def setup(self) -> None:
        super().setup()
        # In units in which the covariance is C over the gain, like the arrows.
        unit = math.sqrt(self.facts.gain)
        self.points, self.example = self.pair.points / unit, self.facts.example / unit
        cast = shadows(self.points, direction(self.facts.start))
        self.whole = np.vstack([self.extent / unit, cast])
        self.shots = Shots(self.whole, beside_panel=PLOT)
        self.plane = plane = self.shots.plane
        plane.grid()
        self.axes = self.old_axes(plane)
        self.cloud = plane.cloud(self.points)
        self.opening = plane.appear()
        self.split = Split(self.facts, plane)
        self.nudge = self.split.nudge(NUDGE)  # early, so that longer names give way to its own

    def construct(self) -> None:
        reminder = self.split.reminder()
        names = self.split_cv(self.find_the_formula(), reminder)
        hill = HillPanel(self.facts, self.split)
        names = self.climb(hill, names, reminder.hide())
        equation = self.find_level_ground(names)
        self.multiply_again_and_again([equation.hide(), hill.hide()])

    def find_the_formula(self) -> Step:
        plane, split, panel = self.plane, self.split, MatrixPanel(self.facts)
        best = self.principal_line(plane, 0)
        self.beat(
            "ask_why",
            then([self.opening, self.name_the_data()], best.appear(1.5)),
            then(self.shots.to(self.whole, panel=True), panel.entries),
        )
        fallen, line = Knob(), plane.line(split.v, "muted", width=2, dashed=True)
        feet = Derived(lambda: mix(self.points, shadows(self.points, split.v()), fallen()))
        cast = plane.cloud(feet, size=0.8)
        variance = split.name_along(self.facts.uphill)  # across the line from v's name
        arrow = show([split.circle, split.v_arrow, split.v_name, line])
        self.beat(
            "direction",
            then([best.hide(), self.cloud.dim_to(0.3)], arrow),
            then(cast.appear(0.3), fallen.to(1, 2), variance.appear(0.5)),
        )
        one = self.one_score()
        self.beat(
            "formula",
            [cast.dim_to(0.4), variance.hide(), then(show(one), panel.place)],
            [cast.dim_to(1), panel.squares],
            panel.result.appear(),
        )
        return [hide([*one, cast, line, *self.axes]), panel.hide()]

    def split_cv(self, leaving: Step, reminder: Mark) -> list[Mark]:
        facts, split = self.facts, self.split
        closer = self.move_in(facts.start, panel=False)
        scaled = self.label("scaled", gain=like(facts.gain)(facts.gain)) if facts.gain != 1 else ""
        names = [
            split.name_cv(facts.uphill),
            split.name_along(-facts.uphill),
            split.name_sideways("sideways_part"),
        ]
        self.beat(
            "multiply",
            then(
                leaving,
                [closer, self.cloud.dim_to(0.2), reminder.appear(), self.name_the_data(scaled)],
            ),
            then(split.cv_arrow.appear(0.1), split.multiplied.to(1, 2), names[0].appear()),
        )
        plumb = self.plane.stubs(split.image, split.foot, "muted", 3)
        shadow = then(plumb.appear(), [split.corner.appear(), split.along.appear(2)])
        self.beat("along", shadow, names[1].appear())
        self.beat(
            "ask_sideways", then(split.sideways.appear(1.5), [plumb.hide(), names[2].appear()])
        )
        return names

    def climb(self, hill: HillPanel, names: list[Mark], leaving: Step) -> list[Mark]:
        facts, split = self.facts, self.split
        nudged, nudge = facts.start + facts.uphill * math.atan(NUDGE), self.nudge
        held = split.reach(facts.start, facts.nearly, beyond=0.6)  # for the sideways part's name
        room = self.shots.to(held, panel=True, margin=ROOM_FOR_NAMES)
        self.beat(
            "nudge", then([leaving, room], hill.hill), then(show(nudge), split.angle.to(nudged, 2))
        )
        self.beat(
            "slope",
            [hill.gain.appear(), split.angle.to(facts.start, 2)],
            hill.tangent.appear(),
        )
        rule = then(hide([hill.gain, *nudge]), hill.rule.appear())
        self.beat("climb", [rule, split.angle.to(facts.nearly, 4.5)])
        leaving = hide([*names, split.v_name, split.corner])
        flipped = [
            split.name_v(facts.uphill),
            split.name_cv(-facts.uphill),
            split.name_sideways("turn_back"),
        ]
        wider = self.move_in(facts.nearly, facts.too_far, panel=True)
        self.beat(
            "too_far", then(leaving, [wider, split.angle.to(facts.too_far, 2.5)], show(flipped))
        )
        return flipped

    def find_level_ground(self, names: list[Mark]) -> Mark:
        facts, split, tilt = self.facts, self.split, self.pair.tilt
        first, variance = split.equation(1), split.name_along(-facts.uphill)
        closer = self.move_in(tilt, panel=True, seconds=1)
        self.beat(
            "peak",
            then([hide(names), split.angle.to(tilt, 2)], [closer, split.v_name.appear()]),
            first.appear(),
            variance.appear(),
        )
        leaving = [hide([first, variance]), self.move_in(tilt, facts.valley, panel=True, seconds=1)]
        down, second = (
            [split.angle.to(facts.valley, 3), split.in_valley.to(1, 3)],
            split.equation(2),
        )
        self.beat(
            "valley",
            then(leaving, down, overlap=0.5),
            then(self.move_in(facts.valley, panel=True, margin=70), second.appear()),
        )
        return second

    def multiply_again_and_again(self, leaving: Step) -> None:
        facts, split, tilt = self.facts, self.split, self.pair.tilt
        panel, last = RoundsPanel(facts, split.rounds), len(facts.iterates) - 1
        cleared = [leaving, hide([split.along, split.sideways, split.cv_arrow])]
        arrows = np.array([direction(angle) for angle in facts.iterates])
        images = mapped(arrows, self.pair.covariance / facts.gain)
        wider = self.shots.to(arrows, images, -arrows / 3, panel=True, margin=ROOM_FOR_NAMES)
        start = [wider, split.angle.to(facts.iterates[0]), panel.opening]
        self.beat(
            "power",
            then(cleared, start, show([split.trail, *panel.rows])),
            split.rounds.to(1, 3, linear),
        )
        pc1 = self.principal_line(self.plane, 0)
        quicker: Step = (
            split.rounds.to(last, min(1.2 * (last - 2), 3.5), linear) if last > 2 else []
        )
        self.beat("converge", then(split.rounds.to(2, 2, linear), quicker, pc1.appear()))

        cleared = [panel.hide(), split.trail.hide(), split.multiplied.to(0, 0.1)]
        self.beat(
            "remember",
            then(cleared, [self.move_in(tilt, panel=False), self.cloud.dim_to(0.35)]),
            then(split.cv_arrow.appear(0.1), split.multiplied.to(1, 2), split.equation(1).appear()),
        )

    def move_in(
        self, *angles: float, panel: bool, seconds: float = 1.5, margin: float = ROOM_FOR_NAMES
    ) -> Step:
        return self.shots.to(self.split.reach(*angles), panel=panel, seconds=seconds, margin=margin)

    def one_score(self) -> list[Mark]:
        plane, point = self.plane, self.example
        foot = shadows(point, self.split.v())
        return [
            plane.rings(point, "points"),
            plane.stubs(point, foot, "muted", 4, on_top=True),
            callout(plane, formula(f"points({POINT})", 56), point, point - foot, 22),
            plane.markers(foot, [("points", "circle")]),
            callout(plane, formula("z_i", 56), foot, foot - point, 22),
        ]
