"""What the chapters about a two-column cloud have in common."""

import math
from collections.abc import Callable

import numpy as np
from manim import Animation

from pca_math.dataset import Array
from pca_math.pair import direction, directions, mapped
from pca_stage.callout import callout
from pca_stage.chapter import Chapter
from pca_stage.knob import Live, Step, now, then
from pca_stage.label import labels
from pca_stage.layout import STAGE, Box
from pca_stage.leaves import Specimen
from pca_stage.mark import GrowingMark, Mark, cascade
from pca_stage.plane import IDENTITY, LANE, LONGEST_NAME, Plane
from pca_stage.script.cloud_facts import CloudFacts
from pca_stage.text.lettering import figures, words

OUTLINE_SPREADS = 2
"""A cloud's outline is drawn this many standard deviations out."""


class CloudChapter(Chapter):
    facts: CloudFacts

    def setup(self) -> None:
        self.pair = pair = self.facts.pair
        self.outline = OUTLINE_SPREADS * pair.axes
        self.extent = np.vstack([pair.points, directions(48) @ self.outline])
        """The points that a camera must hold."""
        self.sides = _label_sides(pair.tilt)

    def extent_in(self, *poses: Array) -> Array:
        """What holds the cloud and its outline under each of these maps, and the axes' names."""
        return self.with_room_for_names(np.vstack([mapped(self.extent, pose) for pose in poses]))

    def with_room_for_names(self, points: Array) -> Array:
        """Corners round these points, with space for the names of a level axis and an upright."""
        box, name = Box.around(points), words(self.facts.axis_names[0], bold=True)
        depth = max(each.depth for each in labels(self.pair.names, LONGEST_NAME))
        band = LANE + depth if self.facts.own_data else LANE / 2
        above = box.height * band / (STAGE.height - band)
        return box.trim(right=-box.width * min(0.2, name.width / 900), bottom=-above).corners

    def old_axes(self, plane: Plane, matrix: Live[Array] = IDENTITY) -> list[GrowingMark]:
        return plane.axes(self.pair.names, matrix, self.sides[:2])

    def principal_line(
        self, plane: Plane, component: int, matrix: Live[Array] = IDENTITY
    ) -> GrowingMark:
        columns = labels(self.pair.names, plane.room_for_a_name)  # which may be long
        return plane.line(
            lambda: mapped(self.pair.fit.components[component], now(matrix)),
            f"pc{component + 1}",
            self.facts.axis_names[component],
            self.sides[2 + component],
            lane=self.facts.own_data * (1 + max(name.depth for name in columns) / LANE),
        )

    def open_on(self, plane: Plane, paper: Step, one_point: list[Mark]) -> Step:
        """The empty plot and then one point, which a leaf shrinks into if it may stand for one."""
        if not self.facts.is_imagined:
            return then([paper, self.name_the_data()], cascade(one_point))
        specimen = Specimen(plane, self.facts.example, STAGE)
        shrinking = then([paper, specimen.plot()], cascade(one_point), overlap=0.2)
        return then(specimen.leaf.appear(2), shrinking)

    def coordinates(
        self, plane: Plane, point: Live[Array], form: Callable[[float], str], colour: str = "points"
    ) -> tuple[Mark, list[Mark]]:
        """Guides from a point to the two axes, and its two numbers where they meet them."""

        def number(axis: int) -> Mark:
            return callout(
                plane,
                lambda: figures(form(now(point)[axis]), 40, colour, bold=True),
                lambda: now(point) * IDENTITY[axis],
                lambda: -np.copysign(IDENTITY[1 - axis], now(point)),
            )

        guides = plane.stubs(point, lambda: now(point) * IDENTITY, colour, 3, on_top=True)
        return guides, [number(0), number(1)]

    def angle_of_pc1(self, plane: Plane, size: str, radius: float = 190) -> list[Mark]:
        """An arc from the x axis, and its size."""
        middle = direction(self.pair.tilt / 2)
        text = figures(size, 44, bold=True)
        name = callout(plane, text, lambda: middle * radius / plane.framing().scale, middle)
        return [plane.arc(self.pair.tilt, radius), name]

    def name_the_data(self, *more: str) -> list[Animation]:
        """The footnote. The synthetic cloud needs no introduction."""
        if not self.facts.own_data:
            return self.titles.footnote(*more)
        alone = self.label("pair_alone") if self.facts.is_part_of_table else ""
        return self.describe(self.pair.data, self.pair.points, alone, *more)


def _label_sides(tilt: float) -> tuple[int, int, int, int]:
    """For x, y, PC1 and PC2: the side of each line that faces away from its closer neighbour."""
    if abs(abs(tilt) - math.pi / 4) < 0.1:  # all are as close: face away from the vertical
        away = 1 if tilt > 0 else -1
        return away, -away, -away, away
    new = 1 if tilt % (math.pi / 2) < math.pi / 4 else -1
    return -new, -new, new, new
