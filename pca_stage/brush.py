"""Cairo, with colours named by role and the quick ways to draw many points."""

import math
from functools import lru_cache

import cairo
import numpy as np

from pca_math.dataset import Array
from pca_stage.layout import Box
from pca_stage.theme import Colour, Palette, Rgb

PHASES = 4
"""Sub-pixel positions per axis at which a marker is drawn ahead of time."""

# Corners, angle of the first corner, and the reach that gives about a disc's visual weight.
_POLYGONS = {
    "triangle": (3, -90, 1.45),
    "wedge": (3, 90, 1.45),
    "square": (4, 45, 1.25),
    "diamond": (4, 0, 1.3),
}
MARKER_REACH = max(reach for _, _, reach in _POLYGONS.values())


class Brush:
    """Draws in frame coordinates on a surface that has `zoom` pixels to each of them."""

    def __init__(self, surface: cairo.ImageSurface, zoom: float, palette: Palette) -> None:
        self.pen = cairo.Context(surface)
        self.pen.scale(zoom, zoom)
        self.pen.set_line_join(cairo.LINE_JOIN_ROUND)
        self.zoom, self.palette = zoom, palette
        self.opacity = 1.0

    def dip(self, colour: Colour, alpha: float = 1.0) -> None:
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
        sizes = np.rint(radii * self.zoom * 8) / 8
        style = (marker, self.channels(colour), self.channels("background"), rim * self.zoom)
        pen, alpha = self.pen, alpha * self.opacity
        pen.save()
        pen.identity_matrix()
        for (x, y), (across, down), size in zip(
            pixels.tolist(), phases.tolist(), sizes.tolist(), strict=True
        ):
            if size > 0:
                sprite, half = _sprite(style, size, across, down)
                pen.set_source_surface(sprite, x - half, y - half)
                pen.paint_with_alpha(alpha)
        pen.restore()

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


@lru_cache(maxsize=8192)
def _sprite(
    style: tuple[str, Rgb, Rgb, float], radius: float, across: int, down: int
) -> tuple[cairo.ImageSurface, int]:
    marker, colour, background, rim = style
    half = math.ceil(radius * (MARKER_REACH if marker in _POLYGONS else 1) + rim) + 1
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, 2 * half, 2 * half)
    pen = cairo.Context(surface)
    pen.translate(half + across / PHASES, half + down / PHASES)
    if marker in _POLYGONS:
        corners, first, reach = _POLYGONS[marker]
        for corner in range(corners):
            angle = math.radians(first + 360 * corner / corners)
            pen.line_to(radius * reach * math.cos(angle), radius * reach * math.sin(angle))
    else:
        pen.arc(0, 0, radius, 0, math.tau)
    pen.close_path()
    if rim:  # a hairline of background keeps overlapping points apart
        pen.set_source_rgb(*background)
        pen.set_line_width(2 * min(rim, radius / 4))
        pen.set_line_join(cairo.LINE_JOIN_ROUND)
        pen.stroke_preserve()
    pen.set_source_rgb(*colour)
    pen.fill()
    return surface, half
