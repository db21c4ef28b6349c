"""Shapes as an SVG or PDF file: paths and outlines, with images only where there are pixels."""

import io
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import cairo
import numpy as np
from numpy.typing import NDArray

from pca_math.dataset import Array
from pca_stage.drawing.brush import Brush, draw_marker
from pca_stage.drawing.picture import Picture
from pca_stage.drawing.shapes import NOWHERE, Dots, Lines, Photograph, Shape, Stencils
from pca_stage.layout import Box
from pca_stage.script.theme import Colour, Palette, Rgb

POINTS = 0.375
"""To each pixel of the frame, which makes it ten inches wide."""
IMAGE_ZOOM = 2
"""An image is as fine as in a 4k video."""
SURFACES = {".svg": cairo.SVGSurface, ".pdf": cairo.PDFSurface}


def as_vectors(
    shapes: Iterable[tuple[Shape, float]], view: Box, palette: Palette, ending: str
) -> bytes:
    """`shapes` are in the order of painting, each with its opacity."""
    file = io.BytesIO()
    with SURFACES[ending](file, view.width * POINTS, view.height * POINTS) as surface:
        brush = _VectorBrush(surface, POINTS, palette)
        brush.pen.translate(-view.left, -view.top)
        brush.dip("background")
        brush.pen.paint()
        for shape, opacity in shapes:
            brush.opacity = opacity
            if shape.box == NOWHERE:
                continue
            if _is_image(shape):
                brush.image_of(shape)
            else:
                _by_position(shape).paint(brush)
    return file.getvalue()


def _by_position(shape: Shape) -> Shape:
    """Anyone can read the order of a file's paths, and in a class list a row's place names it."""
    if isinstance(shape, Dots):
        order, radii = np.lexsort(shape.points.T), np.broadcast_to(shape.radius, len(shape.points))
        return replace(shape, points=shape.points[order], radius=radii[order])
    if isinstance(shape, Lines):
        segments = shape.segments[np.lexsort(shape.segments[:, 0].T)]
        return replace(shape, starts=segments[:, 0], ends=segments[:, 1])
    return shape


def _is_image(shape: Shape) -> bool:
    is_dense = isinstance(shape, Dots) and shape.crowded
    return is_dense or isinstance(shape, Photograph | Picture | Stencils)


class _VectorBrush(Brush):
    """Takes none of the short cuts through ready-made pixels."""

    def channels(self, colour: Colour) -> Rgb:
        return self.palette.rgb(colour)

    def stamp(
        self, points: Array, radii: Array, colour: Colour, marker: str, rim: float, alpha: float
    ) -> None:
        pen, style = self.pen, (marker, self.channels(colour), self.channels("background"), rim)
        for point, radius in zip(
            points[radii > 0].tolist(), radii[radii > 0].tolist(), strict=True
        ):
            pen.save()
            pen.set_dash([])
            pen.translate(*point)
            draw_marker(pen, style, radius, alpha * self.opacity)
            pen.restore()

    def stencil(self, path: cairo.Path, x: float, y: float, scale: float) -> None:
        self.pen.save()
        self.pen.transform(cairo.Matrix(scale, 0, 0, scale, x, y))
        self.pen.append_path(path)
        self.pen.fill()
        self.pen.restore()

    def picture(self, cells: NDArray[Any], box: Box, smoothing: cairo.Filter) -> None:
        """A rectangle for each cell, since viewers blur a small image."""
        (rows, columns), pen = cells.shape[:2], self.pen
        # Each runs on under its neighbours, or a hairline would show between them.
        reach = 1.5 if self.opacity == 1 else 1
        pen.save()
        pen.translate(box.left, box.top)
        pen.scale(box.width / columns, box.height / rows)
        for row, column in np.ndindex(rows, columns):
            red, green, blue, _ = cells[row, column] / 255
            pen.set_source_rgba(red, green, blue, self.opacity)
            pen.rectangle(column, row, min(reach, columns - column), min(reach, rows - row))
            pen.fill()
        pen.restore()

    def image_of(self, shape: Shape) -> None:
        nothing = cairo.ImageSurface(cairo.FORMAT_ARGB32, 0, 0)
        sheet = Brush(nothing, IMAGE_ZOOM, self.palette).sheet(shape.box)
        shape.paint(sheet)
        image = sheet.pen.get_target()
        assert isinstance(image, cairo.ImageSurface)
        image.flush()
        pixels = np.frombuffer(image.get_data(), np.uint8).reshape(-1, 4)
        pixels[:, [0, 2]] = pixels[:, [2, 0]]  # from Manim's order to Cairo's own
        image.mark_dirty()
        self.pen.save()
        self.pen.scale(1 / IMAGE_ZOOM, 1 / IMAGE_ZOOM)
        self.pen.set_source_surface(image)
        self.pen.paint_with_alpha(self.opacity)
        self.pen.restore()
