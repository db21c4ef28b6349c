"""What stands beside the leaves: one leaf, a number line for each slope, and shares as bars."""

from collections.abc import Callable

import numpy as np
from manim import linear

from pca_math.dataset import Array
from pca_scenes.regression.facts import RegressionFacts
from pca_scenes.regression.outcomes import NEW_LEAVES, Age
from pca_scenes.regression.terrain import LENGTH, WIDTH, Terrain
from pca_stage.drawing.shapes import Dots, Layer, Lines, Shape, arrow
from pca_stage.formats import count, fixed, percent
from pca_stage.framing import ORIGIN
from pca_stage.knob import Knob, Live, Step, mix, now
from pca_stage.layout import MIN_TEXT, STAGE
from pca_stage.leaves import AVERAGE, leaf
from pca_stage.mark import Mark, Region
from pca_stage.panel import Panel
from pca_stage.plane import ACROSS, UP
from pca_stage.text.lettering import figures, words

BOX = STAGE._replace(left=1210)
SLOPES, AGES = np.linspace(-6, 6, 5), np.linspace(10, 50, 5)


class Gauges(Region):
    """Each resample leaves a tick on each line."""

    def __init__(self, facts: RegressionFacts, age: Age) -> None:
        super().__init__(BOX)
        self.facts, self.age, self._seen = facts, age, Knob()
        self._heading, self._pitch = BOX._replace(bottom=BOX.top + 50), Knob(215)

    def heading(self) -> Step:
        text = words(self.facts.label("slopes"), 32, "muted", room=BOX.width).inside(self._heading)
        return self.mark(lambda: [text]).appear()

    def column(self, rank: int) -> Step:
        name, colour = (("length", LENGTH), ("width", WIDTH))[rank]
        return self._slope(rank, name, colour, np.eye(2)[rank]).appear()

    def component(self, rank: int) -> Step:
        name = f"pc{rank + 1}"
        return self._slope(2 + rank, name, name, self.facts.axes[rank]).appear()

    def tally(self, draw: int, seconds: float) -> Step:
        """Resample as far as this draw, which is new."""
        return [self.age.resample(draw, seconds), self._seen.to(draw, seconds, linear)]

    def prediction(self, rank: int) -> Step:
        def predicted() -> float:
            return float(self.age.model()(self.facts.new_leaves[rank]))

        name, colour = ("usual_leaf", "odd_leaf")[rank], NEW_LEAVES[rank][0]
        ages = self.facts.predictions[:, rank]
        self.age.predicted.append(self._gauge(2 + rank, name, colour, AGES, predicted, ages, ages))
        return [self.age.predicted[-1].appear(), self.age.predict(rank)]

    def close_up(self) -> Step:
        return self._pitch.to(160)

    def _slope(self, row: int, name: str, colour: str, along: Array) -> Mark:
        plain, steady = self.facts.slopes @ along, self.facts.steady_slopes @ along
        return self._gauge(
            row,
            name,
            colour,
            SLOPES,
            lambda: float(self.age.model().slopes @ along),
            lambda: mix(plain, steady, self.age.dropped()),
            plain,
        )

    def _gauge(
        self,
        row: int,
        name: str,
        colour: str,
        ticks: Array,
        value: Callable[[], float],
        found: Live[Array],
        at_first: Array,
    ) -> Mark:
        title = words(self.facts.label(name), 34, colour, True, 480)

        def draw() -> list[Shape]:
            top, seen = BOX.top + 86 + row * self._pitch(), slice(int(self._seen()) + 1)

            def pixels(values: Array) -> Array:
                across = mix(BOX.left + 22, BOX.right - 22, (values - ticks[0]) / np.ptp(ticks))
                return np.column_stack(np.broadcast_arrays(across, top + 66))

            def strokes(values: Array, tone: str, half: float, layer: Layer) -> Lines:
                at = pixels(values)
                return Lines(at - (0, half), at + (0, half), tone, 3, layer=layer)

            numbers = zip(ticks, pixels(ticks) + (0, 38), strict=True)
            return [
                title.at(BOX.left, top),
                figures(fixed(value(), 1), 38, colour, True).at(BOX.right, top, "right"),
                Lines(pixels(ticks)[0], pixels(ticks)[-1], "muted", 2),
                *(figures(count(n), MIN_TEXT, "muted").at(x, y, "centre") for n, (x, y) in numbers),
                strokes(at_first[seen], "residual", 9, Layer.STUBS),
                strokes(now(found)[seen], colour, 15, Layer.LINES),
                Dots(pixels(np.array([value()])) - (0, 30), 9, colour, marker="wedge"),
            ]

        return self.mark(draw, "gauge")


class Specimen(Region):
    """One leaf, and the two predictors on it."""

    def __init__(self, facts: RegressionFacts) -> None:
        super().__init__(BOX)
        self.facts = facts

    def measure(self) -> Step:
        centre, scale = BOX.centre - (60, 30), 52
        shapes = leaf(ORIGIN, centre, scale)
        for name, colour, along, beside in (
            ("length", LENGTH, ACROSS, UP),
            ("width", WIDTH, UP, ACROSS),
        ):
            middle, half = centre + beside * (AVERAGE * scale / 2 + 34), along * AVERAGE * scale / 2
            text = words(self.facts.label(name), 34, colour, True, 220 if name == "length" else 110)
            shapes += [
                *arrow(middle, middle + half, colour, 3),
                *arrow(middle, middle - half, colour, 3),
            ]
            shapes.append(text.on_plot(middle + beside * (text.width / 2 + 16, 34)))
        return self.mark(lambda: shapes, "leaves").passing().appear(1)


class Shares(Panel):
    def __init__(self, facts: RegressionFacts) -> None:
        super().__init__(BOX.trim(left=50, top=60))
        self.facts = facts

    def of_the_predictors(self) -> Step:
        self._bars("held", {"pc1": "pc1", "pc2": "pc2"}, self.facts.fit.shares)
        return self.appear()

    def of_the_outcome(self, terrain: Terrain) -> Step:
        def share() -> float:
            return round(terrain.model().explained(self.facts.sides, self.facts.shade), 2)

        self.title(self.facts.label("explained"))
        self.big(lambda: percent(share(), 0))
        self.bar(lambda: [share()], ["points"])
        self.note(self.facts.label("in_sample"))
        return self.appear()

    def by_method(self, **colours: str) -> Step:
        shares = np.array([self.facts.explained[name] for name in colours])
        self._bars("explained", colours, shares)
        self.note(self.facts.label("in_sample"))
        return self.appear()

    def _bars(self, title: str, colours: dict[str, str], shares: Array) -> None:
        self.title(self.facts.label(title))
        for (name, colour), share in zip(colours.items(), shares, strict=True):
            self.row(self.facts.label(name), percent(share, 0), colour)
            self.bar([share], [colour])
