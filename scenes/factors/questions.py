"""The values that only the questions and descriptions of `factors` need."""

import math

from pca_scenes.factors.facts import FactorsFacts
from pca_stage.formats import fixed

FIRST, SECOND = 0.6, -0.3
"""The loadings of an item that a question supposes."""


def values_for(facts: FactorsFacts) -> dict[str, str]:
    turned = facts.on_axes(facts.angle)
    rows = (
        f"{facts.data.features[row]}, {facts.listed([*map(fixed, turned[row])])}"
        for row in facts.rows
    )
    return {
        "first": fixed(FIRST, 1),
        "second": fixed(SECOND, 1),
        "squares": fixed(FIRST**2 + SECOND**2),
        "signed": fixed(FIRST**2 - SECOND**2),
        "sizes": fixed(abs(FIRST) + abs(SECOND)),
        "unsquared": fixed(math.hypot(FIRST, SECOND)),
        "turned_loadings": "; ".join(rows),
        "shares_before": facts.listed([*map(facts.part, facts.before.shares)]),
        "shares_after": facts.listed([*map(facts.part, facts.after.shares)]),
    }
