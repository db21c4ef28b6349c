"""The map laid down like a floor, with each flower as high above it as its error."""

import numpy as np

from pca_math.dataset import Array
from pca_scenes.newdata.flower_map import ODD, FlowerMap
from pca_stage.callout import callout
from pca_stage.knob import Step, then
from pca_stage.mark import Mark, hide, show
from pca_stage.plane import ACROSS, UP
from pca_stage.text.lettering import words


class Heights:
    def __init__(self, flower_map: FlowerMap) -> None:
        self.map, self.facts = flower_map, flower_map.facts
        self.plane, self.floor = flower_map.plane, flower_map.floor
        self.names: list[Mark] = []

    def lay_down(self) -> Step:
        floor, (left, low, right, high) = self.floor, self.floor.extent
        pc1 = self._axis("pc1", left * ACROSS, right * ACROSS)
        self._pc2 = self._axis("pc2", low * UP, high * UP)
        held = floor.corners, lambda: floor.sees(self.map.odd, self.facts.odd_error + 0.2)
        return then(
            [hide(self.map.paper), show([*floor.ground(self.plane), *pc1, *self._pc2])],
            [floor.view(-24, 68), self.map.shots.to(*held, panel=False, seconds=2.5)],
        )

    def lift(self) -> Step:
        plot, rows, sees = self.map, self.facts.training_rows, self.floor.sees
        self._stubs = self.plane.stubs(lambda: sees(plot.scores[rows]), lambda: plot.points()[rows])
        odd = self.plane.stubs(lambda: sees(plot.odd), plot.odd_point, ODD, 5, on_top=True)
        return then(show([self._stubs, odd]), plot.raised.to(1, 2.5), overlap=0.7)

    def name_the_error(self) -> Step:
        text = words(self.facts.label("error_is"), 36, ODD, True)
        self.names.append(callout(self.plane, text, self.map.odd_point, ACROSS, 24))
        return self.names[-1].appear()

    def look_from_the_edge(self) -> Step:
        return [hide(self._pc2), self.floor.view(0, 90)]

    def draw_the_line(self) -> Step:
        def ends() -> Array:
            under = np.outer(self.floor.extent[::2], ACROSS)
            return self.floor.sees(under, self.facts.line * self.map.raised())

        text = words(self.facts.label("line_is"), 34, "points", True)
        self.names.append(callout(self.plane, text, lambda: ends()[0] + 1.35 * ACROSS, UP, 8))
        line = self.plane.curve(ends, "points", dashed=True)
        return then(line.appear(1.5), self.names[-1].appear())

    def fade_the_training_set(self) -> Step:
        return [self.map.training.dim_to(0.35), self._stubs.dim_to(0.3)]

    def try_the_test_set(self) -> Step:
        rings = self.plane.rings(lambda: self.map.points()[self.facts.flagged])
        return then(show(self.map.test), rings.appear())

    def stand_aside(self) -> Step:
        """The errors are stretched, so that they keep their height as the plot narrows."""
        held = self.floor.corners, self.map.odd_point
        return [self.map.shots.to(*held, panel=True, margin=4), self.map.raised.to(2.4, 1.5)]

    def _axis(self, name: str, start: Array, end: Array) -> list[Mark]:
        sees, text = self.floor.sees, words(self.facts.label(name), 32, name, True)
        return [
            self.plane.stubs(lambda: sees(start), lambda: sees(end), name, 3),
            callout(self.plane, text, lambda: sees(end), UP, 6),
        ]
