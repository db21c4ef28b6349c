"""What the pages need for "Keep k"."""

from pca_math.choosing import numbers_stored
from pca_math.dataset import Array
from pca_math.fit import Fit
from pca_stage.script.record import KeepFigure

PICTURES = 48
PLACES = 5


def keep_figure(pictures: Array, full_ink: float, fit: Fit, errors: Array) -> KeepFigure:
    every_k = range(len(fit.components) + 1)
    return KeepFigure(
        pictures=pictures[:PICTURES].tolist(),
        full_ink=full_ink,
        rows=fit.rows,
        mean=fit.mean.round(PLACES).tolist(),
        components=fit.components.round(PLACES).tolist(),
        held=[fit.held(k) for k in every_k],
        stored=[numbers_stored(fit, k) for k in every_k],
        errors=errors.round(PLACES).tolist(),
    )
