"""A plot that can be laid down like a floor, so that a third number stands up from it."""

import math

import numpy as np

from pca_math.dataset import Array
from pca_math.pair import mapped, rotation
from pca_stage.drawing.shapes import Curve, Layer, Shape
from pca_stage.knob import Knob, Live, Step, now
from pca_stage.layout import Box
from pca_stage.mark import Mark
from pca_stage.plane import Plane


class Floor:
    """It starts upright, as a plain plot. What it `sees` is drawn on a `Plane` as any point is."""

    def __init__(self, extent: Box) -> None:
        self.extent = extent
        self.turn, self.tilt = Knob(), Knob()

    def sees(self, points: Live[Array], heights: Live[Array | float] = 0.0) -> Array:
        across, away = mapped(now(points), rotation(self.turn())).T
        up = away * math.cos(self.tilt()) + now(heights) * math.sin(self.tilt())
        return np.stack(np.broadcast_arrays(across, up), axis=-1)

    def corners(self) -> Array:
        return self.sees(self.extent.corners)

    def view(self, turn: float, tilt: float, seconds: float = 2.5) -> Step:
        """In degrees. At a tilt of 90 the floor is seen from its edge."""
        turning = self.turn.to(math.radians(turn), seconds)
        return [turning, self.tilt.to(math.radians(tilt), seconds)]

    def ground(self, plane: Plane) -> list[Mark]:
        """Its surface, ruled in unit squares."""
        left, top, right, bottom = self.extent
        down = [[(x, top), (x, bottom)] for x in range(math.ceil(left), math.ceil(right))]
        across = [[(left, y), (right, y)] for y in range(math.ceil(top), math.ceil(bottom))]
        starts, ends = np.vstack([down, across]).swapaxes(0, 1)

        def surface() -> list[Shape]:
            outline = np.clip(plane.pixels(self.corners), *plane.box.corners[::2])
            return [Curve(outline, "grid", 0, layer=Layer.GRID)]

        faint = ("grid", "muted", 0.12)
        lines = plane.stubs(lambda: self.sees(starts), lambda: self.sees(ends), faint)
        return [plane.mark(surface, "floor"), lines]
