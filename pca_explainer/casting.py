"""Which chapters a teacher's table gets, and which of them can show it."""

from functools import cached_property

from pca_math.cautions import TIED
from pca_math.dataset import Dataset
from pca_math.pair import Pair
from pca_math.rescaling import scaling_changes_picture

WELL_CORRELATED = 0.5
# Thinner than this, a cloud has no residuals to see and whitening only magnifies rounding.
THINNEST = 1e-8


class Casting:
    def __init__(self, data: Dataset) -> None:
        self.data = data

    def default_chapters(self) -> tuple[list[str], list[str]]:
        """The chapters, and a note on each one that is left out."""
        if self.data.word_vectors:
            return ["embeddings"], []
        reasons = {name: self.why_not(name) for name in ("scaling", "rotation", "projection")}
        if not self.data.standardise:
            reasons["scaling"] = "the columns are not standardised"
        reasons["components"] = None
        notes = [f"{name} is left out: {why}." for name, why in reasons.items() if why]
        return [name for name, why in reasons.items() if not why], notes

    def why_not(self, chapter: str) -> str | None:
        """Why a chapter cannot show this table, or None if it can."""
        match chapter:
            case "idea" | "maths" | "whitening" | "rotation":
                return self._why_no_pair(must_correlate=chapter == "rotation")
            case "projection" if len(self.data.features) < 3:
                return "it needs three or more features"
            case "scaling" if not self._scaling_matters:
                return "standardising hardly changes this picture"
            case "embeddings" if not self.data.word_vectors:
                return "it needs word vectors"
            case "compression" | "limits" | "takeaways":
                return "it is about its own examples"
        return None

    def _why_no_pair(self, must_correlate: bool) -> str | None:
        first, second = self._pair.fit.variances
        if must_correlate and abs(self._pair.correlation) < WELL_CORRELATED - 1e-9:
            return f"no two columns have a correlation of {WELL_CORRELATED} or more"
        if second > TIED * first:
            return "no two columns have a clear main direction"
        if second < THINNEST * first:
            return "the best-correlated columns lie on a straight line"
        return None

    @cached_property
    def _pair(self) -> Pair:
        return Pair(self.data)

    @cached_property
    def _scaling_matters(self) -> bool:
        return scaling_changes_picture(self.data)
