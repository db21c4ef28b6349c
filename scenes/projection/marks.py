"""What the chapter draws on and beside its map."""

import numpy as np

from pca_math.dataset import Array
from pca_math.groups import outline
from pca_scenes.projection.facts import ProjectionFacts
from pca_stage.drawing.shapes import Curve, Layer, Shape, patch
from pca_stage.formats import fixed
from pca_stage.framing import ORIGIN
from pca_stage.knob import Derived, Knob, Live, Step, mix, now
from pca_stage.layout import PANEL, Box
from pca_stage.map_key import group_colour
from pca_stage.map_plane import MapPlane
from pca_stage.mark import Mark
from pca_stage.panel import Panel
from pca_stage.plane import ACROSS, UP, discs
from pca_stage.script.grouping import Grouping
from pca_stage.script.piles import NO_PILES, piles_of
from pca_stage.tags import tag, tags
from pca_stage.text.lettering import figures, words

TITLE_ROW, CORNER_WIDTH = 44, 520
HEAVY = 0.5
"""Four equal weights would each be this large."""


class SharePanel(Panel):
    """The share of the variance in view, which splits into PC1's and PC2's as the view lands."""

    def __init__(self, facts: ProjectionFacts, view: Live[Array]) -> None:
        super().__init__(PANEL)
        self.facts, self.landed = facts, Knob()
        shares = Derived(lambda: facts.tour.shares_in(now(view)))
        self.skip(130)
        self.title(facts.label("in_view"))
        self.big(lambda: facts.values["held"] if self.landed() else facts.share(shares().sum()))
        self.note(facts.label("of_all"))
        self.bar(
            lambda: shares() if self.landed() else [shares().sum()],
            lambda: [("points", role, self.landed()) for role in ("pc1", "pc2")],
        )
        self.readout = self.marks.copy()

    def share_of(self, label: str, value: str, colour: str) -> Step:
        return self.row(self.facts.label(label), self.facts.values[value], colour).appear()


def histograms(facts: ProjectionFacts) -> list[list[Mark]]:
    """The most skewed column and, under it, its logarithm if that would help."""
    panel = Panel(PANEL)
    panel.skip(160 if len(facts.histograms) == 1 else 20)
    titles = (facts.skewed, facts.label("its_log"))

    def bars(heights: Array, box: Box) -> Mark:
        cells = box.columns(*[1] * len(heights), gap=3)

        def draw(grown: float) -> list[Shape]:
            return [
                patch(cell._replace(top=cell.bottom - grown * max(3, h * cell.height)), "points")
                for cell, h in zip(cells, heights, strict=True)
                if h
            ]

        return panel.growing(draw, "histogram")

    return [
        [panel.title(title, "ink"), bars(heights, panel.take(280).inset(0, 20))]
        for title, heights in zip(titles, facts.histograms, strict=False)
    ]


def axis(plane: MapPlane, component: int) -> Mark:
    """A component's line with its share, on the side of its end that has fewer points."""
    along, up = plane.scores.T if component == 0 else plane.scores.T[::-1] * [[1], [-1]]
    at_end = up[(along > 0.6 * along.max()) & (np.abs(up) < 0.3 * np.abs(up).max())]
    side = 1 if (at_end > 0).sum() < (at_end < 0).sum() else -1
    return plane.line(
        (ACROSS, UP)[component], f"pc{component + 1}", _name(plane, component), side, 2
    )


def explained_axis(plane: MapPlane, component: int, high: str, low: str) -> list[Mark]:
    """The same line, with what its ends mean along the edges of the plot."""
    role = f"pc{component + 1}"
    title = plane.facts.label("meaning", axis=_name(plane, component), meaning=high)

    def draw() -> list[Shape]:
        box, middle = plane.box, float(plane.pixels(ORIGIN)[0])
        foot = box._replace(top=box.bottom - TITLE_ROW)
        if component == 0:
            right = foot._replace(left=min(middle + 16, box.centre[0]))
            ends = [words(f"{title} →", 32, role, True, right.width).inside(right, "right")]
            return [*ends, *([words(f"← {low}", 32, role, True).inside(foot)] if low else [])]
        head = box._replace(bottom=box.top + TITLE_ROW, left=min(middle + 16, box.centre[0] + 200))
        return [words(f"{title} ↑", 32, role, True, head.width).inside(head)]

    return [plane.line((ACROSS, UP)[component], role, width=2), plane.mark(draw, "meaning")]


