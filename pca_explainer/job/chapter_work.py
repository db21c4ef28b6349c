"""One chapter's part of a render: which of its shots the cache holds, and which are missing."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from pca_explainer.cache import FILM, Cache, key_of
from pca_explainer.files import digest
from pca_explainer.job.shot import Shot, is_drawn_with_todays_fonts
from pca_explainer.lesson.chapters import PlannedChapter
from pca_explainer.voice.voices import Voice
from pca_stage.script.record import ChapterRecord
from pca_stage.script.setting import VideoFormat
from pca_stage.script.words import Wording


class Summary(BaseModel):
    """What the job needs of a chapter's facts, kept so that they need not be worked out again."""

    outline: list[str]
    record: ChapterRecord


class Filmed(NamedTuple):
    record: ChapterRecord
    shots: list[Shot]
    """In a whole chapter, the last is the fade."""


class ChapterWork:
    """With no `store`, as for a user's own chapter, every shot is filmed."""

    def __init__(
        self,
        planned: PlannedChapter,
        video: VideoFormat,
        voice: Voice | None,
        store: Cache | None,
        only: list[str] | None = None,
    ) -> None:
        """A clip wants `only` some beats, and no fade."""
        self._only = only
        self.planned, self._video, self._voice = planned, video, voice
        self._store = store if planned.built_in else None
        self.shots: dict[int, Shot] = {}
        """By their place in the chapter."""
        self.reused = 0
        self.record: ChapterRecord | None = None
        """All but its beats."""
        self.played: list[str] | None = None
        """None until the facts are known, which for a user's own chapter is never."""
        if self._store and (entry := self._store.get(self._summary_key)):
            self._take_up(Summary.model_validate_json(entry["summary"]))

    def prepare(self) -> None:
        """Work out the facts, if they are needed."""
        if self.played is None and (facts := self.planned.facts):
            summary = Summary(outline=facts.outline, record=self.planned.record(facts))
            if self._store:
                self._store.put(self._summary_key, {"summary": summary.model_dump_json().encode()})
            self._take_up(summary)

    @property
    def missing(self) -> list[str | None]:
        """Beats, with None for the fade. Before the facts are known, a guess."""
        if self.played is None:
            return [*self.planned.script.beats, None]
        return [name for place, name in self._wanted.items() if place not in self.shots]

    @property
    def key(self) -> str:
        """Of all the shots that are wanted."""
        return key_of(*map(self._shot_key, self._wanted))

    def keep(self, shot: Shot) -> None:
        name = shot.about.beat.id if shot.about.beat else None
        place = len(self.shots) if self.played is None else self._names.index(name)
        self.shots[place] = shot
        if self._store:
            self._store.put(self._shot_key(place), shot.as_entry())

    def assembled(self) -> Filmed:
        """The shots in order, and the record with their beats on one clock."""
        assert self.record
        shots, beats, start = [shot for _, shot in sorted(self.shots.items())], [], 0
        for shot in shots:
            if shot.about.beat:
                beats.append(shot.about.beat.later(start, self._video.fps))
            start += len(shot.frames)
        return Filmed(self.record.model_copy(update={"beats": beats}), shots)

    @property
    def _wanted(self) -> dict[int, str | None]:
        """By their place in the chapter."""
        names = enumerate(self._names)
        return {place: name for place, name in names if self._only is None or name in self._only}

    @property
    def _names(self) -> list[str | None]:
        return [*self.played, None] if self.played else []

    def _take_up(self, summary: Summary) -> None:
        self._outline, self.record = summary.outline, summary.record
        self.played = [name for name in summary.outline if not self._beats[name].skip]
        for place in self._wanted:
            if self._store and (entry := self._store.get(self._shot_key(place))):
                shot = Shot.from_entry(entry)
                if is_drawn_with_todays_fonts(shot.about):
                    self.shots[place] = shot
                    self.reused += bool(shot.about.beat)

    @property
    def _beats(self) -> dict[str, Wording]:
        return dict(self.planned.script.beats)

    @cached_property
    def _common_key(self) -> str:
        return common_key(self.planned)

    @property
    def _summary_key(self) -> str:
        planned, cuts = self.planned, {name: beat.skip for name, beat in self._beats.items()}
        return key_of(self._common_key, cuts, planned.script.summary, planned.questions)

    def _shot_key(self, place: int) -> str:
        name, before = self._names[place], self._names[place - 1] if place else None
        wording = self._beats[name] if name else None
        # A shot starts from the picture before it, and dissolves out of that if it follows a cut.
        opening: object = self.planned.setting.lesson_title
        if before:
            end = self._outline.index(name) if name else None
            cut = self._outline[self._outline.index(before) + 1 : end]
            opening = (before, self._beats[before].headline, self._beats[before].slide, bool(cut))
        sound = (
            self._voice and self._voice.digest,
            wording and wording.audio and digest(wording.audio),
        )
        return key_of(self._common_key, name, wording, opening, sound, self._video)


def common_key(planned: PlannedChapter) -> str:
    """Of all that every shot depends on: code, data, labels and look, but no beat's words."""
    setting, files = planned.setting, []
    if isinstance(setting.font, Path):
        from pca_stage.text.fonts import fingerprint

        files = [digest(setting.font), fingerprint(setting.font, system=False)]
    claims = {
        n: (b.claim, b.reshapes and b.skip) for n, b in setting.script.beats.items() if not b.slide
    }
    script = replace(setting.script, beats={}, summary="")
    bare = replace(setting, script=script, data=None, lesson_title="")
    code = FILM._replace(packages=f"{FILM.packages} pca_scenes.{planned.id}")
    return key_of(bare, claims, setting.data and setting.data.digest, files, made_by=code)
