"""The numbers of the chapter `components`, and which of its wordings hold."""

import numpy as np

from pca_math.cautions import map_hides_most
from pca_math.choosing import ENOUGH_SHUFFLES, before_the_elbow, kaiser, shuffled_in_turn
from pca_math.dataset import Indices
from pca_math.meaning import leaders
from pca_stage.formats import count, like
from pca_stage.script.meaning_facts import AXES, WELL_SHOWN, MeaningFacts

MOST_BARS = 13
MOST_STRIPS = 3
RESHAPED = 3 / 4
"""A shuffled cloud has lost its shape if it keeps less than this of PC1's variance."""


class ComponentsFacts(MeaningFacts):
    def work_out(self) -> None:
        self.read_the_components()
        self._word_the_weights()
        self._word_the_arrows()
        self._shuffle_the_map()
        self.rules: dict[str, str] = {}
        """How many components each rule keeps, under the name of its label."""
        counts = [*self._by_the_elbow(), *self._by_kaiser(), *self._by_chance()]
        accord = "differ" if len(set(counts)) > 1 else "agree"
        accord = "one_rule" if len(self.rules) == 1 else accord
        self.tell(accord=self.label(accord, fewest=count(min(counts)), most=count(max(counts))))
        self.affirm("running_low" if map_hides_most(self.map.fit) else "running")
        self.publish_read_map(self.named_points)

    def bars(self, component: int) -> Indices:
        """The heaviest columns, with all that are named, from the highest weight to the lowest."""
        weights, meaning = self.map.fit.components[component], self.meanings[component]
        named = [*leaders(weights, meaning.high), *leaders(weights, meaning.low)]
        ranked = np.argsort(-np.abs(weights), kind="stable")[:MOST_BARS].tolist()
        heaviest = np.array(list(dict.fromkeys(named + ranked))[:MOST_BARS])
        return heaviest[np.argsort(-weights[heaviest], kind="stable")]

    def _word_the_weights(self) -> None:
        fit, features = self.map.fit, self.data.features
        self.tell(
            shown=count(min(MOST_BARS, len(features))),
            prepared=self.label(
                "standardised_values" if self.data.standardise else "centred_values"
            ),
        )
        recipe = "weights" if len(features) <= MOST_BARS else "strongest_weights"
        self.affirm(recipe if self.order is None else "curves")
        for axis, meaning in zip(AXES[: self.readable], self.meanings, strict=False):
            alone = meaning.kind == "one" and axis != "pc3"
            self.affirm(axis + ("_spread" if meaning.kind == "spread" else "_alone" * alone))
        if self.loner is not None:
            self.affirm("pc2_lone")
        elif self.readable < 2:
            self.affirm("pc2_empty" if fit.rank < 2 else "pc2_faint")
        for axis, weights in zip(AXES[:2], fit.components, strict=False):
            heaviest = np.argsort(-np.abs(weights), kind="stable")
            for rank, column in zip(("top", "next"), heaviest, strict=False):
                level = self.label("high" if weights[column] > 0 else "low")
                self.values |= {f"{axis}_{rank}": features[column], f"{axis}_{rank}_level": level}

        unstable = [k for k in range(self.readable) if self.nearly_tied(k)]
        self.tie = next((k for k in unstable if k < 2), None)
        if self.tie is not None:
            self.affirm(("tied_first", "tied_second")[self.tie])
        self.tell(pc3_caution=self.label("pc3_unstable") if 2 in unstable else "")

    def _word_the_arrows(self) -> None:
        shown = self.on_the_map[self.least_shown]
        self.unfitted = self.unfitted_arrows()
        self.tell(arrows=count(len(self.arrows)), shortest=self.data.features[self.least_shown])
        self.affirm(
            "loadings" if self.data.standardise else "correlations",
            "short_arrow" if shown < WELL_SHOWN else "long_arrows",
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
            self.tell(at_the_line=self._name(close))
        return [keep]

    def _by_chance(self) -> list[int]:
        found, shares = self.chance, self.map.fit.shares
        self.tell(shuffles=count(found.shuffles), keep=count(found.keep))
        self.rules["above_chance"] = count(found.above)
        self.affirm("shuffle" if found.shuffles >= ENOUGH_SHUFFLES else "shuffle_few")
        if (close := found.close) is not None:
            self.rules["above_chance"] = either = self.label(
                "either", fewer=count(close), more=count(close + 1)
            )
            self.tell(close=self._name(close), either=either)
            self.affirm("keep_close")
            return [close, close + 1]
        if found.keep > found.above:
            drop = shares[found.above] / shares[found.above + 1]
            self.tell(plain=self._name(found.above), times=like(drop, 2)(drop))
            self.rules["standing_clear"] = count(found.keep)
            self.affirm("keep_plain")
        else:
            self.affirm(("keep_none", "keep_one", "keep_some")[min(found.keep, 2)])
        return [found.above, found.keep]

    def _name(self, component: int) -> str:
        return self.label("numbered", number=count(component + 1))
