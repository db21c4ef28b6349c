"""The training flowers' map, what lands on it, and how another fit would move it."""

import numpy as np
from numpy.typing import ArrayLike

from pca_math.dataset import Array, Indices
from pca_scenes.newdata.facts import EXAMPLE, NewdataFacts
from pca_stage.callout import callout
from pca_stage.crowd import staggered
from pca_stage.drawing.shapes import Dots, Shape
from pca_stage.floor import Floor
from pca_stage.framing import ORIGIN
from pca_stage.knob import Derived, Knob, Live, Step, mix, now, then
from pca_stage.layout import STAGE, Box
from pca_stage.mark import Mark, hide, passing, show
from pca_stage.plane import ACROSS, UP
from pca_stage.script.theme import Colour
from pca_stage.shots import Shots
from pca_stage.text.lettering import words

NEW, ODD = "ink", "negative"
BESIDE_PANEL = STAGE._replace(left=1110)
CLOSE = np.array([[-1.3, -1.1], [0.7, 0.5]])
"""What the view holds round a point when it moves in."""


class FlowerMap:
    def __init__(self, facts: NewdataFacts) -> None:
        self.facts = facts
        self.scores = facts.fit.transform(facts.data.values, 2)
        self.odd = facts.fit.transform(facts.odd, 2)
        self.the_rest = facts.test_rows[facts.test_rows != EXAMPLE]
        self._small = facts.test_rows[facts.small]
        self._alone = self.scores.copy()
        self._alone[self._small] = facts.small_alone
        self._refitting, self._isolating, self._arriving, self.raised = (Knob() for _ in range(4))
        self.exposed = Knob()
        """The odd record looks like any new flower until it is shown up."""
        self.floor = Floor(Box.around(np.vstack([self._alone, self.scores, facts.refitted]), 0.3))
        self.shots = Shots(self.floor.corners, margin=4, beside_panel=BESIDE_PANEL)
        self.plane = self.shots.plane
        self.points = Derived(self._moved)

    def pixels(self, rows: Indices | int) -> Array:
        return self.plane.pixels(self.points()[rows])

    def odd_point(self) -> Array:
        return self.floor.sees(self.odd, self.facts.odd_error * self.raised())

    def arrivals(self) -> Array:
        """How far each of the rest of the test set has come."""
        return staggered(self._arriving(), np.linspace(0, 1, len(self.the_rest)), 0.65)

    def unroll(self) -> Step:
        self._axes: list[Mark] = [
            self.plane.line(along, name, self.facts.label(name), -1, width=2)
            for name, along in (("pc1", ACROSS), ("pc2", UP))
        ]
        self.paper = [self.plane.grid(step=1), *self._axes]
        return show(self.paper)

    def plot_the_training_set(self) -> Step:
        self.training = self.plane.cloud(lambda: self.points()[self.facts.training_rows])
        return self.training.appear(2)

    def stand_aside(self) -> Step:
        return self.shots.to(self.floor.corners, panel=True, margin=4)

    def fill_the_stage(self) -> Step:
        return self.shots.to(self.floor.corners, panel=False, margin=4)

    def move_in(self) -> Step:
        return self.shots.to(self.scores[EXAMPLE] + CLOSE, panel=False, seconds=2)

    def fade(self) -> Step:
        return [mark.dim_to(0.2) for mark in (self.training, *self._axes)]

    def make_way(self) -> Step:
        return [show(self._axes), self.training.dim_to(0.35)]

    def receive_the_example(self) -> Step:
        self.test = [self._diamonds(lambda: self.points()[[EXAMPLE]], NEW, 11)]
        name = self._pointer("row_new", self.scores[EXAMPLE], (1.3, 1.6), NEW)
        return show([*self.test, *passing(name)])

    def walk_the_scores(self) -> Step:
        end = self.scores[EXAMPLE]
        along = self.plane.arrows(end * ACROSS, "pc1", 6, ORIGIN).passing()
        up = self.plane.arrows(end, "pc2", 6, end * ACROSS).passing()
        return then(along.appear(), up.appear())

    def receive_the_rest(self) -> Step:
        def some(which: Indices) -> Mark:
            return self._diamonds(
                lambda: self.points()[self.the_rest[which]],
                NEW,
                lambda: 8 * self.arrivals()[which, 0] ** 6,
            )

        small = np.isin(self.the_rest, self._small)
        self._not_small = [*self.test, some(np.flatnonzero(~small))]
        self.test = [*self._not_small, some(np.flatnonzero(small))]
        return [show([self.training, *self.test]), self._arriving.to(1, 6)]

    def refit(self) -> Step:
        return then(self._trails(np.arange(len(self.scores))), self._refitting.to(1, 2.5))

    def keep_the_small_ones(self) -> Step:
        return [hide(self._not_small), self.training.dim_to(0.3)]

    def fit_them_alone(self) -> Step:
        return then(self._trails(self._small), self._isolating.to(1, 3))

    def undo(self) -> Step:
        returning = [self._refitting.to(0, 1.5), self._isolating.to(0, 1.5)]
        return [returning, show([self.training, *self.test])]

    def name_the_sets(self) -> Step:
        training, test = self.scores[self.facts.training_rows], self.scores[self.facts.test_rows]
        highest, leftmost = training[training.sum(axis=1).argmax()], test[test[:, 0].argmin()]
        fitted = self._pointer("only_fitted", highest, highest + (0.9, -0.5), "points")
        placed = self._pointer("only_placed", leftmost, leftmost + (-0.8, -0.5), NEW)
        return then(show(passing(fitted)), show(passing(placed)))

    def receive_the_odd_one(self) -> Step:
        diamond = self._diamonds(
            lambda: self.odd_point()[None], lambda: (NEW, ODD, self.exposed()), 13
        )
        ring = self.plane.rings(self.odd, NEW)
        self.odd_name = self._pointer("new_record", self.odd, (1.7, -1.9), NEW)
        return then(ring.appear(1.5), [diamond.appear(), ring.hide()], show(self.odd_name))

    def _moved(self) -> Array:
        places = mix(self.scores, self.facts.refitted, self._refitting())
        places += (self._alone - self.scores) * self._isolating()
        return self.floor.sees(places, self.facts.errors * self.raised())

    def _pointer(self, name: str, point: Array, spot: ArrayLike, colour: str) -> list[Mark]:
        """A name at a clear spot, with a line to its point."""
        at, text = np.asarray(spot), words(self.facts.label(name), 34, colour, True)
        away = np.sign(at - point) * (ACROSS if abs(at - point).argmax() == 0 else UP)
        return [self.plane.stubs(point, at, colour), callout(self.plane, text, at, away, 4)]

    def _diamonds(
        self, points: Live[Array], colour: Live[Colour], radius: Live[float | Array]
    ) -> Mark:
        def draw() -> list[Shape]:
            pixels = self.plane.pixels(points)
            radii = np.where(self.plane.in_view(pixels), now(radius), 0)
            return [Dots(pixels, radii, now(colour), 1, "diamond")]

        return self.plane.mark(draw, "new flowers")

    def _trails(self, rows: Indices) -> Step:
        trails = self.plane.stubs(self.scores[rows], lambda: self.points()[rows], "muted")
        return show(passing(self.plane.traces(self.scores[rows]), trails))
