"""Plays a scene's beats in time with their words, with title card, cuts, slides and closing fade.

A beat keeps its own time and is drawn afresh, so it comes out the same whether or not the
beats before it were drawn. That lets each be filmed, and cached, alone.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from manim import Animation, Scene

from pca_stage.film.camera import WHOLE_FRAME
from pca_stage.film.renderer import Film, StageRenderer
from pca_stage.interludes import slide_marks, title_card
from pca_stage.knob import OUTSIDE, Move, Step, duration, flatten
from pca_stage.mark import Mark, cascade
from pca_stage.script.facts import Facts
from pca_stage.script.pacing import Heard, Narrator, Reader, Timing, time_to_take_in, timing
from pca_stage.script.record import Beat
from pca_stage.script.words import fill
from pca_stage.text.lettering import Text
from pca_stage.titles import Titles, captions_mark, headline_mark

# Seconds.
DISSOLVE = 0.5
FADE = 0.3
CHAPTER_CARD, LESSON_CARD = 1.6, 3.2
LONGEST_STILL = 4.5
"""A motion is slowed so that the picture stands no longer than this under the words."""


class Audience:
    """Whoever a chapter is played for. This one hears nothing and films nothing."""

    narrator: Narrator = Reader()
    lens = WHOLE_FRAME

    def film_for(self, beat: str | None) -> Film | None:
        """Where a beat's frames go, if they are wanted. None stands for the closing fade."""
        return None

    def saw(self, beat: Beat, heard: list[Heard]) -> None:
        """Called at each beat's end. Its times count from the end of the one before."""


