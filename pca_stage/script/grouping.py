"""A grouping of a map's points, and the words for how its outlines lie."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from pca_math.dataset import Array, Indices
from pca_math.groups import FEWEST_OUTLINED, agreement, meetings
from pca_stage.formats import count, percent

MOST_OUTLINED = 6

Verdict = Literal[
    "small", "separate", "one_apart", "one_apart_rest_overlap", "mostly", "some_apart", "overlap",
    "mixed",
]  # fmt: skip


class Lie(NamedTuple):
    verdict: Verdict
    values: dict[str, str]
    """For the script's placeholders."""


class Grouping:
    """`no_groups` are the codes of the rows with a blank label, or pooled as others."""

    def __init__(self, codes: Indices | None, names: Sequence[str], no_groups: set[int]) -> None:
        self.codes = np.zeros(0, np.intp) if codes is None else codes
        self.names, self.no_groups = names, no_groups
        present: list[int] = np.unique(self.codes).tolist()
        found = [(group, np.flatnonzero(self.codes == group)) for group in present]
        self.members = sorted(found, key=lambda item: (-len(item[1]), names[item[0]]))
        """Each group with its points, largest first."""
        real = [(group, rows) for group, rows in self.members if group not in no_groups]
        self.outlined = {
            g: rows for g, rows in real[:MOST_OUTLINED] if len(rows) >= FEWEST_OUTLINED
        }
        self.all_outlined = len(self.outlined) == len(real)

    def lie(self, points: Array) -> Lie:
        """Of the outlined groups. Where one pair stands for others, it is that of the largest."""
        if len(self.outlined) < 2:
            return Lie("small", {})
        pairs = meetings({group: points[rows] for group, rows in self.outlined.items()})
        apart = [pair for pair, how in pairs.items() if how == "apart"]
        near = [pair for pair, how in pairs.items() if how != "apart"]
        alone = [group for group in self.outlined if not any(group in pair for pair in near)]
        rows = np.flatnonzero(~np.isin(self.codes, [*self.no_groups]))
        sizes = np.bincount(self.codes[rows])
        values = {
            "by_chance": percent(int(sizes @ (sizes - 1)) / len(rows) / (len(rows) - 1), 0),
            "agreement": percent(agreement(points[rows], self.codes[rows]), 0),
            "outlined": count(len(self.outlined)),
            "fewest": count(min(map(len, self.outlined.values()))),
            "pairs": count(len(pairs)),
            "pairs_apart": count(len(apart)),
        }
        for role, pair in (("apart", apart[:1]), ("near", near[:1])):
            values |= {f"{role}{n}": self.names[g] for p in pair for n, g in enumerate(p, start=1)}
        if alone or apart:
            values["apart"] = self.names[(alone or apart[0])[0]]

        ways = {pairs[pair] for pair in near}
        if not near:
            return Lie("separate", values)
        if len(alone) == 1 and all(alone[0] in pair for pair in apart):
            slight = len(near) == 1 and ways == {"little"}
            return Lie("one_apart" if slight else "one_apart_rest_overlap", values)
        if ways == {"little"}:
            return Lie("mostly", values)
        return Lie("some_apart" if apart else "mixed" if ways == {"mixed"} else "overlap", values)
