"""The values that only the questions of `rotation` need."""

from functools import partial

from pca_scenes.rotation.facts import RotationFacts
from pca_stage.formats import percent
from pca_stage.script.questions import clear_choices


def values_for(facts: RotationFacts) -> dict[str, str]:
    fit = facts.pair.fit
    return clear_choices(
        partial(percent, places=0),
        0.03,
        lost=fit.shares[1],
        by_spreads=fit.spreads[1] / fit.spreads.sum(),
        half=1 / 2,
        kept=fit.shares[0],
    )
