"""The facts of the chapters that say what a table's components mean."""

from collections.abc import Sequence

import numpy as np

from pca_data.tables import wine
from pca_math.cautions import TIED
from pca_math.dataset import Array, Indices
from pca_math.links import MOST_DESCRIBED, correlations, correlations_with
from pca_math.meaning import MOST_NAMED, column_order, family, read_component, stretches
from pca_stage.formats import count
from pca_stage.script.map_facts import MapFacts
from pca_stage.script.names import without_units

AXES = tuple(f"pc{number + 1}" for number in range(MOST_DESCRIBED))
LONGEST_LIST, LONGEST_GIST = 120, 52
"""Letters: in the names that are said of one component, and in a headline."""
LEADERS = 3
"""How many are named of a side that is too long to name whole."""
ALL_ARROWS_UP_TO, USUAL_ARROWS, FEW_ARROWS = 10, 8, 5
LONG_NAME = 30
"""Letters. Of columns with such names, fewer are drawn at once."""
APART = np.radians(25)
"""An arrow that no sentence names is drawn only if it is this far from the others."""
MOST_UNFITTED_ARROWS = 4
WELL_SHOWN = 1 / 2
SMALL = 1 / 5
"""A component is small if it holds under this much of what PC1 does."""


class MeaningFacts(MapFacts):
    def read_the_components(self) -> None:
        self.study(wine)
        fit, features = self.map.fit, self.data.features
        self.order = column_order(features, fit)
        self.readable = min(fit.rank, len(AXES), max(2, self.kept))
        """How many components have their weights read: the map's two, and all that are kept."""
        self.meanings = [read_component(w, self.order) for w in fit.components[: len(AXES)]]
        self.loners = {k: found for k in range(self.readable) if (found := self.loner(k))}
        self.long_names = np.mean([*map(len, features)]) > LONG_NAME
        self.named_columns: dict[int, list[int]] = {k: [] for k in range(self.readable)}
        """For each component, those that its words name."""
        self._listed_names = [*map(self.quoted, without_units(features, self.setting.names))]
        for component, axis in enumerate(AXES[: self.readable]):
            self.values |= {f"{axis}_{k}": v for k, v in self._in_words(component).items()}
        self._set_up_the_circle()

    def axis_name(self, component: int) -> str:
        """The first three have labels of their own, for a teacher to replace."""
        if component < 3:
            return self.label(AXES[component])
        return self.label("numbered", number=count(component + 1))

    def axis_meaning(self, component: int) -> str:
        """What a high score means, in the teacher's words if there are any; or nothing."""
        axis = AXES[component]
        found = "" if component in self.loners else self.values.get(f"{axis}_profile", "")
        return self.setting.axes.meanings.get(axis) or found

    def publish_read_map(self, names: dict[int, str]) -> None:
        self.publish_map(self.named_groups, names, (self.axis_meaning(0), self.axis_meaning(1)))

    def nearly_tied(self, component: int) -> bool:
        """With the next."""
        fit = self.map.fit
        shares = fit.shares[component : min(component + 2, fit.rank)]
        return len(shares) == 2 and bool(shares[1] > TIED * shares[0])

    def is_small(self, component: int) -> bool:
        return bool(self.map.fit.shares[component] < SMALL * self.map.fit.shares[0])

    def _in_words(self, component: int) -> dict[str, str]:
        """Its `kind`; the `story` of its columns; a `gist` that fits a headline; its `profile`."""
        meaning, weights = self.meanings[component], self.map.fit.components[component]
        kind = story = self.label(f"is_{meaning.kind}")
        high, low = (self._side(component, side) for side in (meaning.high, meaning.low))
        if meaning.kind in ("one", "block", "contrast"):
            story = self.label(f"is_{meaning.kind}_of", high=high, low=low, side=high or low)
        if component in self.loners:
            kind = story = self.label("is_lone")
        elif name := self.setting.axes.meanings.get(AXES[component]):
            kind = story = self.label("is_named", meaning=name)
        if meaning.kind == "level":
            profile = self.label("high_overall" if weights.sum() > 0 else "low_overall")
        else:
            form = "high_and_low" if high and low else "high_in" if high else "low_in"
            profile = self.label(form, high=high, low=low)
        gist = story if len(story) <= LONGEST_GIST else kind
        told = {"kind": kind, "story": story, "gist": gist, "profile": profile}
        return told | {"high": high, "low": low}

    def _side(self, component: int, side: Sequence[int]) -> str:
        """The heavy columns of one sign, in words: all of them, or their leaders."""
        names, meaning = self._listed_names, self.meanings[component]
        if not side or meaning.kind == "level":
            return ""
        if self.order is not None:
            return self._stretches(component, stretches(side, self.order))
        weights, sides = self.map.fit.components[component], 1 + all((meaning.high, meaning.low))
        # By name among exact equals, so that the table's order changes no word.
        first = sorted(side, key=lambda column: (-abs(weights[column]).round(9), names[column]))
        if len(side) > LEADERS and (stem := family(names, side)):
            self.named_columns[component] += first[:LEADERS]
            return self.label("list_family", count=count(len(side)), stem=stem)
        most = MOST_NAMED if sides == 1 or len(names) <= ALL_ARROWS_UP_TO else LEADERS + 1
        first = first if len(first) <= most else first[:LEADERS]
        while (
            len(first) > 1 and sum(_length_by_ear(names[c]) for c in first) > LONGEST_LIST / sides
        ):
            first.pop()
        self.named_columns[component] += first
        return self.some_of([names[column] for column in first], len(side))

    def some_of(self, names: list[str], total: int) -> str:
        more = [self.label("list_more", count=count(total - len(names)))]
        return self.listed(names + more * (len(names) < total))

    def _stretches(self, component: int, runs: list[list[int]]) -> str:
        """Each from end to end; or, of a curve that waves, the heaviest by their peaks."""
        names, sizes = self._listed_names, np.abs(self.map.fit.components[component])
        if len(runs) > 1 and self.meanings[component].kind != "bend":
            peaks = [max(run, key=sizes.__getitem__) for run in runs]
            heaviest = sorted(peaks, key=sizes.__getitem__)[-LEADERS:]
            self.named_columns[component] += heaviest
            listed = self.listed([names[peak] for peak in peaks if peak in heaviest])
            return self.label("list_bands", peaks=listed)
        parts: list[str] = []
        for run in runs:
            self.named_columns[component] += [run[0], run[-1]]
            span = self.label("list_span", first=names[run[0]], last=names[run[-1]])
            parts += [names[column] for column in run] if len(run) <= 2 else [span]
        return self.listed(parts)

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
        """All that the words name; and with them the longest, or some from along their scale."""
        columns = len(self.data.features)
        if columns <= (FEW_ARROWS if self.long_names else ALL_ARROWS_UP_TO):
            return np.arange(columns)
        named = {*self.named_columns[0], *self.named_columns.get(1, ())}
        if self.order is None:
            others = np.argsort(-np.linalg.norm(self.map.view, axis=1), kind="stable")
        else:
            others = self.order[np.linspace(0, columns - 1, FEW_ARROWS, dtype=int)[[2, 0, 4, 1, 3]]]
        usual = (
            FEW_ARROWS if self.order is not None else LEADERS if self.long_names else USUAL_ARROWS
        )
        chosen, headings = [*named], np.angle(self.map.view @ (1, 1j))
        for column in others.tolist():
            if len(chosen) >= usual:
                break
            crowded = (np.cos(headings[chosen] - headings[column]) > np.cos(APART)).any()
            if column not in chosen and not (crowded and self.order is None):
                chosen.append(column)
        return np.sort(np.array(chosen, np.intp))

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


def _length_by_ear(name: str) -> int:
    """In letters. A digit is a word of its own."""
    return len(name) + 4 * sum(map(str.isdigit, name))
