"""The numbers of the chapter `beyond`. t-SNE's maps vary by machine, so they are measured."""

from itertools import combinations, permutations

import numpy as np

from pca_data.examples import two_rings
from pca_data.tables import digits
from pca_math.dataset import Array
from pca_math.fit import fit_pca
from pca_math.neighbours import distance, nearest_of_each
from pca_scenes.beyond.fits import GAMMA, PERPLEXITY, kernel_scores, tsne_map, turned_to_match
from pca_stage.formats import count, fixed, percent
from pca_stage.script.facts import Facts

KINDS = (0, 2, 3, 5, 6, 7)
"""As many digits as there are colours for groups."""
OF_EACH = 40
BY_CHANCE = (OF_EACH - 1) / (len(KINDS) * OF_EACH - 1)
"""The share whose nearest neighbour would be of their own kind, on a random map."""
FULL_INK = 16
SEEDS = (1, 2)
LINKS = 3
ALIKE = 0.7
"""Points of the rings that are at least so similar are drawn linked."""
PACKED = 2
"""The digit that goes through the autoencoder."""


class BeyondFacts(Facts):
    def work_out(self) -> None:
        self._lift_the_rings()
        self._map_the_digits()
        self._compare_gaps()
        self._compare_sizes()

    def _lift_the_rings(self) -> None:
        self.rings = two_rings()
        both = np.vstack(self.rings)
        self.rings_pc1 = fit_pca(both).components[0]
        similarity = np.exp(-GAMMA * np.sum((both[:, None] - both) ** 2, axis=2))
        self.alike = np.argwhere(np.triu(similarity >= ALIKE, 1))
        inner, outer = np.split(kernel_scores(both), 2)
        sign = np.sign(inner.mean() - outer.mean())
        self.heights = sign * inner, sign * outer
        self.cut = float(self.heights[0].min() + self.heights[1].max()) / 2

    def _map_the_digits(self) -> None:
        self.data = data = self.table(digits)
        assert data.groups is not None
        # Every fourth, so that they come from many writers.
        rows = [np.flatnonzero(data.groups == kind)[::4][:OF_EACH] for kind in KINDS]
        self.digits = data.values[np.column_stack(rows).ravel()]
        self.groups = np.tile(np.arange(len(KINDS)), OF_EACH)
        self.names = [self.label(f"kind{kind}") for kind in KINDS]

        fit = fit_pca(self.digits)
        self.pca_map = fit.transform(self.digits, 2) / np.sqrt(fit.variances[:2].sum())
        self.unpacked = fit.reconstruct(self.digits[PACKED], 2) / FULL_INK
        first, second = (tsne_map(self.digits, seed) for seed in SEEDS)
        self.tsne_maps = first, turned_to_match(second, first)
        self.links = nearest_of_each(self.digits, LINKS)
        self.tell(
            drawn=count(len(self.digits)),
            rows=count(data.rows),
            pixels=count(len(data.features)),
            perplexity=count(PERPLEXITY),
            by_chance=percent(BY_CHANCE, 0),
            pca_alike=self._beside_their_kind(self.pca_map),
            tsne_alike=self._beside_their_kind(first),
        )

    def _beside_their_kind(self, points: Array) -> str:
        nearest = nearest_of_each(points, 1)[:, 0]
        return percent(float(np.mean(self.groups[nearest] == self.groups)), 0)

    def _compare_gaps(self) -> None:
        """Finds the two groups whose gap differs most between the maps."""
        middles = [self.middles(points) for points in self.tsne_maps]

        def change(pair: tuple[int, int]) -> float:
            gaps = [distance(*on_map[list(pair)]) for on_map in middles]
            return max(gaps) / min(gaps)

        self.gap = one, other = max(combinations(range(len(KINDS)), 2), key=change)
        self.tell(one=self.names[one], other=self.names[other], change=fixed(change(self.gap), 1))

    def _compare_sizes(self) -> None:
        """Finds the two groups whose sizes the first map puts most out of proportion."""
        true, shown = self.spreads(self.digits), self.spreads(self.tsne_maps[0])
        self.sizes = loose, tight = max(
            (pair for pair in permutations(range(len(KINDS)), 2) if true[pair[0]] >= true[pair[1]]),
            key=lambda pair: abs(np.diff(np.log(shown / true)[list(pair)])[0]),
        )
        self.tell(
            loose=self.names[loose],
            tight=self.names[tight],
            true_ratio=fixed(true[loose] / true[tight], 1),
            map_ratio=fixed(shown[loose] / shown[tight], 1),
        )

    def middles(self, points: Array) -> Array:
        """Each group's median, which a few strays do not drag out of the group."""
        return np.array([np.median(points[self.groups == g], axis=0) for g in range(len(KINDS))])

    def spreads(self, points: Array) -> Array:
        """For each group, the distance from its middle within which half of it lies."""
        reach = np.linalg.norm(points - self.middles(points)[self.groups], axis=1)
        return np.array([np.median(reach[self.groups == g]) for g in range(len(KINDS))])
