"""What the axes mean, and how many to keep."""

import numpy as np

from pca_data.tables import wine
from pca_math.choosing import parallel_analysis
from pca_math.views import heaviest_columns
from pca_stage.bars import Bars
from pca_stage.chart import Chart
from pca_stage.formats import count, like, percent
from pca_stage.framing import Framing
from pca_stage.knob import Knob, mix, then
from pca_stage.layout import NARROW_PLOT as PLOT
from pca_stage.layout import STAGE, WIDE_PANEL
from pca_stage.map_chapter import MapChapter
from pca_stage.mark import Mark, hide, show
from pca_stage.panel import Panel
from pca_stage.plane import Plane
from pca_stage.tags import NO_POINTS

MOST_BARS = 13
MOST_ARROWS = 8
MOST_COLUMNS = 15


class Components(MapChapter):
    poster = "biplot"

    def construct(self) -> None:
        self.study(wine)
        self.read_the_weights()
        self.warn_of_ties(self.lines)
        self.draw_the_biplot()
        self.draw_the_scree_plot()
        self.compare_with_chance()

    def read_the_weights(self) -> None:
        flat, features = self.map, self.data.features
        self.plane = plane = Plane(PLOT, Framing.around_origin(PLOT, flat.points, margin=20))
        plane.grid()
        self.lines = self.principal_lines(plane)
        self.cloud = self.grouped_cloud(plane, flat.points, 0)
        self.publish_map()
        self.beat("ask_meaning", [plane.appear(), self.name_the_data()])

        shown = flat.strongest(MOST_BARS)
        reach = np.abs(flat.view[shown]).max()
        form = like(reach, 2)
        if not Bars.names_fit(WIDE_PANEL, [features[c] for c in shown], form(-reach), columns=2):
            shown = flat.strongest(Bars.MOST_STACKED)
        self.shown = shown = shown[np.argsort(-flat.view[shown, 0], kind="stable")]
        self.bars = bars = Bars(
            WIDE_PANEL, [features[column] for column in shown], form(-reach), columns=2
        )
        self.tell(shown=count(len(shown)))
        self.tell(
            prepared=self.label(
                "standardised_values" if self.data.standardise else "centred_values"
            )
        )
        entrances = []
        for component, role in enumerate(("pc1", "pc2")):
            bars.heading(self.label(role), role, component)
            bars.signed(flat.view[shown, component], reach, form, role, component)
            entrances.append(bars.appear())
        self.beat("weights" if len(shown) == len(features) else "strongest_weights", entrances[0])
        wording, first = self.heaviest("pc1", 0)
        self.beat(wording, first.appear(1.5))
        wording, self.band = self.heaviest("pc2", 1)
        self.beat(wording, [first.hide(), entrances[1], self.band.appear(1.5)])

    def heaviest(self, role: str, component: int) -> tuple[str, Mark]:
        """Tell the script a component's largest weights: its wording, and their highlight."""
        weights = self.map.view[self.shown, component]
        rows = np.argsort(-np.abs(weights), kind="stable")[:2].tolist()
        for rank, row in zip(("top", "next"), rows, strict=True):
            self.values[f"{role}_{rank}"] = self.data.features[self.shown[row]]
            self.values[f"{role}_{rank}_level"] = self.label("high" if weights[row] > 0 else "low")
        if component >= self.map.fit.rank:
            return f"{role}_empty", self.bars.highlight()
        if abs(weights[rows[1]]) < abs(weights[rows[0]]) / 3:
            return f"{role}_alone", self.bars.highlight(rows[0])
        return role, self.bars.highlight(*rows)

    def draw_the_biplot(self) -> None:
        flat, stretched = self.map, Knob()
        columns = heaviest_columns(flat.view, MOST_ARROWS)
        weights = flat.view[columns]
        zoom = Framing.around_origin(PLOT, weights, margin=64).scale / self.plane.framing().scale
        self.tell(magnified=like(zoom, 2)(zoom), arrows=count(len(columns)))
        by_spread = flat.fit.spreads[:2] / flat.fit.spreads[0]
        self.biplot = self.spokes(
            self.plane,
            columns,
            lambda: weights * zoom * mix(1, by_spread, stretched()),
            NO_POINTS,
            stretched,
        )
        which = self.label("arrows" if len(columns) == len(self.data.features) else "some_arrows")
        self.beat(
            "biplot",
            [self.band.hide(), self.cloud.dim_to(0.4), self.biplot[0].appear(2)],
            [self.biplot[1].appear(1.5), self.name_the_data(which)],
        )
        self.beat(
            "loadings",
            then(self.cloud.dim_to(0.2, 1.5), self.cloud.dim_to(0.4, 1.5)),
            [stretched.to(1, 2), self.name_the_data(self.label("stretched_arrows"))],
        )

    def draw_the_scree_plot(self) -> None:
        fit = self.map.fit
        self.shares = shares = fit.shares[: min(MOST_COLUMNS, max(2, fit.rank))]
        self.numbers = np.arange(1.0, len(shares) + 1)
        self.chance = parallel_analysis(self.data, fit)
        totals = np.cumsum(shares)
        self.zoomed, self.judged = Knob(), Knob()
        self.chart = chart = Chart(
            STAGE,
            (0.4, len(shares) + 0.6),
            self.top_of_chart,
            {number: count(number) for number in self.numbers.tolist()},
            lambda share: percent(share, 0 if self.top_of_chart() > 0.06 else 2),
            self.label("component" if len(shares) >= fit.rank else "first_components"),
            self.label("share"),
        )
        self.tally = tally = Panel(WIDE_PANEL)
        tally.skip(200)
        tally.title(self.label("components"))
        tally.row(self.label("in_all"), count(fit.rank))
        tally.row(self.label("on_the_map"), count(2))
        leaving = [
            hide(self.biplot),
            self.bars.hide(),
            self.name_the_data(),
        ]
        self.beat("ask_how_many", then(leaving, [self.cloud.dim_to(1), tally.appear()]))
        self.map_marks = [mark for mark in self.plane.marks if mark.wanted]
        leaving = [hide(self.map_marks), tally.hide(), self.describe(self.data, None)]
        chart.columns(shares, lambda: [self.colour_of(index) for index in range(len(shares))])
        entrance = chart.appear()
        named = chart.figures_above(shares[0], shares[1], lambda share: percent(share, self.places))
        self.beat("scree", then(leaving, entrance, named.appear()))
        self.running = [
            chart.curve(self.numbers, totals, "ink", dots=True),
            chart.label(
                self.label("running"),
                2,
                totals[1],
                "ink",
                -32 if totals[1] > 0.4 else 70,
                to_the_right=True,
            ),
        ]
        self.beat(
            "running" if totals[1] >= 0.5 else "running_low",
            [named.hide(), self.running[0].appear(3)],
            self.running[1].appear(),
        )

    def top_of_chart(self) -> float:
        tallest = min(1.0, 1.12 * max(self.shares[0], self.chance.chance[0]))
        return tallest ** self.zoomed()

    def colour_of(self, index: int) -> tuple[str, str, float]:
        role = ("pc1", "pc2")[index] if index < 2 else "points"
        return role, "residual", self.judged() * (index >= self.chance.keep)

    def compare_with_chance(self) -> None:
        chart, found = self.chart, self.chance
        chance = found.chance[: len(self.shares)]
        self.tell(shuffles=count(found.shuffles), keep=count(found.keep))
        third = -max(1, len(chance) // 3)  # the label spans the last third or so
        line = chart.curve(self.numbers, chance, "ink", dots=True, dashed=True)
        name = chart.label(
            self.label("shuffled"),
            self.numbers[-1],
            max(chance[third], self.shares[third]),
            "ink",
            44,
        )
        leaving = [mark.hide() for mark in self.running]
        self.beat("ask_chance", then(leaving, self.zoomed.to(1, 2)))
        once = chart.curve(self.numbers, found.example[: len(chance)], "muted", dots=True)
        height = max(found.example[third], self.shares[third])
        single = [
            once,
            chart.label(self.label("one_shuffle"), self.numbers[-1], height, "muted", 44),
        ]
        self.beat(
            "shuffle",
            then(once.appear(2.5), single[1].appear()),
            then([hide(single), line.appear(2.5)], name.appear()),
        )
        close_calls = [
            self.label(
                "against",
                number=count(index + 1),
                real=percent(self.shares[index]),
                chance=percent(chance[index]),
            )
            for index in (found.keep - 1, found.keep)
            if 0 <= index < len(chance)
        ]
        self.beat(
            f"keep_{('none', 'one', 'some')[min(found.keep, 2)]}",
            [self.judged.to(1, 1.5), self.describe(self.data, None, *close_calls)],
        )
        self.tally.row(self.label("above_chance"), count(found.keep))
        back = [
            show(self.map_marks + self.tally.marks),
            self.name_the_data(),
        ]
        self.beat("rule_of_thumb", [], then(chart.hide(), back))
