"""Computes word_vectors.npy. Needs `pip install sentence-transformers`; rendering does not.

python -m pca_data.make_word_vectors
"""

import numpy as np

from pca_data.words import MODEL, VECTORS, feature_table

if __name__ == "__main__":
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(f"sentence-transformers/{MODEL}")
    np.save(VECTORS, model.encode(list(feature_table().names or ())).astype(np.float32))
