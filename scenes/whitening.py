"""Turn, then divide by √λ: the ellipse becomes a circle and the covariance the identity."""

import numpy as np

from pca_math.dataset import Array
from pca_math.neighbours import distance
from pca_math.pair import directions, mapped
from pca_stage.cloud_chapter import CloudChapter
from pca_stage.formats import fixed, like
from pca_stage.framing import ORIGIN
from pca_stage.knob import Derived, Knob, Step, then
from pca_stage.layout import PANEL, PLOT
from pca_stage.mark import Mark, hide, show
from pca_stage.panel import Panel
from pca_stage.plane import Plane
from pca_stage.tags import tag, tags


class Whitening(CloudChapter):
    poster = "identity"

    def construct(self) -> None:
        self.show_the_ellipse()
        self.turn_and_divide()
        self.give_the_reason()
        self.give_the_warning()

    def show_the_ellipse(self) -> None:
        pair = self.pair
        self.spots, self.blur = pair.blurred_points()
        circles = [spot + mapped(directions(24), self.blur) for spot in self.spots]
        self.extent = np.vstack([self.extent, *circles])
        self.turned, self.first, self.second = Knob(), Knob(), Knob()
        self.turn = Derived(lambda: pair.turn(self.turned()))
        self.map = Derived(lambda: pair.whitening(self.turned(), self.first(), self.second()))
        before = self.framing(PLOT, pair.turns)
        after = self.framing(PLOT, [pair.whitening(1, 1, 1)])
        steady = after if before.scale / 1.6 < after.scale < before.scale else before
        self.plane = plane = Plane(
            PLOT, lambda: steady.unless_lost(self.framing(PLOT, [self.map()]))
        )
        plane.grid(self.map)
        self.axes = self.old_axes(plane, self.turn)
        self.cloud = plane.cloud(self.carried(pair.points))
        opening = plane.appear()
        self.ellipse = plane.ellipse(self.carried(self.outline))
        self.panel = panel = Panel(PANEL)
        panel.title(self.label("covariance"))
        self.matrix = panel.matrix(
            lambda: pair.covariance_after(self.map()),
            lambda value: (
                self.number(value) if self.first() == 0 else like(max(abs(value), 1))(value)
            ),
            lambda: (("ink", "pc1", self.turned()), ("ink", "pc2", self.turned()), "ink"),
        )
        self.beat("cloud", [opening, self.name_the_data()], panel.appear())
        self.beat("ask_round", [self.ellipse.appear(2), self.name_the_data(self.label("outline"))])

    def turn_and_divide(self) -> None:
        pair, panel = self.pair, self.panel
        lines = [self.principal_line(self.plane, component, self.turn) for component in (0, 1)]
        panel.skip(12)
        slot = Panel(panel.take(100))
        turning = slot.formula("points(tilde(X)) V")
        panel.note(self.label("turn"))
        self.beat(
            "turn", then(show(lines), self.turned.to(1, 4)), [turning.appear(), panel.appear()]
        )

        spread = like(pair.fit.spreads[0])
        self.tell(spread1=spread(pair.fit.spreads[0]), spread2=spread(pair.fit.spreads[1]))
        whole = Panel(slot.box).formula("Z = points(tilde(X)) V D^(-1)")
        panel.note(self.label("divide"))
        panel.skip(12)
        panel.formula("D = mat(pc1(sqrt(lambda_1)), 0; 0, pc2(sqrt(lambda_2)))", 48)
        dividing = then([turning.hide(), hide(self.axes)], [whole.appear(), panel.appear()])
        self.beat("divide_first", [dividing, self.first.to(1, 4)])
        self.beat("divide_second", self.second.to(1, 4))
        matrix, self.spotlight = panel.spotlight(self.matrix), panel.spotlight(whole)
        self.beat("identity", matrix.appear(), [matrix.hide(), self.spotlight.appear()])

    def give_the_reason(self) -> None:
        plane = self.plane
        tips = self.carried(self.pair.axes)
        arrows = [
            plane.arrows(lambda: tips()[0], "pc1", 8),
            plane.arrows(lambda: tips()[1], "pc2", 8),
        ]
        ratio = self.pair.fit.spreads[0] / self.pair.fit.spreads[1]
        self.tell(ratio=fixed(ratio, 1))

        def lengths(whitened: float) -> Mark:
            with self.first.held_at(whitened), self.second.held_at(whitened):
                sizes = [distance(tip, ORIGIN) for tip in tips()]
                names = [
                    tag(like(sizes[0])(size), role, True, 36)
                    for size, role in zip(sizes, ("pc1", "pc2"), strict=True)
                ]
                return tags(plane, names, tips, spokes=True)

        before = lengths(0)
        self.beat(
            "before",
            [self.spotlight.hide(), self.set_whitening(0, 3), self.cloud.dim_to(0.5)],
            then(show(arrows), before.appear()),
        )
        leaving, after = before.hide(), lengths(1)
        self.beat("after", then(leaving, self.set_whitening(1, 3), after.appear()))
        self.arrows = [*arrows, after]

    def give_the_warning(self) -> None:
        plane, spots, blur = self.plane, self.spots, self.blur
        blurs = [
            plane.ellipse(self.carried(blur), centre=self.carried(spot), dashed=False)
            for spot in spots
        ]
        blurs.append(plane.cloud(self.carried(spots), size=0.9))
        leaving = [hide([*self.arrows, self.ellipse]), self.cloud.dim_to(0.3), self.name_the_data()]
        self.beat("noise", [leaving, self.set_whitening(0, 3)], show(blurs))
        note = self.name_the_data(self.label("stretched"))
        self.beat("magnified", then(self.set_whitening(1, 4), note), self.cloud.dim_to(0.45, 1.5))

    def carried(self, points: Array) -> Derived[Array]:
        """Points that go along with the cloud."""
        return Derived(lambda: mapped(points, self.map()))

    def set_whitening(self, amount: float, seconds: float) -> Step:
        return [self.first.to(amount, seconds), self.second.to(amount, seconds)]
