"""The facts that chapters about a table's two-dimensional map share."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pca_math.cautions import ALONE, DominantFew, dominant_few, first_tie
from pca_math.dataset import Array, Dataset, Indices
from pca_math.flat_map import FlatMap
from pca_math.groups import POOLED, UNLABELLED
from pca_math.links import MOST_DESCRIBED, Link, links_of_numbers
from pca_math.varimax import number_kept
from pca_stage.formats import as_drawn, count, like, percent, share_to
from pca_stage.script.facts import Facts
from pca_stage.script.grouping import Grouping
from pca_stage.script.record import MapFigure
from pca_stage.script.theme import group_colours

MOST_NAMED_GROUPS = 10
MOST_NAMED_POINTS, ALL_NAMED_UP_TO = 8, 16
FEWEST_TESTED = 3
"""Components. A small one that is not kept may still follow a label."""
LEVELS = 32
YEARS = (1500, 2200)
"""Whole numbers in this range are written without a comma."""


class ColourScale(NamedTuple):
    levels: Array
    """For each drawn point, from 0 to 1 in `LEVELS` steps; NaN where its value is missing."""
    low: str
    high: str


class MapFacts(Facts):
    places = 1
    """For shares of the variance, in per cent."""

    @classmethod
    def why_not(cls, table: Dataset) -> str | None:
        return None

    def study(self, built_in: Callable[[], Dataset], standardise: bool = False) -> None:
        """With `standardise`, the map is of standardised columns whatever the table says."""
        data = self.table(built_in)
        self.data = data = replace(data, standardise=standardise or data.standardise)
        self.map = FlatMap(data, [int(axis[2:]) - 1 for axis in self.setting.axes.flip])
        as_read = self.setting.data or data
        self.colours, self.markers = (
            Grouping(codes, names, _no_groups(read))
            for codes, names, read in (
                (self.map.groups, data.group_names, as_read.group_names),
                (self.map.shapes, data.shape_names, as_read.shape_names),
            )
        )
        self.members, self.group_colours = self.colours.members, group_colours(data.group_names)
        self.scale = None if data.label_values is None else _scale(data, self.map.drawn)
        shares = self.map.fit.shares
        self.shown_shares = shares[:2].round(self.places + 2)
        """Of PC1 and PC2, as they are written."""
        self.hidden = self.share(1 - self._total_of_first(2))
        self.tell(
            title=data.title,
            rows=count(data.rows),
            columns=count(len(data.features)),
            share1=self.share(shares[0]),
            share2=self.share(shares[1]),
            held=self.share_of_first(2),
            label=data.label or self.label("group"),
            shape_label=data.shape_label or self.label("group"),
        )

    def share(self, fraction: float) -> str:
        return share_to(self.places, fraction)

    def share_of_first(self, components: int) -> str:
        return self.share(self._total_of_first(components))

    def _total_of_first(self, components: int) -> float:
        """Of a few, the sum of their shares as written, unless that would leave nothing over."""
        fit, least = self.map.fit, 10.0 ** -(self.places + 2)
        held, written = fit.held(components), fit.shares[:components].round(self.places + 2).sum()
        if components > 3 or components >= fit.rank or written > 1 - least / 2:
            return held
        return float(written)

    @cached_property
    def kept(self) -> int:
        """How many components the lesson keeps: the teacher's number, or parallel analysis's."""
        return number_kept(self.data)

    @cached_property
    def scores(self) -> Array:
        """Of every row, drawn or not, on the components that the lesson looks at."""
        most = min(MOST_DESCRIBED, max(FEWEST_TESTED, self.kept))
        return self.map.fit.transform(self.data.values, most)

    def dominant(self, component: int) -> DominantFew | None:
        """The few drawn points that make much of a component."""
        if component >= self.map.fit.rank:
            return None
        return dominant_few(self.map.on([component])[:, 0], self.map.fit, component)

    def loner(self, component: int) -> DominantFew | None:
        """The one drawn point that makes most of a component."""
        few = self.dominant(component)
        return few if few and len(few.rows) == 1 and few.share > ALONE else None

    def find_the_loner(self) -> int | None:
        """For the beat `loner`: the drawn point that makes most of PC1 or, failing that, of PC2."""
        if not (found := self.loner(0) or self.loner(1)):
            return None
        axis = self.label(f"pc{found.component + 1}_in_words")
        self.tell(loners_axis=axis, loners_share=percent(found.share, 0))
        self.affirm("loner")
        return int(found.rows[0])

    @cached_property
    def tested(self) -> list[int]:
        """The components that labels are set against. One that is one point would fool the test."""
        most = min(self.map.fit.rank, self.scores.shape[1])
        return [component for component in range(most) if not self.loner(component)]

    def unfitted_columns(self) -> dict[str, Array]:
        """The supplementary ones, and the one that gives the colour scale."""
        scale = self.data.label_values
        return {**self.data.supplementary} | (
            {} if scale is None else {self.values["label"]: scale}
        )

    def links_of_column(self, name: str) -> list[Link]:
        columns = self.unfitted_columns()
        return links_of_numbers(self.scores, self.tested, columns[name], len(columns))

    @property
    def named_groups(self) -> dict[int, str]:
        return {g: self.data.group_names[g] for g, _ in self.members[:MOST_NAMED_GROUPS]}

    @property
    def unnamed_groups_note(self) -> str:
        some_unnamed = 0 < len(self.named_groups) < len(self.data.group_names)
        return self.label("largest_named", named=count(len(self.named_groups))) * some_unnamed

    @property
    def named_points(self) -> dict[int, str]:
        return self.points_to_name((0, 1))

    def points_to_name(self, components: Sequence[int]) -> dict[int, str]:
        """All points of a small table, else the farthest few on these components' map."""
        if (names := self.data.names) is None:
            return {}
        most = self.data.rows if self.data.rows <= ALL_NAMED_UP_TO else MOST_NAMED_POINTS
        farthest = self.map.farthest(most, components).tolist()
        return {point: names[self.map.drawn[point]] for point in farthest}

    def publish_map(
        self,
        groups: dict[int, str] | None = None,
        names: dict[int, str] | None = None,
        meanings: tuple[str, str] = ("", ""),
    ) -> None:
        """Give the pages the map, with only the groups and names that the chapter shows.

        With `groups`, even an empty one, the points keep their colours and markers.
        A teacher's own meanings for the axes come before `meanings`.
        """
        given = self.setting.axes.meanings
        self.map_figure = figure = MapFigure(
            title=self.data.title,
            axes=(self.label("pc1"), self.label("pc2")),
            points=as_drawn(self.map.points),
            shares=self.map.fit.shares[:2].tolist(),
            places=self.places,
            rows=self.data.rows,
            names=names or {},
            meanings=(given.get("pc1", meanings[0]), given.get("pc2", meanings[1])),
            prepared=", ".join(self.prepared(self.data)),
        )
        if groups is None:
            return
        if self.scale:
            figure.scale = (self.values["label"], self.scale.low, self.scale.high)
            figure.levels = [None if math.isnan(v) else v for v in self.scale.levels.tolist()]
        if self.map.shapes is not None:
            figure.shapes = self.map.shapes.tolist()
            figure.shape_names = list(self.data.shape_names)
        if self.map.groups is not None:
            figure.groups = self.map.groups.tolist()
            figure.group_names = [groups.get(g, "") for g in range(len(self.data.group_names))]

    def judge_ties(self) -> None:
        self.tie = first_tie(self.map.fit)
        if self.tie is not None:
            self.affirm(("tied_first", "tied_second")[self.tie])


def _no_groups(names: Sequence[str]) -> set[int]:
    return {code for code, name in enumerate(names) if name in (UNLABELLED, POOLED)}


def _scale(data: Dataset, drawn: Indices) -> ColourScale:
    assert data.label_values is not None
    values = data.label_values
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    levels = np.round((values[drawn] - low) / (high - low or 1) * LEVELS) / LEVELS
    if not (low.is_integer() and high.is_integer()):
        form = like(max(abs(low), abs(high)), 3 + _shared_digits(low, high))
        return ColourScale(levels, form(low), form(high))
    whole = "{:.0f}".format if YEARS[0] <= low <= high <= YEARS[1] else count
    return ColourScale(levels, whole(low), whole(high))


def _shared_digits(low: float, high: float) -> int:
    return max(0, int(math.log10(max(abs(low), abs(high)) / (high - low or abs(high)))))
