"""The numbers of the chapter `compression`, and which of its wordings hold."""

from dataclasses import replace

from pca_data.pictures import cat
from pca_data.tables import digits
from pca_math.choosing import numbers_stored, rebuild_errors
from pca_math.fit import fit_pca
from pca_math.samples import noise
from pca_scenes.compression.figure import keep_figure
from pca_stage.formats import count, fixed, percent
from pca_stage.script.facts import Facts
from pca_stage.script.record import ChapterRecord

FULL_INK = 16
NOISE = 4
FEW, ENOUGH = 3, 16
ROUGH, SHARP = 8, 50
"""Components for the photograph."""


class CompressionFacts(Facts):
    def work_out(self) -> None:
        self._study_the_digits()
        self._study_the_photograph()

    def record(self) -> ChapterRecord:
        figure = keep_figure(self.data.values, FULL_INK, self.fit, self.errors)
        return super().record().model_copy(update={"keep": figure})

    def _study_the_photograph(self) -> None:
        self.photo = cat()
        fit = fit_pca(self.photo)
        self.photo_fit = replace(
            fit, components=fit.components[:SHARP].copy(), variances=fit.variances[:SHARP].copy()
        )
        self.tell(
            photo_raw=count(self.photo.size),
            height=count(self.photo.shape[0]),
            width=count(self.photo.shape[1]),
            sharp=count(SHARP),
            photo_size=percent(numbers_stored(fit, SHARP) / self.photo.size, 0),
        )

    def _study_the_digits(self) -> None:
        self.data = self.table(digits)
        clean = self.data.values
        self.pixels, self.fit = clean.shape[1], fit_pca(clean)
        self.errors = rebuild_errors(self.fit, clean, clean)
        self.noise = noise(clean.shape, NOISE)
        self.noisy_fit = fit_pca(clean + self.noise)
        self.noisy_errors = rebuild_errors(self.noisy_fit, clean + self.noise, clean)
        self.best = int(self.noisy_errors.argmin())
        self.tell(
            rows=count(len(clean)),
            pixels=count(self.pixels),
            ink=count(FULL_INK),
            raw=count(clean.size),
            few=count(FEW),
            enough=count(ENOUGH),
            size=self.size_with(ENOUGH),
            held=percent(self.fit.held(ENOUGH), 0),
            best=count(self.best),
            noisy_error=fixed(self.noisy_errors[-1], 1),
            best_error=fixed(self.noisy_errors[self.best], 1),
        )

    def size_with(self, k: int) -> str:
        return percent(numbers_stored(self.fit, k) / self.data.values.size, 0)
