"""The values that only the questions of `projection` need."""

from pca_scenes.projection.facts import ProjectionFacts
from pca_stage.script.questions import clear_choices


def values_for(facts: ProjectionFacts) -> dict[str, str]:
    fit = facts.map.fit
    return clear_choices(
        facts.share,
        0.01,
        unseen=1 - fit.held(2),
        all_but_first=1 - fit.held(1),
        in_view=fit.held(2),
        nothing=0,
    )
