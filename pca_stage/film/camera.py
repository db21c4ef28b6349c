"""A Manim camera that draws marks, and can redraw only the parts of the frame that changed."""

import math
from collections.abc import Container, Iterable, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import cairo
import numpy as np
from manim import Camera, Mobject
from manim.mobject.types.image_mobject import AbstractImageMobject
from PIL import Image

from pca_stage.drawing.brush import Brush
from pca_stage.drawing.picture import surface_of
from pca_stage.drawing.shapes import NOWHERE, Dots, Lines, Shape
from pca_stage.layout import FRAME, Box
from pca_stage.mark import Mark
from pca_stage.script.theme import Palette

# Changed areas are rounded out to whole tiles, which must be whole strips of the encoder's too.
TILE = 32
# Anti-aliasing and overhanging letters reach a little past a shape's box.
BLEED = 10
# With more points or lines than this, pasting a picture of them is quicker than drawing them.
MANY = 400
# So many points are seen as a texture, and not one by one.
COUNTLESS = 1000

Drawn = dict[Mark, tuple[Sequence[Shape], float]]


class Lens(NamedTuple):
    """What a camera takes in."""

    view: Box = FRAME
    """As much of the frame as fills the picture."""
    bare: bool = False
    """It leaves out what is aside."""
    transparent: bool = False

    def sees(self, mobjects: Iterable[Mobject]) -> Drawn:
        marks = (m for m in mobjects if isinstance(m, Mark) and m.opacity.value > 0)
        return {m: (m.shapes(), m.opacity.value) for m in marks if not (self.bare and m.is_aside)}


WHOLE_FRAME = Lens()


