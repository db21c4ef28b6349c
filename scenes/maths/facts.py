"""The numbers of the chapter `maths`, and which of its wordings hold."""

import numpy as np

from pca_math.fit import covariance
from pca_math.pair import squared_distances
from pca_math.samples import dealt, running_spread
from pca_stage.formats import count, like
from pca_stage.script.cloud_facts import CloudFacts

SAMPLES = 20_000
RECTANGLES = 12


class MathsFacts(CloudFacts):
    def work_out(self) -> None:
        super().work_out()
        pair = self.pair
        self.position = like(float(np.abs(pair.points + pair.mean).max()))
        self.tell(
            variance_x=self.number(pair.covariance[0, 0]),
            variance_y=self.number(pair.covariance[1, 1]),
            covariance=self.number(pair.covariance[0, 1]),
            score=self.position(pair.score(self.example)),
        )
        self.affirm(
            "intro_scaled" if pair.data.standardise else "intro",
            "together" if pair.covariance[0, 1] > 0 else "opposed",
        )
        # Evenly by rank, so that the few drawn are a fair picture of all the products.
        ranked = pair.points[pair.points.prod(axis=1).argsort()]
        self.some_products = ranked[
            ((np.arange(RECTANGLES) + 0.5) / RECTANGLES * len(ranked)).astype(int)
        ]
        self._take_small_samples()
        first = pair.nearest_point(pair.axes[0] - pair.axes[1])
        others = pair.points[(pair.points != first).any(axis=1)]
        second = others[np.linalg.norm(others + 0.6 * pair.axes[0] - pair.axes[1], axis=1).argmin()]
        self.two_points = np.array([first, second])
        self.their_variances = np.linalg.eigvalsh(covariance(self.two_points))[::-1]

    @staticmethod
    def weight(value: float) -> str:
        """With enough digits that the ratio of two gives the angle as it is shown."""
        return like(value, 4)(value)

    def _take_small_samples(self) -> None:
        points, first = self.pair.points, self.pair.handful()
        self.samples = np.vstack([[first], dealt(points, len(first), SAMPLES - 1)])
        self.average_sums = running_spread(self.samples)
        self.true_total = covariance(points).trace()
        before = squared_distances(first, np.zeros(2))
        self.sum_number, self.average_number = like(before), like(self.true_total, 2)
        self.tell(
            few=count(len(first)),
            fewer=count(len(first) - 1),
            before=self.sum_number(before),
            after=self.sum_number(squared_distances(first, first.mean(axis=0))),
            average_sum=self.average_number(self.average_sums[-1]),
            biased=self.average_number(self.average_sums[-1] / len(first)),
            corrected=self.average_number(self.average_sums[-1] / (len(first) - 1)),
        )
