"""Plays chapters in this process, so that tests can read what is on the stage."""

from collections import defaultdict
from contextlib import suppress
from functools import cache

import numpy as np
import pandas as pd
from reference_frames import Frames

from pca_explainer.job.play import staged
from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.plan import make_plan
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_stage.film.check import layout_faults
from pca_stage.film.performance import Audience
from pca_stage.mark import Mark
from pca_stage.script.setting import VideoFormat
from pca_stage.text.lettering import Text

SMALL = VideoFormat(192, 108, 5)


def planned_chapters(chapters=None, reading=None, **options):
    return make_plan(Lesson().overridden(chapters=chapters, **options), reading).chapters


def visible_marks(chapter):
    return [mark for mark in chapter.mobjects if isinstance(mark, Mark) and mark.opacity.value > 0]


def of_kind(kind, some):
    return [shape for shape in some if isinstance(shape, kind)]


def shapes(chapter, name=None, kind=object):
    marks = (mark for mark in visible_marks(chapter) if name in (None, mark.name))
    return of_kind(kind, (shape for mark in marks for shape in mark.shapes()))


def texts(chapter):
    return [text.content for text in shapes(chapter, kind=Text)]


def play(planned, video=SMALL, on_beat=None, on_frame=None, beats=None, before=None):
    """The chapter, played. `on_frame(chapter, pixels)` sees each frame of `beats`, or of all."""

    class Watcher(Audience):
        def film_for(self, beat):
            return self if on_frame and beat and (beats is None or beat in beats) else None

        def add(self, pixels, changed, key):
            on_frame(chapter, pixels)

        def saw(self, beat, heard):
            if on_beat:
                on_beat(chapter, beat)

    with staged(planned, video, Watcher()) as chapter:
        if before:
            before(chapter)
        chapter.render()
    return chapter


class Played:
    """Every beat's finished state: its layout faults, its shapes and text, and its words."""

    def __init__(self, planned, with_frames=False):
        self.faults, self.shown, self.shapes, self.marks = [], {}, {}, {}
        before = self._take_frames if with_frames else None
        chapter = play(planned, SMALL._replace(fps=30), self._on_beat, before=before)
        self.facts, self.record = chapter.facts, planned.record(chapter.facts)
        self.record.beats = chapter.performance.beats
        self.beats = {beat.id: beat for beat in self.record.beats}
        self.said = " ".join(beat.words for beat in self.record.beats)
        if planned.facts:
            assert list(self.beats) == planned.facts.played, "the script's order is the scene's"

    def _take_frames(self, chapter):
        self.frames = Frames(chapter)

    def _on_beat(self, chapter, beat):
        self.faults += [f"{beat.id}: {fault.what}" for fault in layout_faults(chapter.mobjects)]
        self.shown[beat.id], self.shapes[beat.id] = texts(chapter), shapes(chapter)
        self.marks[beat.id] = by_name = defaultdict(list)
        for mark in visible_marks(chapter):
            by_name[mark.name].append(mark.shapes())


class _SeenEnough(Exception):
    pass


def watch(planned, look, video=SMALL, beats=None):
    """What `look(chapter)` returns at every frame of these beats, or of all, by beat.

    The title card is passed over.
    """
    seen, pending = {}, []

    def on_frame(chapter, pixels):
        if not shapes(chapter, "title card"):
            pending.append(look(chapter))

    def on_beat(chapter, beat):
        seen[beat.id] = pending.copy()
        pending.clear()
        if beats and seen.keys() >= set(beats):
            raise _SeenEnough

    with suppress(_SeenEnough):
        play(planned, video, on_beat, on_frame, beats)
    return seen


def correlated(rows, columns, factors=2, noise=0.5, seed=0):
    random = np.random.default_rng(seed)
    signal = random.normal(size=(rows, factors)) @ random.normal(size=(factors, columns))
    return signal + noise * random.normal(size=(rows, columns))


@cache
def played_through(chapter):
    return Played(planned_chapters([chapter])[0], with_frames=True)


def in_data_units(chapter, pixels):
    scale, centre = chapter.plane.framing()
    return (pixels - chapter.plane.box.centre) * (1, -1) / scale + centre


def number(text):
    return float(text.replace("−", "-").strip("<>%"))


MARKUP = '#read("x") <b>& $y$ {z} -->'


def with_outlier(values):
    values[4] *= 60
    return values


def frame(values, names=None, **more):
    return pd.DataFrame(values, columns=names or [f"m{i}x" for i in range(values.shape[1])]).assign(
        **more
    )


def lesson(table, chapters=None, **options):
    reading = read_memory(table, TableOptions(**options))
    return {part.id: Played(part) for part in planned_chapters(chapters, reading)}


HARD_TABLES = {
    "three rows": frame(correlated(3, 4)),
    "two columns": frame(correlated(60, 2, factors=1)),
    "long names, 30 groups": frame(
        correlated(600, 8) * [1, 10, 100, 1, 1, 1, 1e4, 1],
        [f"a very long measurement name number {i} ok" for i in range(8)],
        kind=[f"the group with a forty character name {i % 30:02}" for i in range(600)],
    ),
    "outlier, other scripts": frame(
        with_outlier(correlated(90, 5)),
        ["μήκος", "длина", "长度测量", "الطول", MARKUP],
        kind=["类别一", "نوع", MARKUP] * 30,
    ),
    "on a line": frame(np.outer(correlated(30, 1), [1, 2, -1])),
    "named rows": frame(correlated(14, 5), who=[f"Student number {i}" for i in range(14)]),
    "wide": frame(correlated(20, 2000, factors=3, noise=3)),
    "crowded": frame(correlated(8000, 3), kind=["a", "b"] * 4000),
}
