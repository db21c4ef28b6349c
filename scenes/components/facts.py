"""The numbers of the chapter `components`, and which of its wordings hold."""

import numpy as np

from pca_math.cautions import map_hides_most
from pca_math.choosing import ENOUGH_SHUFFLES, before_the_elbow, chance_of, kaiser, shuffled_in_turn
from pca_math.dataset import Indices
from pca_math.meaning import columns_for_half
from pca_stage.formats import count, like, percent
from pca_stage.script.meaning_facts import AXES, WELL_SHOWN, MeaningFacts

MOST_BARS, MOST_LONG_BARS = 13, 5
MOST_STRIPS = 3
RESHAPED = 3 / 4
"""A shuffled cloud has lost its shape if it keeps less than this of PC1's variance."""


class ComponentsFacts(MeaningFacts):
    def work_out(self) -> None:
        self.read_the_components()
        self.chance = chance_of(self.data)
        self.most_bars = MOST_LONG_BARS if self.long_names else MOST_BARS
        self._word_the_weights()
        self._word_the_others()
        self._word_the_arrows()
        self._shuffle_the_map()
        self.rules: dict[str, str] = {}
        """How many components each rule keeps, under the name of its label."""
        counts = [*self._by_the_elbow(), *self._by_kaiser(), *self._by_chance()]
        accord = "differ" if len(set(counts)) > 1 else "agree"
        accord = "one_rule" if len(self.rules) == 1 else accord
        self.tell(accord=self.label(accord, fewest=count(min(counts)), most=count(max(counts))))
        self._settle_how_many()
        self.affirm("running_low" if map_hides_most(self.map.fit) else "running")
        self.publish_read_map(self.named_points)

    def bars(self, component: int) -> Indices:
        """The heaviest columns, with all that are named, from the highest weight to the lowest."""
        weights = self.map.fit.components[component]
        named = self.named_columns.get(component, [])
        ranked = np.argsort(-np.abs(weights), kind="stable")[: self.most_bars].tolist()
        heaviest = np.array([*dict.fromkeys(named + ranked)][: max(self.most_bars, len(named))])
        return heaviest[np.argsort(-weights[heaviest], kind="stable")]

    def values_for(self, beat: str) -> dict[str, str]:
        lone = self.loners.get(0 if beat == "pc1_lone" else 1)
        return self.values | ({"loners_share": percent(lone.share, 0)} if lone else {})

    def _word_the_weights(self) -> None:
        fit, features = self.map.fit, self.data.features
        self.tell(
            shown=count(len(self.bars(0))),
            prepared=self.label(
                "standardised_values" if self.data.standardise else "centred_values"
            ),
        )
        recipe = "weights" if len(self.bars(0)) == len(features) else "strongest_weights"
        self.affirm(recipe if self.order is None else "curves")
        for component, axis in enumerate(AXES[:2]):
            self.affirm(axis + self._wording_of(component))
        for axis, weights in zip(AXES[:2], fit.components, strict=False):
            heaviest = np.argsort(-np.abs(weights), kind="stable")
            self.values[f"{axis}_half"] = count(columns_for_half(weights))
            for rank, column in zip(("top", "next"), heaviest, strict=False):
                level = self.label("high" if weights[column] > 0 else "low")
                self.values |= {f"{axis}_{rank}": features[column], f"{axis}_{rank}_level": level}

        self.judge_ties()

    def _wording_of(self, component: int) -> str:
        if component >= self.readable:
            return "_empty"
        if component in self.loners:
            return "_lone"
        if self.is_small(component):
            return "_small"
        return "_alone" * (self.meanings[component].kind == "one")

    def _word_the_others(self) -> None:
        """The components that are kept, but are not on the map."""
        for component, axis in [*enumerate(AXES)][2 : self.readable]:
            reading = self.label("near_the_top", profile=self.values[f"{axis}_profile"])
            if lone := self.loners.get(component):
                reading = self.label("ringed", share=percent(lone.share, 0))
            self.values |= {
                f"{axis}_share": self.share(self.map.fit.shares[component]),
                f"{axis}_reading": reading,
                f"{axis}_caution": self._caution_on(component),
            }
            self.affirm(axis)
        if self.kept > len(AXES):
            rest = self.map.fit.shares[len(AXES) : self.kept].sum()
            self.tell(last_kept=self.axis_name(self.kept - 1), rest=self.share(rest))
            self.affirm("the_rest")

    def _caution_on(self, component: int) -> str:
        if self.nearly_tied(component):
            return self.label("pc3_unstable")
        return self.label("unstable_too") * self.nearly_tied(component - 1)

    def _settle_how_many(self) -> None:
        self.tell(kept=count(self.kept), kept_share=self.share_of_first(self.kept))
        if self.data.components:
            self.rules["chosen"] = count(self.kept)
            self.affirm("chosen")

    def _word_the_arrows(self) -> None:
        shown = self.on_the_map[self.least_shown]
        self.unfitted = self.unfitted_arrows()
        shortest = self.quoted(self.data.features[self.least_shown])
        self.tell(arrows=count(len(self.arrows)), shortest=shortest)
        # A table's lesson has no time to teach it.
        self.tell(correlation_is="" if self.own_data else self.label("correlation_is"))
        lone = bool(self.loners.keys() & {0, 1})
        self.affirm(
            "biplot_lone" if lone else "biplot",
            "loadings" if self.data.standardise else "correlations",
            "short_arrow" if shown < WELL_SHOWN else "long_arrows_lone" if lone else "long_arrows",
            *["supplementary"] * bool(self.unfitted),
        )

    def _shuffle_the_map(self) -> None:
        """A few columns are seen to be shuffled, in turn, and a share of the rest with each."""
        flat = self.map
        self.strips = flat.strongest(MOST_STRIPS)
        others = np.setdiff1d(np.arange(len(flat.view)), self.strips)
        turns = [np.append(others[k :: len(self.strips)], c) for k, c in enumerate(self.strips)]
        self.shuffling = shuffled_in_turn(flat.centred, flat.view, turns)
        # What a shuffle leaves on average, so that one draw's luck decides nothing.
        left = flat.view[:, 0] ** 2 @ (flat.fit.variances @ flat.fit.components**2)
        self.affirm("scramble" if left < RESHAPED * flat.fit.variances[0] else "scramble_alike")

    def _by_the_elbow(self) -> list[int]:
        self.elbow = before_the_elbow(self.map.fit)
        if self.elbow is None:
            self.affirm(*["no_elbow"] * (self.map.fit.rank > 2))
            return []
        self.affirm("elbow")
        self.values["elbow"] = self.rules["by_elbow"] = count(self.elbow)
        return [self.elbow]

    def _by_kaiser(self) -> list[int]:
        if (found := kaiser(self.data, self.map.fit)) is None:
            return []
        keep, close = found
        self.values["kaiser"] = self.rules["by_kaiser"] = count(keep)
        self.affirm("kaiser" if close is None else "kaiser_close")
        if close is not None:
            self.tell(at_the_line=self.axis_name(close))
        return [keep]

    def _by_chance(self) -> list[int]:
        found = self.chance
        self.values["keep"] = self.rules["above_chance"] = count(found.keep)
        self.tell(shuffles=count(found.shuffles))
        self.affirm("shuffle" if found.shuffles >= ENOUGH_SHUFFLES else "shuffle_few")
        self.affirm(("keep_none", "keep_one", "keep_some")[min(found.keep, 2)])
        if (
            found.keep + 1 < self.map.fit.rank
        ):  # for a teacher's own words on the first to fall short
            drop = np.divide(*self.map.fit.shares[found.keep : found.keep + 2])
            self.tell(times=like(drop, 2)(drop))
        name = self.axis_name(found.keep)
        self.tell(close=name, plain=name, either=count(found.keep))
        return [found.keep]