def outlines(plane: MapPlane, grouping: Grouping) -> Mark:
    """The very outlines that the words are about: any margin would make near ones touch."""
    facts = plane.facts
    rims = [
        (
            outline(plane.scores[rows]),
            group_colour(facts, g) if grouping is facts.colours else "ink",
        )
        for g, rows in grouping.outlined.items()
    ]

    def draw(grown: float) -> list[Shape]:
        shapes: list[Shape] = []
        for rim, colour in rims:
            pixels = plane.pixels(mix(rim.mean(axis=0), rim, grown))
            shapes.append(Curve(pixels, colour, 0, 0.14, layer=Layer.FILL))
            shapes.append(Curve(np.vstack([pixels, pixels[:2]]), colour, 2, 0.8, layer=Layer.STUBS))
        return shapes

    return plane.growing(draw, "outlines")


def piles(plane: MapPlane, still: Array, points: Live[Array], size: float = 1) -> Mark:
    """Discs that follow the points which coincide in one `still` view of them."""
    found = piles_of(still) if plane.facts.own_data else NO_PILES
    return plane.growing(lambda grown: discs(found, plane.pixels(points), size * grown), "piles")


def agreement(plane: MapPlane) -> Mark:
    """How many points have a neighbour of their own kind, in the emptiest corner."""
    rows = _emptiest_corner(plane, 84).rows(1, 1, gap=0)
    texts = [
        words(plane.facts.label(name), 30, room=row.width).inside(row)
        for name, row in zip(("agreement_of", "agreement"), rows, strict=True)
    ]
    return plane.mark(lambda: texts, "agreement")


def recipe(plane: MapPlane, component: int) -> list[Mark]:
    """A component's weight for each column, a line at a time, with the heavy ones bright."""
    facts, role = plane.facts, f"pc{component + 1}"
    weights = facts.map.view[:, component]
    rows = _emptiest_corner(plane, 40 * len(weights)).rows(*[1] * len(weights), gap=0)

    def line(column: int) -> Mark:
        weight, (lead, number, name) = weights[column], rows[column].columns(1.1, 1.2, 2.7, gap=10)
        heavy = bool(abs(weight) >= HEAVY)
        tone = role if heavy else "muted"
        signed = "+" * bool(column and weight > 0) + fixed(weight)
        texts = [
            figures(signed, 32, tone, heavy).inside(number, "right"),
            words(f"× {facts.data.features[column]}", 32, tone, heavy, name.width).inside(name),
        ]
        if column == 0:
            start = words(f"{facts.label(role)} =", 32, role, True, lead.width)
            texts.append(start.inside(lead, "right"))
        return plane.mark(lambda: texts, "recipe")

    return [line(column) for column in range(len(weights))]


def _emptiest_corner(plane: MapPlane, height: float) -> Box:
    inner, (x, y) = plane.box.inset(0, TITLE_ROW + 8), plane.pixels(plane.scores).T
    corners = [
        Box(left, top, left + CORNER_WIDTH, top + height)
        for left in (inner.right - CORNER_WIDTH, inner.left)
        for top in (inner.bottom - height, inner.top)
    ]
    level = plane.pixels(ORIGIN)[1]  # PC1's name is at the right end of its line
    corners = [c for c in corners if c.left == inner.left or not c.top - 60 < level < c.bottom + 60]
    near = [corner.inset(-20) for corner in corners]
    covered = [((c.left < x) & (x < c.right) & (c.top < y) & (y < c.bottom)).sum() for c in near]
    return corners[int(np.argmin(covered))]


def rising(plane: MapPlane, correlations: Array) -> list[Mark]:
    """An arrow through the centre, the way that the colour scale rises."""
    way = correlations / np.linalg.norm(correlations)
    ends = np.outer([-1, 1], way) * 0.3 * plane.box.height / plane.framing().scale
    inner = plane.box.inset(40)
    room = (inner.corners[[0, 2]] - plane.box.centre) * (1, -1) / plane.framing().scale
    tail, tip = np.clip(ends, *np.sort(room + plane.framing().centre, axis=0))
    arrow = plane.arrows(tip, "ink", 6, start=tail)
    return [arrow, tags(plane, [tag(plane.facts.label("higher"), bold=True)], tip, plane.scores)]


def _name(plane: MapPlane, component: int) -> str:
    facts, number = plane.facts, component + 1
    share = facts.values[f"share{number}"]
    return facts.label("holds", axis=facts.label(f"pc{number}"), share=share)
