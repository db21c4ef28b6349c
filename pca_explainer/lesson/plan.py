"""A lesson made concrete: its data read, its chapters chosen, each with all that it needs."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pca_data.built_in import datasets
from pca_explainer.choices import PACES, QUALITIES, chapter_sources
from pca_explainer.languages.translation import NAMES, translation
from pca_explainer.lesson.chapters import PlannedChapter, facts_of
from pca_explainer.lesson.edits import ScriptEdit, shortened, with_slides
from pca_explainer.lesson.fields import MistakeAt, Place
from pca_explainer.lesson.model import Data, Lesson
from pca_explainer.lesson.pictures import as_png
from pca_explainer.lesson.questions import questions_of
from pca_explainer.lesson.remarks import remarks, unplayed_edits
from pca_explainer.lesson.scripts import built_in_script
from pca_explainer.tables.declared import OPTIONS
from pca_math.dataset import UNTITLED, Dataset
from pca_math.errors import InputError, nearest_hint
from pca_scenes import catalogue
from pca_scenes.courses import COURSES, SUMMARY
from pca_stage.script.names import written_names
from pca_stage.script.setting import Axes, Setting, VideoFormat
from pca_stage.script.words import Script, fill

if TYPE_CHECKING:
    from pca_explainer.tables.read import Reading

LOGO_SIZE = (960, 288)
ALL_SKIPPED = "Every beat of the lesson is skipped. Keep at least one."


@dataclass(frozen=True)
class Plan:
    lesson: Lesson
    title: str
    video: VideoFormat
    chapters: list[PlannedChapter]
    reading: "Reading | None"
    logo: bytes | None
    notes_on_data: list[str]

    @property
    def notes(self) -> list[str]:
        """What the user should be told of it. Some take the chapters' facts to find."""
        lesson, chapters = self.lesson, self.chapters
        return [*self.notes_on_data, *unplayed_edits(lesson, chapters), *remarks(lesson, chapters)]

    @property
    def table(self) -> Dataset | None:
        """The teacher's data, under the names that the lesson shows."""
        return (
            self.reading.dataset.renamed(self.chapters[0].setting.names) if self.reading else None
        )

    def labels_of(self, script: str) -> dict[str, str]:
        """The teacher's replacements."""
        return self.lesson.words.get(script, ScriptEdit()).labels

    @property
    def font_family(self) -> str | None:
        if self.lesson.font is None:
            return None
        from pca_stage.text.fonts import family_of

        return family_of(self.lesson.font)


def make_plan(lesson: Lesson, reading: "Reading | None" = None) -> Plan:
    """`reading` is the lesson's file if that has been read, or data from memory in its place."""
    _check_files(lesson)
    if reading is None and lesson.data.file:
        from pca_explainer.tables.read import examine_table

        reading = examine_table(lesson.data.file, lesson.data.options)
    if reading is None and lesson.data != Data():
        given = next(iter(lesson.data.model_dump(exclude_defaults=True)))
        raise InputError(
            f"{OPTIONS[given].flag} describes a table, but none is given. Add --data FILE."
        )

    wanted = reading.replacements(lesson.names) if reading else lesson.names
    table = reading.dataset if reading else None
    names = _spelled_as_in_the_data(wanted, table)
    notes = [reading.account] if reading else []
    named = lesson.chapters or (COURSES[lesson.course].chapters if lesson.course else ())
    sources = chapter_sources(named or (_suited_to(table, notes) if table else catalogue.CORE))
    translated = translation(lesson.language)
    common = _edited(built_in_script("common", lesson.language), lesson)
    title = _title(lesson, common, table, names)
    logo = as_png(lesson.logo, LOGO_SIZE, ("logo",))

    planned: list[PlannedChapter] = []
    for name, source in sources.items():
        script = _edited(translated.script(Script.of_scene(source)), lesson)
        if script.beats and all(beat.skip for beat in script.beats.values()):
            continue
        built_in = source == catalogue.source(name)
        why_not = facts_of(name).why_not(table) if table and built_in and named else None
        if why_not:
            notes.append(f"{name} keeps its built-in data: {why_not}.")
        setting = Setting(
            script=script,
            common=common,
            cloud=lesson.cloud,
            data=None if why_not else table,
            names=names,
            axes=lesson.axes.axes if table and not why_not else Axes(),
            colours=lesson.palette,
            font=lesson.font,
            credit=lesson.credit,
            burn_captions=lesson.burn_captions,
            pace=PACES[lesson.pace],
            language=lesson.language,
            idiom=translated.idiom,
            logo=logo,
            course=(lesson.course or "") if name == SUMMARY else "",
            lesson_title="" if planned else title,
        )
        edit = lesson.words.get(name, ScriptEdit())
        questions = questions_of(source, script, edit, lesson.questions, lesson.language)
        planned.append(PlannedChapter(source, setting, questions))
    if not planned:
        raise InputError(ALL_SKIPPED)

    video = VideoFormat(*QUALITIES[lesson.quality])
    video = video._replace(fps=lesson.fps or video.fps)
    return Plan(lesson, title, video, planned, reading, logo, notes)


