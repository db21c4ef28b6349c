"""The values that only the questions and descriptions of `beyond` need."""

from pca_scenes.beyond.facts import BY_CHANCE, KINDS, BeyondFacts
from pca_stage.formats import count, percent


def values_for(facts: BeyondFacts) -> dict[str, str]:
    shares = {"never": 0, "evens": 1 / 2, "mismatched": 1 - BY_CHANCE}
    return {"kinds": count(len(KINDS))} | {name: percent(s, 0) for name, s in shares.items()}
