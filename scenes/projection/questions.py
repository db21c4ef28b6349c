"""The values that only the questions and descriptions of `projection` need."""

from pca_scenes.projection.facts import PARTS, ProjectionFacts
from pca_stage.formats import fixed
from pca_stage.script.questions import clear_choices


def values_for(facts: ProjectionFacts) -> dict[str, str]:
    first, second = facts.shown_shares
    unseen = clear_choices(
        facts.share,
        0.01,
        unseen=1 - first - second,
        all_but_first=1 - first,
        in_view=first + second,
        nothing=0,
    )
    return unseen | _colouring(facts) | ({} if facts.own_data else _end_flowers(facts))


def _colouring(facts: ProjectionFacts) -> dict[str, str]:
    if not (named := facts.named_groups):
        return {"colouring": facts.label("colouring_scale")}
    across = facts.map.points[:, 0]
    order = sorted(named, key=lambda group: across[facts.map.groups == group].mean())
    listed = facts.listed([named[group] for group in order])
    return {"colouring": facts.label("colouring_groups", order=listed)}


def _end_flowers(facts: ProjectionFacts) -> dict[str, str]:
    drawn = sorted(facts.in_bloom, key=lambda row: facts.map.points[row, 0])
    return {
        f"{side}_{part}": fixed(facts.data.values[row, PARTS[f"{part}s"][0]], 1)
        for side, row in (("left", drawn[0]), ("right", drawn[-1]))
        for part in ("petal", "sepal")
    }
