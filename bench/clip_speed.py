"""What a clip costs, and `-q web`, against the cold render of the core lesson."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import Row, Run

TWO_BEATS = ("rotation.turn", "rotation.diagonal")
CLIPS = [
    ("a two-beat clip, narrated MP4", 0.05, TWO_BEATS, "clip.mp4"),
    ("  as a GIF", 0.05, TWO_BEATS, "clip.gif"),
    ("  as a bare MP4", 0.05, (*TWO_BEATS, "--bare"), "clip.mp4"),
    ("  as a bare GIF", 0.05, (*TWO_BEATS, "--bare"), "clip.gif"),
    ("  as a bare WebM", 0.05, (*TWO_BEATS, "--bare"), "clip.webm"),
    ("  the signature shot, four beats", None, ("rotation.turn", "drop", "--bare"), "clip.gif"),
    ("a still, SVG", 0.03, ("rotation.drop",), "still.svg"),
    ("  PDF", 0.03, ("rotation.drop",), "still.pdf"),
    ("  PNG", 0.03, ("rotation.drop",), "still.png"),
]
Command = Callable[..., Run]
AtMost = Callable[..., Row]


def clip_rows(ours: Command, at_most: AtMost, entries: Path, core: Run) -> Iterator[Row]:
    """Each is the median of three runs. The cache, `entries`, is emptied before every one."""

    def cold(*arguments: str) -> float:
        shutil.rmtree(entries, ignore_errors=True)
        return ours("clip", *arguments).seconds

    for work, target, arguments, name in CLIPS:
        seconds = sorted(cold(*arguments, "-o", name) for _ in range(3))[1]
        yield at_most(work, target, seconds, core.seconds)


def web_rows(cold: Command, at_most: AtMost, video: Path, core: Run) -> Iterator[Row]:
    """`video` is the one that `core` has just written, and that `cold` writes again."""
    megabytes = video.stat().st_size / 1e6
    web = cold("-q", "web")
    yield at_most("-q web: the bytes of hd", 0.35, video.stat().st_size / 1e6, megabytes, "MB")
    yield at_most("  its time", 2.5, web.seconds, core.seconds)
