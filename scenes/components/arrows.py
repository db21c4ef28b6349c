"""The columns as arrows: on the map and then, as correlations, in their circle."""

from collections.abc import Callable

import numpy as np

from pca_scenes.components.facts import ComponentsFacts
from pca_stage.circle import Circle
from pca_stage.drawing.shapes import Shape, arrow
from pca_stage.formats import like
from pca_stage.framing import ORIGIN
from pca_stage.knob import Knob, Step, mix, then
from pca_stage.label import labels
from pca_stage.layout import STAGE
from pca_stage.mark import GrowingMark, Mark, passing, show
from pca_stage.read_map import RIGHT, ReadMap
from pca_stage.tags import LONGEST_TAG, tags

Footnote = Callable[..., Step]
"""Says under the picture what its arrows are."""


class Arrows:
    def __init__(self, plane: ReadMap, facts: ComponentsFacts) -> None:
        self._plane, self._facts, self._flown = plane, facts, Knob()
        self.circle = Circle(RIGHT, facts, facts.unfitted)
        self._columns: list[int] = facts.arrows.tolist()
        self._arrows = GrowingMark(STAGE, self._draw, "arrows")
        self._weights = facts.map.view[facts.arrows]
        with plane.room.shared.held_at(0):
            origin, room = plane.pixels(ORIGIN), plane.box.inset(160, 50)
            reach = plane.pixels(self._weights) - origin
            to_edge = np.where(reach > 0, room.corners[2], room.corners[0]) - origin
            self._zoom = min(1 / (reach / to_edge).max(), 520 / np.linalg.norm(reach, axis=1).max())
            self._start = plane.pixels(np.vstack([ORIGIN, self._weights * self._zoom]))
        self._end = self.circle.pixels(np.vstack([ORIGIN, facts.correlations[facts.arrows]]))

    @property
    def marks(self) -> list[Mark]:
        return [self._arrows, *self.circle.marks]

    def grow_on_the_map(self, note: Footnote) -> Step:
        plane, facts, zoom = self._plane, self._facts, self._zoom
        making_room: Step = [plane.unlabel(), plane.room.fill()]
        named = labels([facts.data.features[c] for c in self._columns], LONGEST_TAG, bold=True)
        with plane.room.shared.held_at(0):
            names = tags(plane, named, self._weights * zoom, plane.scores, spokes=True)
        which = "arrows" if len(self._columns) == len(facts.data.features) else "some_arrows"
        scale = note(facts.label(which, magnified=like(zoom, 2)(zoom)))
        growing = [self._arrows.appear(1.5), plane.dots.dim_to(0.65), scale]
        return then(making_room, growing, names.passing().appear())

    def name_the_points(self) -> Step:
        return self._plane.relabel(0, list(self._facts.named_points), beside=[self._arrows])

    def fly_to_the_circle(self, note: Footnote) -> Step:
        plane, facts, circle = self._plane, self._facts, self.circle
        flying = [plane.move(1), plane.dots.dim_to(1), self._flown.to(1, 2.5)]
        self._names = circle.names(self._columns)
        stretched = facts.label("stretched_arrows")
        what = stretched if facts.data.standardise else circle.notes(self._columns)[0]
        return then(flying, [show([*circle.frame, self._names]), note(what)])

    def compare_lengths(self, note: Footnote) -> Step:
        """Stress the shortest, and name it alone; or, if none is short, stress them all."""
        circle, shortest = self.circle, self._facts.least_shown
        if self._facts.wording("lengths") == "short_arrow":
            unnaming, drawn = self._names.hide(), [*{*self._columns, shortest}]
            stressed = [circle.fitted_arrows([shortest], width=9), *circle.single_out(shortest)]
        else:
            unnaming, drawn = [], self._columns
            stressed = [circle.fitted_arrows(drawn, width=6)]
        passing(stressed, self._names)
        stressing = [mark.appear(1.5) for mark in stressed]
        return then(unnaming, [self._arrows.dim_to(0.45), stressing, note(*circle.notes(drawn))])

    def add_the_unfitted(self, note: Footnote) -> Step:
        circle = self.circle
        added = [circle.unfitted_arrows(), circle.names(self._columns, "muted", unfitted=True)]
        return [show(added), note(*circle.notes(self._columns, unfitted=True))]

    def _draw(self, grown: float) -> list[Shape]:
        tail, *tips = mix(self._start, self._end, self._flown())
        return [shape for tip in tips for shape in arrow(tail, mix(tail, tip, grown), "ink", 4)]
