"""The numbers of the chapter `scaling`, and which of its wordings hold."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pca_data.tables import digits, wine
from pca_math.dataset import Array, Dataset
from pca_math.flat_map import FlatMap
from pca_math.links import correlations_with
from pca_math.rescaling import (
    UNEVEN,
    Rescaling,
    dwarfing,
    most_magnified,
    scaling_changes_picture,
    without_the_log,
)
from pca_stage.formats import count, fixed, percent
from pca_stage.script.map_facts import MapFacts

ALMOST_ALL = 0.95
"""With this weight, one column is almost all of a component."""
BINS = 16
FOLLOWS = 0.8
"""With this correlation, an axis mostly shows the samples' depth."""


class Logging(NamedTuple):
    """Each pair is before the logarithm and after it."""

    tables: tuple[Dataset, Dataset]
    points: tuple[Array, Array]
    """The two maps, at one size."""
    shares: tuple[Array, Array]
    histograms: tuple[Array, Array]
    """The share of all the table's values in each of equal bins from the least to the most."""
    spans: tuple[Array, Array]


class ScalingFacts(MapFacts):
    shows_raw_columns = True

    @classmethod
    def why_not(cls, table: Dataset) -> str | None:
        changes = scaling_changes_picture(table) or _before_the_log(table) is not None
        return None if changes else "standardising hardly changes this picture"

    @classmethod
    def why_left_out(cls, table: Dataset) -> str | None:
        if table.standardise or _before_the_log(table) is not None:
            return cls.why_not(table)
        return "the columns are not standardised"

    def work_out(self) -> None:
        table = self.setting.data
        before = _before_the_log(table) if table else None
        self.standardises = not (table and before) or _is_reshaped_by_scaling(table)
        self.study(wine, standardise=self.standardises)
        self.logging = self._take_the_log(self.renamed(before)) if before else None
        if self.standardises:
            self._blame_the_units()
        self.far_point = self.find_the_loner()
        if self.own_data:
            self.publish_map()
            return
        self._change_a_unit()
        self._magnify_a_speck()
        lie = self.colours.lie(self.map.points)
        self.tell(**lie.values)
        self.affirm("ask_discovery", *["groups_mostly"] * (lie.verdict == "mostly"))
        self.publish_map(self.named_groups)

    def _take_the_log(self, before: Dataset) -> Logging:
        after = replace(self.data, standardise=before.standardise)
        first, last = FlatMap(before), FlatMap(after) if self.standardises else self.map
        start = first.fit.transform(before.values[last.drawn], 2)
        start *= np.where((start * last.points).sum(axis=0) < 0, -1, 1)
        start *= np.abs(last.points).max() / np.abs(start).max()
        (counts, edges), (logged, log_edges) = (
            np.histogram(table.values, BINS) for table in (before, after)
        )
        self.tell(lowest=percent(counts[0] / counts.sum(), 0), bins=count(BINS))
        self.affirm(*("values", "logged") if after.depths is None else ("counts", "evened"))
        if after.depths is not None:
            self._blame_the_depths(start, after.depths[last.drawn])
        return Logging(
            (before, after),
            (start, last.points),
            (first.fit.shares[:2], last.fit.shares[:2]),
            (counts / counts.sum(), logged / logged.sum()),
            (edges[[0, -1]], log_edges[[0, -1]]),
        )

    def _blame_the_depths(self, points: Array, depths: Array) -> None:
        self.sizes = np.sqrt(depths / depths.max())
        """Of the points, so that their areas show their depths."""
        found = correlations_with(points[:, : self.map.fit.rank], depths)
        if abs(found[axis := np.abs(found).argmax()]) >= FOLLOWS:
            self.tell(depth_axis=self.label(f"pc{axis + 1}"), with_depth=fixed(found[axis]))
            self.affirm("depth")

    def _blame_the_units(self) -> None:
        self.rescaling = Rescaling.standardising(self.map)
        self.leader, self.leaders_weight = self.rescaling.leading_column(0)
        spreads, names = self.rescaling.spreads(0), self.data.features
        giants = dwarfing(spreads).tolist()
        self.tell(
            raw_share=self.share(self.rescaling.shares(0)[0]),
            leader=self.quoted(names[self.leader]),
        )
        widest = spreads[self.leader] > UNEVEN * np.delete(spreads, self.leader).max()
        if widest and self.leaders_weight >= ALMOST_ALL:
            self.blamed = [self.leader]
            self.affirm("one_column")
        elif len(giants) > 1:
            self.blamed = giants
            self.tell(
                giants=self.listed([self.quoted(names[column]) for column in giants]),
                how_many=count(len(giants)),
                their_share=percent((spreads[giants] ** 2).sum() / (spreads**2).sum(), 0),
            )
            self.affirm("few_columns")
        else:
            self.blamed = [int(spreads.argmax())]
            self.tell(widest=self.quoted(names[self.blamed[0]]))
            self.affirm("large_columns")
        if not self.logging:
            self.affirm("table" if self.own_data else "wines", "raw", "when")
        self.affirm("spreads", "standardise", "standardised")

    def _change_a_unit(self) -> None:
        self.unit_change, factor = self.rescaling.from_larger_unit()
        self.successor, self.successors_weight = self.unit_change.leading_column(0)
        self.tell(factor=count(factor), successor=self.data.features[self.successor])
        self.affirm("units", "old_unit")

    def _magnify_a_speck(self) -> None:
        pictures = self.renamed(digits())
        self.digits_title = pictures.title
        self.digit, self.magnified = most_magnified(pictures.values)
        self.speck = int(self.magnified.argmax())
        self.tell(
            speck=count(self.digit[self.speck]),
            magnified=count(self.magnified[self.speck]),
            digits=count(pictures.rows),
        )
        self.affirm("when_not", "magnified")


def _is_reshaped_by_scaling(table: Dataset) -> bool:
    return table.standardise and scaling_changes_picture(table)


def _before_the_log(table: Dataset) -> Dataset | None:
    """Only centred, if the chapter will go on to standardise."""
    if not table.preparation:
        return None
    standardise = table.standardise and not _is_reshaped_by_scaling(table)
    return without_the_log(replace(table, standardise=standardise))
