"""Units decide a raw PCA; standardising gives every column the same say."""

from collections.abc import Callable

from pca_math.dataset import Array
from pca_math.rescaling import Rescaling
from pca_scenes.scaling.facts import ScalingFacts
from pca_scenes.scaling.histogram import Histogram
from pca_stage.bars import Bars
from pca_stage.formats import fixed, like
from pca_stage.framing import Framing
from pca_stage.images import numbered_image
from pca_stage.knob import Derived, Knob, Live, Step, mix, then
from pca_stage.layout import NARROW_PLOT, STAGE, WIDE_PANEL, Box
from pca_stage.map_chapter import MapChapter
from pca_stage.map_plane import MapPlane
from pca_stage.mark import Mark, hide, show
from pca_stage.panel import Panel
from pca_stage.room import Room
from pca_stage.script.names import without_units
from pca_stage.tags import told_apart

MOST_BARS, NAME_ROOM = 13, 470
READOUT, PLOT = NARROW_PLOT.rows(1, 5.2, gap=16)


class Scaling(MapChapter):
    facts: ScalingFacts
    poster = "standardise"

    def setup(self) -> None:
        super().setup()
        self.amount, self.converted, self.revealed = Knob(), Knob(), Knob()
        self.room = Room(PLOT, PLOT._replace(right=STAGE.right), bool(self.facts.logging))
        if self.facts.standardises:
            self.plane, self.readouts = self.map_with_shares(
                lambda: Rescaling.points(*self.scaling_now()),
                lambda: Rescaling.shares(*self.scaling_now()),
            )

    def construct(self) -> None:
        if self.facts.logging:
            leaving = self.take_the_log()
            if not self.facts.standardises:
                return
            arriving: Step = then(
                leaving, [self.plane.appear(), *(p.appear() for p in self.readouts)]
            )
        else:
            arriving = self.fit_raw_columns()
        bars, columns = self.spreads()
        band = self.blame_the_units(bars, columns, arriving)
        spotlights, names = self.standardise([band.hide(), self.drop_the_units(bars, columns)])
        if self.facts.holds("when"):
            self.advise(spotlights, names)
        if self.facts.holds("when_not"):
            self.warn_of_specks(bars)

    def take_the_log(self) -> Step:
        found, logged, sized = self.facts.logging, Knob(), Knob()
        assert found
        # Between the two maps there is no fit, so the shares change only at the end.
        plane, readouts = self.map_with_shares(
            lambda: mix(*found.points, logged()),
            lambda: found.shares[logged() == 1],
            lambda: 1 + sized() * (3 * self.facts.sizes - 1) if sized() else 1.0,
        )
        histogram = Histogram(WIDE_PANEL, self.facts, logged)
        before = self.describe(found.tables[0], found.points[0])
        self.beat(
            "unlogged",
            [plane.appear(), before, *(panel.appear() for panel in readouts)],
            [histogram.appear(), histogram.rulers[0].appear()],
        )
        evening: Step = []
        if self.facts.holds("depth"):
            self.beat("depth", [], sized.to(1, 2))
            evening = sized.to(0, 2.5)
        numbers = [mark for panel in readouts for mark in panel.marks]
        starting = hide([*numbers, histogram.rulers[0]])
        starting += self.titles.footnote(self.data.title, self.label("morph"))
        after = self.describe(found.tables[1], found.points[1])
        ending = [show(numbers), histogram.rulers[1].appear(), after]
        self.beat("logged", then(starting, [logged.to(1, 5), evening], ending))
        if not self.facts.standardises:
            self.ring_the_loner(plane, found.points[1], self.facts.far_point)
        return [plane.hide(), histogram.hide(), hide([*numbers, histogram.rulers[1]])]

    def fit_raw_columns(self) -> Step:
        self.beat("opening", [self.plane.appear(), self.name_the_data(raw=True)])
        self.beat("raw", [panel.appear() for panel in self.readouts])
        if not self.facts.holds("ask_discovery"):
            return self.room.share()
        share = self.readouts[0].spotlight(*self.readouts[0].marks)
        self.beat("ask_discovery", share.appear())
        return [share.hide(), self.room.share()]

    def blame_the_units(self, bars: Bars, shown: list[int], arriving: Step) -> Mark:
        facts = self.facts
        self.beat("spreads", then(arriving, bars.appear(), overlap=0.3))
        band = bars.highlight(*map(shown.index, facts.blamed))
        weight = self.give_weight(facts.leader, facts.leaders_weight)
        self.beat("leader", [band.appear(1.5), weight])
        if not facts.holds("units"):
            return band
        next_band = bars.highlight(shown.index(facts.successor))
        self.beat(
            "units",
            [self.name_the_data(raw=True), self.converted.to(1, 4.5)],
            [
                band.hide(),
                next_band.appear(),
                self.give_weight(facts.successor, facts.successors_weight),
            ],
        )
        undo: Step = [next_band.hide(), self.name_the_data(raw=True), self.converted.to(0, 2.5)]
        self.beat("old_unit", [], undo)
        return next_band

    def standardise(self, leaving: Step) -> tuple[list[Mark], list[Mark]]:
        self.beat("standardise", [leaving, self.rescale(1, seconds=5)])
        spotlights = [panel.spotlight(*panel.marks[-2:]) for panel in self.readouts]
        self.beat("standardised", show(spotlights))
        self.unring = self.ring_the_loner(self.plane, self.map.points, self.facts.far_point)
        if not self.facts.holds("groups"):
            return spotlights, []
        names, note = self.plane.group_tags(), self.name_the_data(self.facts.unnamed_groups_note)
        reveal = then(self.revealed.to(1, 1.5), [names.appear(), note])
        self.beat("groups", [hide(spotlights), reveal])
        return spotlights, [names]

    def advise(self, spotlights: list[Mark], names: list[Mark]) -> None:
        rescaling = self.rescale(0, 1, seconds=2.4)
        self.beat(
            "when", [hide(spotlights), then([hide(names), self.unring], rescaling, show(names))]
        )

    def warn_of_specks(self, bars: Bars) -> None:
        raw, standardised = self.one_digit()
        leaving = [region.hide() for region in (self.plane, bars, *self.readouts)]
        self.beat("when_not", then([leaving, self.titles.footnote(self.facts.digits_title)], raw))
        self.beat("magnified", standardised)

    def scaling_now(self) -> tuple[Rescaling, float]:
        if self.converted():
            return self.facts.unit_change, 1 - self.converted()
        return self.facts.rescaling, self.amount()

    def rescale(self, *amounts: float, seconds: float) -> Step:
        """The footnote makes no claim about the scaling until the bars are at rest."""
        return then(
            self.titles.footnote(self.data.title),
            *(self.amount.to(amount, seconds) for amount in amounts),
            self.name_the_data(),
        )

    def give_weight(self, column: int, weight: float) -> Step:
        note = self.label("weight", column=self.data.features[column], weight=fixed(weight))
        return self.name_the_data(note, raw=True)

    def map_with_shares(
        self,
        points: Callable[[], Array],
        shares: Callable[[], Array],
        size: Live[float | Array] = 1.0,
    ) -> tuple[MapPlane, list[Panel]]:
        points = Derived(points)
        plane = MapPlane(self.room, lambda: Framing.around(self.room(), points()), self.facts)
        plane.principal_lines()
        plane.grouped_cloud(points, self.revealed, size)
        halves = READOUT.trim(right=40).columns(1, 1)
        return plane, [self.share_readout(half, shares, rank) for rank, half in enumerate(halves)]

    def share_readout(self, box: Box, shares: Callable[[], Array], component: int) -> Panel:
        panel, role = Panel(box), f"pc{component + 1}"
        share = Derived(lambda: shares()[component])
        name = self.label("holds", axis=self.label(role))
        panel.row(name, lambda: self.facts.share(share()), role)
        panel.bar(lambda: [share()], [role])
        return panel

    def spreads(self) -> tuple[Bars, list[int]]:
        """Bars for the columns' standard deviations, and which columns they are."""
        facts, features = self.facts, self.data.features
        needed = [*facts.blamed, facts.successor] if facts.holds("units") else facts.blamed
        shown = facts.rescaling.widest_columns(MOST_BARS, *needed).tolist()
        bars = Bars(
            WIDE_PANEL, told_apart([features[column] for column in shown], NAME_ROOM), "0.000"
        )
        bars.heading(self.label("spread" if len(shown) == len(features) else "spread_of_some"))
        bars.sizes(lambda: Rescaling.spreads(*self.scaling_now())[shown], lambda v: like(v)(v))
        return bars, shown

    def drop_the_units(self, bars: Bars, shown: list[int]) -> Step:
        bare = without_units(self.data.features, self.setting.names)
        if bare == list(self.data.features):
            return []
        return bars.rename(told_apart([bare[column] for column in shown], NAME_ROOM))

    def one_digit(self) -> list[Step]:
        """The entrances of a digit as it is, and standardised."""
        entrances: list[Step] = []
        versions = {"pixels": self.facts.digit, "pixels_standardised": self.facts.magnified}
        for (name, image), half in zip(versions.items(), STAGE.columns(1, 1), strict=True):
            panel = Panel(half, "centre")
            title = panel.title(self.label(name), "ink", bold=True)
            cells = numbered_image(panel.rest().trim(top=16), image, image.max(), self.facts.speck)
            entrances.append(show([title, *cells]))
        return entrances
