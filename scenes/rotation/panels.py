"""What stands beside the cloud as it turns, and after it has dropped."""

from collections.abc import Callable

from pca_math.dataset import Array
from pca_scenes.rotation.facts import RotationFacts
from pca_stage.formats import as_written, percent
from pca_stage.knob import Derived, Knob
from pca_stage.layout import PANEL
from pca_stage.panel import Panel
from pca_stage.script.theme import Colour


class TurnPanel(Panel):
    """How the variance is shared out as the cloud turns; above that, if wanted, its matrix."""

    def __init__(self, facts: RotationFacts, pose: Callable[[], Array], with_matrix: bool) -> None:
        super().__init__(PANEL)
        label, number = facts.label, facts.number
        covariance = Derived(lambda: _adding_up(facts.pair.covariance_after(pose()), number))
        self.named, self.diagonal, self.corners = Knob(), Knob(), Knob(1)
        self.skip(24 if with_matrix else 190)
        if with_matrix:
            self.title(label("covariance"))
            self.matrix(covariance, number, self._colours)
            self.note(label("on_screen"), size=28)
            self.skip(44)
        self.entries = self.appear()
        self.variances = [
            self.row(
                label("across"), lambda: number(covariance()[0, 0]), lambda: self._tint("pc1")
            ),
            self.row(label("up"), lambda: number(covariance()[1, 1]), lambda: self._tint("pc2")),
        ]
        self.total(label("total"), lambda: number(covariance().trace()))
        self.bar(
            lambda: covariance().diagonal() / facts.pair.fit.total,
            lambda: (self._tint("pc1"), ("residual", "pc2", self.named())),
        )

    def _tint(self, role: str) -> Colour:
        return "ink", role, self.named()

    def _colours(self) -> list[Colour]:
        if self.named():
            return [self._tint(role) for role in ("pc1", "pc2", "muted")]
        return [("residual", "ink", lit()) for lit in (self.diagonal, self.diagonal, self.corners)]


class SummaryPanel(Panel):
    """The share that the drop keeps, and the variances that give it."""

    def __init__(self, facts: RotationFacts) -> None:
        super().__init__(PANEL)
        label, number, fit = facts.label, facts.finer_number, facts.pair.fit
        self.skip(50)
        self.title(label("kept"))
        self.big(percent(fit.shares[0]), "pc1")
        self.bar(fit.shares, ("pc1", "pc2"))
        self.skip(16)
        self.title(label("variance"))
        self.row(label("kept_along"), number(fit.variances[0]), "pc1")
        self.row(label("lost_along"), number(fit.variances[1]), "pc2")
        self.total(label("before"), number(fit.total))
        self.skip()
        self.key(label("discarded"), "residual")


def _adding_up(covariance: Array, form: Callable[[float], str]) -> Array:
    """With variances that make their total as they are written, whatever the angle."""
    across, total = (as_written(form(value)) for value in (covariance[0, 0], covariance.trace()))
    covariance[0, 0], covariance[1, 1] = across, total - across
    return covariance
