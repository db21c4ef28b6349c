"""What the chapters about a table's two-dimensional map have in common."""

from collections.abc import Sequence

from manim import Animation

from pca_math.dataset import Array
from pca_stage.chapter import Chapter
from pca_stage.knob import Step, then
from pca_stage.mark import Mark
from pca_stage.plane import Plane
from pca_stage.script.map_facts import MapFacts


class MapChapter(Chapter):
    facts: MapFacts

    def setup(self) -> None:
        self.map, self.data = self.facts.map, self.facts.data

    def name_the_data(self, *more: str, raw: bool = False) -> list[Animation]:
        return self.describe(self.data, self.map.points, *more, raw=raw)

    def warn_of_ties(self, lines: Sequence[Mark]) -> None:
        """`lines` are those of PC1 and PC2."""
        if self.facts.tie is not None:
            line = lines[self.facts.tie]
            note = self.name_the_data(self.label(self.facts.wording("tie")))
            self.beat("tie", note, then(line.dim_to(0.2, 1.5), line.dim_to(1, 1.5)))

    def ring_the_loner(self, plane: Plane, points: Array, row: int | None) -> Step:
        """Play the beat `loner` if there is one, and return the move that clears it."""
        if row is None:
            return []
        ring = plane.rings(points[row])
        self.beat("loner", ring.appear(2))
        return ring.hide()
