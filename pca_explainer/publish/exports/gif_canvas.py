"""Video frames, shrunk and redrawn in a GIF's few colours."""

from collections.abc import Iterable, Iterator

import av
import numpy as np
from av.filter import Graph
from av.video.plane import VideoPlane
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

SLACK_IN_MOTION, SLACK_AT_REST = 3, 1
"""In levels out of 255. So small a change is mostly the video's compression, and is not drawn."""
# BT.709 in its limited range, as the encoder writes it.
BLACK = (16, 128, 128)
TO_RGB = np.array([[1.1644, 1.1644, 1.1644], [0, -0.2132, 2.1124], [1.7927, -0.5329, 0]])


class Canvas:
    """Has one palette for a whole clip, so that what stands still never flickers.

    Flat colours need no dithering, which would only add noise and bytes.
    """

    def __init__(self, pictures: Iterable[av.VideoFrame], width: int, colours: int) -> None:
        self._width, self._reformatter = width, VideoReformatter()
        shrunk = list(map(self.shrunk, pictures))
        self._colours, self._palette = colours, _palette(shrunk, colours)
        self._known = np.zeros(1 << 24, np.uint8)  # by YUV: 1 + its place in the palette, once met
        self._places = np.zeros((shrunk[0].height, width), np.uint8)
        self._drawn = np.zeros((3, self._places.size), np.uint8)
        self._last_luma = self._drawn[0].copy()

    def draw(self, frame: av.VideoFrame, resting: bool) -> av.VideoFrame:
        planes = [_levels(plane) for plane in self.shrunk(frame).planes]
        # A pixel that has come to rest is mended, or a faint line would leave a trail.
        stale = (planes[0] == self._last_luma) & _differ(planes[0], self._drawn[0], SLACK_AT_REST)
        self._last_luma = planes[0]
        for plane, drawn in zip(planes, self._drawn, strict=True):
            stale |= _differ(plane, drawn, SLACK_AT_REST if resting else SLACK_IN_MOTION)
        changed = np.flatnonzero(stale)
        colours = np.zeros(len(changed), np.intp)
        for plane, drawn in zip(planes, self._drawn, strict=True):
            drawn[changed] = levels = plane.take(changed)
            colours = colours << 8 | levels
        self._places.reshape(-1)[changed] = self._nearest(colours)
        return av.VideoFrame.from_ndarray((self._places, self._palette), "pal8")

    def shrunk(self, frame: av.VideoFrame) -> av.VideoFrame:
        height = round(self._width * frame.height / frame.width)
        return self._reformatter.reformat(
            frame, self._width, height, "yuv444p", interpolation="AREA", threads=1
        )

    def _nearest(self, colours: NDArray[np.intp]) -> NDArray[np.uint8]:
        new = np.unique(colours[self._known.take(colours) == 0])
        wanted = (((new[:, None] >> (16, 8, 0) & 255) - BLACK) @ TO_RGB).astype(np.float32)
        offered = self._palette[: self._colours, 1:].astype(np.float32)
        nearness = wanted @ offered.T
        nearness -= (offered**2).sum(axis=1) / 2
        self._known[new] = 1 + nearness.argmax(axis=1)
        return self._known.take(colours) - 1


def dissolve(start: av.VideoFrame, end: av.VideoFrame, steps: int) -> Iterator[av.VideoFrame]:
    """From one shrunk frame to another, which is the last. It goes by way of the background, or
    two sets of labels would print over each other.
    """
    old, new = (frame.to_ndarray().astype(np.float32) for frame in (start, end))
    ground = new[:, :1, :1]
    for place in np.linspace(-1, 1, max(steps, 1) + 1)[1:].tolist():
        levels = ground + abs(place) * ((old if place < 0 else new) - ground)
        yield av.VideoFrame.from_ndarray(np.rint(levels).astype(np.uint8), "yuv444p")


def ink(shrunk: av.VideoFrame) -> float:
    """How much stands out from the background, below where a headline would be."""
    luma = shrunk.to_ndarray()[0].astype(int)
    return float(np.abs(luma[len(luma) // 5 :] - luma[0, 0]).sum())


def _differ(levels: NDArray[np.uint8], others: NDArray[np.uint8], slack: int) -> NDArray[np.bool_]:
    return levels - others + slack > 2 * slack  # bytes wrap, so this looks both ways


def _levels(plane: VideoPlane) -> NDArray[np.uint8]:
    rows = np.frombuffer(memoryview(plane), np.uint8).reshape(plane.height, -1)
    return rows[:, : plane.width].flatten()


def _palette(pictures: list[av.VideoFrame], colours: int) -> NDArray[np.uint8]:
    """256 rows of ARGB. The last is transparent, for the pixels that a frame leaves as they are."""
    like, graph = pictures[0], Graph()
    graph.link_nodes(
        graph.add(
            "buffer",
            f"video_size={like.width}x{like.height}:pix_fmt={like.format.name}:time_base=1"
            f":colorspace={like.colorspace}:range={like.color_range}",
        ),
        graph.add("scale", "flags=neighbor+accurate_rnd+full_chroma_int"),
        graph.add("palettegen", f"{colours}"),
        graph.add("buffersink"),
    ).configure()
    for picture in (*pictures, None):
        graph.vpush(picture)
    return np.array(graph.vpull().to_ndarray(format="argb"), np.uint8).reshape(-1, 4)
