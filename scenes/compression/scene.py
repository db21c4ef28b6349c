"""Digits rebuilt from k components, noisy digits cleaned, and a photograph that sharpens."""

import numpy as np
from manim.utils.rate_functions import ease_in_sine

from pca_math.choosing import numbers_stored, rebuilt_partly
from pca_math.dataset import Array
from pca_math.fit import Fit
from pca_scenes.compression.facts import ENOUGH, FEW, FULL_INK, ROUGH, SHARP, CompressionFacts
from pca_scenes.compression.pictures import Print, Unrolling, written_out
from pca_stage.chapter import Chapter
from pca_stage.chart import Chart
from pca_stage.formats import count, fixed, percent
from pca_stage.images import Shelf, numbered_image
from pca_stage.knob import Knob, Live, Step, then
from pca_stage.layout import PANEL, PLOT, STAGE, Box
from pca_stage.mark import hide, show
from pca_stage.panel import Panel
from pca_stage.room import Room

EXAMPLES = [0, 2, 3, 4, 6, 7]
PATTERNS = 8
"""More than the examples, so that none seems to belong to the digit above it."""
FOLLOWED = 2
"""Of the examples, the one that is taken apart."""
HALVES, THIRDS = STAGE.rows(1, 1), PLOT.rows(1, 1, 1)


