"""The numbers of the chapter `findings`, and which of its wordings hold."""

import math
from typing import NamedTuple

import numpy as np

from pca_math.cautions import first_tie
from pca_math.choosing import chance_of
from pca_math.dataset import Array, Indices
from pca_math.groups import FEWEST_OUTLINED
from pca_math.links import Link, correlations_with, links_of_groups
from pca_math.neighbours import nearest_of_each
from pca_stage.formats import count, fixed, percent
from pca_stage.script.grouping import Grouping
from pca_stage.script.meaning_facts import AXES, WELL_SHOWN, MeaningFacts

MOST_MEANS = 10
MOST_LEFT_OUT, MOST_LONG_LEFT_OUT = 7, 5
SMALLEST_P = 0.001
LONGEST_STORY = 80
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
        self.test_notes: dict[str, str] = {}
        if self.tested:
            self._link_the_groupings()
            self._link_the_numbers()
        self.unfitted = self.unfitted_arrows([name for name, _ in self.links.values()])
        self._find_the_ends()
        self.affirm(*["doubt"] * (not chance_of(self.data).keep))
        if not self.own_data or not (self.links or self.ends):
            self.affirm(*(AXES[k] for k in range(min(2, self.readable)) if k not in self.loners))
        self.far_point = self.find_the_loner()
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
            self._link_groups("label", self.values["label"], data.groups, self.colours)
        if data.shapes is not None:
            self._link_groups("shape", self.values["shape_label"], data.shapes, self.markers)

    def _link_groups(self, role: str, name: str, groups: Indices, grouping: Grouping) -> None:
        rows = np.flatnonzero(~np.isin(groups, [*grouping.no_groups]))
        present = np.unique(groups[rows])
        if len(present) < 2:
            return
        link, *others = links_of_groups(self.scores[rows], self.tested, groups[rows])
        sizes = {group: len(own) for group, own in grouping.members if group in present}
        # The mean of a point or two must not stand for the end of an axis.
        large = [group for group, size in sizes.items() if size >= FEWEST_OUTLINED]
        largest = np.array((large if len(large) > 1 else [*sizes])[:MOST_MEANS])
        means = np.array([self.scores[groups == g, link.component].mean() for g in largest])
        order = np.argsort(-means)
        self.means[role] = Means(link.component, largest[order].tolist(), means[order])
        highest, *_, lowest = (grouping.names[group] for group in self.means[role].groups)
        in_order = link.verdict == "strong" and len(largest) == len(present)
        evidence = "groups_in_order" if in_order else f"groups_{link.verdict}"
        values = {"share": percent(link.share, 0), "highest": highest, "lowest": lowest}
        what = [self.label("a_grouping", what=name)] * len(AXES)
        self._tell_of(role, name, [link, *others], what, evidence, **values)

    def _link_the_numbers(self) -> None:
        """The colour scale or the best supplementary column; then the best that adds to it."""
        columns = self.unfitted_columns()
        every = {name: self.links_of_column(name) for name in columns}
        links = {name: found[0] for name, found in every.items()}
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
            found = correlations_with(self.scores, columns[name])
            best = found[link.component]
            which = "luck" if link.verdict == "none" else "rises" if best > 0 else "falls"
            what = self.quoted(name)
            sides = [self.label("high_values" if r > 0 else "low_values", what=what) for r in found]
            self._tell_of(role, name, every[name], sides, which, correlation=fixed(best))

    def _tell_of(
        self, role: str, name: str, links: list[Link], what: list[str], evidence: str, **values: str
    ) -> None:
        """`what` is what a high score goes with, for each component."""
        link, *others = links
        also = sorted(each.component for each in others if each.verdict == "strong")
        self.links[role] = name, link
        axis = self.axis_name(link.component)
        first = name if link.verdict == "none" else what[link.component]
        goes = self.label(f"goes_{link.verdict}", axis=axis, what=first)
        for other in also[:1]:
            form = "goes_too" if what[other] == first else "goes_too_with"
            goes = self.label(form, goes=goes, axis=self.axis_name(other), what=what[other])
        if link.verdict == "strong":
            for component in (link.component, *(k for k in also if k < 2)):
                self._goes_with[component].append(what[component])
        p = self.label("p_under" if link.p < SMALLEST_P else "p_is", p=_written(link.p))
        self.values |= {
            f"{role}_link": goes,
            f"{role}_evidence": self.label(evidence, axis=axis, **values),
            f"{role}_test": self.label("luck_stays" if link.verdict == "none" else "test", p=p),
        }
        self.test_notes[role] = self.label("test_note", p=p, tests=count(link.tests))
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
        most = MOST_LONG_LEFT_OUT if self.long_names else MOST_LEFT_OUT
        self.least = [self.least_shown, *ranked[ranked != self.least_shown][: most - 1]]
        self.tell(
            left_out=self.hidden,
            least=self.quoted(self.data.features[self.least_shown]),
            least_share=percent(shown, 0),
            at_least=percent(math.floor(100 * shown) / 100, 0),
            third=self._kept_beyond_the_map(),
        )
        self.affirm(
            "nothing_left"
            if fit.rank <= 2
            else "much_left"
            if shown < WELL_SHOWN
            else "little_left"
        )

    def _kept_beyond_the_map(self) -> str:
        if self.kept == 3:
            return self.label("third", share=self.share(self.map.fit.shares[2]))
        more = self.label("more_kept", kept=count(self.kept), share=self.share_of_first(self.kept))
        return more * (self.kept > 3)

    def _find_false_neighbours(self) -> None:
        """Of all points and their nearest on the map, the two that are really farthest apart."""
        nearest = nearest_of_each(self.map.points, 1)[:, 0]
        gaps = np.linalg.norm(self.map.centred[:, None] - self.map.centred, axis=2)
        point = int(gaps[np.arange(len(gaps)), nearest].argmax())
        self.neighbours = [point, int(nearest[point])]
        pairs = gaps[np.triu_indices(len(gaps), 1)]
        self.tell(closer=percent(float((pairs < gaps[point, nearest[point]]).mean()), 0))
        self.affirm("neighbours")

    def _sum_up(self) -> None:
        self.to_remember = [self.label("remember_held"), *map(self._remember, (0, 1))]
        self.values |= dict(zip(("first", "second", "last"), self.to_remember, strict=True))
        found = [
            self.label("goes_strong", axis=self.axis_name(k), what=self.listed(linked))
            for k, linked in self._goes_with.items()
            if k > 1 and linked
        ]
        self.to_remember += (
            [self.label("off_the_map", links=self.listed(found[:2]))] if found else []
        )
        self.tell(caution=self._caution(), further="".join(f"{n}." for n in self.to_remember[3:]))

    def _remember(self, component: int) -> str:
        axis, linked = self.axis_name(component), self._goes_with[component]
        if component >= self.readable:
            return self.label("remember_axis", axis=axis, story=self.label("empty"))
        story = self.values[f"{AXES[component]}_story"]
        small = self.is_small(component) and component not in self.loners
        if not linked:
            return self.label(
                "remember_small" if small else "remember_axis", axis=axis, story=story
            )
        names = self.listed(linked)
        if small:
            return self.label("remember_small_link", axis=axis, names=names)
        if len(story) > LONGEST_STORY:
            return self.label("goes_strong", axis=axis, what=names)
        return self.label("remember_link", axis=axis, story=story, names=names)

    def _caution(self) -> str:
        if self.holds("doubt"):
            return self.label("by_chance")
        tie = first_tie(self.map.fit)
        return "" if tie is None else self.label(("unstable", "second_unstable")[tie])


def _written(p: float) -> str:
    return fixed(max(SMALLEST_P, p), 2 if p >= 0.1 else 3)