def _title(lesson: Lesson, common: Script, table: Dataset | None, names: dict[str, str]) -> str:
    if lesson.title:  # `init` has written the usual title into many a lesson file
        return translation(lesson.language).text("common.labels.lesson", lesson.title)
    if table is None:
        return fill(common.labels["lesson"], {})
    ours = {UNTITLED: translation(lesson.language).text(NAMES, UNTITLED)}
    name = written_names(table, ours | names).get(table.title, table.title)
    return fill(common.labels["lesson_on"], {"title": name})


def _edited(script: Script, lesson: Lesson) -> Script:
    edit = lesson.words.get(script.id, ScriptEdit())
    script = edit.applied_to(script)
    # A chapter that was asked for by name, and has no short form, is played whole.
    if lesson.short and (not lesson.chapters or any(b.short for b in script.beats.values())):
        script = shortened(script, edit)
    return with_slides(script, lesson.slides)


def _suited_to(table: Dataset, notes: list[str]) -> tuple[str, ...]:
    """The lesson on a teacher's data. A note is added on each chapter that is left out."""
    offered = catalogue.for_own_data(table.word_vectors, bool(table.rotate))
    reasons = {name: facts_of(name).why_left_out(table) for name in offered}
    notes += [f"The chapter {name} is left out: {why}." for name, why in reasons.items() if why]
    return tuple(name for name, why in reasons.items() if not why)


def _spelled_as_in_the_data(names: dict[str, str], own: Dataset | None) -> dict[str, str]:
    """A name that matched nothing would silently publish what a teacher meant to replace."""
    if not names:
        return {}
    known = {name for data in ([own] if own else []) + datasets() for name in data.all_names}
    by_folded = {name.casefold(): shown for name, shown in names.items()}
    folded = {name.casefold() for name in known}
    for name in names:
        if name.casefold() not in folded:
            raise MistakeAt(
                ("names", name), f"the data has no such name. {nearest_hint(name, known)}"
            )
    matching = sorted(name for name in known if name.casefold() in by_folded)
    return {name: names.get(name, by_folded[name.casefold()]) for name in matching}


def _check_files(lesson: Lesson) -> None:
    recordings: dict[Place, Path | None] = {
        ("slides", n): s.audio for n, s in enumerate(lesson.slides)
    }
    for chapter, edit in lesson.words.items():
        recordings |= {("words", chapter, "beats", n): beat.audio for n, beat in edit.beats.items()}
    for place, path in recordings.items():
        if path and not path.is_file():
            raise MistakeAt((*place, "audio"), f"there is no file {path}. Check the path.")
    if lesson.font:
        from pca_stage.text.fonts import family_of

        family_of(lesson.font)
