"""From raw columns to standardised ones by degrees, refitting on the way."""

import numpy as np

from pca_math.dataset import Array, Dataset, Indices
from pca_math.fit import fit_pca
from pca_math.flat_map import FlatMap
from pca_math.views import ViewPath, principal_view, unmirrored

REFITS = 16
# How alike two maps' points may lie before the change is not worth a chapter.
SAME_PICTURE = 0.9
UNEVEN = 2


def scaling_changes_picture(data: Dataset) -> bool:
    """Compares the raw and standardised maps by their RV coefficient, which ignores turning."""
    standardised = fit_pca(data.values, standardise=True)
    if standardised.scale.max() < UNEVEN * standardised.scale.min():
        return False  # any change in the map would be chance
    raw, scaled = (fit.transform(data.values, 2) for fit in (fit_pca(data.values), standardised))
    alike = ((raw.T @ scaled) ** 2).sum()
    return bool(
        alike < SAME_PICTURE * np.linalg.norm(raw.T @ raw) * np.linalg.norm(scaled.T @ scaled)
    )


class Rescaling:
    """At `amount`, each column is divided by its standard deviation to that power."""

    def __init__(self, standardised: FlatMap) -> None:
        self._map = standardised
        fit = standardised.fit
        self.deviations = fit.scale
        # A few rows with the table's own covariance stand in for it, however tall it is.
        root = fit.components * fit.spreads[:, None]
        self._root = root
        mirrored_rows = np.vstack([root, -root])
        views = [standardised.view]
        for amount in np.linspace(1, 0, REFITS + 1)[1:]:
            refit = fit_pca(mirrored_rows * self.spreads(amount))
            if refit.components[0] @ views[-1][:, 0] < 0:
                refit = refit.flipped(0)
            views.append(principal_view(unmirrored(refit, views[-1])))
        views.reverse()
        self._paths = [ViewPath(views[step], views[step + 1]) for step in range(REFITS)]

    def leading_column(self) -> tuple[int, float]:
        """The column that weighs most in the raw PC1, and its part of the squared weights."""
        squares = self.view(0)[:, 0] ** 2
        return int(squares.argmax()), float(squares.max())

    def telling_columns(self, most: int) -> Indices:
        """In the table's order: the leading, the narrowest and the widest columns."""
        by_spread = np.argsort(-self.deviations, kind="stable").tolist()
        wanted = dict.fromkeys([self.leading_column()[0], by_spread[-1], *by_spread])
        return np.sort(list(wanted)[:most])

    def spreads(self, amount: float) -> Array:
        """Each column's standard deviation."""
        return self.deviations ** (1 - amount)

    def view(self, amount: float) -> Array:
        """The principal plane at each refit, and a true turn from one to the next."""
        step = min(int(amount * REFITS), REFITS - 1)
        return self._paths[step].at(amount * REFITS - step)

    def points(self, amount: float) -> Array:
        return self._map.seen(self.view(amount) * self.spreads(amount)[:, None])

    def shares(self, amount: float) -> Array:
        scaled = self._root * self.spreads(amount)
        return ((scaled @ self.view(amount)) ** 2).sum(axis=0) / (scaled**2).sum()
