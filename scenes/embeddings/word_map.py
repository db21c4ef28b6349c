"""A map whose points are words."""

from collections.abc import Sequence

import numpy as np
from manim import Animation

from pca_math.dataset import Array
from pca_math.neighbours import uncrowded
from pca_math.pair import directions
from pca_scenes.embeddings.facts import words_of
from pca_stage.drawing.shapes import Curve, Layer, Shape, arrow
from pca_stage.knob import Step, then
from pca_stage.layout import STAGE
from pca_stage.map_plane import MapPlane
from pca_stage.mark import Mark, hide, show
from pca_stage.script.map_facts import MapFacts
from pca_stage.script.theme import group_style
from pca_stage.shots import Shots
from pca_stage.tags import tag, tags
from pca_stage.text.lettering import words

COMPASS, MAP, SIDE = STAGE.columns(170, 1024, 526, gap=4)
"""The compass stands outside the map, where no point can come."""
MOST_BYSTANDERS = 14
MARGIN = 22
MARKER = 0.62
"""Small, so that words which are nearly alike keep markers of their own."""
COVERED = 7
"""Markers nearer than so many pixels look like one."""
_RING = 12 * directions(24)[[*range(24), 0]]


def compass(facts: MapFacts) -> Mark:
    """PC1 and PC2 as a small sign in the corner, for their lines would cross the words."""
    corner = COMPASS.corners[3] + (6, -48)
    shapes: list[Shape] = [
        *arrow(corner, corner + (76, 0), "pc1", 4),
        *arrow(corner, corner - (0, 76), "pc2", 4),
        words(facts.label("pc1"), 30, "pc1", True, 200).at(corner[0] + 88, corner[1]),
        words(facts.label("pc2"), 30, "pc2", True, 200).at(corner[0] - 6, corner[1] - 100),
    ]
    return Mark(COMPASS, lambda: shapes, "compass")


def word_colours(facts: MapFacts, rows: list[int]) -> list[str]:
    """Each word's family's."""
    groups = facts.map.groups
    return ["ink" if groups is None else group_style(groups[row])[0] for row in rows]


def word_tags(plane: MapPlane, rows: list[int], close_up: bool = False) -> Mark:
    names, points = words_of(plane.facts), plane.facts.map.points
    labels = [
        tag(names[row], role, size=48 if close_up else 34)
        for row, role in zip(rows, word_colours(plane.facts, rows), strict=True)
    ]
    return tags(plane, labels, points[rows], points, ringed=close_up)


def covered_rings(plane: MapPlane, rows: list[int]) -> Mark:
    """A ring in its own colour round each of these words that another's marker covers."""
    by_group = [
        row for _, members in plane.facts.members for row in members.tolist() if row in rows
    ]
    top_first = (by_group or rows)[::-1]
    colours = word_colours(plane.facts, top_first)

    def draw() -> list[Shape]:
        pixels = plane.pixels(plane.facts.map.points[top_first])
        hidden = plane.in_view(pixels)
        hidden[uncrowded(pixels, np.array([COVERED, COVERED]))] = False
        return [
            Curve(pixels[row] + _RING, colours[row], 2.5, layer=Layer.DOTS)
            for row in np.flatnonzero(hidden)
        ]

    return plane.mark(draw, "covered")


class WordMap(MapPlane):
    """Its camera goes from one close-up to the next."""

    def __init__(self, facts: MapFacts, named: list[int]) -> None:
        self.points = facts.map.points
        self.shots = Shots(self.points, beside_panel=MAP)
        super().__init__(MAP, self.shots.plane.framing, facts)
        self._arriving = self._to_the_whole(0.1)
        self.marks.append(compass(facts))
        self._cloud = self.grouped_cloud(self.points, 1, self._marker_size)
        with self.shots.ahead():
            self._whole_scale = self.framing().scale
            self._overview = [covered_rings(self, named), word_tags(self, named)]
        self._labels = self._overview

    def enter(self, leaving: Step, *along_with: Step) -> list[Animation]:
        return then([leaving, self._arriving], [self.appear(), *along_with])

    def close_in(
        self,
        leaving: Step,
        rows: list[int],
        later: Sequence[int] = (),
        *also: Array,
        margin: float = 64,
    ) -> list[Animation]:
        """Clear the last example, move the camera to these words, and pick them out.

        The view also holds the words that are to be named `later`, and any other points.
        """
        subject = np.vstack([self.points[[*rows, *later]], *also])
        least = MAP.height / self._whole_scale / 40  # so that some context stays in view
        camera = self.shots.to(subject - least, subject + least, panel=True, margin=margin)
        leaving = [leaving, hide(self._labels), self._cloud.dim_to(0.5)]
        with self.shots.ahead():
            self._labels = [*self.picked_out(rows), *self._bystanders([*rows, *later])]
        return then(leaving, camera, show(self._labels))

    def pull_back(self, leaving: Step) -> list[Animation]:
        """To the whole map again."""
        whole: Step = [self._to_the_whole(2), self._cloud.dim_to(1, 2)]
        return then([leaving, hide(self._labels)], whole, show(self._overview))

    def picked_out(self, rows: list[int]) -> list[Mark]:
        groups = self.facts.map.groups
        styles = [("points", "circle") if groups is None else group_style(groups[r]) for r in rows]
        return [self.markers(self.points[rows], styles), word_tags(self, rows, close_up=True)]

    def _bystanders(self, subjects: list[int]) -> list[Mark]:
        """Quiet names for other words in view, if there are few."""
        in_view = np.flatnonzero(self.in_view(self.pixels(self.points))).tolist()
        rows, names = [row for row in in_view if row not in subjects], words_of(self.facts)
        if not 0 < len(rows) <= MOST_BYSTANDERS:
            return []
        labels = [tag(names[row], "muted", size=32) for row in rows]
        return [tags(self, labels, self.points[rows], self.points[in_view])]

    def _marker_size(self) -> float:
        return min(1, MARKER * self.framing().scale / self._whole_scale)

    def _to_the_whole(self, seconds: float) -> Step:
        return self.shots.to(self.points, panel=True, seconds=seconds, margin=MARGIN)
