"""The lesson's beats, questions and captions on the clock of lesson.mp4, in seconds."""

import hashlib
import re
from typing import NamedTuple

from pca_explainer.publish.manifest import Manifest
from pca_stage.script.captions import Cue, cues
from pca_stage.script.record import Beat, ChapterRecord, Question

PASSAGE_SECONDS = 10
"""A question's passage is whole beats, and at least this long where its chapter allows."""
KEY_LENGTH = 7


def _short_key(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:KEY_LENGTH]


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def chapter_captions(chapter: ChapterRecord) -> list[Cue]:
    """On the clock of the chapter's own clip."""
    return cues(sentence for beat in chapter.beats for sentence in beat.sentences)


def resting_frame(manifest: Manifest, beat: Beat) -> int:
    """The finished picture: a key frame, unless burnt captions must be waited out."""
    return beat.end - 1 if manifest.burnt_captions else beat.motion_end


def needless_waits(manifest: Manifest, beat: Beat) -> list[tuple[int, int]]:
    """The frames that a silent step can pass over. Burnt captions need them all."""
    return [] if manifest.burnt_captions else beat.waits


def questions_after(chapter: ChapterRecord, beat: Beat) -> list[Question]:
    return [question for question in chapter.questions if question.after == beat.id]


class Timeline(NamedTuple):
    manifest: Manifest

    def frame(self, chapter: ChapterRecord, frame: int = 0) -> float:
        """The middle of the frame, so that a browser's rounding cannot land on its neighbour."""
        return round((chapter.start + frame + 0.5) / self.manifest.fps, 4)

    def moment(self, chapter: ChapterRecord, seconds: float) -> float:
        return round(chapter.start / self.manifest.fps + seconds, 3)

    def edition(self) -> str:
        """Tells this lesson from any other, and from itself as it was before a change."""
        return _short_key(self.manifest.model_dump_json(exclude={"files"}))

    def captions(self) -> list[Cue]:
        return [
            Cue(self.moment(chapter, cue.start), self.moment(chapter, cue.end), cue.lines)
            for chapter in self.manifest.chapters
            for cue in chapter_captions(chapter)
        ]

    def questions(self) -> list[dict[str, object]]:
        """For the course page: each with the frame that it is asked on, and its passage's start."""
        return [
            question.model_dump(exclude={"after"})
            | {
                # A course system takes only plain ASCII for a name.
                "id": re.sub(r"\W", "_", f"{chapter.id}_{question.id}", flags=re.ASCII),
                # An answer is kept under this, and so never counts for a reworded question.
                "key": _short_key(chapter.id, question.id, question.ask, _offered(question)),
                "description": chapter.descriptions.get(beat.id, ""),
                "at": self.frame(chapter, beat.end - 1),
                "passage": self.frame(chapter, self._passage_start(chapter, beat)),
            }
            for chapter in self.manifest.chapters
            for beat in chapter.beats
            for question in questions_after(chapter, beat)
        ]

    def _passage_start(self, chapter: ChapterRecord, beat: Beat) -> int:
        latest = min(beat.start, beat.end - PASSAGE_SECONDS * self.manifest.fps)
        return max((each.start for each in chapter.beats if each.start <= latest), default=0)

    def steps(self) -> list[dict[str, object]]:
        """One for each press in the slides. A chapter's first includes the fade before it."""
        steps: list[dict[str, object]] = []
        start = 0
        for chapter in self.manifest.chapters:
            for number, beat in enumerate(chapter.beats, 1):
                step: dict[str, object] = {
                    "id": f"{chapter.id}/{number}",
                    "chapter": chapter.id,
                    "beat": beat.id,
                    "title": chapter.title,
                    "number": number,
                    "count": len(chapter.beats),
                    "headline": beat.headline,
                    "words": beat.words,
                    "lines": beat.lines,
                    "description": chapter.descriptions.get(beat.id, ""),
                    "start": self.frame(chapter, start - chapter.start),
                    "waits": [
                        [self.frame(chapter, frame) for frame in wait]
                        for wait in needless_waits(self.manifest, beat)
                    ],
                    "end": self.frame(chapter, beat.end - 1),
                    "rest": self.frame(chapter, resting_frame(self.manifest, beat)),
                }
                steps += [step, *_question_steps(step, questions_after(chapter, beat))]
                start = chapter.start + beat.end
        return steps


def _offered(question: Question) -> list[str]:
    return [choice.text for choice in question.choices]


def _question_steps(step: dict[str, object], questions: list[Question]) -> list[dict[str, object]]:
    """Two for each, under their beat's number, so that no question changes a beat's address."""
    return [
        step
        | {
            "id": f"{step['id']}/{mark}{number}",
            "headline": question.ask,
            "question": question,
            "revealed": revealed,
        }
        for number, question in enumerate(questions, 1)
        for mark, revealed in (("q", False), ("a", True))
    ]
