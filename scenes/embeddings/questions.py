"""The values that only the questions of `embeddings` need."""

from pca_scenes.embeddings.facts import EmbeddingsFacts
from pca_stage.formats import count
from pca_stage.script.questions import clear_choices


def values_for(facts: EmbeddingsFacts) -> dict[str, str]:
    words, numbers = facts.data.values.shape
    return clear_choices(count, 0, dimensions=numbers, word_count=words, flat=2)
