"""What stands beside the map: the model as a table, a record and its rebuild, and the code."""

import json
import re

import numpy as np

from pca_math.dataset import Array
from pca_scenes.newdata import program
from pca_scenes.newdata.facts import USUAL, NewdataFacts
from pca_scenes.newdata.flower_map import NEW, ODD
from pca_stage.drawing.shapes import Shape, frame, patch
from pca_stage.flower import Flowers
from pca_stage.formats import fixed
from pca_stage.knob import Step, then
from pca_stage.layout import STAGE, Box
from pca_stage.mark import Mark, Region, cascade, show
from pca_stage.text.lettering import Text, figures, formula, paragraph, words

BOX = STAGE._replace(right=1070)
ROWS = ("names", "new", "mean", "centred", "scale", "standardised", "pc1", "pc2")
NAMES, SIGNS, SCORES = BOX.left + 16, BOX.left + 262, BOX.right
COLUMNS = BOX.left + 400 + 136 * np.arange(4)
"""The right edge of each column of numbers."""


class Model(Region):
    """What the fit learnt, in rows with gaps between them for a new flower to pass through."""

    def __init__(self, facts: NewdataFacts) -> None:
        super().__init__(BOX)
        self.facts, self.fit = facts, facts.fit
        self._rows = dict(zip(ROWS, BOX.rows(1.3, *[1] * 7, gap=6), strict=True))
        self.working: list[Mark] = []
        self.way_through = np.array([[COLUMNS[1], BOX.top + 130], [COLUMNS[1], BOX.bottom + 200]])
        """Where a flower goes in, and the point that it curves towards on its way to the map."""

    def means(self) -> Step:
        names: list[Shape] = []
        for name, right in zip(self.facts.data.features, COLUMNS, strict=True):
            lines = paragraph(name, 30, "muted", 122)
            if len(lines) > 3:
                lines = [words(name, 30, "muted", room=126)]
            last, step = self._rows["names"].bottom - 26, 38 if len(lines) < 3 else 32
            for rise, line in enumerate(reversed(lines)):
                names.append(line.at(right, last - step * rise, "right"))
        return cascade([self.mark(lambda: names), self._learnt("mean", self.fit.mean, "points")])

    def scales(self) -> Step:
        return self._learnt("scale", self.fit.scale, "points").appear()

    def axes(self) -> Step:
        rows = zip(("pc1", "pc2"), self.fit.components, strict=False)
        return cascade(self._learnt(name, weights, name) for name, weights in rows)

    def freeze(self) -> Step:
        boxes = [self._band(name) for name in ("mean", "scale")]
        boxes.append(self._band("pc1").union(self._band("pc2")))
        frames = [self.mark([frame(box, "points", 3)].copy, "frozen") for box in boxes]
        return then(*(mark.appear() for mark in frames), overlap=0.4)

    def enter(self) -> Step:
        return self._result("new", self.facts.example).appear()

    def centre(self) -> Step:
        centred = self._result("centred", self.facts.example - self.fit.mean)
        return then(self._sign("mean", "−").appear(), centred.appear(1.5))

    def standardise(self) -> Step:
        scaled = self._result("standardised", self.fit.centre(self.facts.example))
        return then(self._sign("scale", "÷").appear(), scaled.appear(1.5))

    def score(self, component: int) -> Step:
        name, score = f"pc{component + 1}", self.facts.values[f"score{component + 1}"]
        row = self._rows[name]._replace(right=SCORES)
        total = figures(f"→ {score}", 38, name, True).inside(row, "right")
        self.working.append(self.mark(lambda: [total]))
        return then(self._sign(name, "×").appear(), self.working[-1].appear())

    def _band(self, name: str) -> Box:
        return self._rows[name]._replace(right=COLUMNS[-1] + 20).inset(2)

    def _learnt(self, name: str, values: Array, colour: str) -> Mark:
        shapes: list[Shape] = [
            patch(self._band(name), "points", 0.12),
            *self._line(name, values, colour),
        ]
        return self.mark(lambda: shapes, "model")

    def _result(self, name: str, values: Array) -> Mark:
        """Its numbers come out from under the row above."""

        def draw(grown: float) -> list[Shape]:
            label, *numbers = self._line(name, values, NEW)
            height = self._rows[name].centre[1] - 36 * (1 - grown)
            return [label, *(number.at(number.x, height) for number in numbers)]

        self.working.append(self.growing(draw, "new flower"))
        return self.working[-1]

    def _line(self, name: str, values: Array, colour: str) -> list[Text]:
        middle = self._rows[name].centre[1]
        label = words(self.facts.label(f"row_{name}"), 32, colour, room=SIGNS - NAMES - 20)
        numbers = (figures(fixed(value), 36, colour, colour == NEW) for value in values)
        placed = zip(numbers, COLUMNS, strict=True)
        return [label.at(NAMES, middle), *(n.at(x, middle, "right") for n, x in placed)]

    def _sign(self, name: str, sign: str) -> Mark:
        text = figures(sign, 44, bold=True).at(SIGNS, self._rows[name].centre[1], "centre")
        return self.mark(lambda: [text])


