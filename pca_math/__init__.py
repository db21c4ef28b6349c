"""Principal component analysis in NumPy alone.

Nothing is imported here, so that `pca_math.errors` loads without NumPy.
"""
