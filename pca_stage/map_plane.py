"""A plane that shows a table's map: its points by group, their names, and its columns' axes."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from pca_math.dataset import Array, Indices
from pca_math.neighbours import nearest
from pca_stage.drawing.shapes import CROWD, Dots, Shape
from pca_stage.framing import Framing
from pca_stage.knob import Knob, Live, now
from pca_stage.label import labels
from pca_stage.layout import Box
from pca_stage.map_key import group_colour, point_kinds
from pca_stage.mark import GrowingMark, Mark
from pca_stage.plane import ACROSS, UP, Plane, discs, dot_style, scatter
from pca_stage.script.map_facts import MapFacts
from pca_stage.script.piles import piles_of
from pca_stage.script.theme import MARKERS, Colour
from pca_stage.tags import LONGEST_TAG, tags


class MapPlane(Plane):
    """`components` are the two that run across and up, counted from 0."""

    def __init__(
        self,
        box: Live[Box],
        framing: Live[Framing],
        facts: MapFacts,
        components: Sequence[int] = (0, 1),
    ) -> None:
        super().__init__(box, framing)
        self.facts, self.components = facts, components

    @cached_property
    def scores(self) -> Array:
        return self.facts.map.on(self.components)

    def principal_lines(self, named: bool = True) -> list[GrowingMark]:
        """A later component is drawn in ink."""
        axes = [f"pc{component + 1}" for component in self.components]
        colours = [axis if axis in ("pc1", "pc2") else "ink" for axis in axes]
        names = [self.facts.label(axis) if named else "" for axis in axes]
        return [
            self.line(ACROSS, colours[0], names[0], width=2),
            self.line(UP, colours[1], names[1], side=-1, width=2),
        ]

    def grouped_cloud(
        self,
        points: Live[Array],
        revealed: Live[float],
        size: Live[float | Array] = 1.0,
        shaped: Live[float] = 1.0,
        piled: Live[float] = 1.0,
    ) -> GrowingMark:
        """One colour until `revealed` rises; then each point has its group's, or its level's.

        The markers are the groups' or, if there is a second grouping, its own once `shaped` rises.
        Rows that coincide on the map are drawn as larger discs, as far as they are `piled`.
        """
        total = len(self.facts.map.drawn)
        radius, opacity = dot_style(total)
        kinds, kind_of = point_kinds(self.facts), np.zeros(total, np.intp)
        for number, kind in enumerate(kinds):
            kind_of[kind.rows] = number
        piles, piles_by_kind = piles_of(self.scores), piles_of(self.scores, kind_of)
        own_piles = [piles_by_kind.among(kind_of == number) for number in range(len(kinds))]

        def draw(grown: float) -> list[Shape]:
            pixels, shown = self.pixels(points), now(revealed) if kinds else 0
            radii: Any = radius if total > CROWD else radius * now(size)
            if total <= CROWD:
                radii = radii * self.in_view(pixels)
            if shown == 0 or (shown < 0.5 and total <= CROWD):
                heaps = discs(piles, pixels, now(piled) * grown * (1 - 1.2 * shown))
                return [scatter(pixels, grown, radii * (1 - 1.2 * shown), "points"), *heaps]
            # Points shrink, change their marker while small, and grow again.
            marked = 1.0 if self.facts.map.shapes is None else now(shaped)
            if total <= CROWD:
                radii = 1.1 * radii * grown * (1.2 * shown - 0.2) * (0.4 + 1.2 * abs(marked - 0.5))
            alpha = opacity * (grown if total > CROWD else 1)
            dots: list[Shape] = []
            heaps = []
            for (colour, marker, rows), own_pile in zip(kinds, own_piles, strict=True):
                if total > CROWD and shown < 1:
                    colour = _on_the_way(colour, shown)
                own = radii[rows] if np.ndim(radii) else radii
                marker = marker if marked > 0.5 else MARKERS[0]
                dots.append(Dots(pixels[rows], own, colour, alpha, marker, crowded=total > CROWD))
                swollen = now(piled) * grown * (1.2 * shown - 0.2)
                heaps += discs(own_pile, pixels, swollen, colour, marker)
            return dots + heaps

        return self.growing(draw, "cloud")

    def group_tags(self, avoid: Array | None = None, beside: Sequence[Mark] = ()) -> Mark:
        """Names the largest groups in place, off the points or off those to `avoid`."""
        facts, points = self.facts, self.scores
        names = facts.named_groups
        colours = [group_colour(facts, group) for group in names]
        named = labels([*names.values()], LONGEST_TAG, 32, colours, bold=True, most=1)
        anchors = _homes([points[rows] for group, rows in facts.members if group in names])
        return tags(self, named, anchors, points if avoid is None else avoid, beside=beside)

    def point_tags(
        self, rows: Sequence[int] | None = None, beside: Sequence[Mark] = (), ringed: bool = False
    ) -> Mark:
        """Names these drawn points, or the farthest. The table must have names to show."""
        names, drawn = self.facts.data.names, self.facts.map.drawn
        assert names is not None
        rows = list(self.facts.points_to_name(self.components) if rows is None else rows)
        named = labels([names[drawn[row]] for row in rows], LONGEST_TAG, most=1)
        return tags(self, named, self.scores[rows], self.scores, beside=beside, ringed=ringed)

    def spokes(
        self,
        columns: Indices,
        tips: Callable[[], Array],
        avoid: Live[Array],
        along: Knob | None = None,
        stops: Sequence[float] = (0, 1),
    ) -> list[Mark]:
        """An arrow and a name for each of these columns' own axes."""
        features = self.facts.data.features
        names = labels([features[column] for column in columns], LONGEST_TAG, among=features)
        return [
            self.arrows(tips, "ink", width=4),
            tags(self, names, tips, avoid, along=along, stops=stops, spokes=True),
        ]

    def turning_spokes(
        self,
        columns: Indices,
        view: Callable[[], Array],
        length: float,
        avoid: Live[Array],
        along: Knob,
        stops: Sequence[float] = (0, 0.25, 0.5, 0.75, 1),
    ) -> list[Mark]:
        """Unit axes as a view sees them, `length` pixels long; longer if all have grown short."""

        def tips() -> Array:
            axes = view()[columns]
            longest = min(1, 1.5 * float(np.linalg.norm(axes, axis=1).max()))
            return axes * length / longest / self.framing().scale

        return self.spokes(columns, tips, avoid, along, stops)


def _on_the_way(colour: Colour, shown: float) -> Colour:
    """Part of the way from the points' own blue to a role, or to a blend that starts from blue."""
    role, amount = (colour, 1.0) if isinstance(colour, str) else colour[1:]
    return "points", role, amount * shown


def _homes(groups: list[Array]) -> Array:
    """For each group, a member near its edge, on the side away from the nearest other group."""
    middles = np.array([np.median(points, axis=0) for points in groups])
    homes = []
    for group, (points, middle) in enumerate(zip(groups, middles, strict=True)):
        rival = middles[(nearest(middles, middle, 1, [group]) or [group])[0]]
        away = (middle - rival) / (np.linalg.norm(middle - rival) or 1)
        edge = middle + away * np.quantile((points - middle) @ away, 0.95)
        homes.append(points[nearest(points, edge, 1)[0]])
    return np.array(homes)
