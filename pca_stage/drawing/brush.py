"""Cairo, with colours named by role and the quick ways to draw many points."""

import math
from functools import lru_cache
from typing import Any

import cairo
import numpy as np
from numpy.typing import NDArray

from pca_math.dataset import Array
from pca_stage.layout import Box
from pca_stage.script.theme import Colour, Palette, Rgb

PHASES = 4
"""Sub-pixel positions per axis at which a marker or a word is drawn ahead of time."""
TINT = 0.25
"""On a transparent ground, a grid is this opaque, and as much stronger in colour."""

# Corners, angle of the first corner, and the reach that gives about a disc's visual weight.
_POLYGONS = {
    "triangle": (3, -90, 1.45),
    "wedge": (3, 90, 1.45),
    "square": (4, 45, 1.25),
    "diamond": (4, 0, 1.3),
}
MARKER_REACH = max(reach for _, _, reach in _POLYGONS.values())
Style = tuple[str, Rgb, Rgb, float]
"""A marker's name, its colour, and its rim's colour and width."""


class Brush:
    """Draws in frame coordinates on a surface that has `zoom` pixels to each of them."""

    def __init__(
        self, surface: cairo.Surface, zoom: float, palette: Palette, transparent: bool = False
    ) -> None:
        self.pen = cairo.Context(surface)
        self.pen.scale(zoom, zoom)
        self.pen.set_line_join(cairo.LINE_JOIN_ROUND)
        self.zoom, self.palette = zoom, palette
        self.opacity = 1.0
        self._transparent = transparent

    def dip(self, colour: Colour, alpha: float = 1.0) -> None:
        if self._transparent:  # what should match the background must match any page instead
            rubs_out = colour == "background"
            self.pen.set_operator(cairo.OPERATOR_DEST_OUT if rubs_out else cairo.OPERATOR_OVER)
            if colour == "grid":
                colour, alpha = ("background", "grid", 1 / TINT), alpha * TINT
        self.pen.set_source_rgba(*self.channels(colour), alpha * self.opacity)

    def channels(self, colour: Colour) -> Rgb:
        """Manim keeps RGBA bytes, which Cairo reads as BGRA."""
        red, green, blue = self.palette.rgb(colour)
        return blue, green, red

    def stamp(
        self, points: Array, radii: Array, colour: Colour, marker: str, rim: float, alpha: float
    ) -> None:
        """Copy a ready-made marker to each point: several times quicker than filling paths."""
        pixels, phases = np.divmod(np.rint(points * self.zoom * PHASES).astype(int), PHASES)
        eighths = np.rint(radii * self.zoom * 8).astype(int)
        kinds = (eighths * PHASES + phases[:, 0]) * PHASES + phases[:, 1]
        style = (marker, self.channels(colour), self.channels("background"), rim * self.zoom)
        sprites = {
            kind: _sprite(style, kind // PHASES**2 / 8, kind // PHASES % PHASES, kind % PHASES)
            for kind in set(kinds.tolist())
        }
        pen, alpha, seen = self.pen, alpha * self.opacity, eighths > 0
        pen.save()
        pen.identity_matrix()
        for x, y, kind in zip(*pixels[seen].T.tolist(), kinds[seen].tolist(), strict=True):
            sprite, half = sprites[kind]
            pen.set_source_surface(sprite, x - half, y - half)
            pen.paint_with_alpha(alpha)
        pen.restore()

    def stencil(self, path: cairo.Path, x: float, y: float, scale: float) -> None:
        """Fill a path that is drawn often, as a word is, through a ready-made mask."""
        (left, across), (top, down) = (
            divmod(round(at * self.zoom * PHASES), PHASES) for at in (x, y)
        )
        self.pen.save()
        self.pen.identity_matrix()
        self.pen.mask_surface(_mask(path, scale * self.zoom, across, down), left, top)
        self.pen.restore()

    def picture(self, cells: NDArray[Any], box: Box, smoothing: cairo.Filter) -> None:
        """Rows of cells, four bytes each, stretched over a box."""
        (rows, columns), pen = cells.shape[:2], self.pen
        pen.save()
        pen.translate(box.left, box.top)
        pen.scale(box.width / columns, box.height / rows)
        pen.set_source_surface(
            cairo.ImageSurface.create_for_data(cells.data, cairo.FORMAT_RGB24, columns, rows)
        )
        pen.get_source().set_filter(smoothing)
        pen.paint_with_alpha(self.opacity)
        pen.restore()

    def sheet(self, box: Box) -> "Brush":
        """A brush on a clear sheet that covers `box`, to be pasted here any number of times."""
        left, top = (math.floor(edge * self.zoom) - 2 for edge in (box.left, box.top))
        width, height = (math.ceil(side * self.zoom) + 5 for side in (box.width, box.height))
        surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, width, height)
        surface.set_device_offset(-left, -top)
        return Brush(surface, self.zoom, self.palette)

    def paste(self, sheet: "Brush") -> None:
        self.pen.save()
        self.pen.identity_matrix()
        self.pen.set_source_surface(sheet.pen.get_target())
        self.pen.paint_with_alpha(self.opacity)
        self.pen.restore()

    def spray(self, points: Array, box: Box, radius: float, colour: Colour, alpha: float) -> None:
        """A crowd of tiny points as one mask: each pixel deepens with the points that cover it."""
        side = max(1, round(2 * radius * self.zoom))
        left, top = (math.floor(edge * self.zoom) - side for edge in (box.left, box.top))
        width = (math.ceil(box.width * self.zoom) + 2 * side + 8) // 4 * 4
        height = math.ceil(box.height * self.zoom) + 2 * side + 2
        columns = (points[:, 0] * self.zoom + (0.5 - side / 2 - left)).astype(np.intp)
        rows = (points[:, 1] * self.zoom + (0.5 - side / 2 - top)).astype(np.intp)
        counts = np.bincount(rows * width + columns, minlength=height * width)
        # Capped so that a whole square of pixels sums within a byte.
        covering = np.minimum(counts, max(1, 255 // side**2)).astype(np.uint8)
        for stride in (1, width):
            single = covering.copy()
            for step in range(1, side):
                covering[step * stride :] += single[: -step * stride]
        depth = np.rint(255 * (1 - (1 - alpha) ** np.arange(256))).astype(np.uint8)
        mask = bytearray(covering.data).translate(depth.tobytes())
        surface = cairo.ImageSurface.create_for_data(
            memoryview(mask), cairo.FORMAT_A8, width, height, width
        )
        self.pen.save()
        self.pen.identity_matrix()
        self.dip(colour)
        self.pen.mask_surface(surface, left, top)
        self.pen.restore()


@lru_cache(maxsize=1024)
def _mask(path: cairo.Path, scale: float, across: int, down: int) -> cairo.ImageSurface:
    def traced(surface: cairo.ImageSurface) -> cairo.Context:
        pen = cairo.Context(surface)
        pen.transform(cairo.Matrix(scale, 0, 0, scale, across / PHASES, down / PHASES))
        pen.append_path(path)
        pen.identity_matrix()
        return pen

    edges = traced(cairo.ImageSurface(cairo.FORMAT_A8, 0, 0)).path_extents()
    left, top, right, bottom = map(math.floor, edges)
    surface = cairo.ImageSurface(cairo.FORMAT_A8, right - left + 1, bottom - top + 1)
    surface.set_device_offset(-left, -top)
    traced(surface).fill()
    return surface


@lru_cache(maxsize=8192)
def _sprite(style: Style, radius: float, across: int, down: int) -> tuple[cairo.ImageSurface, int]:
    marker, _, _, rim = style
    half = math.ceil(radius * (MARKER_REACH if marker in _POLYGONS else 1) + rim) + 1
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, 2 * half, 2 * half)
    pen = cairo.Context(surface)
    pen.translate(half + across / PHASES, half + down / PHASES)
    draw_marker(pen, style, radius)
    return surface, half


def draw_marker(pen: "cairo.Context[Any]", style: Style, radius: float, alpha: float = 1) -> None:
    """At the pen's origin."""
    marker, colour, background, rim = style
    if marker in _POLYGONS:
        corners, first, reach = _POLYGONS[marker]
        for corner in range(corners):
            angle = math.radians(first + 360 * corner / corners)
            pen.line_to(radius * reach * math.cos(angle), radius * reach * math.sin(angle))
    else:
        pen.arc(0, 0, radius, 0, math.tau)
    pen.close_path()
    if rim:  # a hairline of background keeps overlapping points apart
        pen.set_source_rgba(*background, alpha)
        pen.set_line_width(2 * min(rim, radius / 4))
        pen.set_line_join(cairo.LINE_JOIN_ROUND)
        pen.stroke_preserve()
    pen.set_source_rgba(*colour, alpha)
    pen.fill()
