"""The numbers of the chapter `findings`, and which of its wordings hold."""

import math
from typing import NamedTuple

import numpy as np

from pca_math.dataset import Array, Indices
from pca_math.links import Link, correlations_with, link_of_groups, link_of_numbers
from pca_math.replicates import squared_gaps
from pca_stage.formats import fixed, percent
from pca_stage.script.meaning_facts import AXES, WELL_SHOWN, MeaningFacts

MOST_MEANS = 10
MOST_LEFT_OUT = 7
LONGEST_STORY = 70
"""Letters. A longer one gives way, in the summary, to what the axis goes with."""


class Means(NamedTuple):
    """The average scores of the largest groups, highest first."""

    component: int
    groups: list[int]
    scores: Array


class FindingsFacts(MeaningFacts):
    def work_out(self) -> None:
        self.read_the_components()
        self.links: dict[str, tuple[str, Link]] = {}
        """By the placeholder that tells of it: a name, and how it goes with the components."""
        self._goes_with: dict[int, list[str]] = {k: [] for k in range(len(AXES))}
        """For each component, its strong links, in words."""
        self.means: dict[str, Means] = {}
        self._link_the_groupings()
        self._link_the_numbers()
        self._find_the_ends()
        if not self.own_data or not (self.links or self.ends):
            read = zip(AXES[: min(2, self.readable)], self.meanings, strict=False)
            self.affirm(*(axis for axis, meaning in read if meaning.kind != "spread"))
        self._weigh_what_is_left()
        if not self.own_data:
            self._find_false_neighbours()
        self._sum_up()
        names = self.data.names or ()
        self.named = list({**self.named_points, **dict.fromkeys(self.ends)})
        self.publish_read_map({point: names[self.map.drawn[point]] for point in self.named})

    def _link_the_groupings(self) -> None:
        data = self.data
        if data.groups is not None:
            self._link_groups("label", self.values["label"], data.groups, self.unlabelled)
        if data.shapes is not None:
            self._link_groups("shape", self.values["shape_label"], data.shapes, self.unshaped)

    def _link_groups(self, role: str, name: str, groups: Indices, blank: int | None) -> None:
        rows = np.flatnonzero(groups != blank)
        present, sizes = np.unique(groups[rows], return_counts=True)
        if len(present) < 2:
            return
        scores = self._in_question[rows]
        whole = self.map.centred[rows] if len(self.map.drawn) == self.data.rows else None
        link = link_of_groups(scores, groups[rows], whole)
        largest = present[np.argsort(-sizes, kind="stable")[:MOST_MEANS]]
        means = np.array([self.scores[groups == g, link.component].mean() for g in largest])
        order = np.argsort(-means)
        self.means[role] = Means(link.component, largest[order].tolist(), means[order])
        names = self.data.group_names if role == "label" else self.data.shape_names
        highest, *_, lowest = (names[group] for group in self.means[role].groups)
        in_order = link.verdict == "strong" and len(largest) == len(present)
        evidence = "groups_in_order" if in_order else f"groups_{link.verdict}"
        values = {"share": percent(link.share, 0), "highest": highest, "lowest": lowest}
        self._tell_of(role, name, link, [name] * len(AXES), evidence, **values)

    def _link_the_numbers(self) -> None:
        """The colour scale or the best supplementary column; then the best that adds to it."""
        columns = self.unfitted_columns()
        links = {n: link_of_numbers(self._in_question, v, len(columns)) for n, v in columns.items()}
        ranked = sorted(links, key=lambda name: (-round(links[name].share, 9), name))
        chosen = [self.values["label"]] if self.scale else ranked[:1]
        for name in ranked:
            first, link = links[chosen[0]], links[name]
            news = first.verdict == "none" or link.component != first.component
            news = news or link.share > first.share
            if name not in chosen and link.verdict != "none" and news:
                chosen.append(name)
        for role, name in zip(("column", "next_column"), chosen, strict=False):
            link = links[name]
            found = correlations_with(self._in_question, columns[name])
            best = found[link.component]
            which = "luck" if link.verdict == "none" else "rises" if best > 0 else "falls"
            sides = [self.label("high_values" if r > 0 else "low_values", what=name) for r in found]
            self._tell_of(role, name, link, sides, which, correlation=fixed(best))
        self.unfitted = self.unfitted_arrows(chosen[:2])

    @property
    def _in_question(self) -> Array:
        """Scores on the map's two components, even a faint one, and on a third that is kept."""
        return self.scores[:, : self.map.fit.rank]

    def _tell_of(
        self, role: str, name: str, link: Link, what: list[str], evidence: str, **values: str
    ) -> None:
        """`what` is what a high score goes with, for each component."""
        self.links[role] = name, link
        axis = self.label(AXES[link.component])
        first = name if link.verdict == "none" else what[link.component]
        goes = self.label(f"goes_{link.verdict}", axis=axis, what=first)
        for other in link.also[:1]:
            form = "goes_too" if what[other] == first else "goes_too_with"
            goes = self.label(form, goes=goes, axis=self.label(AXES[other]), what=what[other])
        if link.verdict == "strong":
            for component in (link.component, *link.also):
                self._goes_with[component].append(what[component])
        self.values[f"{role}_link"] = goes
        self.values[f"{role}_evidence"] = self.label(evidence, axis=axis, **values)
        self.affirm(role)

    def _find_the_ends(self) -> None:
        self.ends: list[int] = []
        """Drawn points: the rightmost, the leftmost and, if PC2 is read, the top and the bottom."""
        if (names := self.data.names) is None:
            return
        x, y = self.map.points.T
        sides = {"right": x, "left": -x} | ({"top": y, "bottom": -y} if self.readable > 1 else {})
        for side, scores in sides.items():
            farthest = np.flatnonzero(scores >= scores.max() * (1 - 1e-9)).tolist()
            self.ends.append(min(farthest, key=lambda point: names[self.map.drawn[point]]))
            self.values[side] = names[self.map.drawn[self.ends[-1]]]
        self.affirm("ends" if self.readable > 1 else "ends_across")

    def _weigh_what_is_left(self) -> None:
        fit, shown = self.map.fit, self.on_the_map[self.least_shown]
        ranked = np.argsort(self.on_the_map, kind="stable")
        self.least = [self.least_shown, *ranked[ranked != self.least_shown][: MOST_LEFT_OUT - 1]]
        self.tell(
            left_out=self.share(1 - fit.held(2)),
            least=self.data.features[self.least_shown],
            least_share=percent(shown, 0),
            at_least=percent(math.floor(100 * shown) / 100, 0),
            third=self.label("third", share=self.share(fit.shares[2]))
            if self.chance.keep > 2
            else "",
        )
        self.affirm(
            "nothing_left"
            if fit.rank <= 2
            else "much_left"
            if shown < WELL_SHOWN
            else "little_left"
        )

    def _find_false_neighbours(self) -> None:
        """Of all points and their nearest on the map, the two that are really farthest apart."""
        nearest, gaps = squared_gaps(self.map.points).argmin(axis=1), squared_gaps(self.map.centred)
        point = int(gaps[np.arange(len(gaps)), nearest].argmax())
        self.neighbours = [point, int(nearest[point])]
        pairs = gaps[np.triu_indices(len(gaps), 1)]
        self.tell(closer=percent(float((pairs < gaps[point, nearest[point]]).mean()), 0))
        self.affirm("neighbours")

    def _sum_up(self) -> None:
        self.to_remember = [self.label("remember_held"), *map(self._remember, (0, 1))]
        self.values |= dict(zip(("first", "second", "last"), self.to_remember, strict=True))
        self.tell(caution=self._caution())

    def _remember(self, component: int) -> str:
        axis, linked = self.label(AXES[component]), self._goes_with[component]
        unread = "faint" if self.loner is None else "lone"
        unread = self.label(unread if component < self.map.fit.rank else "empty")
        story = self.values.get(f"{AXES[component]}_story", unread)
        if not linked:
            return self.label("remember_axis", axis=axis, story=story)
        if len(story) > LONGEST_STORY or story == self.label("is_spread"):
            return self.label("goes_strong", axis=axis, what=self.listed(linked))
        return self.label("remember_link", axis=axis, story=story, names=self.listed(linked))

    def _caution(self) -> str:
        if not self.chance.keep or self.chance.close == 0:
            return self.label("by_chance")
        return (
            self.label("unstable")
            if any(map(self.nearly_tied, range(min(2, self.readable))))
            else ""
        )
