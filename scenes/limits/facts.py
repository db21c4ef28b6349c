"""The numbers of the chapter `limits`, and which of its wordings hold."""

import numpy as np

from pca_data.examples import curl, look_alikes, loose_cloud, two_bands
from pca_math.fit import fit_pca
from pca_math.lines import principal_angle, regression_angle
from pca_math.neighbours import shadow_twin
from pca_stage.formats import degrees, fixed, percent
from pca_stage.script.facts import Facts


class LimitsFacts(Facts):
    def work_out(self) -> None:
        self.look_alikes = look_alikes()
        self.look_alike_fits = [fit_pca(points) for points in self.look_alikes]

        self.curl = curl()
        self.curls_pc1 = fit_pca(self.curl).components[0]
        self.twins = [shadow_twin(self.curl, self.curls_pc1, -1), -1]

        self.bands = two_bands()
        self.bands_fit = fit_pca(np.vstack(self.bands))

        self.loose = loose_cloud()
        self.principal, self.regression = principal_angle(self.loose), regression_angle(self.loose)
        standard = self.loose / self.loose.std(axis=0, ddof=1)
        self.coarser = [standard, np.clip(standard.round(), -2, 2), np.sign(standard)]
        """The same two columns as measured, as ratings on five points, and as yes or no."""
        measured, rated, halved = (fixed(np.corrcoef(each.T)[0, 1]) for each in self.coarser)
        self.tell(
            measured=measured,
            rated=rated,
            halved=halved,
            share=percent(self.bands_fit.shares[0], 0),
            rest=percent(self.bands_fit.shares[1], 0),
            principal=degrees(self.principal, 0),
            regression=degrees(self.regression, 0),
        )
