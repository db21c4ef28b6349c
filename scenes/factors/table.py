"""The items, one to a row, and what stands beside them: answers, loadings, communalities."""

from dataclasses import replace

import numpy as np

from pca_math.dataset import Array
from pca_math.varimax import is_salient
from pca_scenes.factors.facts import FactorsFacts
from pca_scenes.factors.turning import Turning
from pca_stage.drawing.shapes import Layer, Lines, Shape, patch
from pca_stage.formats import fixed
from pca_stage.knob import Knob, Step, mix, then
from pca_stage.label import labels
from pca_stage.layout import STAGE, Box
from pca_stage.mark import Mark, Region, show
from pca_stage.script.theme import Colour, group_style
from pca_stage.text.lettering import Text, figures, words

BESIDE_THE_PLOT = 1000
HEADING, LETTER, NAME, COMMUNALITY = 64, 50, 560, 230
ROOMY = 290
"""A cell this wide has room for a number beside its bar."""


def crossfaded(first: Text, second: Text, amount: float) -> Text:
    """One fades out before the other fades in, so that they never show through each other."""
    if first.content == second.content:
        return second if amount > 0.5 else first
    return replace(second if amount > 0.5 else first, alpha=abs(1 - 2 * amount))


class Table(Region):
    def __init__(self, facts: FactorsFacts, turning: Turning) -> None:
        super().__init__(STAGE)
        self.facts, self.turning, rows = facts, turning, facts.rows
        self.narrowed, self.finished, self.ordered, self.named = Knob(), Knob(), Knob(), Knob()
        self.paired = Knob(facts.own_data)
        """At 0, the first column has the whole width."""
        self.pitch = min(105, (STAGE.height - HEADING) / len(rows))
        self.size = 36 if self.pitch > 100 else 30
        self._places = np.argsort(facts.sorted_rows)
        features = facts.data.features
        self._names = labels([features[r] for r in rows], NAME, self.size, among=features, most=2)
        self.left = STAGE.left + LETTER + max(name.width for name in self._names) + 40
        self.names = self.mark(self._draw_the_names, "names")
        self.columns = [self._column(k) for k in range(facts.columns)]
        self.communalities = self.mark(self._draw_the_communalities, "communalities")
        self.band = self.mark(self._draw_the_band, "band")

    def middles(self) -> Array:
        places = mix(np.arange(len(self._places)), self._places, self.ordered())
        return STAGE.top + HEADING + (places + 0.5) * self.pitch

    def _draw_the_band(self) -> list[Shape]:
        """Behind the example's row."""
        middle = self.middles()[self.facts.rows.tolist().index(self.facts.example)]
        right = mix(STAGE.right, BESIDE_THE_PLOT, self.narrowed())
        band = Box(STAGE.left, middle - self.pitch / 2, right, middle + self.pitch / 2)
        return [patch(band, "ink", 0.1, Layer.GRID)]

    def bring_back(self) -> Step:
        return show([self.names, *self.columns[:2]])

    def finish(self) -> Step:
        """From the first pair's loadings to those on all the rotated components."""
        widening = [self.narrowed.to(0, 1.4), self.finished.to(1, 1.4)]
        return then(widening, show([*self.columns[2:], self.communalities]))

    def _draw_the_names(self) -> list[Shape]:
        shapes: list[Shape] = []
        for row, name, y in zip(self.facts.rows, self._names, self.middles(), strict=True):
            shapes.append(
                words(self.facts.letters[row], self.size, "points", True).at(STAGE.left + 8, y)
            )
            shapes += name.at(STAGE.left + LETTER, y, "left")
        return shapes

    def heading(self, content: str, colour: Colour, middle: float) -> Text:
        return words(content, self.size, colour, True).at(middle, STAGE.top + HEADING / 2, "centre")

    def _cell(self, column: int, y: float, loading: float = 0) -> tuple[Array, Box]:
        """Where a number goes, and its bar. The number is on the bar's empty side, or over it."""
        wide, narrow = STAGE.right - self.left, BESIDE_THE_PLOT - self.left
        widths = np.array([wide / 2, narrow / 2, (wide - COMMUNALITY) / self.facts.columns])
        alone, beside_plot, among_all = np.column_stack([widths, widths > ROOMY])
        width, roomy = mix(mix(alone, beside_plot, self.narrowed()), among_all, self.finished())
        width *= 2 - self.paired()
        middle = self.left + (column + 0.5) * width
        # Sideways first, so that it never crosses its bar.
        spot = np.array(
            [-np.copysign(70, loading) * roomy**0.3, 0.14 * self.pitch * (roomy**3 - 1)]
        )
        drop, height = mix(np.array([0.19, 0.18]), np.array([0, 0.56]), roomy) * self.pitch
        return spot + (middle, y), Box.at(np.array([middle, y + drop]), 0.94 * width, height)

    def _column(self, k: int) -> Mark:
        facts, turning = self.facts, self.turning
        last, last_name = facts.after.values[facts.rows, k], facts.name_of(k)
        meaning = last_name if facts.own_data else facts.label(f"meaning{k + 1}")
        names = (*(turning.names(k) if k < 2 else [last_name] * 2), last_name, meaning)

        def draw(grown: float) -> list[Shape]:
            finished, middle = self.finished(), self._cell(k, 0)[1].centre[0]
            colour = turning.colour(k) if k < 2 else group_style(k)[0]
            first = turning.loadings()[facts.rows, k] if k < 2 else last
            renamings = turning.renamed() + finished + self.named()
            stage = min(int(renamings), 2)
            was, will_be = (self.heading(n, colour, middle) for n in names[stage : stage + 2])
            shapes: list[Shape] = [crossfaded(was, will_be, renamings - stage)]
            for old, new, y in zip(first * grown, last * grown, self.middles(), strict=True):
                faded, track = self.ordered() * (not is_salient(new)), self._cell(k, y)[1]
                was, will_be = (self._number(k, y, value, faded) for value in (old, new))
                shapes.append(crossfaded(was, will_be, finished))
                shapes += loading_bar(track, mix(old, new, finished), colour, 1 - 0.55 * faded)
            return shapes

        return self.growing(draw, "loadings")

    def _number(self, column: int, y: float, loading: float, faded: float) -> Text:
        number = figures(fixed(loading), self.size, ("ink", "muted", faded), bold=faded < 0.5)
        spot, _ = self._cell(column, y, loading)
        return number.at(spot[0], spot[1], "centre")

    def _draw_the_communalities(self) -> list[Text]:
        right, shared = STAGE.right, self.facts.after.communalities[self.facts.rows]
        heading = words(self.facts.label("communality"), 30, "muted", room=COMMUNALITY - 20)
        return [heading.at(right, STAGE.top + HEADING / 2, "right")] + [
            figures(fixed(share), self.size, "muted").at(right - heading.width / 2, y, "centre")
            for share, y in zip(shared, self.middles(), strict=True)
        ]


def loading_bar(track: Box, loading: float, colour: Colour, alpha: float = 1) -> list[Shape]:
    """On a track that runs from −1 to 1."""
    zero = track.centre[0]
    left, right = sorted((zero, zero + loading * track.width / 2))
    ends = np.array([[zero, track.top - 3], [zero, track.bottom + 3]])
    return [
        patch(track, "grid", layer=Layer.GRID),
        patch(track._replace(left=left, right=right), colour, alpha),
        Lines(ends[0], ends[1], "muted", 2),
    ]
