"""The values that only the descriptions of `scaling` need."""

from pca_scenes.scaling.facts import ScalingFacts
from pca_stage.formats import percent
from pca_stage.script.questions import three_digits


def values_for(facts: ScalingFacts) -> dict[str, str]:
    values = {}
    if facts.logging:
        values["tallest"] = percent(facts.logging.histograms[1].max(), 0)
    if facts.standardises:
        spreads = facts.rescaling.spreads(0)
        for rank, column in zip(("longest", "runner_up"), (-spreads).argsort(), strict=False):
            values[rank] = facts.data.features[column]
            values[f"{rank}_spread"] = three_digits(spreads[column])
    return values
