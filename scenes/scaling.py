"""Units decide a raw PCA; standardising gives every column the same say."""

from collections.abc import Callable

import numpy as np

from pca_data.tables import wine
from pca_math.rescaling import Rescaling
from pca_stage.bars import Bars
from pca_stage.blocks import Numbers
from pca_stage.formats import count, like, percent
from pca_stage.knob import Derived, Knob, Step, then
from pca_stage.layout import NARROW_PLOT, WIDE_PANEL
from pca_stage.map_chapter import MapChapter
from pca_stage.mark import Mark, hide, show
from pca_stage.panel import Panel
from pca_stage.plane import Framing, Plane

MOST_BARS = 13
SIMPLER_VERDICT = {"separate": "mostly", "one_apart_rest_overlap": "one_apart", "small": "mixed"}
READOUT, PLOT = NARROW_PLOT.rows(1, 5.2, gap=16)


class Scaling(MapChapter):
    poster = "standardise"

    def construct(self) -> None:
        self.study(wine, standardise=True)
        self.fit_raw_columns()
        self.blame_the_units()
        self.standardise()
        self.advise()

    def fit_raw_columns(self) -> None:
        self.rescaling = rescaling = Rescaling(self.map)
        self.amount, self.revealed = Knob(), Knob()
        self.points = Derived(lambda: rescaling.points(self.amount()))
        shares = Derived(lambda: rescaling.shares(self.amount()))
        self.plane = plane = Plane(PLOT, lambda: Framing.around(PLOT, self.points()))
        self.principal_lines(plane)
        self.grouped_cloud(plane, self.points, self.revealed)
        self.readouts = readouts = [Panel(half) for half in READOUT.trim(right=40).columns(1, 1)]
        self.share_readout(readouts[0], "pc1", lambda: shares()[0])
        self.share_readout(readouts[1], "pc2", lambda: shares()[1])

        self.shown = rescaling.telling_columns(MOST_BARS)
        self.bars = bars = Bars(
            WIDE_PANEL, [self.data.features[column] for column in self.shown], "0.000"
        )
        bars.heading(
            self.label("spread" if len(self.shown) == len(self.data.features) else "spread_of_some")
        )
        bars.sizes(lambda: rescaling.spreads(self.amount())[self.shown], lambda v: like(v)(v))
        table = Numbers(NARROW_PLOT.trim(right=40))
        table.heat_map(
            self.label("table"), self.map.centred[:, self.shown] * rescaling.deviations[self.shown]
        )
        self.tell(raw_share=percent(shares()[0]))
        raw = self.name_the_data(raw=True)
        self.beat(
            "table" if self.record.own_data else "wines", [table.appear(), raw], bars.appear()
        )
        self.beat("raw", then(table.hide(), plane.appear()), [panel.appear() for panel in readouts])

    def share_readout(self, panel: Panel, role: str, share: Callable[[], float]) -> None:
        panel.row(self.label("holds", axis=self.label(role)), lambda: percent(share()), role)
        panel.bar(lambda: [share()], [role])

    def blame_the_units(self) -> None:
        rescaling, features = self.rescaling, self.data.features
        column, part = rescaling.leading_column()
        widest, narrowest = rescaling.deviations.argmax(), rescaling.deviations.argmin()
        self.tell(
            leader=features[column],
            part=percent(part),
            widest=features[widest],
            narrowest=features[narrowest],
            ratio=count(rescaling.deviations[widest] / rescaling.deviations[narrowest]),
        )
        self.rows = {
            column: self.shown.tolist().index(column) for column in (column, widest, narrowest)
        }
        share = self.readouts[0].spotlight(*self.readouts[0].marks)
        self.beat("ask_discovery", share.appear())
        self.band = self.bars.highlight(self.rows[column])
        self.beat(
            "one_column" if part >= 0.9 else "large_columns", [share.hide(), self.band.appear(1.5)]
        )
        extremes = self.bars.highlight(self.rows[widest], self.rows[narrowest])
        self.beat("units", [self.band.hide(), extremes.appear(1.5)])
        self.band = extremes
        self.narrowest = self.rows[narrowest]

    def rescale(self, *amounts: float, seconds: float) -> Step:
        """The footnote makes no claim about the scaling until the bars are at rest."""
        return then(
            self.furniture.footnote(self.data.title),
            *(self.amount.to(amount, seconds) for amount in amounts),
            self.name_the_data(),
        )

    def standardise(self) -> None:
        self.beat("standardise", [self.band.hide(), self.rescale(1, seconds=9)])
        self.publish_map()
        spread = self.bars.highlight(
            *np.argsort(-np.abs(self.map.view[self.shown, 0]))[:3].tolist()
        )
        self.beat("standardised", spread.appear(1.5))
        self.band = spread
        self.names: list[Mark] = []
        if self.data.groups is not None:
            verdict = self.judge_groups(self.map.points)
            self.names = [self.group_tags(self.plane, self.map.points)]
            wording = SIMPLER_VERDICT.get(verdict, verdict)
            self.beat(
                f"groups_{wording}",
                [
                    spread.hide(),
                    then(self.revealed.to(1, 1.5), [show(self.names), self.name_the_data()]),
                ],
            )

    def advise(self) -> None:
        there_and_back = then(hide(self.names), self.rescale(0, 1, seconds=3.5), show(self.names))
        self.beat("when", [self.band.hide(), there_and_back])
        self.beat("when_not", [], self.bars.highlight(self.narrowest).appear(1.5))
