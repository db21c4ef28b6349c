"""The numbers of the chapter `takeaways`, and which of its wordings hold."""

import numpy as np

from pca_data.examples import curl, loose_cloud, two_bands
from pca_data.questionnaire import questionnaire
from pca_data.tables import iris
from pca_math.dataset import Array
from pca_math.fit import fit_pca
from pca_math.flat_map import FlatMap, fit_of
from pca_math.lines import principal_angle
from pca_math.neighbours import shadow_twin, uncrowded
from pca_math.pair import Pair, rotation
from pca_math.samples import noise
from pca_math.varimax import best_angle, normalised, unrotated
from pca_stage.formats import count, percent
from pca_stage.script.facts import Facts

_USUAL = "ask_use compress visualise decorrelate choices linear importance"
SAID_IN = {
    "": f"{_USUAL} jobs denoise beyond",
    "statistics": f"{_USUAL} jobs_statistics interpret",
    "machine-learning": f"{_USUAL} jobs denoise_again model scores beyond",
    "linear-algebra": "ask_jobs jobs_algebra compress decorrelate denoise_again whiten routes",
}
"""By course, the beats that sum up what it showed."""


class TakeawaysFacts(Facts):
    def work_out(self) -> None:
        self.affirm(*SAID_IN[self.setting.course].split())
        self.pair, self.flowers = Pair(self.setting.cloud.dataset()), FlatMap(self.renamed(iris()))
        self.tell(
            share=percent(self.pair.fit.shares[0]),
            dimensions=count(len(self.flowers.data.features)),
        )
        self.in_bloom = np.array(uncrowded(self.flowers.points, np.array([0.5, 0.45])))
        """The flowers that the finished map has room to draw."""
        # Many noisy recordings of one wave at different heights: the wave is their PC1.
        self.times = np.linspace(-1.6, 1.6, 90)
        waves = np.outer(np.linspace(-1, 1, 600), 0.7 * np.sin(4 * self.times))
        recordings = waves + noise(waves.shape, 0.2)
        self.noisy_wave, self.other_waves = recordings[-1], recordings[400:560:50]
        self.rebuilt_wave = fit_pca(recordings).reconstruct(self.noisy_wave, 1)

        self.unequal = loose_cloud() * (1.8, 0.5)
        """A cloud whose two columns are in very different units."""
        self.steps = np.linspace(0, 1, 41)
        self.tilts = [principal_angle(self.rescaled(step)) for step in self.steps]
        """Of its PC1, at each step of the way to being standardised."""

        self.curl, self.bands = curl(), two_bands()
        self.curls_pc1 = fit_pca(self.curl).components[0]
        self.twins = [shadow_twin(self.curl, self.curls_pc1, -1), -1]
        self.bands_pc1 = fit_pca(np.vstack(self.bands)).components[0]

        self.loadings = unrotated(fit_of(questionnaire()), 2).values
        self.varimax = best_angle(normalised(self.loadings))
        turned = rotation(self.varimax).T
        self.rotated_axes = turned[np.argsort(-((self.loadings @ turned.T) ** 2).sum(axis=0))]

    def rescaled(self, standardised: float) -> Array:
        return self.unequal / self.unequal.std(axis=0, ddof=1) ** standardised
