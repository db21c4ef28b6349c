"""The frame's fixed regions, in pixels of a 1920x1080 frame with y running down."""

from typing import NamedTuple, Self

import numpy as np

from pca_math.dataset import Array

MIN_TEXT = 28


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Array, pad: float = 0) -> "Box":
        # Column by column: NumPy reduces along the long axis of an n×2 array very slowly.
        x, y = points[..., 0], points[..., 1]
        return cls(float(x.min()), float(y.min()), float(x.max()), float(y.max())).inset(-pad)

    @classmethod
    def at(cls, centre: Array, width: float, height: float) -> "Box":
        x, y = float(centre[0]), float(centre[1])
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Array:
        return np.array([(self.left + self.right) / 2, (self.top + self.bottom) / 2])

    @property
    def corners(self) -> Array:
        left, top, right, bottom = self
        return np.array([[left, top], [right, top], [right, bottom], [left, bottom]])

    def inset(self, x: float, y: float | None = None) -> Self:
        y = x if y is None else y
        return self.trim(x, y, x, y)

    def trim(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Self:
        return type(self)(
            self.left + left, self.top + top, self.right - right, self.bottom - bottom
        )

    def moved(self, x: float, y: float) -> Self:
        return self.trim(x, y, -x, -y)

    def columns(self, *weights: float, gap: float = 48) -> list["Box"]:
        spans = _spans(self.left, self.right, weights, gap)
        return [self._replace(left=start, right=end) for start, end in spans]

    def rows(self, *weights: float, gap: float = 24) -> list["Box"]:
        spans = _spans(self.top, self.bottom, weights, gap)
        return [self._replace(top=start, bottom=end) for start, end in spans]

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def holds(self, other: "Box") -> bool:
        return self.union(other) == self

    def union(self, other: "Box") -> "Box":
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )


class Aside(Box):
    """A place for what is said about the picture. So is any part that is cut from it.

    A bare clip leaves out the marks whose region is one.
    """


def _spans(
    start: float, end: float, weights: tuple[float, ...], gap: float
) -> list[tuple[float, float]]:
    unit = (end - start - gap * (len(weights) - 1)) / sum(weights)
    spans = []
    for weight in weights:
        spans.append((start, start + weight * unit))
        start += weight * unit + gap
    return spans


FRAME = Box(0, 0, 1920, 1080)
KICKER = Aside(96, 60, 1824, 104)
HEADLINE = Aside(96, 104, 1824, 184)
STAGE = Box(96, 210, 1824, 904)
PLOT = STAGE._replace(right=1286)
PANEL = STAGE._replace(left=1360)
NARROW_PLOT = STAGE._replace(right=1086)
WIDE_PANEL = STAGE._replace(left=1150)
FOOTNOTE = Aside(96, 910, 1824, 950)
CAPTIONS = Aside(96, 950.4, 1824, 1080)
"""The bottom 12%, which stays clear for captions."""
