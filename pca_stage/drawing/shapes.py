"""The few kinds of thing that can be drawn, in frame coordinates. Marks are lists of these."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Protocol

import cairo
import numpy as np

from pca_math.dataset import Array
from pca_stage.drawing.brush import MARKER_REACH, Brush
from pca_stage.layout import Box
from pca_stage.script.theme import Colour

CROWD = 5000
"""With more points than this, a cloud is drawn as a density."""
NOWHERE = Box(0, 0, 0, 0)


class Layer(IntEnum):
    GRID = 0
    FILL = 1
    STUBS = 2
    LINES = 3
    DOTS = 4
    ARROWS = 5
    TEXT = 6


class Shape(Protocol):
    @property
    def layer(self) -> Layer: ...

    @property
    def box(self) -> Box: ...

    def paint(self, brush: Brush) -> None: ...


@dataclass(eq=False)
class Dots:
    points: Array
    radius: float | Array = 7
    colour: Colour = "points"
    alpha: float = 1
    marker: str = "circle"
    rim: float = 1.2
    crowded: bool = False
    layer: Layer = Layer.DOTS

    @cached_property
    def box(self) -> Box:
        reach = self.radius * MARKER_REACH + self.rim
        if not np.ndim(reach):
            return Box.around(self.points, float(reach)) if len(self.points) else NOWHERE
        seen = np.asarray(self.radius) > 0
        points, reach = self.points[seen], np.asarray(reach)[seen, None]
        return Box.around(np.vstack([points - reach, points + reach])) if seen.any() else NOWHERE

    def paint(self, brush: Brush) -> None:
        if self.crowded:
            brush.spray(self.points, self.box, float(np.max(self.radius)), self.colour, self.alpha)
        else:
            radii = np.broadcast_to(self.radius, len(self.points))
            brush.stamp(self.points, radii, self.colour, self.marker, self.rim, self.alpha)


@dataclass(eq=False)
class Lines:
    starts: Array
    ends: Array
    colour: Colour = "muted"
    width: float = 2
    alpha: float = 1
    dashed: bool = False
    layer: Layer = Layer.LINES

    @cached_property
    def segments(self) -> Array:
        ends = np.broadcast_arrays(np.atleast_2d(self.starts), np.atleast_2d(self.ends))
        return np.stack(ends, axis=1)

    @cached_property
    def box(self) -> Box:
        return Box.around(self.segments, self.width / 2) if len(self.segments) else NOWHERE

    def paint(self, brush: Brush) -> None:
        pen = brush.pen
        brush.dip(self.colour, self.alpha)
        pen.set_line_width(self.width)
        pen.set_dash([10, 9] if self.dashed else [])
        # One stroke each: in a single path, Cairo would look for every crossing.
        for start, end in self.segments.tolist():
            pen.move_to(*start)
            pen.line_to(*end)
            pen.stroke()


@dataclass(eq=False)
class Curve:
    """A line through points or, with no width, the area inside them."""

    points: Array
    colour: Colour = "ink"
    width: float = 3
    alpha: float = 1
    dashed: bool = False
    layer: Layer = Layer.LINES

    @cached_property
    def box(self) -> Box:
        return Box.around(self.points, self.width / 2)

    def paint(self, brush: Brush) -> None:
        pen = brush.pen
        brush.dip(self.colour, self.alpha)
        for point in self.points.tolist():
            pen.line_to(*point)
        if self.width:
            pen.set_line_width(self.width)
            pen.set_dash([10, 9] if self.dashed else [])
            pen.stroke()
        else:
            pen.fill()


@dataclass(eq=False)
class Pixels:
    """A matrix as a grid of cells: from the grid's colour at 0 to `colour` at 1, `below` at −1."""

    values: Array
    box: Box
    colour: Colour = "ink"
    below: Colour = "grid"
    layer: Layer = Layer.FILL

    def paint(self, brush: Brush) -> None:
        level = np.clip(self.values, -1, 1)[..., None]
        rgb = brush.palette.rgb
        floor = np.array(rgb("grid"))
        full = np.where(level >= 0, rgb(self.colour), rgb(self.below))
        cells = np.full((*self.values.shape, 4), 255, np.uint8)
        cells[..., :3] = np.rint(255 * (floor + (full - floor) * np.abs(level)))
        brush.picture(cells, self.box, cairo.FILTER_NEAREST)


@dataclass(eq=False)
class Photograph:
    """Grey levels from black at 0 to white at 255, in either theme."""

    levels: Array
    box: Box
    layer: Layer = Layer.FILL

    def paint(self, brush: Brush) -> None:
        grey = np.clip(self.levels + 0.5, 0, 255).astype(np.uint32, order="C")
        brush.picture(grey * 0x01010101, self.box, cairo.FILTER_BILINEAR)


@dataclass(eq=False)
class Stencils:
    """Small square images, each centred on its point: clear at 0 and full colour at 1."""

    images: Array
    points: Array
    sides: Array
    colour: Colour = "ink"
    layer: Layer = Layer.ARROWS

    @cached_property
    def box(self) -> Box:
        seen = self.sides > 0
        return Box.around(self.points[seen], self.sides.max() / 2) if seen.any() else NOWHERE

    def paint(self, brush: Brush) -> None:
        seen, cells, pen = self.sides > 0, self.images.shape[1], brush.pen
        stride = cairo.ImageSurface.format_stride_for_width(cairo.FORMAT_A8, cells)
        masks = np.zeros((seen.sum(), cells, stride), np.uint8)
        masks[..., :cells] = np.rint(255 * self.images[seen])
        brush.dip(self.colour)
        for mask, point, side in zip(masks, self.points[seen], self.sides[seen], strict=True):
            stencil = cairo.SurfacePattern(
                cairo.ImageSurface.create_for_data(mask.data, cairo.FORMAT_A8, cells, cells, stride)
            )
            # Smoothing makes a small image legible, and a large one look out of focus.
            stencil.set_filter(cairo.FILTER_NEAREST if side > 8 * cells else cairo.FILTER_BILINEAR)
            pen.save()
            pen.translate(*(point - side / 2))
            pen.scale(side / cells, side / cells)
            pen.rectangle(0, 0, cells, cells)
            pen.clip()
            pen.mask(stencil)
            pen.restore()


def patch(box: Box, colour: Colour, alpha: float = 1, layer: Layer = Layer.FILL) -> Curve:
    return Curve(box.corners, colour, width=0, alpha=alpha, layer=layer)


def frame(box: Box, colour: Colour, width: float = 3) -> Curve:
    return Curve(box.corners[[0, 1, 2, 3, 0, 1]], colour, width, layer=Layer.ARROWS)


def arrow(
    start: Array, tip: Array, colour: Colour, width: float = 6, alpha: float = 1
) -> list[Shape]:
    """An arrow whose point is exactly at `tip`."""
    length = float(np.linalg.norm(tip - start))
    if length < 1:
        return []
    along = (tip - start) / length
    head = min(8 + 3 * width, length * 0.6)
    neck, wing = tip - along * head, np.array([-along[1], along[0]]) * head * 0.42
    return [
        Lines(start, neck + along, colour, width, alpha, layer=Layer.ARROWS),
        Curve(np.array([tip, neck + wing, neck - wing]), colour, 0, alpha, layer=Layer.ARROWS),
    ]
