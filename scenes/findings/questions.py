"""The values that only the questions of `findings` need."""

from pca_scenes.findings.facts import FindingsFacts
from pca_stage.formats import percent

WORTH_ASKING = (0.05, 0.95)
"""Outside these shares, "the rest" is all or nothing."""


def values_for(facts: FindingsFacts) -> dict[str, str]:
    values = {}
    if facts.map.fit.rank > 2:
        values["hidden"] = facts.values["left_out"]
    if "label" in facts.links:
        link = facts.links["label"][1]
        if link.verdict != "none" and WORTH_ASKING[0] < link.share < WORTH_ASKING[1]:
            values["between"] = percent(link.share, 0)
            values["axis"] = facts.axis_name(link.component)
    return values
