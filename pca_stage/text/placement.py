"""Puts labels near their anchors: clear of each other, inside the plot, off the points."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pca_math.dataset import Array
from pca_math.pair import directions
from pca_stage.layout import Box

GAPS = (15, 30, 48, 72, 104, 144, 196, 260)
"""Distances to try between an anchor and its label's edge."""
LEADER_GAP = 22
"""Beyond this, a line joins a label to its anchor."""
CROSSING = 400
"""The cost, as of so many pixels of distance, of a leader that crosses another or a spoke."""
_BEARINGS = directions(24)
_PASSES = 4


def place(
    anchors: Array,
    sizes: Array,
    box: Box,
    obstacles: Array,
    taken: Sequence[Box],
    hub: Array | None,
) -> Array:
    """The centre of each label. With a `hub`, the anchors are the tips of spokes from it.

    Each label in turn takes its cheapest spot, given where the others stand; later passes let
    early labels make way.
    """
    options = [
        _options(anchor, size, box, obstacles, anchors, hub)
        for anchor, size in zip(anchors, sizes, strict=True)
    ]
    for (spots, _, cost), size in zip(options, sizes, strict=True):
        for text in taken:
            cost += 1e5 * _within(
                spots, text.centre[None], (size + (text.width, text.height)) / 2 + 5
            )
    centres = np.full_like(anchors, -1e6)
    crowding = (np.linalg.norm(anchors[:, None] - anchors, axis=2) < 120).sum(axis=1)
    order = np.argsort(-crowding, kind="stable")
    for turn, index in enumerate(np.tile(order, _PASSES)):
        if turn and turn % len(order) == 0:
            _uncross(anchors, centres, sizes)
        spots, leaders, cost = options[index]
        others = (np.arange(len(anchors)) != index) & (centres[:, 0] > -1e5)
        if others.any():
            their_leaders = _along(anchors[others], centres[others]).reshape(-1, 2)
            theirs = anchors[others], edge_towards(anchors[others], centres[others], sizes[others])
            cost = (
                cost
                + 1e5 * _within(spots, centres[others], (sizes[others] + sizes[index]) / 2 + 4)
                + 120 * _within(spots, their_leaders, sizes[index] / 2 + 2)
                + 150 * _within(leaders, centres[others], sizes[others] / 2 + 2).sum(axis=1)
                + CROSSING * _crossings(leaders[:, 0], leaders[:, -1], *theirs).sum(axis=1)
            )
        centres[index] = spots[cost.argmin()]
    return centres


def edge_towards(anchor: Array, centre: Array, size: Array) -> Array:
    """The point of a label that is nearest to its anchor."""
    return np.clip(anchor, centre - size / 2, centre + size / 2)


def kept_inside(centres: Array, sizes: Array, box: Box) -> Array:
    return np.clip(centres, box.corners[0] + sizes / 2, box.corners[2] - sizes / 2)


def points_on(starts: Array, ends: Array, steps: int) -> Array:
    """Lines as obstacles."""
    return _along(starts, ends, steps).reshape(-1, 2)


def clearance(centres: Array, sizes: Array) -> Sequence[float]:
    """For each label, 1 when it is clear of the labels before it, falling to 0 as it meets one."""
    gaps = (np.abs(centres[:, None] - centres) - (sizes[:, None] + sizes) / 2).max(axis=2)
    gaps[np.triu_indices(len(centres))] = np.inf
    return np.clip(1 + gaps.min(axis=1) / 6, 0, 1).tolist()


def _options(
    anchor: Array, size: Array, box: Box, obstacles: Array, anchors: Array, hub: Array | None
) -> tuple[Array, Array, Array]:
    """A label's possible centres, points on the leader to each, and their fixed costs."""
    spots = np.concatenate([anchor + _touching(size + 2 * gap - 8) for gap in GAPS])
    spots = kept_inside(spots, size, box)
    edges = edge_towards(anchor, spots, size)
    gaps = np.linalg.norm(edges - anchor, axis=1)
    # With no leader, a label as near to another anchor as to its own would be ambiguous.
    to_anchors = np.linalg.norm(
        edge_towards(anchors[:, None], spots, size) - anchors[:, None], axis=2
    )
    ambiguous = (gaps <= LEADER_GAP) & ((to_anchors < gaps + 8).sum(axis=0) > 1)
    cost = (
        gaps
        + 0.12 * np.linalg.norm(spots - anchor, axis=1)
        + 45 * ambiguous
        + 110 * np.sqrt(_within(spots, obstacles, size / 2 + 7))
        + 600 * _within(spots, anchors, size / 2 + 8)
    )
    if hub is not None:
        cost -= 0.25 * (np.linalg.norm(spots - box.centre, axis=1))
        cost += CROSSING / 4 * _crossings(anchor[None], edges, hub[None], anchors).sum(axis=1)
    return spots, _along(anchor, edges), cost


def _uncross(anchors: Array, centres: Array, sizes: Array) -> None:
    """Two labels whose leaders cross change places, which neither could do alone."""
    ends = edge_towards(anchors, centres, sizes)
    crossed = _crossings(anchors, ends, anchors, ends)
    for one, other in np.argwhere(np.triu(crossed)):
        centres[[one, other]] = centres[[other, one]]


def _crossings(starts: Array, ends: Array, other_starts: Array, other_ends: Array) -> Array:
    """For each segment, a row: whether it crosses each of the others."""
    a, b = (points @ (1, 1j) for points in (starts[:, None], ends[:, None]))
    c, d = (points @ (1, 1j) for points in (other_starts, other_ends))

    def parted(start: Any, end: Any, one: Any, other: Any) -> Any:
        across = np.conj(end - start)
        return (across * (one - start)).imag * (across * (other - start)).imag < -1e-6

    return parted(a, b, c, d) & parted(c, d, a, b)


def _touching(size: Array) -> Array:
    """All round, the offsets at which a box of this size just touches the origin."""
    return _BEARINGS / np.abs(_BEARINGS).max(axis=1, keepdims=True) * size / 2


def _along(starts: Array, ends: Array, steps: int = 8) -> Array:
    fractions = np.linspace(0, 1, steps)[:, None]
    return starts[..., None, :] + (ends - starts)[..., None, :] * fractions


def _within(spots: Array, points: Array, reach: Array) -> Array:
    """How many of the points lie within `reach`, across and up, of each spot."""
    across = np.abs(spots[..., 0, None] - points[:, 0]) < reach[..., 0]
    return (across & (np.abs(spots[..., 1, None] - points[:, 1]) < reach[..., 1])).sum(axis=-1)
