"""The pictures that sum up the course. Each has one knob, which plays its motion."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from manim import Animation

from pca_math.dataset import Array
from pca_math.pair import direction, mapped, shadows
from pca_math.views import share_in
from pca_scenes.takeaways.facts import TakeawaysFacts
from pca_stage.drawing.shapes import Curve, Dots, Layer, Shape, patch
from pca_stage.flower import Flowers
from pca_stage.formats import count, fixed, percent
from pca_stage.framing import Framing
from pca_stage.knob import Derived, Knob, Live, mix, now
from pca_stage.layout import Box
from pca_stage.mark import Mark, Region, hide, show
from pca_stage.plane import ACROSS, UP, Plane
from pca_stage.room import Room
from pca_stage.script.theme import Colour, group_style
from pca_stage.text.lettering import Text, figures, words


class Card:
    """A picture with its name and its result. It can leave its home to fill the stage."""

    def __init__(
        self, home: Box, title: str, result: Live[str], knob: Knob, holds: Live[Array]
    ) -> None:
        self.knob, self.room = knob, Room(home, shared=True)
        self.plane = Plane(
            self.picture, lambda: Framing.around(self.picture(), now(holds), margin=10)
        )
        text = Region(self.room)
        self.title = text.mark(lambda: [self.heading(title)], "title")

        def outcome() -> list[Shape]:
            """A readout is always true; fixed words come true only as the motion plays."""
            return [replace(self.subheading(now(result)), alpha=1 if callable(result) else knob())]

        self.result = text.mark(outcome, "result")

    @property
    def marks(self) -> list[Mark]:
        return [self.title, self.result, *self.plane.marks]

    def appear(self) -> list[Animation]:
        return show([self.title, *self.plane.marks])

    def play(self, seconds: float) -> list[Animation]:
        return [self.knob.to(1, seconds), *self.result.appear()]

    def hide(self) -> list[Animation]:
        return hide(self.marks)

    def picture(self) -> Box:
        return self.room().trim(bottom=136)

    def heading(self, content: str) -> Text:
        box = self.room()
        return words(content, 52, bold=True, room=box.width).at(
            box.centre[0], box.bottom - 88, "centre"
        )

    def subheading(self, content: str) -> Text:
        box = self.room()
        return words(content, 34, "muted", room=box.width).at(
            box.centre[0], box.bottom - 28, "centre"
        )


class Job(Card):
    """Its words stand beside the picture, and grow with it."""

    def picture(self) -> Box:
        return self.room().trim(left=self._column() + 32)

    def heading(self, content: str) -> Text:
        box, size = self.room(), mix(84, 52, self.room.shared())
        line = words(content, size, bold=True, room=self._column())
        return line.at(box.left, box.centre[1] - 0.5 * size)

    def subheading(self, content: str) -> Text:
        box, size = self.room(), mix(42, 28, self.room.shared())
        line = figures(content, size, "muted")
        if line.width > self._column():
            line = words(content, size, "muted", room=self._column())
        return line.at(box.left, box.centre[1] + 1.1 * size)

    def _column(self) -> float:
        return mix(530, 350, self.room.shared())


def compress(facts: TakeawaysFacts, home: Box) -> Card:
    pair, label, dropped = facts.pair, facts.label, Knob()
    on_pc1 = shadows(pair.points, pair.pc1)
    card = Job(home, label("compress"), label("kept"), dropped, both_ways(pair.points, on_pc1))
    card.plane.line(pair.pc1, "pc1", label("pc1"), side=-1)
    falling_onto(card, pair.points, on_pc1)
    return card


def visualise(facts: TakeawaysFacts, home: Box) -> Card:
    flowers, viewed = facts.flowers, Knob()
    view = Derived(lambda: flowers.path.at(viewed()))
    points = Derived(lambda: flowers.seen(view()))
    card = Job(
        home,
        facts.label("visualise"),
        lambda: facts.label("in_view", held=percent(share_in(flowers.fit, view()), 0)),
        viewed,
        lambda: Box.around(points(), 0.2).corners,
    )

    def species(grown: float) -> list[Shape]:
        """In the large picture, some are drawn as themselves."""
        pixels, large = card.plane.pixels(points), 1 - card.room.shared()
        shapes: list[Shape] = []
        for group in range(len(flowers.data.group_names)):
            (colour, marker), own = group_style(group), np.flatnonzero(flowers.groups == group)
            shapes.append(
                Dots(pixels[own], mix(5, 4, large) * grown, colour, 1 - large / 3, marker)
            )
            if large:
                own = np.intersect1d(own, facts.in_bloom)
                shapes.append(Flowers(pixels[own], flowers.data.values[own] * 6 * large, colour))
        return shapes

    def names() -> list[Shape]:
        pixels, shown = card.plane.pixels(points), (1 - card.room.shared()) * viewed() ** 8
        shapes: list[Shape] = []
        for group, name in enumerate(flowers.data.group_names if shown else ()):
            own = pixels[flowers.groups == group]
            under = np.array([own[:, 0].mean(), own[:, 1].max() + 66])
            label = words(name, 34, group_style(group)[0], True, 200)
            shapes.append(label.on_plot(np.minimum(under, card.plane.box.corners[2] - 24), shown))
        return shapes

    card.plane.growing(species, "cloud")
    card.plane.mark(names, "names")
    return card


def decorrelate(facts: TakeawaysFacts, home: Box) -> Card:
    pair, label, turned = facts.pair, facts.label, Knob()
    card = Job(
        home,
        label("decorrelate"),
        lambda: label("together", value=fixed(pair.covariance_after(pair.turn(turned()))[0, 1])),
        turned,
        lambda: both_ways(mapped(pair.points, pair.turn(turned()))),
    )
    _turning(card, facts)
    return card


def denoise(facts: TakeawaysFacts, home: Box) -> Card:
    noisy, rebuilt, cleaned = facts.noisy_wave, facts.rebuilt_wave, Knob()
    trace = Derived(lambda: np.column_stack([facts.times, mix(noisy, rebuilt, cleaned())]))
    waves = [np.column_stack([facts.times, wave]) for wave in facts.other_waves]
    holds = np.vstack([trace(), *waves])
    card = Job(home, facts.label("denoise"), facts.label("rebuilt"), cleaned, holds)

    def others() -> list[Shape]:
        """In the large picture, until it is cleaned."""
        shown = 0.6 * (1 - card.room.shared()) * (1 - cleaned())
        return [Curve(card.plane.pixels(wave), "residual", 2, shown) for wave in waves if shown]

    card.plane.mark(others, "others")
    card.plane.curve(trace(), "residual", 2)
    card.plane.curve(trace, "points", 5)
    return card


def how_many(facts: TakeawaysFacts, home: Box) -> Card:
    fit, kept = facts.flowers.fit, Knob()

    def result() -> str:
        k = 1 + round(kept())
        return facts.label("keeping", k=count(k), held=percent(fit.held(k), 0))

    card = Card(home, facts.label("choose_k"), result, kept, np.eye(2))
    rows = card.picture().inset(20, 70).rows(*[1] * len(fit.shares), gap=36)

    def bars(grown: float) -> list[Shape]:
        colours: list[Colour] = ["pc1", ("residual", "pc2", kept()), *["residual"] * len(rows)]
        shapes: list[Shape] = []
        for rank, (row, share, colour) in enumerate(zip(rows, fit.shares, colours, strict=False)):
            track = row.trim(left=110)
            shapes += [
                words(facts.label("component", number=count(rank + 1)), 36, room=100).inside(row),
                patch(track, "grid"),
                patch(track._replace(right=track.left + track.width * share * grown), colour),
            ]
        return shapes

    card.plane.growing(bars, "bars")
    return card


def standardise(facts: TakeawaysFacts, home: Box) -> Card:
    label, scaled = facts.label, Knob()
    points = Derived(lambda: facts.rescaled(scaled()))
    card = Card(
        home, label("choose_scaling"), label("pc1_follows"), scaled, lambda: both_ways(points())
    )
    card.plane.line(
        lambda: direction(float(np.interp(scaled(), facts.steps, facts.tilts))), "pc1", label("pc1")
    )
    card.plane.cloud(points)
    return card


def linear(facts: TakeawaysFacts, home: Box) -> Card:
    curl, label = facts.curl, facts.label
    card = Card(home, label("linear"), label("folds"), Knob(), curl * (1.2, 1.06))
    card.plane.line(facts.curls_pc1, "pc1", label("pc1"))
    landed = shadows(curl, facts.curls_pc1)
    falling_onto(card, curl, landed)
    card.plane.rings(curl[facts.twins], "muted")
    card.plane.rings(lambda: mix(curl, landed, card.knob())[facts.twins])
    return card


def importance(facts: TakeawaysFacts, home: Box) -> Card:
    pc1, label, merged = facts.bands_pc1, facts.label, Knob()
    card = Card(home, label("importance"), label("merges"), merged, np.vstack(facts.bands))
    card.plane.line(pc1, "pc1", label("pc1"), side=-1)
    card.plane.classes(facts.bands, lambda band: mix(band, shadows(band, pc1), merged()))
    return card


def three_moves(facts: TakeawaysFacts, homes: list[Box]) -> list[Card]:
    """Each picture starts as the one before it ends, and all end at one scale."""
    pair, label, centred = facts.pair, facts.label, Knob()
    flat = mapped(pair.points, pair.turn(1))
    reach = both_ways(pair.points, flat) * (1.08, 1)
    mean = Derived(lambda: pair.mean * (1 - centred()))
    sliding = Derived(lambda: pair.points + mean())

    def with_the_origin() -> Array:
        return np.vstack([reach * centred(), sliding()])

    centre = Card(homes[0], label("centre"), label("centre_does"), centred, with_the_origin)
    centre.plane.line(ACROSS, "muted", width=2)
    centre.plane.line(UP, "muted", width=2)
    centre.plane.cloud(sliding, size=dot_size(centre))
    centre.plane.cross(mean)

    turn = Card(homes[1], label("turn"), label("turn_does"), Knob(), reach)
    _turning(turn, facts)

    drop = Card(homes[2], label("drop"), label("kept"), Knob(), reach)
    drop.plane.line(ACROSS, "pc1", label("pc1"), side=-1)
    falling_onto(drop, flat, shadows(flat, ACROSS))
    for card in (centre, turn, drop):
        card.plane.mark(partial(_backing, card.plane.box), "backing")
    return [centre, turn, drop]


def _backing(box: Box) -> list[Shape]:
    return [patch(box, "grid", 0.55, Layer.GRID)]


def falling_onto(card: Card, points: Array, landed: Array) -> None:
    falling = Derived(lambda: mix(points, landed, card.knob()))
    card.plane.traces(points)
    card.plane.stubs(points, falling, width=1.5)
    card.plane.cloud(falling, size=dot_size(card))


def _turning(card: Card, facts: TakeawaysFacts) -> None:
    pair = facts.pair
    turn = Derived(lambda: pair.turn(card.knob()))
    card.plane.line(lambda: mapped(pair.pc1, turn()), "pc1", facts.label("pc1"), side=-1)
    card.plane.line(lambda: mapped(pair.pc2, turn()), "pc2", facts.label("pc2"))
    card.plane.cloud(lambda: mapped(pair.points, turn()), size=dot_size(card))


def dot_size(card: Card) -> Callable[[], float]:
    return lambda: mix(1.1, 0.7, card.room.shared())


def both_ways(*clouds: Array) -> Array:
    """With their opposites, so that a view that holds them has the origin at its centre."""
    return np.vstack([*clouds, *(-cloud for cloud in clouds)])
