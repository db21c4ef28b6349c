"""A teacher's changes to a chapter's script: new words, cuts, and slides of their own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from pca_explainer.lesson.fields import (
    File,
    MistakeAt,
    Pause,
    Place,
    Section,
    Words,
    check_known,
    check_placeholders,
    literally,
)
from pca_explainer.lesson.pictures import as_png
from pca_stage.script.pacing import READING_SPEED
from pca_stage.script.words import Script, Slide, Wording, placeholders_in, without_cues

T = TypeVar("T")
LONGEST_SLIDE = 600
MOST_SLIDE_LINES = 10
SLIDE_PICTURE = (3456, 1388)
"""The stage, in the pixels of 4k."""

Choices = Annotated[tuple[Words, ...], Field(min_length=2, max_length=6)]


class BeatEdit(Section):
    headline: Words | None = None
    say: Annotated[Words, AfterValidator(lambda text: " ".join(text.split()))] | None = None
    pause: Pause | None = None
    audio: File | None = None
    skip: bool | None = None


class QuestionEdit(Section):
    ask: Words | None = None
    choices: Choices | None = None
    """The right one first."""
    why: tuple[Words, ...] | None = None
    skip: bool = False


class ScriptEdit(Section):
    title: Words | None = None
    summary: Words | None = None
    labels: dict[str, Words] = {}
    beats: dict[str, BeatEdit] = {}
    questions: dict[str, QuestionEdit] = {}

    def applied_to(self, script: Script) -> Script:
        place = ("words", script.id)
        for name in ("title", "summary"):
            check_placeholders(getattr(self, name), set(), (*place, name))
        labels, beats = dict(script.labels), dict(script.beats)
        for name, text in _under_todays_ids(self.labels, script, "labels").items():
            check_known(name, labels, (*place, "labels", name), "label")
            own = placeholders_in([labels[name]])
            check_placeholders(text, own | script.shared_values, (*place, "labels", name))
            labels[name] = text
        for name, edit in _under_todays_ids(self.beats, script, "beats").items():
            check_known(name, beats, (*place, "beats", name), "beat")
            for part, said in (("headline", edit.headline), ("say", without_cues(edit.say or ""))):
                check_placeholders(said, script.shared_values, (*place, "beats", name, part))
            changes = edit.model_dump(exclude_none=True)
            if edit.say not in (None, beats[name].say):
                changes["reworded_from"] = beats[name].reworded_from or beats[name].say
            beats[name] = replace(beats[name], **changes)
        # To cut a beat is to cut what it claims, whichever wording the data bears out.
        cut = {beat.claim for beat in beats.values() if beat.skip and beat.claim}
        beats |= {n: replace(beat, skip=True) for n, beat in beats.items() if beat.claim in cut}
        own_words = self.model_dump(include={"title", "summary"}, exclude_none=True)
        return replace(script, **own_words, labels=labels, beats=beats)

    def edited(self, script: Script, kind: str) -> dict[str, Any]:
        """The edits to the script's "beats" or "labels", by the ids that those have today."""
        return _under_todays_ids(getattr(self, kind), script, kind)

    def homeless(self, script: Script) -> list[str]:
        """Keys of an earlier release whose edit has no beat or label left to go to."""
        return [
            f"{kind}.{name}"
            for kind in ("beats", "labels")
            for name, edit in getattr(self, kind).items()
            if self.edited(script, kind).get(todays_id(name, script, kind)) is not edit
        ]


class Addition(Section):
    after: str
    """A chapter, or a chapter and a beat: "rotation.turn"."""

    @property
    def chapter(self) -> str:
        return self.after.partition(".")[0].lower()


class SlideEdit(Addition):
    headline: Words = ""
    text: Annotated[
        str,
        BeforeValidator(lambda text: "\n".join(map(str, text)) if isinstance(text, list) else text),
        Field(max_length=LONGEST_SLIDE),
    ] = ""
    picture: File | None = None
    say: Words = ""
    audio: File | None = None
    pause: Pause | None = None

    def wording(self, place: Place) -> Wording:
        """Its text has no placeholders. With nothing to hear, it stands long enough to be read."""
        lines = [" ".join(line.split()) for line in self.text.splitlines() if line.strip()]
        if len(lines) > MOST_SLIDE_LINES:
            raise MistakeAt((*place, "text"), f"a slide holds {MOST_SLIDE_LINES} lines at most.")
        picture = as_png(self.picture, SLIDE_PICTURE, (*place, "picture"))
        reading = 2 + len(self.headline + self.text) / READING_SPEED
        pause = 0 if self.say or self.audio else reading
        return Wording(
            headline=literally(self.headline),
            say=literally(self.say),
            pause=pause if self.pause is None else self.pause,
            audio=self.audio,
            slide=Slide("\n".join(lines), picture),
        )


def with_slides(script: Script, slides: Sequence[SlideEdit]) -> Script:
    """Each slide for this chapter as a beat, after every wording of the beat that it follows."""
    beats = list(script.beats.items())
    for beat, number in slides_in(script.id, slides).items():
        slide, at = slides[number], len(beats)
        if wordings := beats_named(slide.after, script, ("slides", number, "after")):
            at = 1 + max(index for index, (name, _) in enumerate(beats) if name in wordings)
        while at < len(beats) and beats[at][1].slide:
            at += 1
        beats.insert(at, (beat, slide.wording(("slides", number))))
    return replace(script, beats=dict(beats))


def slides_in(chapter: str, slides: Sequence[SlideEdit]) -> dict[str, int]:
    """By the id that each has as a beat, its place among all the lesson's slides."""
    own = (number for number, slide in enumerate(slides) if slide.chapter == chapter.lower())
    return {f"slide-{rank}": number for rank, number in enumerate(own, start=1)}


def beats_named(after: str, script: Script, place: Place) -> list[str]:
    """For "chapter.beat", that beat and the other wordings of its claim; for "chapter", none."""
    if not (name := after.partition(".")[2].lower()):
        return []
    name = todays_id(name, script, "beats") or name
    check_known(name, script.beats, place, "beat")
    claim = script.beats[name].claim
    return [n for n, beat in script.beats.items() if n == name or (claim and beat.claim == claim)]


def shortened(script: Script, edit: ScriptEdit) -> Script:
    """Only the beats of the short lesson, and any that the teacher keeps with `skip = false`."""
    kept = {
        script.beats[n].claim or n
        for n, e in edit.edited(script, "beats").items()
        if e.skip is False
    }
    beats = {
        name: beat if beat.short or (beat.claim or name) in kept else replace(beat, skip=True)
        for name, beat in script.beats.items()
    }
    return replace(script, beats=beats)


def todays_id(name: str, script: Script, kind: str) -> str:
    return script.former.get(kind, {}).get(name, name)


def _under_todays_ids(edits: Mapping[str, T], script: Script, kind: str) -> dict[str, T]:
    """An edit under today's id wins over one under a former id."""
    moved = {todays_id(name, script, kind): edit for name, edit in edits.items()}
    current = {name: edit for name, edit in edits.items() if todays_id(name, script, kind) == name}
    return {name: edit for name, edit in (moved | current).items() if name}
