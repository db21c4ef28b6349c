"""The values that only the questions and descriptions of `idea` need."""

import math
from functools import partial

from pca_scenes.idea.facts import IdeaFacts
from pca_stage.formats import degrees, percent
from pca_stage.script.questions import clear_choices

BY_EYE = math.radians(15)
"""Nearer angles cannot be told apart on the small curve."""
CLEARLY_MORE = 0.005
READ_EVERY = 15
"""Degrees between the readings that stand in for the curve."""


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
    values["first_error"] = facts.number(variances[1])
    readings = zip(facts.angles[::READ_EVERY], facts.kept_at_angles[::READ_EVERY], strict=True)
    values["curve"] = "; ".join(
        facts.label("curve_reading", kept=facts.finer_number(kept), angle=degrees(angle, 0))
        for angle, kept in readings
    )
    return values
