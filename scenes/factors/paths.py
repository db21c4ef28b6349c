"""PCA and factor analysis in one picture: the arrows leave the items, or arrive at them."""

from dataclasses import replace

import numpy as np

from pca_math.dataset import Array
from pca_math.pair import directions
from pca_math.varimax import is_salient
from pca_scenes.factors.facts import FactorsFacts
from pca_scenes.factors.table import crossfaded
from pca_stage.drawing.shapes import Curve, Dots, Shape, arrow, patch
from pca_stage.knob import Knob, Step, mix, then
from pca_stage.layout import STAGE, Box
from pca_stage.mark import Mark, Region, cascade, show
from pca_stage.script.theme import group_style
from pca_stage.text.lettering import Align, words

ITEMS = Box(680, 300, 1240, 900)
LEFT, RIGHT, NODE = 270, 1650, 110
RIM = NODE * directions(72)[[*range(72), 0]]


def split_bar(bar: Box, shared: float, split: float) -> list[Shape]:
    """An item's variance, which parts into its own, on the left, and what it shares."""
    edge = bar.right - bar.width * shared
    return [
        patch(bar._replace(right=edge + 1 - 5 * split), ("ink", "residual", split)),
        patch(bar._replace(left=edge), ("ink", "points", split)),
    ]


class Paths(Region):
    """Each method has its own copy of the items' variances."""

    def __init__(self, facts: FactorsFacts) -> None:
        super().__init__(STAGE)
        self.facts, self.split, self.uses = facts, Knob(), (Knob(), Knob())
        rows = ITEMS.rows(*[1] * len(facts.rows), gap=0)
        self.bars = [row.trim(top=50, bottom=22).columns(1, 1, gap=60) for row in rows]
        self.mark(self._draw_the_items, "names")
        self.pca = self._side(False, "pca", "ink", facts.after.values)
        self.model = self._side(True, "factor_analysis", "group3", facts.paths)

    def open(self) -> Step:
        """All but the arrows."""
        return cascade(mark for mark in self.marks if mark not in (self.pca, self.model))

    def _draw_the_items(self) -> list[Shape]:
        facts, split, (left, right) = self.facts, self.split(), self.bars[0]
        whole = words(facts.label("whole"), 30, room=left.width).at(left.centre[0], 250, "centre")
        own = words(facts.label("own"), 30, "muted", True).at(right.left, 250)
        shared = words(facts.label("shared"), 30, "points", True).at(right.right, 250, "right")
        unsplit = whole.at(right.centre[0], 250, "centre")
        parts = [crossfaded(unsplit, own, split), replace(shared, alpha=max(0, 2 * split - 1))]
        shapes: list[Shape] = [whole, *parts]
        for row, (left, right) in zip(facts.sorted_rows, self.bars, strict=True):
            name = words(facts.data.features[row], 32, room=ITEMS.width)
            shapes += [name.at(ITEMS.centre[0], left.top - 24, "centre"), patch(left, "ink")]
            shapes += split_bar(right, facts.shared[row], split)
        return shapes

    def _side(self, hidden: bool, method: str, tone: str, loadings: Array) -> Mark:
        facts, (edge, x) = self.facts, (STAGE.right, RIGHT) if hidden else (STAGE.left, LEFT)
        align: Align = "right" if hidden else "left"
        meaning, use = (
            words(facts.label(f"{method}_{what}"), 32, colour, room=550).at(edge, 294, align)
            for what, colour in (("is", "muted"), ("use", "ink"))
        )
        nodes = np.array([[x, 480], [x, 750]])
        colours = [tone if hidden else group_style(k)[0] for k in range(2)]
        fixed: list[Shape] = [words(facts.label(method), 44, tone, True, 550).at(edge, 240, align)]
        for k, (node, colour) in enumerate(zip(nodes, colours, strict=True)):
            name, size = (facts.label(f"trait{k + 1}"), 30) if hidden else (facts.name_of(k), 44)
            fixed += [
                Dots(node[None], NODE, colour, 0.14, rim=0),
                Curve(node + RIM, colour, 4, dashed=hidden),
                words(name, size, colour, True, 2 * NODE - 20).at(x, node[1], "centre"),
            ]
        self.mark(lambda: fixed, method)

        def draw(grown: float) -> list[Shape]:
            line = crossfaded(meaning, use, self.uses[hidden]())
            shapes: list[Shape] = [replace(line, alpha=line.alpha * grown)]
            for row, (left, right) in zip(facts.sorted_rows, self.bars, strict=True):
                item = np.array([right.right + 12 if hidden else left.left - 12, left.centre[1]])
                for node, colour, loading in zip(nodes, colours, loadings[row], strict=True):
                    rim = node + (item - node) * (NODE + 8) / np.linalg.norm(item - node)
                    start, end = (rim, item) if hidden else (item, rim)
                    width, alpha = (5, 1) if is_salient(loading) else (2, 0.35)
                    shapes += arrow(start, mix(start, end, grown), colour, width, alpha)
            return shapes

        return self.growing(draw, "arrows")


def one_item(facts: FactorsFacts) -> tuple[Step, Step]:
    """A sketch, for a table to which no factor model is fitted: what each method works on."""
    region, bar, shared = Region(STAGE), Box(200, 490, 1720, 620), 0.6
    edge = bar.right - bar.width * shared

    def span(method: str, colour: str, left: float, side: int) -> Step:
        y = bar.centre[1] + side * 110
        hook = np.array(
            [[left, y - side * 24], [left, y], [bar.right, y], [bar.right, y - side * 24]]
        )
        middle, names = (left + bar.right) / 2, (method, f"{method}_is")
        title, line = (
            words(facts.label(n), s, colour, s > 40) for n, s in zip(names, (52, 36), strict=True)
        )
        top = y + 56 if side > 0 else y - 110
        shapes: list[Shape] = [
            Curve(hook, colour, 4),
            title.at(middle, top, "centre"),
            line.at(middle, top + 60, "centre"),
        ]
        return region.mark(lambda: shapes, method).appear()

    parts = {"an_items_own": bar._replace(right=edge), "an_items_shared": bar._replace(left=edge)}
    shapes = split_bar(bar, shared, 1) + [
        words(facts.label(name), 38, "background", True, part.width - 30).inside(part, "centre")
        for name, part in parts.items()
    ]
    whole = show([region.mark(lambda: shapes, "sketch")])
    return then(whole, span("pca", "ink", bar.left, -1)), span("factor_analysis", "group3", edge, 1)
