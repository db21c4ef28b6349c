"""Every built-in table that has names."""

from pca_data.cloud import CloudShape
from pca_data.questionnaire import questionnaire
from pca_data.tables import digits, iris, wine
from pca_data.words import embeddings, feature_table
from pca_math.dataset import Dataset


def datasets() -> list[Dataset]:
    loaders = (iris, wine, digits, feature_table, embeddings, questionnaire, CloudShape().dataset)
    return [load() for load in loaders]
