"""The correlation circle: each column as an arrow of its correlations with PC1 and PC2."""

from collections.abc import Mapping, Sequence

import numpy as np

from pca_math.dataset import Array
from pca_stage.drawing.shapes import Layer, Lines, Shape, arrow
from pca_stage.framing import ORIGIN, Framing
from pca_stage.knob import mix
from pca_stage.label import labels
from pca_stage.layout import Box
from pca_stage.mark import Mark
from pca_stage.plane import IDENTITY, Plane
from pca_stage.script.meaning_facts import MeaningFacts
from pca_stage.tags import tags
from pca_stage.text.placement import points_on

LONGEST_NAME = 330
UNSEEN = 25
"""Pixels. The name of a shorter arrow fades, for it has no direction to name."""


class Circle(Plane):
    def __init__(self, box: Box, facts: MeaningFacts, unfitted: Mapping[str, Array]) -> None:
        radius = min(box.width, box.height) / 2 - 36
        # It stands back from the side to which more long arrows point, to leave room for names.
        across = np.array([*unfitted.values(), *facts.correlations[facts.arrows]])[:, 0]
        lean = (across**3).sum() / (np.abs(across**3).sum() or 1)
        spare = (box.width / 2 - 4) / radius - 1
        super().__init__(box, Framing(radius, np.array([lean * spare, 0])))
        self.facts, self.unfitted = facts, unfitted
        units = zip(IDENTITY, ("pc1", "pc2"), strict=True)
        axes = [Lines(self.pixels(-unit), self.pixels(unit), role) for unit, role in units]
        self.frame = [self.ellipse(IDENTITY, "residual", dashed=False), self.mark(lambda: axes)]

    def fitted_arrows(self, columns: Sequence[int], colour: str = "ink", width: float = 4) -> Mark:
        return self.arrows(self.facts.correlations[list(columns)], colour, width)

    def unfitted_arrows(self) -> Mark:
        def draw(grown: float) -> list[Shape]:
            origin, shapes = self.pixels(ORIGIN), list[Shape]()
            for tip in self.unfitted.values():
                end = mix(origin, self.pixels(tip), grown)
                shapes.append(Lines(origin, end, "points", 4, dashed=True, layer=Layer.ARROWS))
                shapes += arrow(origin, end, "points", 5)[1:]
            return shapes

        return self.growing(draw, "unfitted arrows")

    def names(self, columns: Sequence[int], colour: str = "ink", unfitted: bool = False) -> Mark:
        """Of these columns and maybe the unfitted, placed together to keep off each other."""
        others = self.unfitted if unfitted else {}
        names = [*others, *(self.facts.data.features[column] for column in columns)]
        colours = ["points"] * len(others) + [colour] * len(columns)
        named = labels(names, LONGEST_NAME, colour=colours, bold=[n in others for n in names])
        tips = np.array([*others.values(), *self.facts.correlations[list(columns)]])
        return tags(self, named, tips, spokes=True, ringed=unfitted)

    def single_out(self, column: int) -> list[Mark]:
        """A column's name in bold, and a ring if its arrow is too short to see."""
        tip = self.facts.correlations[column]
        name = labels([self.facts.data.features[column]], LONGEST_NAME, 32, bold=True)
        others = points_on(ORIGIN, self.facts.correlations[self.facts.arrows], 24)
        if np.linalg.norm(tip) * self.framing().scale > UNSEEN:
            return [tags(self, name, tip, others, spokes=True)]
        return [self.rings(tip), tags(self, name, tip, others, ringed=True)]

    def notes(self, columns: Sequence[int], unfitted: bool = False) -> list[str]:
        """For the footnote."""
        which = "circle" if len(columns) == len(self.facts.data.features) else "circle_of_some"
        first = self.facts.label(which, count=str(len(columns)))
        return [first, self.facts.label("not_fitted")] if unfitted else [first]
