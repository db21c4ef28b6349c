"""The numbers of the chapter `factors`, and which of its wordings hold."""

from functools import partial

import numpy as np

from pca_data.questionnaire import HIGHEST, LOWEST, questionnaire, traits
from pca_math.dataset import Array, Dataset, Indices
from pca_math.flat_map import fit_of
from pca_math.pair import rotation
from pca_math.shared_variance import explained_by, principal_axis_factors
from pca_math.varimax import (
    SALIENT,
    best_angle,
    is_salient,
    normalised,
    number_kept,
    rotated,
    unrotated,
    varimax,
)
from pca_stage.formats import adds_up, as_written, count, degrees, fixed, percent
from pca_stage.script.map_facts import MapFacts
from pca_stage.script.names import written_names
from pca_stage.script.record import ChapterRecord, LoadingsTable

MOST_ROWS, MOST_LONG_ROWS = 10, 8
LONG_NAME = 32
"""Letters. A longer one may take two lines."""
MOST_COLUMNS = 8
"""Rotated components that are shown, each with a beat of its own."""
MOST_LEADERS, MOST_PRINTED = 6, 200
LETTERS = "ABCDEFGHIJ"


class FactorsFacts(MapFacts):
    @classmethod
    def why_not(cls, table: Dataset) -> str | None:
        if not table.rotate:
            return "it turns a table's components only with --rotate varimax"
        if (kept := number_kept(table)) >= 2:
            return None
        if fit_of(table).rank < 2:
            return "varimax needs two components, and the table has one"
        return f"varimax needs two components, and the lesson keeps {kept}; try --components 2"

    def work_out(self) -> None:
        self.study(questionnaire)
        self.before = unrotated(self.map.fit, self.kept)
        self.after = rotated(fit_of(self.data), self.kept)
        self.columns = min(self.kept, MOST_COLUMNS)
        as_read = self.setting.data or questionnaire()
        self.whole_names = as_read.renamed(written_names(as_read, self.names_for(as_read))).features
        self._salient = is_salient(self.after.values)
        self._choose_the_rows()
        self._turn_the_first_pair()
        self._word_the_result()
        if self.own_data:
            self.affirm("items", "still_pca", *(f"rc{k + 1}" for k in range(self.columns)))
        else:
            self._fit_a_factor_model()
            self.tell(lowest=count(LOWEST), highest=count(HIGHEST))
            self.affirm("answers", "everything", "contrast", "names")
            self.affirm("ask_factor", "summary", "model", "ask_truth", "truth", "choose")

    def on_axes(self, angle: float) -> Array:
        """Every item's loadings on PC1 and PC2, once those are turned anticlockwise."""
        return self.before.values[:, :2] @ rotation(angle)

    def stretched_on_axes(self, angle: float) -> Array:
        """The same, after Kaiser's normalisation."""
        return self._normalised @ rotation(angle)

    def leaders(self, component: int) -> Indices:
        """The items that load most on a rotated component: all the salient, as room allows."""
        sizes = np.abs(self.after.values[:, component])
        most = np.clip(self._salient[:, component].sum(), 3, MOST_LEADERS)
        return np.argsort(-sizes.round(9), kind="stable")[:most]

    def name_of(self, component: int, kind: str = "rotated") -> str:
        return self.label(kind, number=count(component + 1))

    def values_for(self, beat: str) -> dict[str, str]:
        if not (beat.startswith("rc") and beat[2:].isdigit()):
            return self.values
        component = int(beat[2:]) - 1
        loadings, top = self.after.values[:, component], self.leaders(component)[0]
        return self.values | {
            "component": self.name_of(component),
            "its_share": self.part(self.after.shares[component]),
            "its_top": self.quoted(self.data.features[top]),
            "its_loading": fixed(loadings[top]),
            "negative": self.label("negative") * (component == self._first_with_a_negative),
        }

    def leaders_note(self, component: int) -> str:
        """For the footnote, if some salient items are left out."""
        shown, salient = len(self.leaders(component)), self._salient[:, component].sum()
        note = self.label("some_leaders", some=count(shown), all=count(salient))
        return note if salient > shown else ""

    def record(self) -> ChapterRecord:
        rows = self.after.in_order(MOST_PRINTED)
        table = LoadingsTable(
            components=[self.name_of(k) for k in range(self.kept)],
            items=[self.whole_names[row] for row in rows],
            values=self.after.values[rows].round(6).tolist(),
            communalities=self.after.communalities[rows].round(6).tolist(),
            shares=self.after.shares.tolist(),
            features=len(self.whole_names),
        )
        return super().record().model_copy(update={"loadings": table})

    def part(self, share: float) -> str:
        return percent(share, self._places)

    def _choose_the_rows(self) -> None:
        features = self.data.features
        self.sorted_rows = self.after.in_order(MOST_ROWS)
        if max(len(features[row]) for row in self.sorted_rows) > LONG_NAME:
            self.sorted_rows = self.after.in_order(MOST_LONG_ROWS)
        self.rows = np.sort(self.sorted_rows)
        """The items that are named, in the table's order."""
        self.letters = dict(zip(self.rows.tolist(), LETTERS, strict=False))
        some = len(self.rows) < len(features)
        self.tell(shown=count(len(self.rows)), kept=count(self.kept))
        self.rows_note = self.label("some_items") * some
        note = self.label("some_components", some=count(self.columns))
        self.columns_note = note if self.columns < self.kept else ""
        self.tell(
            on_first=count((self.before.homes == 0).sum()),
            the_others=self.label("the_others") * some,
            counting_all=self.label("counting_all") * (self.kept > 2),
            first_two=self.label("first_two") * (self.kept > 2),
        )

    def _turn_the_first_pair(self) -> None:
        self._normalised = normalised(self.before.values)[:, :2]
        self.angle = best_angle(self._normalised)
        before, after = self.on_axes(0), self.on_axes(self.angle)

        def worth(row: int) -> tuple[bool, float]:
            """Its sums check out as they are written, and its triangles are plain to see."""
            squares = ([as_written(fixed(x)) ** 2 for x in pair[row]] for pair in (before, after))
            sums = {fixed(sum(parts)) for parts in (*squares, before[row] ** 2)}
            return len(sums) == 1, min(*np.abs(before[row]), *np.abs(after[row]))

        self.example = example = max(self.letters, key=worth)
        self.tell(
            angle=degrees(abs(self.angle), 0),
            item=self.letters[example],
            loading1=fixed(before[example, 0]),
            loading2=fixed(before[example, 1]),
            turned1=fixed(after[example, 0]),
            turned2=fixed(after[example, 1]),
            communality=fixed(self.after.communalities[example]),
            squared=fixed((before[example] ** 2).sum()),
        )
        self.affirm("turned" if self.own_data else "simple")
        self.affirm("communality" if self.kept == 2 else "part_of_communality")

    def _word_the_result(self) -> None:
        both = (self.before.shares, self.after.shares)
        tidy = (
            p for p in (1, 0, 2) if all(adds_up(100 * s, partial(fixed, places=p)) for s in both)
        )
        self._places = next(tidy, 1)
        kept_their_way = (self.on_axes(self.angle) * self.after.values[:, :2]).sum(axis=0)
        self.tell(
            salient=fixed(SALIENT, 1),
            reversed=self.label("reversed") * bool((kept_their_way < 0).any()),
            total=self.part(self.before.shares.sum()),
            first_before=self.part(self.before.shares[0]),
            first_after=self.part(self.after.shares[0]),
        )
        crossed = (self._salient.sum(axis=1) > 1).sum()
        self.tell(
            crossed=self.label("crossed", some=count(crossed)) * bool(crossed),
            rc1=self.name_of(0),
            rc2=self.name_of(1),
        )
        negative = (
            k for k in range(self.columns) if self.after.values[self.leaders(k), k].min() < -0.005
        )
        self._first_with_a_negative = next(negative, None)
        self.affirm("rename" if self.kept == 2 else "pairs")
        changed = self.values["first_before"] != self.values["first_after"]
        self.affirm("shares" if changed else "same_shares")

    def _fit_a_factor_model(self) -> None:
        loadings = principal_axis_factors(self.data.values, self.kept)
        loadings = np.abs(loadings @ varimax(loadings))
        self.paths = loadings[:, np.argsort(-(loadings**2).sum(axis=0))]
        """The size of each item's loading on each factor."""
        self.shared = (loadings**2).sum(axis=1)
        self.truth = explained_by(traits(), self.data.values)
        self.tell(
            by_pca=fixed(self.after.communalities.mean()),
            by_model=fixed(self.shared.mean()),
            in_truth=fixed(self.truth.mean()),
        )