class Compression(Chapter):
    facts: CompressionFacts
    poster = "photo_sharp"

    def setup(self) -> None:
        self.k = Knob()
        self.digits = self.facts.data.values[EXAMPLES]

    def construct(self) -> None:
        """Each part is given the exit of the one before, and returns its own."""
        leaving = self.show_one_digit(self.ask_of_the_photograph())
        leaving = self.remove_noise(self.add_components(leaving))
        self.sharpen_the_photograph(leaving)

    def ask_of_the_photograph(self) -> Step:
        room = Room()
        photo = Print(room).photograph(self.facts.photo)
        panel = self.raw_size("photo_raw", "photo_shape")
        entrance = [photo.appear(1.2), self.titles.footnote(self.label("credit"))]
        self.beat("ask_photo", entrance, then(room.share(), panel.appear()))
        return [photo.hide(), panel.hide()]

    def show_one_digit(self, leaving: Step) -> Step:
        data = self.facts.data
        picture, values = numbered_image(STAGE, self.digits[FOLLOWED], FULL_INK)
        entrance = [picture.appear(1), self.titles.footnote(data.title)]
        self.beat("digit", then(leaving, entrance), values.appear(1.5))

        table = Unrolling(data.values[EXAMPLES[FOLLOWED] :] / FULL_INK)
        panel = self.raw_size("raw", "raw")
        self.beat(
            "ask_fewer",
            then([values.hide(), table.first.appear(0.4)], picture.hide(0.1), table.unroll(2)),
            [table.others.appear(1.5), panel.appear()],
        )
        return [table.hide(), panel.hide()]

    def add_components(self, leaving: Step) -> Step:
        facts, (top, bottom) = self.facts, map(Room, PLOT.inset(0, 70).rows(1, 1), HALVES)
        originals, patterns = self.originals(top), self.patterns()
        entrance = [originals.appear(), self.describe(facts.data, None)]
        self.beat("patterns", then(leaving, entrance), patterns.appear())
        rebuilt = self.rebuilt(bottom, facts.fit, self.digits)
        self.beat("mean", then(patterns.hide(), rebuilt.appear()))

        names = [self.label("mean"), *self.component_names(FEW), self.label("followed")]
        terms = written_out(HALVES[0], facts.fit, self.digits[FOLLOWED], FULL_INK, self.k, names)
        self.beat(
            "few",
            then(originals.hide(), terms.appear(), self.k.to(1, 1.5)),
            then(*(self.k.to(k, 1.5) for k in range(2, FEW + 1))),
        )

        panel = self.sizes()
        chart = self.error_chart(panel, facts.errors, "error")
        making_room: Step = [terms.hide(), top.share(), bottom.share()]
        entrance = [show(originals.marks), panel.appear(), chart.appear()]
        self.beat("enough", then(making_room, [entrance, self.k.to(ENOUGH, 4)]))
        self.beat("all", self.k.to(facts.pixels, 4, ease_in_sine))
        return [region.hide() for region in (originals, rebuilt, panel, chart)]

    def remove_noise(self, leaving: Step) -> Step:
        facts, added = self.facts, Knob()
        top, middle = Room(THIRDS[0], HALVES[0]), Room(THIRDS[1], HALVES[1])
        originals, noisy, noise = self.originals(top), Shelf(middle), facts.noise[EXAMPLES]
        noisy.caption(self.label("noisy"))
        noisy.images(lambda: (self.digits + added() * noise) / FULL_INK)
        self.beat("ask_noise", then(leaving, [originals.appear(), noisy.appear()], added.to(1, 2)))

        rebuilt = self.rebuilt(THIRDS[2], facts.noisy_fit, self.digits + noise)
        panel = self.components_in_use()
        chart = self.error_chart(panel, facts.noisy_errors, "error_from_clean")
        entrance = [rebuilt.appear(), panel.appear(), chart.appear()]
        making_room = [top.share(), middle.share()]
        self.beat("denoise", then(making_room, entrance), self.k.to(facts.best, 4))
        both_ends = then(self.k.to(FEW, 1.8), self.k.to(facts.pixels, 2.2))
        self.beat("too_few", both_ends, self.k.to(facts.best, 1.8))
        return [region.hide() for region in (originals, noisy, rebuilt, panel, chart)]

    def sharpen_the_photograph(self, leaving: Step) -> None:
        facts, k, picture = self.facts, Knob(1), Print(PLOT)
        photo = picture.rebuilt(facts.photo_fit, facts.photo, k)
        panel = self.photo_sizes(k)
        note = self.titles.footnote(self.label("credit"), self.label("not_bytes"))
        whole, row = picture.photograph(facts.photo), picture.scan(facts.photo)
        self.beat(
            "photo",
            then(leaving, [whole.appear(), note], row.appear(2.2)),
            [hide([whole, row]), photo.appear(0.4), panel.appear()],
            k.to(ROUGH, 2.5),
        )
        self.beat("photo_sharp", k.to(SHARP, 5))
        original, names = picture.beside_original(
            facts.photo, self.label("original"), self.label("rebuilt", k=count(SHARP))
        )
        self.beat("remember", then(original.appear(4), names.appear()))

    def whole_k(self) -> int:
        return round(self.k())

    def raw_size(self, value: str, shape: str) -> Panel:
        panel = Panel(PANEL)
        panel.skip(220)
        panel.title(self.label("stored"))
        panel.big(self.facts.values[value])
        panel.note(self.label(shape))
        return panel

    def originals(self, room: Room) -> Shelf:
        shelf = Shelf(room)
        shelf.caption(self.label("originals"))
        shelf.images(self.digits / FULL_INK)
        return shelf

    def component_names(self, how_many: int) -> list[str]:
        return [self.label("component", number=count(n + 1)) for n in range(how_many)]

    def patterns(self) -> Shelf:
        shelf, first = Shelf(HALVES[1]), self.facts.fit.components[:PATTERNS]
        shelf.caption(self.label("patterns"))
        shelf.images(
            first / np.abs(first).max(), "points", "negative", self.component_names(PATTERNS)
        )
        return shelf

    def rebuilt(self, box: Live[Box], fit: Fit, digits: Array) -> Shelf:
        shelf = Shelf(box)
        shelf.caption(lambda: self.label("rebuilt", k=count(self.whole_k())))
        shelf.images(lambda: rebuilt_partly(fit, digits, self.k()) / FULL_INK)
        return shelf

    def photo_sizes(self, k: Knob) -> Panel:
        """Everything that the rebuilding needs is counted."""
        panel, (height, width) = Panel(PANEL), self.facts.photo.shape

        def stored() -> int:
            return numbers_stored(self.facts.photo_fit, round(k()))

        panel.title(self.label("components"))
        panel.big(lambda: count(round(k())))
        panel.skip(24)
        panel.title(self.label("stored"))
        most = count(max(height, width) * SHARP)
        panel.row(self.label("scores"), lambda: count(height * round(k())), widest=most)
        panel.row(self.label("weights"), lambda: count(width * round(k())), widest=most)
        panel.row(self.label("mean_row"), count(width))
        panel.total(self.label("total"), lambda: count(stored()))
        panel.skip(44)
        panel.row(self.label("of_original"), lambda: percent(stored() / (height * width), 0))
        panel.bar(lambda: [stored() / (height * width)], ["points"])
        return panel

    def components_in_use(self) -> Panel:
        panel = Panel(PANEL)
        panel.row(self.label("components"), lambda: count(self.whole_k()))
        return panel

    def sizes(self) -> Panel:
        fit, panel = self.facts.fit, self.components_in_use()
        most = count(numbers_stored(fit, len(fit.components)))
        panel.row(
            self.label("stored"), lambda: count(numbers_stored(fit, self.whole_k())), widest=most
        )
        panel.row(self.label("of_original"), lambda: self.facts.size_with(self.whole_k()))
        panel.row(self.label("kept"), lambda: percent(fit.held(self.whole_k()), 0))
        return panel

    def error_chart(self, panel: Panel, errors: Array, name: str) -> Chart:
        panel.row(self.label(name), lambda: fixed(errors[self.whole_k()]))
        panel.skip(12)
        ks, pixels = np.arange(len(errors), dtype=float), self.facts.pixels
        ticks = {k: count(k) for k in ks[:: pixels // 4].tolist()}
        names = self.label("components"), self.label("rms")
        chart = Chart(panel.rest(), (0, pixels), errors.max(), ticks, count, *names)
        chart.curve(ks, errors, "ink")
        chart.dot(self.k, lambda: float(np.interp(self.k(), ks, errors)), "ink")
        return chart
