"""The signature shot: the cloud turns until PC1 lies flat, then drops onto it."""

import numpy as np

from pca_math.pair import direction, mapped, shadows
from pca_scenes.rotation.facts import RotationFacts
from pca_scenes.rotation.panels import SummaryPanel, TurnPanel
from pca_stage.callout import callout
from pca_stage.cloud_chapter import CloudChapter
from pca_stage.formats import in_brackets, like
from pca_stage.knob import Derived, Knob, Step, then
from pca_stage.mark import Mark, cascade, hide, show
from pca_stage.plane import ACROSS, UP
from pca_stage.shots import Shots
from pca_stage.tags import tag
from pca_stage.text.lettering import figures, formula


class Rotation(CloudChapter):
    facts: RotationFacts

    def setup(self) -> None:
        super().setup()
        pair, self.poster = self.pair, self.facts.wording("verdict")
        self.turned, self.dropped = Knob(), Knob()
        self.turn = Derived(lambda: pair.turn(self.turned()))
        self.pose = Derived(lambda: pair.turn(self.turned(), self.dropped()))
        self.points = Derived(lambda: mapped(pair.points, self.turn()))
        self.falling = Derived(lambda: mapped(pair.points, self.pose()))
        self.turning = self.extent_in(*pair.turns)
        self.flat = self.extent_in(pair.turn(1))

        self.shots = Shots(self.turning)
        self.plane = plane = self.shots.plane
        plane.grid(self.turn)
        self.axes = self.old_axes(plane, self.turn)
        self.paper = plane.appear()
        self.lines = [self.principal_line(plane, component, self.turn) for component in (0, 1)]
        self.cloud = plane.cloud(self.falling)
        self.stubs = [plane.stubs(self.points, self.falling), plane.traces(self.points)]
        self.followed = [] if self.facts.own_data else self.one_point()
        self.panel = TurnPanel(self.facts, self.pose, with_matrix=self.facts.shows("matrix"))

    def construct(self) -> None:
        asides = self.reveal_axes(self.show_cloud())
        if self.facts.holds("matrix"):
            self.turn_with_the_matrix()
        else:
            self.turn_plainly(asides)
        summary = self.drop_onto_pc1()
        self.sum_up(summary)

    def show_cloud(self) -> Mark:
        """Returns its outline."""
        plane = self.plane
        self.beat(
            "opening",
            self.open_on(plane, self.paper, self.followed),
            self.cloud.appear(2),
        )
        asides: list[Mark] = []
        if dominant := self.pair.dominant:
            asides.append(plane.rings(lambda: self.points()[dominant.row]))
            self.beat("outlier", asides[0].appear(2))
        outline = plane.ellipse(self.outline)
        self.beat("ask_what", [hide([*asides, *self.followed]), outline.appear(2)])
        return outline

    def reveal_axes(self, outline: Mark) -> list[Mark]:
        first, second = self.lines
        self.beat("axes", first.appear(3), then(second.appear(1.5), outline.hide()))
        if not self.facts.holds("diagonal_tilt"):
            return []
        angle = self.angle_of_pc1(self.plane, self.facts.values["slant"])
        self.beat("diagonal_tilt", [self.cloud.dim_to(0.55), cascade(angle)])
        return angle

    def turn_with_the_matrix(self) -> None:
        panel = self.panel
        closer = self.shots.to(self.pair.axes, -self.pair.axes, panel=False, seconds=2, margin=110)
        arrows, lengths = self.arrows_and_lengths()
        self.beat(
            "arrows",
            [closer, self.cloud.dim_to(0.45)],
            then([arrow.appear(1.2) for arrow in arrows], show(lengths)),
        )
        # With the matrix cut, the view must be as it was, or the cut would show as a jump.
        shown = self.facts.shows("matrix")
        back = [hide(lengths), self.cloud.dim_to(1), self.shots.to(self.turning, panel=shown)]
        self.beat(
            "matrix",
            then(back, panel.entries),
            [panel.appear() if shown else [], panel.diagonal.to(1), panel.corners.to(0)],
        )
        outline = self.plane.ellipse(lambda: mapped(self.outline, self.turn()))
        self.beat("ask_turn", [outline.appear(2), panel.corners.to(1), show(self.followed)])
        if shown:
            self.beat("turn", self.turned.to(1, 6.5))
        else:
            self.turn_plainly(arrows)
        self.beat(
            "diagonal",
            [hide([outline, *arrows]), panel.diagonal.to(0)],
            [panel.named.to(1, 1.5), self.shots.to(self.flat, panel=True)],
        )

    def turn_plainly(self, asides: list[Mark]) -> None:
        room = [
            hide(asides),
            self.cloud.dim_to(1),
            self.shots.to(self.turning, panel=True, seconds=1),
        ]
        self.beat("turn", then(room, self.panel.appear(), self.turned.to(1, 5), overlap=0.2))

    def drop_onto_pc1(self) -> SummaryPanel:
        panel, shots = self.panel, self.shots
        choice = panel.spotlight(*panel.variances)
        self.beat("ask_drop", [choice.appear(), panel.named.to(1), shots.to(self.flat, panel=True)])
        self.beat(
            "drop",
            then(panel.hide(), shots.to(self.flat, panel=False)),
            [[mark.appear(0.1) for mark in self.stubs], self.dropped.to(1, 3)],
        )

        top = mapped(self.facts.example, self.turn())
        closer = shots.to(
            top, top * (-0.2, -0.6), top * (1.4, 0), panel=False, seconds=2, margin=90
        )
        residual = self.one_residual()
        crowding = self.axes if self.facts.own_data else []  # a close-up has no room for names
        self.beat("stubs", [closer, hide(crowding)], show(residual))
        back = [hide([*residual, *self.followed]), shots.to(self.flat, panel=True)]
        summary = SummaryPanel(self.facts)
        self.beat("verdict", then(back, [summary.appear(), show(crowding)]))
        return summary

    def sum_up(self, summary: SummaryPanel) -> None:
        """Both moves once more, quickly."""
        rewind: Step = [
            summary.hide(),
            self.shots.to(self.turning, panel=False, seconds=1),
            [self.dropped.to(0), self.turned.to(0), hide(self.stubs)],
        ]
        drop: Step = [[mark.appear(0.1) for mark in self.stubs], self.dropped.to(1, 1.5)]
        self.beat(
            "moral",
            then(rewind, self.turned.to(1, 1.8)),
            [drop, self.shots.to(self.flat, panel=False, seconds=2)],
        )

    def one_point(self) -> list[Mark]:
        """A point that wears its coordinates, across and up the screen, wherever it goes."""
        plane, form = self.plane, self.facts.coordinate
        point = Derived(lambda: mapped(self.facts.example, self.pose()))
        numbers = Derived(lambda: figures(in_brackets(map(form, point())), 40, bold=True))
        return [
            plane.markers(point, [("points", "circle")]),
            plane.rings(point),
            callout(plane, numbers, point, lambda: direction(np.pi * (0.5 - self.dropped())), 22),
        ]

    def arrows_and_lengths(self) -> tuple[list[Mark], list[Mark]]:
        pair, plane = self.pair, self.plane
        tips = Derived(lambda: mapped(pair.axes, self.turn()))
        arrows: list[Mark] = [
            plane.arrows(lambda: tips()[0], "pc1", 9),
            plane.arrows(lambda: tips()[1], "pc2", 9),
        ]
        length = like(pair.fit.spreads[0])
        lengths = [
            formula(f'pc{j}(sqrt(lambda_{j}) = "{length(spread)}")', 50)
            for j, spread in enumerate(pair.fit.spreads, start=1)
        ]
        beside_pc2 = ACROSS if abs(pair.tilt) < np.pi / 4 else -pair.pc1
        sides = -np.sign(pair.tilt) * np.array([pair.pc2, beside_pc2])
        return arrows, [
            callout(plane, *each, gap=26) for each in zip(lengths, pair.axes, sides, strict=True)
        ]

    def one_residual(self) -> list[Mark]:
        plane, example = self.plane, self.facts.example
        top, foot = (mapped(end, self.turn()) for end in (example, shadows(example, self.pair.pc1)))
        name = tag(self.label("residual"), "pc2", True, 38)
        return [
            plane.stubs(top, foot, "pc2", 7, on_top=True),
            plane.rings(top, "pc2"),
            callout(plane, name, top, np.copysign(UP, top), 24),
        ]