class Performance:
    def __init__(self, scene: Scene, facts: Facts, titles: Titles, audience: Audience) -> None:
        self.scene, self.facts, self.titles, self.audience = scene, facts, titles, audience
        self.stage = scene.renderer if isinstance(scene.renderer, StageRenderer) else None
        self.beats: list[Beat] = []
        """On the chapter's clock."""
        self._fps = round(scene.camera.frame_rate)
        self._pace = facts.setting.pace
        self._origin = 0
        """The frame at which the last beat ended."""
        self._cut = False
        """The scene is no longer the picture that was last shown."""
        self._slides = [name for name in facts.outline if facts.script.beats[name].slide]
        self._film(next(iter(facts.played), None))
        scene.add(*titles.top_row)

    def beat(self, name: str, steps: Sequence[Step], leaving: list[Animation]) -> None:
        outline = self.facts.outline
        self._show_slides(outline[: outline.index(name)])
        if self.facts.script.beats[name].skip:
            self._off_screen([leaving, *steps])
            self._cut = True
        else:
            self._play(name, steps, leaving)

    def close(self) -> None:
        """Any slides that are left, then the dissolve that leads to the next chapter."""
        self._show_slides(self.facts.outline)
        if self.stage and self.beats:
            self._film(None)
            self.stage.key_frame()
            self.stage.dissolve(FADE)
            with self._showing([]):
                self._wait_until(self._time + FADE)

    def _show_slides(self, due: list[str]) -> None:
        while self._slides and self._slides[0] in due:
            name = self._slides.pop(0)
            slide = self.facts.script.beats[name].slide
            assert slide
            headline = headline_mark(self.facts.headline(name))
            self._cut = True
            with self._showing([*self.titles.top_row, headline]):
                self._play(name, [cascade(slide_marks(slide))], [])
            self._cut = True

    def _play(self, name: str, steps: Sequence[Step], leaving: list[Animation]) -> None:
        facts, stage, start = self.facts, self.stage, self._frame
        wording, headline = facts.script.beats[name], facts.headline(name)
        OUTSIDE.value += 1
        self._film(name)
        if stage:
            stage.key_frame()
        if not self.beats:
            self._open()
        opening = [] if wording.slide else self.titles.headline(headline)
        if self._cut:
            self._off_screen([opening + leaving])
            opening, leaving = [], []
            if stage:
                stage.dissolve(DISSOLVE)
        settled = self._time + DISSOLVE * self._cut
        self._cut = False

        language, narrator = facts.setting.language, self.audience.narrator
        words = timing(wording, facts.sentences(name), language, narrator, self._time, self._pace)
        *_, last = steps = [flatten(step) for step in steps or [[]]]
        written = [mark for mark in _marks_moved(last) if not mark.opacity.value]
        with self._captions(words):
            if leaving:
                self.scene.play(*leaving, *opening)
            waits = self._perform(steps, [] if leaving else opening, words, settled)
            motion_end = self._frame
            if stage:
                stage.key_frame()
            standing = self._pace * time_to_take_in(_ems_of_text(written))
            self._wait_until(max(words.end + words.to_think, self._time + standing) + wording.pause)
        self._finish(
            Beat(
                id=name,
                headline=headline,
                start=start,
                motion_end=motion_end,
                end=self._frame,
                sentences=words.sentences,
                waits=waits,
                lines=wording.slide.text.splitlines() if wording.slide else [],
            ),
            words.heard,
        )

    def _open(self) -> None:
        """The title card, which the first beat dissolves out of."""
        setting, title = self.facts.setting, fill(self.facts.script.title, {})
        self._cut = bool(title) and setting.lesson_title is not None
        if self._cut:
            with self._showing(title_card(setting, title)):
                if self.stage and not setting.lesson_title:
                    self.stage.camera.refresh([])
                    self.stage.dissolve(FADE)
                self._wait_until(
                    self._time
                    + self._pace * (LESSON_CARD if setting.lesson_title else CHAPTER_CARD)
                )

    def _perform(
        self, steps: Sequence[Step], opening: list[Animation], words: Timing, settled: float
    ) -> list[tuple[int, int]]:
        """Returns the frames between which it stood for a cue. A dissolve ends at `settled`."""
        waits = []
        for rank, step in enumerate(steps):
            last, animations = rank == len(steps) - 1, flatten(step)
            until = words.end if last else words.cues.get(rank + 1)
            slowing = self._pace
            if animations and until is not None:
                spare = until - self._time - LONGEST_STILL * self._pace
                slowing = max(slowing, spare / duration(animations))
            for animation in animations:
                animation.run_time *= slowing
            if animations := animations + (opening if rank == 0 else []):
                self.scene.play(*animations)
            self._wait_until(settled)
            if until is not None and not last:
                rested = self._frame
                self._wait_until(until)
                waits.append((rested, self._frame))
        return [(start, end) for start, end in waits if start < end]

    def _finish(self, beat: Beat, heard: list[Heard]) -> None:
        played = self.facts.played
        following = next(iter(played[played.index(beat.id) + 1 :]), None)
        if self.stage and not self.stage.film and self.audience.film_for(following):
            self.stage.camera.forget()
            self.stage.camera.refresh(self.scene.mobjects)  # what follows may dissolve out of it
        self.beats.append(beat.later(self._origin, self._fps))
        self._origin += beat.end
        if self.stage:
            self.stage.restart_clock()
        self.audience.saw(beat, heard)
        self._film(following)

    def _off_screen(self, steps: Sequence[Step]) -> None:
        """Bring the scene to where these steps leave it, in no time."""
        for animations in filter(None, map(flatten, steps)):
            if self.stage:
                self.stage.jump(self.scene, animations)
            else:
                self.scene.play(*animations)

    def _film(self, beat: str | None) -> None:
        if self.stage:
            self.stage.film = self.audience.film_for(beat)

    @contextmanager
    def _showing(self, marks: list[Mark]) -> Iterator[None]:
        """These marks alone, in place of the scene."""
        kept, self.scene.mobjects = self.scene.mobjects, []
        self.scene.add(*marks)
        yield
        self.scene.mobjects = kept

    @contextmanager
    def _captions(self, words: Timing) -> Iterator[None]:
        burnt = self.facts.setting.burn_captions
        marks = [captions_mark(words.sentences, self.stage.clock)] if self.stage and burnt else []
        self.scene.add(*marks)
        yield
        self.scene.remove(*marks)

    @property
    def _frame(self) -> int:
        return round(self.scene.time * self._fps) - self._origin

    @property
    def _time(self) -> float:
        return self._frame / self._fps

    def _wait_until(self, seconds: float) -> None:
        frames = math.ceil(seconds * self._fps - 1e-6) - self._frame
        if frames > 0:
            # Manim's renderer rounds a wait down and ours to the nearest frame.
            self.scene.wait((frames + 0.25) / self._fps)


def _marks_moved(animations: list[Animation]) -> list[Mark]:
    moved = (move.mark for move in animations if isinstance(move, Move))
    return [mark for mark in dict.fromkeys(moved) if isinstance(mark, Mark)]


def _ems_of_text(marks: list[Mark]) -> float:
    shapes = (shape for mark in marks if mark.opacity.value for shape in mark.shapes())
    return sum(text.width / text.size for text in shapes if isinstance(text, Text))
