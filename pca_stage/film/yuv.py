"""The picture in the colours that x264 takes, kept up to date strip by strip.

Of a redrawn area, about a sixth really changes. Finding those strips and converting them side by
side costs far less than converting the area.
"""

import math
from typing import Any

import av
import numpy as np
from av.video.reformatter import Colorspace
from numpy.typing import NDArray

from pca_stage.layout import Box

WIDEST_STRIP = 16
"""Pixels. A strip is two rows high, since each 2x2 block shares its colour."""
BLACK = (16, 128, 128)


class YuvPicture:
    def __init__(self, width: int, height: int) -> None:
        self.frame = av.VideoFrame(width, height, "yuv420p")
        for plane, level in zip(planes(self.frame), BLACK, strict=True):
            plane[:] = level
        self._pixels = np.zeros((height, width, 4), np.uint8)
        self._strip = math.gcd(width, WIDEST_STRIP)
        self._across = width // self._strip
        self._strips = self._yuv_strips(self.frame)

    def update(self, pixels: NDArray[np.uint8], redrawn: list[Box]) -> None:
        """The areas' edges lie on strips' edges."""
        changed = self._changed_strips(pixels, redrawn)
        if not len(changed):
            return
        # They fill the rows of a picture as wide as ours, some twice. Its last row is a spare:
        # FFmpeg rounds that one differently.
        count = math.ceil(len(changed) / self._across) + 1
        rows, columns = np.divmod(np.resize(changed, (count, self._across)), self._across)
        both_rows = 2 * rows[:, None] + [[0], [1]]
        gathered = self._rgba_strips(pixels)[both_rows, columns[:, None]]
        self._rgba_strips(self._pixels)[both_rows, columns[:, None]] = gathered
        converted = _converted(gathered.view(np.uint8).reshape(2 * count, -1, 4))
        for plane, strips in zip(self._strips, self._yuv_strips(converted), strict=True):
            at = both_rows if len(strips) > count else rows[:, None]
            plane[at[:-1], columns[:-1, None]] = strips.reshape(at.shape)[:-1]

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

    def _rgba_strips(self, pixels: NDArray[np.uint8]) -> NDArray[Any]:
        """A view with a strip's row as one item, which NumPy copies much faster than bytes."""
        return pixels.reshape(len(pixels), -1).view(f"V{4 * self._strip}")

    def _yuv_strips(self, frame: av.VideoFrame) -> list[NDArray[Any]]:
        sizes = (self._strip, self._strip // 2, self._strip // 2)
        return [plane.view(f"V{size}") for plane, size in zip(planes(frame), sizes, strict=True)]


def planes(frame: av.VideoFrame) -> list[NDArray[np.uint8]]:
    """Writable views of Y, U and V."""
    return [
        np.frombuffer(memoryview(plane), np.uint8).reshape(plane.height, -1)[:, : plane.width]
        for plane in frame.planes
    ]


def _converted(pixels: NDArray[np.uint8]) -> av.VideoFrame:
    # AREA averages each 2x2 block alone, so a strip converts as it would in its own place.
    return av.VideoFrame.from_numpy_buffer(pixels, format="rgba").reformat(
        format="yuv420p",
        dst_colorspace=Colorspace.ITU709,
        dst_color_range="MPEG",
        interpolation="AREA",
        threads=1,
    )
