"""The facts of the chapters that say what a table's components mean."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from pca_data.tables import wine
from pca_math.cautions import TIED
from pca_math.choosing import chance_of
from pca_math.dataset import Array, Indices
from pca_math.links import correlations, correlations_with
from pca_math.meaning import (
    MOST_NAMED,
    Meaning,
    column_order,
    columns_for_half,
    family,
    leaders,
    read_component,
    stretches,
)
from pca_math.views import heaviest_columns
from pca_stage.formats import count, percent
from pca_stage.script.map_facts import MapFacts
from pca_stage.script.names import without_units

AXES = ("pc1", "pc2", "pc3")
LONGEST_LIST, LONGEST_GIST = 110, 52
"""Letters: in a list of names that is said, and in a headline."""
ALL_ARROWS_UP_TO, MOST_ARROWS, ARROWS_ON_A_SCALE = 10, 8, 5
MOST_UNFITTED_ARROWS = 4
WELL_SHOWN = 1 / 2
FEWEST_TO_STAND_OUT = 6
"""Of fewer points, one often makes over half of a component."""


class MeaningFacts(MapFacts):
    def read_the_components(self) -> None:
        self.study(wine)
        fit, features = self.map.fit, self.data.features
        self.chance = chance_of(self.data)
        self.order = column_order(features, fit)
        self.meanings = [read_component(weights, self.order) for weights in fit.components[:3]]
        second = fit.shares[1] > self.chance.chance[1] or "pc2" in self.setting.axes.meanings
        self.readable = min(fit.rank, len(AXES), max(self.chance.at_most, 1 + bool(second)))
        """How many components have their weights read."""
        self.loner = self._alone_on_pc2()
        self._listed_names = without_units(features, self.setting.names)
        for component, axis in enumerate(AXES[: self.readable]):
            self.values |= {f"{axis}_{k}": v for k, v in self._in_words(component).items()}
        self._set_up_the_circle()

    @cached_property
    def scores(self) -> Array:
        """Of every row, drawn or not."""
        return self.map.fit.transform(self.data.values, max(2, self.readable))

    def axis_meaning(self, component: int) -> str:
        """What a high score means, in the teacher's words if there are any; or nothing."""
        axis = AXES[component]
        return self.setting.axes.meanings.get(axis) or self.values.get(f"{axis}_profile", "")

    def publish_read_map(self, names: dict[int, str]) -> None:
        self.publish_map(self.named_groups, names, (self.axis_meaning(0), self.axis_meaning(1)))

    def nearly_tied(self, component: int) -> bool:
        """With the next."""
        fit = self.map.fit
        return component + 1 < fit.rank and fit.shares[component + 1] > TIED * fit.shares[component]

    def _alone_on_pc2(self) -> int | None:
        """The drawn point that makes over half of a PC2 that is not read."""
        if self.readable > 1 or self.map.fit.rank < 2 or self.data.rows < FEWEST_TO_STAND_OUT:
            return None
        made = (self.map.points[:, 1] / self.map.fit.singular_values[1]) ** 2
        self.tell(loners_share=percent(made.max(), 0))
        return int(made.argmax()) if made.max() > 1 / 2 + 1e-9 else None

    def _in_words(self, component: int) -> dict[str, str]:
        """Its `kind`; the `story` of its columns; a `gist` that fits a headline; its `profile`."""
        meaning, weights = self.meanings[component], self.map.fit.components[component]
        kind = story = self.label(f"is_{meaning.kind}")
        high, low = (self._side(meaning, side, weights) for side in (meaning.high, meaning.low))
        if meaning.kind in ("one", "block", "contrast"):
            story = self.label(f"is_{meaning.kind}_of", high=high, low=low, side=high or low)
        if name := self.setting.axes.meanings.get(AXES[component]):
            kind = story = self.label("is_named", meaning=name)
        profile = ""
        if meaning.kind == "level":
            profile = self.label("high_overall" if weights.sum() > 0 else "low_overall")
        elif high or low:
            form = "high_and_low" if high and low else "high_in" if high else "low_in"
            profile = self.label(form, high=high, low=low)
        return {
            "kind": kind,
            "story": story if len(story) <= LONGEST_LIST else kind,
            "gist": story if len(story) <= LONGEST_GIST else kind,
            "profile": profile,
            "high": high,
            "low": low,
            "half": count(columns_for_half(weights)),
        }

    def _side(self, meaning: Meaning, side: Sequence[int], weights: Array) -> str:
        names = self._listed_names
        if not side or meaning.kind == "level":
            return ""
        if self.order is not None:
            return self.listed([n for run in stretches(side, self.order) for n in self._span(run)])
        if len(side) > MOST_NAMED and (stem := family(names, side)):
            return self.label("list_family", count=count(len(side)), stem=stem)
        # By name among exact equals, so that the table's order changes no word.
        first = sorted(leaders(weights, side), key=lambda c: (-abs(weights[c]).round(9), names[c]))
        parts = [names[column] for column in first]
        if len(side) > 1 and not 0 < len(", ".join(parts)) <= LONGEST_LIST:
            return self.label("list_count", count=count(len(side)))
        if len(parts) < len(side):
            parts.append(self.label("list_more", count=count(len(side) - len(parts))))
        return self.listed(parts)

    def _span(self, run: Sequence[int]) -> list[str]:
        names = [self._listed_names[column] for column in run]
        return names if len(run) <= 2 else [self.label("list_span", first=names[0], last=names[-1])]

    def _set_up_the_circle(self) -> None:
        data = self.data
        self.correlations = correlations(self.map.fit, 2).T
        """A row for each column."""
        self.on_the_map = (self.correlations**2).sum(axis=1)
        """The share of each column's variance that the map shows."""
        self.least_shown = min(
            range(len(data.features)),
            key=lambda column: (round(self.on_the_map[column], 9), data.features[column]),
        )
        self.arrows = self._columns_with_arrows()

    def _columns_with_arrows(self) -> Indices:
        if len(self.data.features) <= ALL_ARROWS_UP_TO:
            return np.arange(len(self.data.features))
        if self.order is None:
            return heaviest_columns(self.map.view, MOST_ARROWS)
        return self.order[np.linspace(0, len(self.order) - 1, ARROWS_ON_A_SCALE, dtype=int)]

    def unfitted_columns(self) -> dict[str, Array]:
        """The supplementary ones, and the one that gives the colour scale."""
        scale = self.data.label_values
        return {**self.data.supplementary} | (
            {} if scale is None else {self.values["label"]: scale}
        )

    def unfitted_arrows(self, first: Sequence[str] = ()) -> dict[str, Array]:
        """Correlations with PC1 and PC2, of these columns and the longest others not fitted."""
        columns = self.unfitted_columns()
        found = {name: correlations_with(self.scores[:, :2], v) for name, v in columns.items()}
        for tip in found.values():
            tip[self.map.fit.rank :] = 0
            # Over only some of the rows, the scores may correlate, and the arrow overshoot.
            tip /= max(1, float(np.linalg.norm(tip)))
        ranked = sorted(found, key=lambda name: (name not in first, -np.linalg.norm(found[name])))
        return {name: found[name] for name in ranked[:MOST_UNFITTED_ARROWS]}
