"""The values that only the questions of `projection` need."""

from pca_scenes.projection.facts import ProjectionFacts
from pca_stage.script.questions import clear_choices


def values_for(facts: ProjectionFacts) -> dict[str, str]:
    first, second = facts.shown_shares
    return clear_choices(
        facts.share,
        0.01,
        unseen=1 - first - second,
        all_but_first=1 - first,
        in_view=first + second,
        nothing=0,
    )
