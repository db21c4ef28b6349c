"""The values that only the questions of `rotation` need."""

from functools import partial

from pca_scenes.rotation.facts import RotationFacts
from pca_stage.formats import as_written, percent
from pca_stage.script.questions import clear_choices


def values_for(facts: RotationFacts) -> dict[str, str]:
    fit, form = facts.pair.fit, facts.number
    kept, lost = (as_written(form(variance)) for variance in fit.variances)
    # More digits, if these would lead to a toss-up, or to another answer than the lesson's own.
    if abs(100 * lost / (kept + lost) - round(100 * fit.shares[1])) > 0.49:
        form = facts.finer_number
        kept, lost = (as_written(form(variance)) for variance in fit.variances)
    given = {"lambda1": form(kept), "lambda2": form(lost), "total": form(kept + lost)}
    return given | clear_choices(
        partial(percent, places=0),
        0.03,
        lost=lost / (kept + lost),
        by_spreads=lost**0.5 / (kept**0.5 + lost**0.5),
        half=1 / 2,
        kept=kept / (kept + lost),
    )
