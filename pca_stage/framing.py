"""Where the camera stands over a plane: its scale, and what is at the centre."""

from typing import NamedTuple

import numpy as np

from pca_math.dataset import Array
from pca_stage.knob import mix
from pca_stage.layout import Box

ORIGIN = np.zeros(2)


class Framing(NamedTuple):
    scale: float
    """Pixels to the unit."""
    centre: Array = ORIGIN

    @classmethod
    def around_origin(cls, box: Box, *clouds: Array, margin: float = 28) -> "Framing":
        extent = Box.around(np.vstack(clouds))
        width, height = 2 * max(-extent.left, extent.right), 2 * max(-extent.top, extent.bottom)
        return cls._of_size(box.inset(3 * margin, margin), width, height, ORIGIN)

    @classmethod
    def around(cls, box: Box, *clouds: Array, margin: float = 28) -> "Framing":
        extent = Box.around(np.vstack(clouds))
        return cls._of_size(
            box.inset(3 * margin, margin), extent.width, extent.height, extent.centre
        )

    @classmethod
    def _of_size(cls, room: Box, width: float, height: float, centre: Array) -> "Framing":
        return cls(1 / max(width / room.width, height / room.height), centre)

    def towards(self, other: "Framing", amount: float) -> "Framing":
        """Mixes the units per pixel, so a point that both framings hold stays in view."""
        scale = 1 / mix(1 / self.scale, 1 / other.scale, amount)
        return Framing(scale, mix(self.centre, other.centre, amount))

    def unless_lost(self, fitting: "Framing") -> "Framing":
        """This framing, unless the cloud that `fitting` just holds would overflow or be a speck."""
        return Framing(float(np.clip(self.scale, fitting.scale / 2.2, fitting.scale)))
