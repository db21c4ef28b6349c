"""The values that only the questions and descriptions of `maths` need."""

from pca_math.pair import squared_distances
from pca_scenes.maths.facts import MathsFacts
from pca_stage.formats import count
from pca_stage.script.questions import clear_choices, three_digits

VISIBLE_SLOPE = 0.15
"""Of the total variance: with less covariance, a cloud looks round, level or upright."""


def values_for(facts: MathsFacts) -> dict[str, str]:
    pair, few = facts.pair, facts.samples[0]
    squares = squared_distances(few, few.mean(axis=0))
    values = clear_choices(
        three_digits,
        0,
        estimate=squares / (len(few) - 1),
        over_n=squares / len(few),
        undivided=squares,
    )
    covariance = pair.covariance[0, 1]
    values["slope"] = facts.label("rises" if covariance > 0 else "falls")
    if abs(covariance) > VISIBLE_SLOPE * pair.fit.total:
        values |= clear_choices(facts.number, 0, leaning=covariance, other_way=-covariance)
        values["no_lean"] = count(0)
    return values
