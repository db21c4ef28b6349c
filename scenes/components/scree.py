"""The scree plot, the lines that are laid over it, and the tally beside it."""

import numpy as np

from pca_math.choosing import SCREE_LENGTH
from pca_math.dataset import Array
from pca_scenes.components.facts import ComponentsFacts
from pca_stage.chart import Chart
from pca_stage.formats import count, percent
from pca_stage.knob import Knob, Step, mix, then
from pca_stage.layout import PANEL, PLOT
from pca_stage.mark import Mark, passing
from pca_stage.panel import Panel
from pca_stage.text.lettering import words


class Scree(Chart):
    def __init__(self, facts: ComponentsFacts) -> None:
        fit, self.facts = facts.map.fit, facts
        self.shares = shares = fit.shares[: min(SCREE_LENGTH, max(2, fit.rank))]
        self.numbers = np.arange(1.0, len(shares) + 1)
        self.zoomed, self.judged, self.chosen = Knob(1), Knob(), Knob()
        super().__init__(
            PLOT,
            (0.4, len(shares) + 0.6),
            self._top,
            {number: count(number) for number in self.numbers.tolist()},
            lambda share: percent(share, 0 if self._top() > 0.06 else 2),
            facts.label("component" if len(shares) >= fit.rank else "first_components"),
            facts.label("share"),
            y_most=1,
        )
        self.bars = self.columns(
            shares, lambda: [self._colour_of(index) for index in range(len(shares))]
        )
        self.bare = self.marks.copy()

    def zoom_in(self) -> Step:
        return self.zoomed.to(1, 1) if self.zoomed.value < 1 else []

    def first_two(self) -> Step:
        return (
            self.figures_above(self.shares[0], self.shares[1], self.facts.share).passing().appear()
        )

    def running_total(self) -> Step:
        totals, name = np.cumsum(self.shares), self.facts.label("running")
        curve, named = passing(
            self.curve(self.numbers, totals, "ink", dots=True),
            self.label(name, 2, totals[1], "ink", -32 if totals[1] > 0.4 else 70, True),
        )
        return then(self.zoomed.to(0, 0.8), [curve.appear(1.5), named.appear()])

    def elbow(self) -> Step:
        """The line through the tops of the bars, and its bend if it has one."""
        marks: list[Mark] = [self.curve(self.numbers, self.shares, "ink", dots=True)]
        if (before := self.facts.elbow) is not None:
            x, y = before + 1, self.shares[before]
            marks += [self.ring(x, y), self.label(self.facts.label("elbow"), x, y, "ink", 56, True)]
        return then(*(mark.appear() for mark in passing(marks)))

    def kaisers_line(self) -> Step:
        """One standardised column's variance, as a share."""
        level, ends = 1 / len(self.facts.data.features), self.numbers[[0, -1]] + (-0.5, 0.5)
        line = self.curve(ends, np.full(2, level), "ink", dashed=True)
        name = self._name_above(np.full(len(self.shares), level), "one_column", "ink")
        return then(*(mark.appear() for mark in passing(line, name)))

    def one_shuffle(self) -> Step:
        line, name = self._once = passing(
            self._shuffled(self.facts.chance.example, "one_shuffle", "muted")
        )
        return [line.appear(1.2), name.appear()]

    def many_shuffles(self) -> Step:
        line, name = self._shuffled(self.facts.chance.chance, "shuffled", "ink", dashed=True)
        once, its_name = self._once
        return then([its_name.hide(), once.dim_to(0.3), line.appear(1.8)], name.appear())

    def _shuffled(
        self, shares: Array, name: str, colour: str, dashed: bool = False
    ) -> tuple[Mark, Mark]:
        shares = shares[: len(self.shares)]
        line = self.curve(self.numbers, shares, colour, dots=True, dashed=dashed)
        return line, self._name_above(shares, name, colour)

    def _name_above(self, line: Array, name: str, colour: str) -> Mark:
        """At the right-hand end, clear of the line and the bars under it."""
        content = self.facts.label(name)
        left = self.box.right - words(content, 30, bold=True).width - 8
        across = self.pixels(self.numbers, 0)[:, 0]
        height = np.interp(left - 40, across, np.maximum(line, self.shares))
        return self.label(content, self.numbers[-1] + 1, height, colour)

    def close_calls(self) -> list[str]:
        """The last component kept and the first dropped, each against chance."""
        found = self.facts.chance
        return [
            self.facts.label(
                "against",
                number=count(index + 1),
                real=percent(self.shares[index]),
                chance=percent(found.chance[index]),
            )
            for index in (found.keep - 1, found.keep)
            if 0 <= index < len(self.shares)
        ]

    def _top(self) -> float:
        tallest = min(1.0, 1.12 * max(self.shares[0], self.facts.chance.chance[0]))
        return tallest ** self.zoomed()

    def _colour_of(self, index: int) -> tuple[str, str, float]:
        role = ("pc1", "pc2")[index] if index < 2 else "points"
        by_chance, by_choice = (
            float(index >= k) for k in (self.facts.chance.keep, self.facts.kept)
        )
        return role, "residual", self.judged() * mix(by_chance, by_choice, self.chosen())


class Tally(Panel):
    """How many components there are, and how many each rule would keep."""

    def __init__(self, facts: ComponentsFacts) -> None:
        super().__init__(PANEL)
        self.facts, self._headed = facts, False
        self.skip(80)
        self.title(facts.label("components"))
        self.row(facts.label("in_all"), count(facts.map.fit.rank))
        self._on_the_map = self.row(facts.label("on_the_map"), count(2))
        self.skip(44)

    def count(self, rule: str) -> Step:
        """Add a rule's answer, if it has one."""
        if kept := self.facts.rules.get(rule):
            if not self._headed:
                self._headed = True
                self.title(self.facts.label("to_keep"))
            self.row(self.facts.label(rule), kept)
        return self.appear()

    def point_at_the_map(self) -> Step:
        return self.spotlight(self._on_the_map).appear()
