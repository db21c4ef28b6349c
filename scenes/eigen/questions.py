"""The values that only the questions of `eigen` need."""

from pca_scenes.eigen.facts import EigenFacts
from pca_stage.script.questions import clear_choices


def values_for(facts: EigenFacts) -> dict[str, str]:
    (across, both), (_, up) = facts.pair.covariance
    entries = {"top_left": across, "corner": both, "bottom_right": up}
    return {name: facts.number(entry) for name, entry in entries.items()} | clear_choices(
        facts.number,
        facts.pair.fit.total / 100,
        variance_up=up,
        variance_across=across,
        off_diagonal=both,
        column_sum=both + up,
    )
