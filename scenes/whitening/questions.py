"""The values that only the questions of `whitening` need."""

from pca_scenes.whitening.facts import WhiteningFacts
from pca_stage.formats import as_written
from pca_stage.script.questions import clear_choices, three_digits


def values_for(facts: WhiteningFacts) -> dict[str, str]:
    spread = as_written(facts.values["lambda1"]) ** 0.5
    return clear_choices(
        three_digits, spread / 20, by_spread=spread, by_variance=spread**2, by_inverse=1 / spread
    )
