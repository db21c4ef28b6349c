"""The values that only the questions of `whitening` need."""

from pca_scenes.whitening.facts import WhiteningFacts
from pca_stage.script.questions import clear_choices, three_digits


def values_for(facts: WhiteningFacts) -> dict[str, str]:
    spread = facts.pair.fit.spreads[0]
    return clear_choices(
        three_digits, spread / 20, by_spread=spread, by_variance=spread**2, by_inverse=1 / spread
    )
