"""Turn, then divide by √λ: the ellipse becomes a circle and the covariance the identity."""

import numpy as np

from pca_math.dataset import Array
from pca_math.neighbours import distance
from pca_math.pair import directions, mapped
from pca_scenes.whitening.facts import WhiteningFacts
from pca_stage.callout import callout
from pca_stage.cloud_chapter import CloudChapter
from pca_stage.formats import like
from pca_stage.framing import ORIGIN
from pca_stage.knob import Derived, Knob, Step, then
from pca_stage.layout import PANEL
from pca_stage.mark import Mark, cascade, hide, show
from pca_stage.panel import Panel
from pca_stage.script.theme import PC_ROLES
from pca_stage.shots import Shots
from pca_stage.tags import tag, tags
from pca_stage.text.lettering import figures

LOST = 2.5
"""A view is at most so many times the size of the cloud."""


class Whitening(CloudChapter):
    facts: WhiteningFacts
    poster = "identity"

    def setup(self) -> None:
        super().setup()
        pair = self.pair
        self.spots, self.blur = pair.blurred_points()
        self.turned, self.first, self.second = Knob(), Knob(), Knob()
        self.turn = Derived(lambda: pair.turn(self.turned()))
        self.map = Derived(lambda: pair.whitening(self.turned(), self.first(), self.second()))
        self.marked = self.carried(self.facts.marked)
        self.shots = Shots(self.extent, margin=30)
        self.plane = plane = self.shots.plane
        plane.grid(self.map)
        self.axes = self.old_axes(plane, self.turn)
        self.paper = plane.appear()
        self.cloud = plane.cloud(self.carried(pair.points))
        self.panel = Panel(PANEL)
        self.matrix = self.live_covariance()

    def construct(self) -> None:
        ellipse = self.ask_which_is_unusual()
        spotlight = self.turn_and_divide()
        leftovers = self.give_the_reason(spotlight)
        self.give_the_warning([*leftovers, ellipse])

    def ask_which_is_unusual(self) -> Mark:
        point = self.facts.example
        guides, numbers = self.coordinates(self.plane, point, self.facts.coordinate)
        one = [self.plane.markers(point, [("points", "circle")]), guides, *numbers]
        self.beat(
            "cloud",
            self.open_on(self.plane, self.paper, one),
            [self.cloud.appear(2), hide(one)],
        )
        reach = self.facts.marked
        closer = self.shots.to(reach, -reach, directions(48) @ self.outline, panel=False, margin=50)
        spots = self.two_spots()
        self.beat("ask_unusual", [closer, self.cloud.dim_to(0.45), cascade(spots)])
        ellipse = self.plane.ellipse(self.carried(self.outline))
        self.beat("unusual", [ellipse.appear(2), self.name_the_data(self.label("outline"))])
        room = self.shots.to(self.extent_in(*self.pair.turns), panel=True)
        self.beat("ask_round", then([hide(spots), self.cloud.dim_to(1), room], self.panel.appear()))
        return ellipse

    def turn_and_divide(self) -> Mark:
        lines = [self.principal_line(self.plane, component, self.turn) for component in (0, 1)]
        turning, turn_note, whole, division_notes = self.formulas()
        self.beat("turn", then(show(lines), self.turned.to(1, 4)), [turning.appear(), turn_note])
        dividing = then([turning.hide(), hide(self.axes)], [whole.appear(), division_notes])
        self.beat(
            "divide_first", then([dividing, self.steady_view(self.extent)], self.first.to(1, 3.5))
        )
        self.beat("divide_second", self.second.to(1, 4))
        matrix, spotlight = self.panel.spotlight(self.matrix), self.panel.spotlight(whole)
        self.beat("identity", matrix.appear(), [matrix.hide(), spotlight.appear()])
        return spotlight

    def give_the_reason(self, spotlight: Mark) -> list[Mark]:
        tips = self.carried(self.pair.axes)
        arrows = [
            self.plane.arrows(lambda: tips()[0], "pc1", 8),
            self.plane.arrows(lambda: tips()[1], "pc2", 8),
        ]
        closer = self.steady_view(directions(48) @ self.outline)
        before = self.lengths(tips, whitened=0)
        self.beat(
            "before",
            [spotlight.hide(), closer, self.set_whitening(0, 2), self.cloud.dim_to(0.5)],
            then(show(arrows), before.appear()),
        )
        leaving, after = before.hide(), self.lengths(tips, whitened=1)
        self.beat("after", then(leaving, self.set_whitening(1, 3), after.appear()))
        spots = self.two_spots()
        wider = self.shots.to(
            self.marked, self.carried(directions(48) @ self.outline), panel=True, margin=70
        )
        self.beat("distances", then([hide([*arrows, after]), wider], cascade(spots)))
        return spots

    def give_the_warning(self, leftovers: list[Mark]) -> None:
        blurs = [
            self.plane.ellipse(self.carried(self.blur), centre=self.carried(spot), dashed=False)
            for spot in self.spots
        ]
        blurs.append(self.plane.cloud(self.carried(self.spots), size=0.9))
        leaving = [hide(leftovers), self.cloud.dim_to(0.3), self.name_the_data()]
        circles = np.vstack([spot + mapped(directions(24), self.blur) for spot in self.spots])
        closer = self.steady_view(np.vstack([circles, ORIGIN]), panel=False, margin=60)
        cleared: Step = [leaving, self.panel.hide()]
        self.beat("noise", then(cleared, [closer, self.set_whitening(0, 1.5)]), show(blurs))
        note = self.name_the_data(self.label("stretched"))
        self.beat("magnified", then(self.set_whitening(1, 4), note), self.cloud.dim_to(0.45, 1.5))
        cleared = [
            hide(blurs),
            self.cloud.dim_to(1),
            self.name_the_data(),
            self.set_whitening(0, 1.5),
        ]
        wider = self.steady_view(self.extent, panel=False)
        outline = self.plane.ellipse(self.carried(self.outline))
        self.beat("remember", then([cleared, wider], [outline.appear(), self.set_whitening(1, 3)]))

    def steady_view(self, points: Array, panel: bool = True, margin: float = 24) -> Step:
        """One view of these points before and after, unless they would be a speck in it."""
        poses = (self.pair.whitening(1, power, power) for power in (0, 1))
        both, present = np.vstack([mapped(points, pose) for pose in poses]), self.carried(points)

        def held() -> Array:
            shrunk = both * min(1, LOST * np.abs(present()).max() / np.abs(both).max())
            return self.with_room_for_names(np.vstack([shrunk, present()]))

        return self.shots.to(held, panel=panel, margin=margin)

    def two_spots(self) -> list[Mark]:
        """One along each axis, with their distances from the mean as the cloud now stands."""
        plane, marked = self.plane, self.marked
        form = like(float(np.abs(marked()).max()))

        def reading(j: int) -> Mark:
            text = figures(form(distance(marked()[j], ORIGIN)), 44, PC_ROLES[j], bold=True)
            return callout(plane, text, lambda: marked()[j], marked()[1 - j], 22)

        return [
            plane.stubs(ORIGIN, marked, "ink", 4, on_top=True),
            plane.markers(marked, [(role, "diamond") for role in PC_ROLES]),
            reading(0),
            reading(1),
        ]

    def live_covariance(self) -> Mark:
        def number(value: float) -> str:
            return (self.facts.number if self.first() == 0 else like(max(abs(value), 1)))(value)

        self.panel.title(self.label("covariance"))
        return self.panel.matrix(
            lambda: self.pair.covariance_after(self.map()),
            number,
            lambda: (("ink", "pc1", self.turned()), ("ink", "pc2", self.turned()), "ink"),
        )

    def formulas(self) -> tuple[Mark, Step, Mark, Step]:
        """The turn's and then the whole formula, in one place, each with its notes' entrance."""
        panel = self.panel
        panel.skip(12)
        slot = panel.take(100)
        panel.note(self.label("turn"))
        turn_note = panel.appear()
        panel.note(self.label("divide"))
        panel.skip(12)
        panel.formula("D = mat(pc1(sqrt(lambda_1)), 0; 0, pc2(sqrt(lambda_2)))", 48)
        turning = Panel(slot).formula("points(tilde(X)) V")
        whole, division_notes = Panel(slot).formula("Z = points(tilde(X)) V D^(-1)"), panel.appear()
        panel.marks.append(whole)  # so that it leaves with the rest
        return turning, turn_note, whole, division_notes

    def lengths(self, tips: Derived[Array], whitened: float) -> Mark:
        with self.first.held_at(whitened), self.second.held_at(whitened), self.shots.ahead():
            sizes = [distance(tip, ORIGIN) for tip in tips()]
            names = [
                tag(like(sizes[0])(size), role, True, 44)
                for size, role in zip(sizes, PC_ROLES, strict=True)
            ]
            return tags(self.plane, names, tips, spokes=True)

    def carried(self, points: Array) -> Derived[Array]:
        """Points that go along with the cloud."""
        return Derived(lambda: mapped(points, self.map()))

    def set_whitening(self, amount: float, seconds: float) -> Step:
        return [self.first.to(amount, seconds), self.second.to(amount, seconds)]
