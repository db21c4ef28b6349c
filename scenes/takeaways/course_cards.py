"""The pictures that sum up what only one course shows."""

import numpy as np

from pca_math.dataset import Array
from pca_math.pair import direction, directions, mapped, rotation, shadows
from pca_scenes.takeaways.cards import Card, Job, both_ways, dot_size, falling_onto
from pca_scenes.takeaways.facts import TakeawaysFacts
from pca_stage.drawing.shapes import Shape
from pca_stage.formats import count
from pca_stage.knob import Derived, Knob, mix
from pca_stage.layout import Box
from pca_stage.plane import ACROSS, UP
from pca_stage.text.lettering import words

FAN = 12


def interpret(facts: TakeawaysFacts, home: Box) -> Card:
    label, turned = facts.label, Knob()
    holds = np.vstack([facts.loadings, (-0.15, 0), (1.15, 0), (0, 0.95), (0, -0.95)])
    card = Job(home, label("interpret"), label("by_varimax"), turned, holds)
    card.plane.line(ACROSS, "pc1", label("pc1"), width=2)
    card.plane.line(UP, "pc2", label("pc2"), width=2)
    card.plane.line(lambda: direction(facts.varimax * turned()), "ink", width=4)
    card.plane.line(lambda: direction(facts.varimax * turned() + np.pi / 2), "ink", width=4)
    card.plane.arrows(facts.loadings, "points", 5)

    def names() -> list[Shape]:
        """In the large picture, once the axes have turned."""
        shown = (1 - card.room.shared()) * turned() ** 8
        return [
            words(label("rotated", number=count(rank)), 36, bold=True).on_plot(
                pixel + (90, 0), shown
            )
            for rank, pixel in enumerate(card.plane.pixels(facts.rotated_axes), start=1)
        ]

    card.plane.mark(names, "names")
    return card


def whiten(facts: TakeawaysFacts, home: Box) -> Card:
    pair, label, evened = facts.pair, facts.label, Knob()
    pose = Derived(lambda: pair.whitening(1, evened(), evened()))
    ends = (mapped(pair.points, pair.whitening(1, power, power)) for power in (0, 1))
    card = Job(home, label("whiten"), label("equal_spread"), evened, both_ways(*ends))
    card.plane.cloud(lambda: mapped(pair.points, pose()), size=dot_size(card))
    card.plane.ellipse(lambda: mapped(2 * pair.axes, pose()))
    return card


def eigenvector(facts: TakeawaysFacts, home: Box) -> Card:
    pair, label, applied = facts.pair, facts.label, Knob()
    stretch = Derived(lambda: mix(np.eye(2), pair.covariance, applied()))
    units = directions(FAN, pair.tilt)
    holds = np.vstack([units, mapped(units, pair.covariance)])
    card = Card(home, label("eigenvectors"), label("only_stretched"), applied, holds)
    card.plane.arrows(lambda: mapped(units, stretch()), "residual", 3)
    card.plane.arrows(lambda: mapped(pair.pc1, stretch()), "pc1", 9)
    card.plane.arrows(lambda: mapped(pair.pc2, stretch()), "pc2", 9)
    return card


def svd(facts: TakeawaysFacts, home: Box) -> Card:
    pair, label, built = facts.pair, facts.label, Knob()
    round_cloud = mapped(pair.points, pair.whitening(1, 1, 1))

    def pose() -> Array:
        stretched, turned = np.clip(2 * built() - np.arange(2), 0, 1)
        return rotation(pair.tilt * turned) * pair.fit.spreads**stretched

    holds = both_ways(round_cloud, *(mapped(pair.points, turn) for turn in pair.turns))
    card = Card(home, label("svd"), label("stretched_and_turned"), built, holds)
    card.plane.cloud(lambda: mapped(round_cloud, pose()), size=dot_size(card))
    card.plane.arrows(lambda: pose()[:, 0], "pc1", 9)
    card.plane.arrows(lambda: pose()[:, 1], "pc2", 9)
    return card


def regress(facts: TakeawaysFacts, home: Box) -> Card:
    pair, label = facts.pair, facts.label
    on_pc1 = shadows(pair.points, pair.pc1)
    card = Card(
        home, label("regress"), label("one_predictor"), Knob(), both_ways(pair.points, on_pc1)
    )
    card.plane.line(pair.pc1, "pc1", label("pc1"), side=-1)
    falling_onto(card, pair.points, on_pc1)
    return card


def false_neighbours(facts: TakeawaysFacts, home: Box) -> Card:
    return _dropped(facts, home, [(0.1, 3), (-0.1, -3)], "measure_in_full", "false_neighbours")


def new_point(facts: TakeawaysFacts, home: Box) -> Card:
    return _dropped(facts, home, [(1.6, 1.5)], "fit_once", "same_axes")


def odd_point(facts: TakeawaysFacts, home: Box) -> Card:
    return _dropped(facts, home, [(-0.3, 5)], "check_error", "far_off")


def _dropped(
    facts: TakeawaysFacts, home: Box, spreads: list[tuple[float, float]], title: str, result: str
) -> Card:
    """Points so many standard deviations along each axis, which drop onto a frozen PC1."""
    pair, dropped = facts.pair, Knob()
    points = np.array(spreads) @ pair.axes
    falling = Derived(lambda: mix(points, shadows(points, pair.pc1), dropped()))
    card = Card(
        home, facts.label(title), facts.label(result), dropped, both_ways(pair.points, points)
    )
    card.plane.line(pair.pc1, "pc1", facts.label("pc1"), side=-1)
    card.plane.traces(pair.points)
    card.plane.rings(points, "points")
    card.plane.stubs(points, falling, "ink", 4, on_top=True)
    card.plane.markers(falling, [("points", "circle")] * len(spreads))
    return card
