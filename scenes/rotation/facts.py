"""The numbers of the chapter `rotation`, and which of its wordings hold."""

from pca_math.pair import WELL_CORRELATED, Pair
from pca_stage.formats import count, degrees, percent
from pca_stage.script.cloud_facts import CloudFacts

NEARLY_ENOUGH = 0.85


class RotationFacts(CloudFacts):
    @classmethod
    def why_not_pair(cls, pair: Pair) -> str | None:
        if not pair.well_correlated:
            return f"no two columns have a correlation of {WELL_CORRELATED} or more"
        return super().why_not_pair(pair)

    def work_out(self) -> None:
        super().work_out()
        pair = self.pair
        self.tell(
            covariance=self.number(pair.covariance[0, 1]),
            columns=count(len(pair.data.features)),
            such_as=self.label("such_as") if self.is_imagined else "",
        )
        self.tell_what_is_drawn(pair.points, pair.data.rows)
        self.affirm(
            *(("pair", "remember_table") if self.is_part_of_table else ("cloud", "remember")),
            "kept_most" if pair.fit.shares[0] >= NEARLY_ENOUGH else "kept_part",
        )
        if not self.own_data:  # a table's lesson is for students who have met no matrix
            self.affirm("arrows", "matrix", "ask_turn", "diagonal")
        if pair.data.standardise:
            self.tell(slant=degrees(abs(pair.tilt), 0))
        # There is time for one aside, and the warning matters more.
        if pair.dominant:
            self.tell(outlier=percent(pair.dominant.share, 0))
            self.affirm("outlier")
        elif pair.data.standardise:
            self.affirm("diagonal_tilt")
