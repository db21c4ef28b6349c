"""Pictures, videos and sounds of single beats, made by workers that stay warm."""

import shutil
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from secrets import token_hex

from pca_explainer import cache
from pca_explainer.job.chapter_work import common_key
from pca_explainer.job.parcels import Parcels
from pca_explainer.job.tasks import Hearing, Previewing, Sketching, Still
from pca_explainer.lesson.chapters import PlannedChapter
from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.scripts import built_in_script
from pca_explainer.studio.desk import Desk
from pca_explainer.studio.recent import Recent
from pca_explainer.studio.warm import WarmWorker
from pca_explainer.voice.voices import Voice, find_voice
from pca_math.errors import InputError

MOST_STILLS = 500


class Previews:
    def __init__(self, scratch: Path) -> None:
        self.stills: dict[str, Still] = {}
        """By a key of all that shapes them, the oldest first."""
        self._scratch = scratch
        self._parcels: Recent[Parcels] = Recent(3)
        self._home = cache.writable_home(spare=scratch)
        self._sketcher, self._filmer = WarmWorker(), WarmWorker()
        self._voices: Recent[Voice | None] = Recent(8)
        self._ready_for: object = None
        self._sketching, self._wrapping = threading.Lock(), threading.Lock()

    def close(self) -> None:
        self._sketcher.close()
        self._filmer.close()

    def get_ready_to_draw(self) -> None:
        with suppress(OSError):
            self._sketcher.start()

    def get_ready_to_play(self, lesson: Lesson) -> None:
        choice = lesson.voice, lesson.language
        if choice == self._ready_for:
            return
        self._ready_for = choice
        with suppress(InputError, OSError):  # said when it is played
            self._filmer.start()
            self._filmer.call("warm_up", self._hearing("Ready.", self._voice(lesson)))

    def sketch(self, desk: Desk, planned: PlannedChapter, beats: list[str]) -> dict[str, str]:
        """The key of each beat's picture. One that is cut is drawn as it would be if it played."""
        keys: dict[str, str] = {}
        wordings = planned.script.beats
        apart = [[name] for name in beats if wordings[name].skip and wordings[name].reshapes]
        for group in filter(None, [[name for name in beats if [name] not in apart], *apart]):
            whole = _playing(desk, planned, group)
            common = common_key(whole), planned.setting.lesson_title
            for name in group:
                keys[name] = cache.key_of(
                    common, name, wordings[name].headline, wordings[name].slide
                )
            with self._sketching:
                if missing := [name for name in group if keys[name] not in self.stills]:
                    with self._wrapped(whole) as parcel:
                        self._sketcher.call(
                            "stills",
                            Sketching(parcel, missing),
                            lambda still: self.stills.update({keys[still.beat]: still}),
                        )
                self.stills.update({keys[name]: self.stills.pop(keys[name]) for name in group})
                for old in list(self.stills)[:-MOST_STILLS]:
                    del self.stills[old]
        return keys

    def video(self, desk: Desk, planned: PlannedChapter, beat: str) -> bytes:
        voice = self._voice(desk.lesson())
        with self._wrapped(_playing(desk, planned, [beat])) as parcel:
            task = Previewing(parcel, beat, voice, self._home / "entries")
            return bytes(self._filmer.call("video", task))

    def sample(self, lesson: Lesson) -> bytes:
        if not (voice := self._voice(lesson)):
            self._voices = Recent(8)  # so that the next try fetches it again
            raise InputError(
                "There is no voice to hear: none is chosen, or it could not be fetched."
            )
        sample = built_in_script("intro", lesson.language).summary
        return bytes(self._filmer.call("sound", self._hearing(sample, voice)))

    def recording(self, path: Path) -> bytes:
        return bytes(self._filmer.call("sound", self._hearing(path, None)))

    def _hearing(self, speech: str | Path, voice: Voice | None) -> Hearing:
        return Hearing(speech, voice, self._home / "entries")

    def _voice(self, lesson: Lesson) -> Voice | None:
        choice = lesson.voice, lesson.language, self._home, lesson.pace
        return self._voices.get(choice, lambda: find_voice(*choice))

    @contextmanager
    def _wrapped(self, planned: PlannedChapter) -> Iterator[Path]:
        data = planned.setting.data
        parcels = self._parcels.get(data and data.digest, self._new_parcels)
        with self._wrapping:
            parcel = parcels.wrap(planned, token_hex(8))
        try:
            yield parcel
        finally:
            parcel.unlink(missing_ok=True)

    def _new_parcels(self) -> Parcels:
        """For one reading of a table, whose large arrays go when it does."""
        folder = self._scratch / token_hex(8)
        folder.mkdir()
        parcels = Parcels(folder)
        weakref.finalize(parcels, shutil.rmtree, folder, ignore_errors=True)
        return parcels


def _playing(desk: Desk, planned: PlannedChapter, names: list[str]) -> PlannedChapter:
    beats = dict(planned.script.beats)
    beats |= {name: replace(beats[name], skip=False) for name in names}
    setting = replace(planned.setting, script=replace(planned.script, beats=beats))
    changed = replace(planned, setting=setting)
    desk.facts(changed)
    return changed
