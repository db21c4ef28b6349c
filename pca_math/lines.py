"""The two lines that are fitted to a centred cloud: PC1, and the regression of y on x."""

import math

import numpy as np

from pca_math.dataset import Array
from pca_math.fit import covariance, fit_pca


def principal_angle(points: Array) -> float:
    x, y = fit_pca(points).components[0]
    return math.atan(y / x)


def regression_angle(points: Array) -> float:
    (variance, together), _ = covariance(points)
    return math.atan(together / variance)


def feet(points: Array, line_angle: float, uprightness: float) -> Array:
    """Where each point meets a line through the origin: at right angles (0) or vertically (1)."""
    normal = np.array([-math.sin(line_angle), math.cos(line_angle)])
    lean = line_angle * (1 - uprightness)
    path = np.array([-math.sin(lean), math.cos(lean)])
    return points - np.outer(points @ normal / (path @ normal), path)


def misfit(points: Array, ends: Array) -> float:
    """The sum of the squared gaps."""
    return float(((points - ends) ** 2).sum())
