"""The picture with nothing round it: where it lies, and its motion with no waiting."""

from collections.abc import Iterable
from functools import reduce

import numpy as np
from manim import Mobject

from pca_stage.drawing.shapes import NOWHERE
from pca_stage.film.camera import Lens, in_layers
from pca_stage.film.renderer import Film, Pixels
from pca_stage.layout import FRAME, STAGE, Box
from pca_stage.mark import Mark
from pca_stage.script.setting import VideoFormat

MARGIN = 36
SMALLEST = 320
"""A view is at least this wide and high, or a lone dot would fill it."""
FRAME_STEP = 2
"""H.264 and VP9 colour their pixels in blocks of this side."""


def extent_of(mobjects: Iterable[Mobject]) -> Box | None:
    boxes = [shape.box for shape, _ in in_layers(Lens(bare=True).sees(mobjects))]
    seen = [box for box in boxes if box != NOWHERE and box.overlaps(FRAME)]
    return reduce(Box.union, seen) if seen else None


def shows_a_panel(mobjects: Iterable[Mobject]) -> bool:
    marks = (mark for mark in mobjects if isinstance(mark, Mark) and mark.opacity.value)
    return any(mark.is_aside and STAGE.overlaps(mark.region) for mark in marks)


def is_clearing(mobjects: Iterable[Mobject]) -> bool:
    """Whether some of the picture is fading away."""
    return any(not m.wanted and m.opacity.value < 1 for m in Lens(bare=True).sees(mobjects))


def view_of(extents: Iterable[Box | None]) -> Box:
    box = reduce(Box.union, [*filter(None, extents)] or [STAGE]).inset(-MARGIN)
    return Box.at(box.centre, max(box.width, SMALLEST), max(box.height, SMALLEST))


def fitted(view: Box, video: VideoFormat, same_shape: bool) -> tuple[Box, VideoFormat]:
    """The view as large as the video has room for; which is cut down to it, unless `same_shape`."""
    zoom = min(video.width / view.width, video.height / view.height)
    if not same_shape:
        width, height = (
            FRAME_STEP * round(side * zoom / FRAME_STEP) for side in (view.width, view.height)
        )
        video = video._replace(width=width, height=height)
    return Box.at(view.centre, video.width / zoom, video.height / zoom), video


class Unwaiting:
    """A film that passes on its frames, but only so many of a picture that stands."""

    def __init__(self, film: Film, longest: int) -> None:
        self._film, self._longest = film, longest
        self._last: Pixels | None = None
        self._stood, self._key_owed = 0, False

    def add(self, pixels: Pixels, changed: list[Box], key: bool) -> None:
        # What is redrawn may come out the same, as when only something aside has moved.
        if self._last is None:
            self._last = np.zeros_like(pixels)
            changed, key = [Box(0, 0, pixels.shape[1], pixels.shape[0])], True
        changed = [area for area in changed if _taken_over(self._last, pixels, area)]
        self._stood = 0 if changed else self._stood + 1
        self._key_owed |= key
        if self._stood <= self._longest:
            self._film.add(pixels, changed, self._key_owed)
            self._key_owed = False

    def rest(self, frames: int) -> None:
        """Let the last picture stand this long in all."""
        for _ in range(frames - min(self._stood, self._longest)):
            assert self._last is not None
            self._film.add(self._last, [], False)


def _taken_over(old: Pixels, new: Pixels, area: Box) -> bool:
    """Copies the area. False if it was the same already."""
    left, top, right, bottom = map(int, area)
    part = np.s_[top:bottom, left:right]
    differs = not np.array_equal(old[part].view(np.uint32), new[part].view(np.uint32))
    old[part] = new[part]
    return differs
