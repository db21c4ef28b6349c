"""The picture in the colours that x264 takes, kept up to date strip by strip.

Of a redrawn area, about a sixth really changes. Finding those strips and converting them side by
side costs far less than converting the area.
"""

import math
from typing import Any, NamedTuple

import av
import numpy as np
from av.video.reformatter import Colorspace
from numpy.typing import NDArray

from pca_stage.layout import Box

WIDEST_STRIP = 16
"""Pixels. A strip is two rows high, since each 2x2 block shares its colour."""
BOTH_ROWS: NDArray[np.intp] = np.array([[0], [1]])
BLACK = (16, 128, 128)


class Strips(NamedTuple):
    """Where each lies, and a picture that is made of them."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    picture: av.VideoFrame


class YuvPicture:
    def __init__(self, width: int, height: int) -> None:
        self.frame = av.VideoFrame(width, height, "yuv420p")
        for plane, level in zip(self.frame.planes, BLACK, strict=True):
            np.frombuffer(memoryview(plane), np.uint8).fill(level)
        self._pixels = np.zeros((height, width, 4), np.uint8)
        self._strip = math.gcd(width, WIDEST_STRIP)
        self._across = width // self._strip

    def changes(self, pixels: NDArray[np.uint8], redrawn: list[Box]) -> Strips | None:
        """Since the last call. The areas' edges lie on strips' edges."""
        changed = self._changed_strips(pixels, redrawn)
        if not len(changed):
            return None
        # They fill the rows of a picture as wide as ours, some twice. Its last row is a spare:
        # FFmpeg rounds that one differently.
        count = math.ceil(len(changed) / self._across) + 1
        rows, columns = np.divmod(np.resize(changed, (count, 1, self._across)), self._across)
        places = ((2 * rows + BOTH_ROWS) * self._across + columns).ravel()
        new, old = (_items(p, 4 * self._strip) for p in (pixels, self._pixels))
        old[places] = gathered = new.take(places)
        picture = to_yuv(gathered.view(np.uint8).reshape(2 * count, -1, 4))
        return Strips(rows[:-1], columns[:-1], picture)

    def put(self, strips: Strips) -> None:
        """Bring the frame up to date."""
        for plane, source in zip(self.frame.planes, strips.picture.planes, strict=True):
            size = plane.width // self._across
            rows = 2 * strips.rows + BOTH_ROWS if size == self._strip else strips.rows
            places = rows * (plane.line_size // size) + strips.columns
            lines = _items(source, size).reshape(source.height, -1)[:, : self._across]
            _items(plane, size)[places.ravel()] = lines[: places.size // self._across].ravel()

    def _changed_strips(self, pixels: NDArray[np.uint8], redrawn: list[Box]) -> NDArray[np.intp]:
        """Numbered in reading order."""
        strip, differs = self._strip, np.zeros((len(pixels) // 2, self._across), bool)
        new, old = (p.reshape(len(p), -1).view(np.uint64) for p in (pixels, self._pixels))
        for area in redrawn:
            left, top, right, bottom = map(int, area)
            part = np.s_[top:bottom, left // 2 : right // 2]  # two pixels to each number
            flags = (new[part] != old[part]).view(f"u{strip // 2}")  # a strip's row to each number
            differs[top // 2 : bottom // 2, left // strip : right // strip] = (
                flags[0::2] | flags[1::2]
            )
        return np.flatnonzero(differs)


def _items(buffer: Any, size: int) -> NDArray[Any]:
    """A flat view with a strip's row as one item, which NumPy copies much faster than bytes."""
    return np.frombuffer(memoryview(buffer), f"V{size}")


def to_yuv(pixels: NDArray[np.uint8], layout: str = "yuv420p") -> av.VideoFrame:
    # AREA averages each 2x2 block alone, so a strip converts as it would in its own place.
    return av.VideoFrame.from_numpy_buffer(pixels, format="rgba").reformat(
        format=layout,
        dst_colorspace=Colorspace.ITU709,
        dst_color_range="MPEG",
        interpolation="AREA",
        threads=1,
    )