class Likeness(Region):
    """The odd record beside what its two scores rebuild."""

    def __init__(self, facts: NewdataFacts) -> None:
        super().__init__(BOX)
        self.facts = facts
        self._heights = BOX.bottom - 24 - 48 * np.arange(4)[::-1]

    def rebuilt(self) -> Step:
        names = [
            words(name, 32, "muted", room=300).at(BOX.centre[0], height, "centre")
            for name, height in zip(self.facts.data.features, self._heights, strict=True)
        ]
        flower = self._flower("rebuilt", self.facts.rebuilt, BOX.right - 230, "points")
        return [self.mark(lambda: names).appear(), flower]

    def recorded(self) -> Step:
        return self._flower("recorded", self.facts.odd, BOX.left + 230, ODD)

    def _flower(self, name: str, values: Array, x: float, colour: str) -> Step:
        title = words(self.facts.label(name), 34, colour, True, 450).at(x, BOX.top + 24, "centre")
        rows = zip(values, self._heights, strict=True)
        numbers = [figures(fixed(v, 1), 38, colour, True).at(x, y, "centre") for v, y in rows]
        centre = np.array([[x, BOX.top + 275]])
        flower = self.growing(lambda grown: [Flowers(centre, 30 * grown * values[None], colour)])
        return show([flower, self.mark(lambda: [title, *numbers])])


class Code(Region):
    def __init__(self, facts: NewdataFacts) -> None:
        super().__init__(BOX)
        self.facts, self._height = facts, BOX.top + 24

    def paragraphs(self) -> list[Step]:
        return [self._paragraph(*named) for named in program.paragraphs(USUAL).items()]

    def result(self) -> Step:
        text = figures(f"→ {self.facts.values['printed']}", 44, ODD, True)
        placed = text.at(self._last.box.right + 30, self._last.box.centre[1])
        return self.mark(lambda: [placed]).appear()

    def _name(self, ours: re.Match[str]) -> str:
        name = self.facts.label(f"name_{ours[0]}")
        return name if name.isidentifier() else ours[0]

    def _paragraph(self, name: str, lines: list[str]) -> Step:
        texts = [words(self.facts.label(name), 32, "points", True, BOX.width)]
        for line in lines:
            shown = program.NAMES.sub(self._name, line)
            source = f"#text(size: 1.25em, raw({json.dumps(shown, ensure_ascii=False)}))"
            texts.append(formula(source, 30, room=BOX.width))
        placed = [text.at(BOX.left, self._height + 54 * n) for n, text in enumerate(texts)]
        self._height += 54 * len(texts) + 46
        self._last = placed[-1]
        return cascade([self.mark([text].copy, "code") for text in placed])
