"""A teacher's table without its numbers: a dot for each row, and the names of its columns."""

import numpy as np

from pca_math.dataset import Array
from pca_scenes.intro.facts import IntroFacts
from pca_stage.crowd import in_rows, staggered
from pca_stage.drawing.shapes import Curve, Dots, Shape
from pca_stage.formats import count
from pca_stage.knob import Knob, mix
from pca_stage.layout import STAGE, Box
from pca_stage.mark import Mark, Region
from pca_stage.plane import first_part
from pca_stage.tags import told_apart
from pca_stage.text.lettering import Text, words

LARGEST_DOT, WIDEST_LINE = 26, 96
FAN_WIDTH, LONGEST_NAME = 260, 1200


class Outline(Region):
    """The dots fill the stage, and move aside for the names."""

    def __init__(self, facts: IntroFacts) -> None:
        super().__init__(STAGE)
        self.aside = Knob()
        size: float = 44 if len(facts.columns_listed) <= 8 else 36
        names = told_apart(facts.columns_listed, LONGEST_NAME)
        size = min(words(name, size, room=LONGEST_NAME).size for name in names)
        self._names = [words(name, size) for name in names]
        if facts.unlisted:
            self._names.append(
                words(facts.label("more", more=count(facts.unlisted)), size, "muted")
            )
        self._left = STAGE.right - max(520, *(name.width for name in self._names))
        self._wide, wide_room = in_rows(len(facts.rows), STAGE)
        self.places, room = in_rows(len(facts.rows), STAGE._replace(right=self._left - FAN_WIDTH))
        self._wide_radius, self.radius = (min(LARGEST_DOT, 0.3 * r) for r in (wide_room, room))

    def dots(self) -> Mark:
        turns = np.linspace(0, 1, len(self.places))

        def draw(grown: float) -> list[Shape]:
            radius = mix(self._wide_radius, self.radius, self.aside())
            places = mix(self._wide, self.places, self.aside())
            return [Dots(places, radius * staggered(grown, turns)[:, 0])]

        return self.growing(draw, "rows")

    def fan(self) -> list[Mark]:
        """One dot is picked out, and a line runs from it to each name."""
        gaps = np.abs(self.places - (STAGE.right, STAGE.centre[1])) @ (10, 1)
        dot = self.places[gaps.argmin()]
        height = min(STAGE.height, WIDEST_LINE * len(self._names))
        lines = Box.at(STAGE.centre, STAGE.width, height).rows(*[1] * len(self._names), gap=0)
        picked = self.mark(lambda: [Dots(dot[None], self.radius + 3, "ink")], "picked")
        names = zip(self._names, lines, strict=True)
        return [picked, *(self._branch(dot, n.at(self._left, at.centre[1]), at) for n, at in names)]

    def _branch(self, dot: Array, name: Text, line: Box) -> Mark:
        along = np.linspace(0, 1, 25)
        eased = np.column_stack([along, along * along * (3 - 2 * along)])
        path = mix(dot, np.array([self._left - 18, line.centre[1]]), eased)
        return self.growing(
            lambda grown: [Curve(first_part(path, grown), "residual", 2), name], "names"
        )