class StageCamera(Camera):
    """Ordinary Manim mobjects are drawn by the stock camera, over the marks."""

    def __init__(self, palette: Palette, lens: Lens = WHOLE_FRAME, **options: Any) -> None:
        super().__init__(**options)
        width, height = int(self.pixel_width), int(self.pixel_height)
        self.pixels = self.pixel_array.view(np.uint8)
        surface = cairo.ImageSurface.create_for_data(
            self.pixels.data, cairo.FORMAT_ARGB32, width, height
        )
        zoom = height / lens.view.height
        self._left, self._top = round(lens.view.left * zoom), round(lens.view.top * zoom)
        surface.set_device_offset(-self._left, -self._top)
        self.lens, self.brush = lens, Brush(surface, zoom, palette, lens.transparent)
        self.whole = Box(0, 0, width, height)
        self._drawn: Drawn | None = None
        self._sheets: WeakKeyDictionary[Shape, Brush] = WeakKeyDictionary()

    def capture_mobjects(self, mobjects: Iterable[Mobject], **options: Any) -> None:
        """Draw everything, as Manim's own renderer asks."""
        mobjects = list(mobjects)
        self._paint(self.lens.sees(mobjects), self.whole)
        super().capture_mobjects([m for m in mobjects if not isinstance(m, Mark)], **options)
        self._drawn = None

    def display_image_mobject(self, image_mobject: AbstractImageMobject, pixel_array: Any) -> None:
        """Manim 0.22's own fails under Pillow 12."""
        surface = surface_of(Image.fromarray(image_mobject.get_pixel_array()))
        corner, right, below = image_mobject.points[:3, :2]
        across, down = (
            (right - corner) / surface.get_width(),
            (below - corner) / surface.get_height(),
        )
        if across[0] * down[1] != across[1] * down[0]:
            pen = self.get_cairo_context(pixel_array)
            pen.save()
            pen.transform(cairo.Matrix(*across, *down, *corner))
            pen.set_source_surface(surface)
            pen.get_source().set_extend(cairo.EXTEND_PAD)
            if image_mobject.resampling_algorithm == Image.Resampling.NEAREST:
                pen.get_source().set_filter(cairo.FILTER_NEAREST)
            pen.rectangle(0, 0, surface.get_width(), surface.get_height())
            pen.fill()
            pen.restore()

    def forget(self) -> None:
        """Draw the next picture whole, so that it owes nothing to those before it."""
        self._drawn = None

    def refresh(self, mobjects: list[Mobject]) -> list[Box]:
        """Bring the picture up to date, and return the pixel areas that were redrawn."""
        if any(not isinstance(m, Mark) and m.family_members_with_points() for m in mobjects):
            self.capture_mobjects(mobjects)
            return [self.whole]
        before, self._drawn = self._drawn, self.lens.sees(mobjects)
        areas = [self.whole] if before is None else self._changes(before, self._drawn)
        moving = _reshaped(before or {}, self._drawn)
        for area in areas:
            self._paint(self._drawn, area, moving)
        return areas

    def _changes(self, before: Drawn, after: Drawn) -> list[Box]:
        areas: list[Box] = []
        for drawn, other in ((before, after), (after, before)):
            for mark, state in drawn.items():
                if other.get(mark) != state:
                    for shape in state[0]:
                        if shape.box != NOWHERE:
                            areas = _merged(areas, self._tiles(shape.box))
        return [area for area in areas if area.width > 0 and area.height > 0]

    def _tiles(self, box: Box) -> Box:
        pixels = Box(*(edge * self.brush.zoom for edge in box.inset(-BLEED)))
        left, top, right, bottom = (edge / TILE for edge in pixels.moved(-self._left, -self._top))
        return Box(
            max(math.floor(left) * TILE, 0),
            max(math.floor(top) * TILE, 0),
            min(math.ceil(right) * TILE, self.whole.right),
            min(math.ceil(bottom) * TILE, self.whole.bottom),
        )

    def _paint(self, drawn: Drawn, area: Box, moving: Container[Mark] = ()) -> None:
        brush, area = self.brush, area.moved(self._left, self._top)
        pen = brush.pen
        pen.save()
        pen.identity_matrix()
        pen.rectangle(area.left, area.top, area.width, area.height)
        pen.clip()
        pen.scale(brush.zoom, brush.zoom)
        brush.opacity = 1
        brush.dip("background")
        pen.paint()
        reach = Box(*(edge / brush.zoom for edge in area)).inset(-BLEED)
        for shape, mark in in_layers(drawn):
            if shape.box.overlaps(reach):
                brush.opacity = drawn[mark][1]
                pen.set_operator(cairo.OPERATOR_OVER)  # the last shape may have rubbed out
                if _is_heavy(shape) and (brush.opacity < 1 or mark not in moving):
                    brush.paste(self._sheet_of(shape))
                else:
                    shape.paint(brush)
        pen.restore()

    def _sheet_of(self, shape: Shape) -> Brush:
        """Drawn once, however long the shape stands or fades."""
        if shape not in self._sheets:
            self._sheets[shape] = self.brush.sheet(shape.box)
            shape.paint(self._sheets[shape])
        return self._sheets[shape]


def shows_a_crowd(mobjects: Iterable[Mobject]) -> bool:
    shapes = (shape for shapes, _ in WHOLE_FRAME.sees(mobjects).values() for shape in shapes)
    return sum(len(shape.points) for shape in shapes if isinstance(shape, Dots)) > COUNTLESS


def in_layers(drawn: Drawn) -> list[tuple[Shape, Mark]]:
    """In the order of painting."""
    shapes = [(shape, mark) for mark, (shapes, _) in drawn.items() for shape in shapes]
    return sorted(shapes, key=lambda item: item[0].layer)


def _is_heavy(shape: Shape) -> bool:
    if isinstance(shape, Lines):
        return len(shape.segments) > MANY
    return isinstance(shape, Dots) and not shape.crowded and len(shape.points) > MANY


def _reshaped(before: Drawn, after: Drawn) -> set[Mark]:
    return {mark for mark in before.keys() & after.keys() if before[mark][0] != after[mark][0]}


def _merged(areas: list[Box], new: Box) -> list[Box]:
    """The areas with one more, joined wherever two overlap."""
    for area in areas:
        if area.overlaps(new):
            return _merged([other for other in areas if other is not area], area.union(new))
    return [*areas, new]
