"""What a component means, judged on all of its weights."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

import numpy as np

from pca_math.dataset import Array, Indices
from pca_math.fit import Fit

Kind = Literal["level", "one", "block", "contrast", "tilt", "bend"]

MOST_NAMED = 5
HEAVY, SLIGHT = 1 / 2, 1 / 3
"""Fractions of the heaviest weight."""
A_SIDE = 1 / 4
"""Light weights of one sign count if together they make this much of a component."""
WIDESPREAD = 4 / 5
"""Of the columns, those that must have more than a slight weight in an overall level."""
FEWEST_LEVEL, FEWEST_ORDERED = 3, 8
SMOOTH = 0.5
"""The most that a curve's squared steps may sum to. Those of random weights sum to 2."""
STRAIGHT = 0.9

_NUMBERED = re.compile(r"(\D*?)(\d+(?:[.,]\d+)?)(\D*)")
_MONTHS_IN = {"m": 1, "mo": 1, "month": 1, "months": 1, "y": 12, "yr": 12, "year": 12, "years": 12}
_MONTHS = (
    "j[aä]n|ene|gen", "f[eé][bv]", "m[aä]r|maa|mrt", "a[bpv]r", "ma[giy]|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|ago|ao[uû]", "se[pt]", "o[cktu]t", "nov", "d[eéi][cz]",
)  # fmt: skip
"""How their names start, in the languages of western Europe."""


@dataclass(frozen=True)
class Meaning:
    kind: Kind
    high: tuple[int, ...] = ()
    """The heavy columns with a positive weight: heaviest first, or in their order on a curve."""
    low: tuple[int, ...] = ()


def read_component(weights: Array, order: Indices | None = None) -> Meaning:
    """`weights` is a unit vector. With `order`, they are read as a curve."""
    sizes = np.abs(weights).round(9)
    ranked = np.argsort(-sizes, kind="stable")
    heavy = ranked[sizes[ranked] >= HEAVY * sizes.max()]
    if len(heavy) == 1 and sizes.max() ** 2 > 1 / 2:
        return _sided("one", weights, heavy)
    if len(heavy) == 1:  # it leads, but the others make more
        heavy = ranked[sizes[ranked] >= HEAVY * sizes[ranked[1]]]
    few = len(heavy) <= MOST_NAMED and len(heavy) < max(len(weights), FEWEST_LEVEL)
    if _is_level(weights) and not few:
        return _sided("level", weights, ranked)
    if order is not None:
        return _read_curve(weights, order)
    other = ranked[weights[ranked] * weights[ranked[0]] < 0]
    if not np.isin(other, heavy).any() and (weights[other] ** 2).sum() >= A_SIDE:
        heavy = np.append(heavy, other[sizes[other] >= HEAVY * sizes[other[0]]])
    return _sided("contrast" if np.isin(other, heavy).any() else "block", weights, heavy)


def columns_for_half(weights: Array) -> int:
    """How many columns it takes to make half of a component's squared length."""
    return int(np.searchsorted(np.cumsum(np.sort(weights**2)[::-1]), 1 / 2 - 1e-9)) + 1


def family(names: Sequence[str], columns: Sequence[int]) -> str | None:
    """The word, such as "maths", that these columns and no others have before their number."""
    stems = [found[1].strip(" _.-") if (found := _NUMBERED.fullmatch(n)) else "" for n in names]
    stem = stems[columns[0]]
    members = {column for column, own in enumerate(stems) if own == stem}
    return stem if stem and members == set(columns) else None


def column_order(names: Sequence[str], fit: Fit) -> Indices | None:
    """The columns along a scale, if their names give one and PC1 and PC2 are smooth on it."""
    if len(names) < FEWEST_ORDERED or not (places := _places(names) or _months(names)):
        return None
    order = np.argsort(places)
    steps = np.diff(fit.components[: min(2, fit.rank), order])
    return order if (steps**2).sum(axis=1).max() < SMOOTH else None


def stretches(columns: Sequence[int], order: Indices) -> list[list[int]]:
    """These columns, as runs of neighbours."""
    runs = groupby(order.tolist(), set(columns).__contains__)
    return [list(run) for inside, run in runs if inside]


def _places(names: Sequence[str]) -> list[float] | None:
    """Wavelengths, years or maturities: names that differ only in a number, and maybe its unit."""
    parts = [found.groups() for name in names if (found := _NUMBERED.fullmatch(name))]
    units = [unit.strip(" _.-").casefold() for _, _, unit in parts]
    if len({stem for stem, _, _ in parts}) != 1:
        return None
    if len(set(units)) > 1 and not _MONTHS_IN.keys() >= set(units):
        return None
    places = [
        float(number.replace(",", ".")) * _MONTHS_IN.get(unit, 1)
        for (_, number, _), unit in zip(parts, units, strict=True)
    ]
    return places if len(set(places)) == len(names) else None


def _months(names: Sequence[str]) -> list[float] | None:
    """Each name's place in the year, if they are the twelve months."""
    places: list[float] = [
        next((place for place, start in enumerate(_MONTHS) if re.match(start, name, re.I)), -1)
        for name in names
    ]
    return places if sorted(places) == list(range(len(_MONTHS))) else None


def _is_level(weights: Array) -> bool:
    """Every column pulls the same way, but for one in fifty, and most of them pull their weight."""
    signed = np.sort(weights * np.sign(weights.sum()))
    return bool(
        signed[len(signed) // 50] > 0 and np.mean(signed >= SLIGHT * signed[-1]) >= WIDESPREAD
    )


def _read_curve(weights: Array, order: Indices) -> Meaning:
    heavy = order[np.abs(weights[order]) >= SLIGHT * np.abs(weights).max()]
    sided = _sided("block", weights, heavy)
    runs = len(stretches(sided.high, order)) + len(stretches(sided.low, order))
    turns = sum(before != after for before, after in pairwise(weights[heavy] > 0))
    if not turns:
        return sided
    straight = abs(np.corrcoef(weights[order], np.arange(len(order)))[0, 1]) >= STRAIGHT
    bent = turns == 2 and runs == 3 and {order[0], order[-1]} <= set(heavy)
    return _sided(
        "tilt" if straight and runs == 2 else "bend" if bent else "contrast", weights, heavy
    )


def _sided(kind: Kind, weights: Array, columns: Indices) -> Meaning:
    positive = weights[columns] > 0
    return Meaning(kind, tuple(columns[positive].tolist()), tuple(columns[~positive].tolist()))
