"""Chapter times for a video's description on YouTube.

YouTube shows them only if the first is at 0:00, there are three or more, and each lasts 10 s.
"""

from itertools import pairwise
from operator import itemgetter

from pca_explainer.publish.manifest import Manifest

FEWEST = 3
SHORTEST_SECONDS = 10
Mark = tuple[int, str]


def chapter_times(manifest: Manifest) -> str:
    """A lesson of too few chapters is divided by its headlines, and one too short not at all."""
    fps, chapters = manifest.fps, manifest.chapters
    by_chapter = [(chapter.start // fps, chapter.title) for chapter in chapters]
    by_beat = [
        ((chapter.start + beat.start) // fps, beat.headline or chapter.title)
        for chapter in chapters
        for beat in chapter.beats
    ]
    for marks in (by_chapter, by_beat):
        if len(kept := _long_enough(marks, manifest.frames // fps)) >= FEWEST:
            return "\n".join(f"{_clock(second)} {_plain(title)}" for second, title in kept)
    return ""


def _long_enough(marks: list[Mark], end: int) -> list[Mark]:
    """Parts are joined until each is long enough, under the title of the longest among them."""
    starts = [0, *(second for second, _ in marks[1:]), end]
    joined: dict[int, list[tuple[int, str]]] = {0: []}
    for (start, stop), (_, title) in zip(pairwise(starts), marks, strict=True):
        latest = max(joined)
        is_new = latest + SHORTEST_SECONDS <= start <= end - SHORTEST_SECONDS
        joined.setdefault(start if is_new else latest, []).append((stop - start, title))
    return [(start, max(parts, key=itemgetter(0))[1]) for start, parts in joined.items()]


def _clock(second: int) -> str:
    hours, minutes, seconds = second // 3600, second // 60 % 60, second % 60
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _plain(title: str) -> str:
    """On one line, and without the angle brackets that YouTube refuses in a description."""
    return " ".join(title.split()).translate(str.maketrans("<>", "＜＞"))
