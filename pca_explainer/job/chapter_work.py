"""One chapter's part of a render: which of its shots the cache holds, and which are missing."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from pca_explainer.cache import FILM, Cache, key_of
from pca_explainer.files import digest
from pca_explainer.job.shot import Shot, system_fonts
from pca_explainer.lesson.chapters import PlannedChapter
from pca_explainer.voice.voices import Voice
from pca_stage.script.record import ChapterRecord
from pca_stage.script.setting import VideoFormat
from pca_stage.script.words import Wording


class Summary(BaseModel):
    """What the job needs of a chapter's facts, kept so that they need not be worked out again."""

    outline: list[str]
    record: ChapterRecord


class ChapterWork:
    """With no `store`, as for a user's own chapter, every shot is filmed."""

    def __init__(
        self, planned: PlannedChapter, video: VideoFormat, voice: Voice | None, store: Cache | None
    ) -> None:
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
        return [name for place, name in enumerate(self._names) if place not in self.shots]

    def keep(self, shot: Shot) -> None:
        name = shot.about.beat.id if shot.about.beat else None
        place = len(self.shots) if self.played is None else self._names.index(name)
        self.shots[place] = shot
        if self._store:
            self._store.put(self._shot_key(place), shot.as_entry())

    @property
    def _names(self) -> list[str | None]:
        return [*self.played, None] if self.played else []

    def _take_up(self, summary: Summary) -> None:
        self._outline, self.record = summary.outline, summary.record
        self.played = [name for name in summary.outline if not self._beats[name].skip]
        for place in range(len(self._names) if self._store else 0):
            if self._store and (entry := self._store.get(self._shot_key(place))):
                shot = Shot.from_entry(entry)
                if not shot.about.system_fonts or shot.about.system_fonts == system_fonts():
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
