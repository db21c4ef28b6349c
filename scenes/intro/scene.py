"""Why anyone wants PCA: many measurements need many plots, and it makes do with one."""

import math

from pca_math.dataset import Array
from pca_math.pair import direction, shadows
from pca_scenes.intro.facts import VISITED, IntroFacts
from pca_scenes.intro.flowers import Specimen, Wall
from pca_scenes.intro.plots import PairPlots
from pca_scenes.intro.table import Outline
from pca_stage.drawing.shapes import Lines, Shape
from pca_stage.flower import Flowers
from pca_stage.formats import fixed
from pca_stage.framing import Framing
from pca_stage.knob import Derived, Knob, Step, mix, then
from pca_stage.layout import STAGE
from pca_stage.map_chapter import MapChapter
from pca_stage.mark import Mark, cascade, hide, show
from pca_stage.plane import ACROSS, Plane

TYPICAL_SCALE = 17
"""Pixels to the centimetre, for the two flowers beside the map."""


class Intro(MapChapter):
    facts: IntroFacts

    def setup(self) -> None:
        super().setup()
        self.poster = self.facts.wording("measured" if self.facts.own_data else "rows")
        self.plots, self.flown, self.gathered = PairPlots(self.facts), Knob(), Knob()
        self.first_frame = self.plots.first_frame()
        self.plane = Plane(STAGE, Framing.around(STAGE, self.facts.scores, margin=40))

    def construct(self) -> None:
        if self.facts.own_data:
            self.introduce_the_table()
        else:
            self.introduce_the_flowers()

    def introduce_the_flowers(self) -> None:
        specimen = self.measure_a_flower()
        points, leaving = self.plot_the_wall(specimen.hide())
        plots, names = self.plot_every_pair(points, leaving)
        pointer = self.plots.pointer()
        widening = then(names.hide(), self.plots.widen(6), pointer.appear())
        self.beat("wider", widening)
        self.beat("ask", then(pointer.hide(), self.plots.narrow(2.5), names.appear()))
        self.plan(self.glimpse(plots))

    def introduce_the_table(self) -> None:
        facts, outline = self.facts, Outline(self.facts)
        dots = outline.dots()
        self.beat("opening", [dots.appear(2.5), self.titles.footnote(*facts.source)])
        fan = outline.fan()
        self.beat("measured", then(outline.aside.to(1, 1.2), cascade(fan)))
        points = self.plots.first_points(outline.places, self.flown, outline.radius)
        arriving: Step = [self.first_frame.appear(), self.flown.to(1, 2.5)]
        note = self.titles.footnote(
            *facts.source, facts.piled(facts.measured[:, :2], self.data.rows)
        )
        self.beat("scatter", then([hide(fan), points.appear(0.1)], dots.hide(0.1), arriving, note))
        if not facts.holds("pairs"):
            self.promise_one_number(points)
            return
        plots, _ = self.plot_every_pair(points, [])
        self.beat("ask", blink(plots))
        self.show_the_tables_map(plots)

    def measure_a_flower(self) -> Specimen:
        specimen = Specimen(self.facts)
        garden, flower = specimen.garden(), specimen.flower()
        source = self.titles.footnote(self.facts.data.title, self.label("to_scale"))
        self.beat("opening", [garden.appear(3), flower.appear(2), source])

        rulers = [specimen.ruler(column) for column in range(4)]
        names, numbers = zip(*map(specimen.reading, range(4)), strict=True)
        measuring = [show(marks) for marks in zip(rulers, names, numbers, strict=True)]
        units = self.titles.footnote(self.facts.data.title, self.label("unit"))
        self.beat(
            "measured",
            [garden.hide(1), specimen.picked.to(1, 2), units],
            then(*measuring[:2], overlap=0.4),
            then(*measuring[2:], overlap=0.4),
        )
        row = [specimen.headings().appear(), specimen.highlight().appear()]
        self.beat("row", then(hide(names), specimen.aside.to(1, 1.8), row))
        visits = then(*(specimen.row.to(place, 1.1) for place in VISITED))
        self.beat("rows", then(cascade(specimen.other_rows()), visits))
        return specimen

    def plot_the_wall(self, leaving: Step) -> tuple[Mark, Step]:
        wall, plots, example = Wall(self.facts), self.plots, self.facts.example
        first_two, last_two = wall.half(0), wall.half(1)
        blocks = map(show, zip(first_two, last_two, strict=True))
        self.beat("wall", then(leaving, then(*blocks, overlap=0.6)))

        points = plots.first_points(wall.places, self.flown, plots.radius)
        guides = plots.guides(example, [fixed(v, 1) for v in self.facts.measured[example, :2]])
        flying: Step = [self.first_frame.appear(1.5), self.flown.to(1, 2.4)]
        self.beat(
            "scatter",
            [block.hide(1) for block in last_two],
            then([hide(first_two), points.appear(0.4)], flying, guides.appear()),
        )
        return points, guides.hide()

    def plot_every_pair(self, first: Mark, leaving: Step) -> tuple[list[Mark], Mark]:
        """Returns the plots' points, and their names."""
        facts, plots = self.facts, self.plots
        others, names, counter = plots.other_points(), plots.names(), plots.counter()
        tiles = [show([plots.staircase(), names, others, counter]), self.first_frame.hide()]
        tiling: Step = then([leaving, plots.tiled.to(1, 1.3)], tiles)
        if facts.own_data:
            tiling = [tiling, self.titles.footnote(*facts.source)]
        grows = facts.own_data and facts.widest > facts.named
        self.beat("pairs", tiling, then(names.hide(), plots.widen(2.2)) if grows else [])
        return [first, others], names

    def gather(self, plots: list[Mark]) -> Step:
        rest = hide(mark for mark in self.plots.marks if mark not in plots)
        points = self.plots.gathering(self.plane.pixels(self.facts.scores), self.gathered)
        swap = then(points.appear(0.1), [mark.hide(0.1) for mark in plots])
        return then([rest, swap], self.gathered.to(1, 3), self.plane.grid().appear())

    def show_the_tables_map(self, plots: list[Mark], *after: Step) -> None:
        note = self.describe(self.facts.data, self.facts.scores)
        self.beat("promise", [self.gather(plots), note], *after)
        self.ring_the_loner(self.plane, self.facts.scores, self.facts.far_point)

    def glimpse(self, plots: list[Mark]) -> Step:
        self.beat("promise", self.gather(plots))
        typical = self.typical_flowers()
        self.beat("family", then(*(flower.appear(1.5) for flower in typical)))
        return hide(typical)

    def typical_flowers(self) -> list[Mark]:
        """One from each side of the gap, drawn where the map leaves room."""
        spots = [STAGE.corners[0] + (520, 130), STAGE.corners[2] - (200, 135)]

        def flower(point: int, spot: Array) -> Mark:
            home = self.plane.pixels(self.facts.scores[point])
            sizes = TYPICAL_SCALE * self.facts.measured[[point]]

            def draw(grown: float) -> list[Shape]:
                centre = mix(home, spot, grown)
                return [Lines(home, centre, "muted"), Flowers(centre[None], sizes * grown)]

            return self.plane.growing(draw, "typical")

        return [flower(*each) for each in zip(self.facts.typical, spots, strict=True)]

    def plan(self, leaving: Step) -> None:
        """A line swings through the map, and settles where the points' shadows spread most."""
        angle, plane, scores = Knob(math.radians(-80)), self.plane, self.facts.scores
        line = plane.line(lambda: direction(angle()), "pc1", width=4)
        feet = Derived(lambda: shadows(scores, direction(angle())))
        cast = [line, plane.stubs(scores, feet, width=1), plane.cloud(feet, size=0.7)]
        swing = then(angle.to(math.radians(14), 3.6), angle.to(0, 1.4))
        self.beat("plan", then(leaving, show(cast), swing))

    def promise_one_number(self, points: Mark) -> None:
        """Two columns fit in one plot, so the promise is of one number in place of two."""
        self.beat("ask", blink([points]))
        line = self.plane.line(ACROSS, "pc1", width=4)
        self.show_the_tables_map([points], line.appear())


def blink(marks: list[Mark]) -> Step:
    return then(*([mark.dim_to(opacity, 1) for mark in marks] for opacity in (0.4, 1)))
