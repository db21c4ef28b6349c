"""The values that only the questions of `idea` need."""

import math
from functools import partial

from pca_scenes.idea.facts import IdeaFacts
from pca_stage.formats import degrees, percent
from pca_stage.script.questions import clear_choices

BY_EYE = math.radians(15)
"""Nearer angles cannot be told apart on the small curve."""
CLEARLY_MORE = 0.005


def values_for(facts: IdeaFacts) -> dict[str, str]:
    pair, half_turn = facts.pair, facts.half_turn
    variances = pair.covariance.diagonal()
    is_steep = abs(pair.tilt) > math.pi / 4 + 1e-9  # a standardised pair ties
    values = {}
    if abs(pair.tilt) > BY_EYE / 2:  # or the peak is at both ends of the curve
        values = clear_choices(
            partial(degrees, places=0),
            BY_EYE,
            best_angle=pair.tilt,
            column_angle=half_turn / 2 * is_steep,
            worst_angle=pair.tilt + half_turn / 2,
            mirrored_angle=half_turn - pair.tilt,
        )
    alone = variances.max() / variances.sum()
    if pair.fit.shares[0] - alone > CLEARLY_MORE:
        values["column_share"] = percent(alone)
    return values
