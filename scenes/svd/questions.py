"""The values that only the questions of `svd` need."""

from pca_scenes.svd.facts import SvdFacts
from pca_stage.formats import as_written
from pca_stage.script.questions import clear_choices, three_digits

READABLE = 0.01
"""Of the first singular value: a smaller second one is shown with too few digits to work from."""


def values_for(facts: SvdFacts) -> dict[str, str]:
    first, sigma = facts.cloud.singular_values
    if sigma < READABLE * first:
        return {}
    sigma = as_written(facts.values["sigma2"])
    divisor = facts.cloud_data.rows - 1
    second = sigma**2 / divisor
    wrong = {"unsquared": sigma / divisor, "undivided": sigma**2, "squared_last": second / divisor}
    return clear_choices(three_digits, second / 20, second=second, **wrong)
