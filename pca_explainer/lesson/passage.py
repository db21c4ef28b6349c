"""The run of beats that a clip shows, from the names that were typed."""

from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from pca_explainer.lesson.chapters import PlannedChapter
from pca_explainer.lesson.edits import todays_id
from pca_explainer.lesson.scripts import built_in_script
from pca_explainer.tables.wording import listed
from pca_math.errors import InputError
from pca_scenes import catalogue


class Passage(NamedTuple):
    chapter: str
    first: str
    """A beat or a claim; or nothing, for the chapter's start."""
    last: str
    """Likewise; or nothing, for its end."""

    @classmethod
    def named(cls, start: str, end: str | None = None) -> "Passage":
        """Each is "chapter.beat" or "chapter". `end` may also be a beat's name alone."""
        chapter, _, first = start.casefold().partition(".")
        end = start if end is None else end
        other, dot, last = end.casefold().partition(".")
        for typed, named in ((start, chapter), (end, other if dot else chapter)):
            if named not in catalogue.ALL:
                raise InputError(
                    f"There is no chapter, beat or file '{typed}'.{_nearest(typed.casefold())} "
                    "`pca-explainer list` shows the chapters."
                )
        if dot and other != chapter:
            raise InputError(
                f"A clip stays within one chapter, and {end} is not in {chapter}. "
                "For several chapters, use `pca-explainer render`."
            )
        return cls(chapter, first, last if other == chapter else other)

    def within(self, planned: PlannedChapter, with_card: bool) -> tuple[PlannedChapter, list[str]]:
        """The chapter as the clip plays it, and the beats.

        A beat that is asked for by name is played even if the lesson cuts it. Only a whole chapter
        can have its title card.
        """
        first, last = (name and _beat_named(name, planned) for name in (self.first, self.last))
        beats = {
            name: replace(beat, skip=False) if name in (first, last) else beat
            for name, beat in planned.script.beats.items()
        }
        setting = replace(
            planned.setting,
            script=replace(planned.script, beats=beats),
            lesson_title="" if with_card and not (first or last) else None,
        )
        changed = replace(planned, setting=setting)
        if beats == planned.script.beats and planned.facts:
            changed.take_over(planned.facts)
        assert changed.facts
        played = changed.facts.played
        start, end = played.index(first or played[0]), played.index(last or played[-1])
        if end < start:
            raise InputError(
                f"{self.chapter}.{last} comes before {self.chapter}.{first}. Swap them."
            )
        return changed, played[start : end + 1]


def _beat_named(name: str, planned: PlannedChapter) -> str:
    """A wording that this data does not bear out stands for the one that it does."""
    assert planned.facts
    beats, outline = planned.script.beats, planned.facts.outline
    today = todays_id(name, planned.script, "beats")
    claim = (beats[today].claim if today in beats else "") or today
    for beat in outline:
        if claim and claim in (beat, beats[beat].claim):
            return beat
    if today in beats:
        cause = f"This data does without {planned.id}.{name}."
    else:
        near = [f"{planned.id}.{beat}" for beat in get_close_matches(name, outline, cutoff=0.5)]
        cause = f"{planned.id} has no beat '{name}'." + _offer(near)
    raise InputError(f"{cause} Its beats are {listed(outline, len(outline))}.")


def _nearest(name: str) -> str:
    beats = [f"{c}.{beat}" for c in catalogue.ALL for beat in built_in_script(c).beats]
    exact = [beat for beat in beats if beat.partition(".")[2] == name]
    near = get_close_matches(name, beats if "." in name else catalogue.ALL)
    return _offer(exact or near)


def _offer(names: list[str]) -> str:
    return f" Did you mean {' or '.join(names)}?" if names else ""
