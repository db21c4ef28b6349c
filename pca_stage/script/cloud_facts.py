"""The facts that chapters about a two-column cloud share."""

from collections.abc import Callable

import numpy as np

from pca_math.cautions import first_tie
from pca_math.dataset import Dataset
from pca_math.pair import Pair
from pca_stage.formats import adds_up, as_drawn, count, degrees, like, percent
from pca_stage.script.facts import Facts
from pca_stage.script.record import CloudFigure

# Thinner than this, a cloud has no residuals to see and whitening only magnifies rounding.
THINNEST = 1e-8


class CloudFacts(Facts):
    @classmethod
    def why_not(cls, table: Dataset) -> str | None:
        return cls.why_not_pair(Pair(table))

    @classmethod
    def why_not_pair(cls, pair: Pair) -> str | None:
        fit = pair.fit
        if first_tie(fit) is not None:
            return "no two columns have a clear main direction"
        if fit.variances[1] < THINNEST * fit.variances[0]:
            return "the best-correlated columns lie on a straight line"
        return None

    def work_out(self) -> None:
        self.pair = pair = Pair(self.table(self.setting.cloud.dataset))
        self.is_part_of_table = len(pair.data.features) > 2
        # A pair's axis is not the whole table's PC1, and must not be taken for it.
        names = ("pair_first", "pair_second") if self.is_part_of_table else ("pc1", "pc2")
        self.axis_names = (self.label(names[0]), self.label(names[1]))
        digits = int(np.clip(2 - np.log10(pair.fit.shares[1]), 3, 5))  # enough to show λ₂
        self.number = self._form_that_adds_up(digits)
        self.finer_number = self._form_that_adds_up(max(4, digits))
        """For variances beside their share, so that dividing them gives it."""
        self.is_imagined = not self.own_data and pair.names == ("x", "y")
        """Nobody has said what the two measurements are, so the lesson may suggest something."""
        self.example = pair.example()
        self.coordinate = like(float(np.abs(pair.points).max()))
        self.tell(
            rows=count(pair.data.rows),
            x=self.quoted(pair.names[0]),
            y=self.quoted(pair.names[1]),
            pc1=self.label(f"{names[0]}_in_words"),
            pc2=self.label(f"{names[1]}_in_words"),
            tilt=degrees(pair.tilt),
            share=percent(pair.fit.shares[0]),
            rest=percent(pair.fit.shares[1]),
            total=self.number(pair.fit.total),
            lambda1=self.number(pair.fit.variances[0]),
            lambda2=self.number(pair.fit.variances[1]),
        )
        self.cloud_figure = CloudFigure(
            axes=pair.names,
            points=as_drawn(pair.points),
            covariance=pair.covariance.tolist(),
            components=pair.fit.components.tolist(),
            component_names=self.axis_names,
            variances=pair.fit.variances.tolist(),
            rows=pair.data.rows,
        )

    def _form_that_adds_up(self, digits: int) -> Callable[[float], str]:
        """With a digit or two more, if the two variances need them to make their total."""
        fit = self.pair.fit
        forms = [like(fit.total, digits + more) for more in range(3)]
        return next((form for form in forms if adds_up(fit.variances, form)), forms[0])

    @property
    def gain(self) -> float:
        """What Cv is divided by to be drawn beside v: in a teacher's units it has any length."""
        largest = float(self.pair.fit.variances[0])
        return 1 if 1.5 < largest < 4.5 else largest / 3
