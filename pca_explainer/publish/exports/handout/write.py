"""handout.pdf and its key. Every word reaches Typst as data, never as source."""

import json
import re
import shutil
import tomllib
from collections.abc import Container
from pathlib import Path
from typing import Any

import typst

from pca_data.credits import LICENCE
from pca_explainer import console
from pca_explainer.files import digest, naming_if_held
from pca_explainer.languages.translation import translation
from pca_explainer.publish.credits import credits_of
from pca_explainer.publish.exports.clip import Clip
from pca_explainer.publish.exports.handout.colours import print_colours, recolouring
from pca_explainer.publish.exports.handout.loadings import printed_loadings
from pca_explainer.publish.exports.handout.problem import problem, solution
from pca_explainer.publish.exports.handout.words import handout_words
from pca_explainer.publish.folder import rendered_file
from pca_explainer.publish.manifest import Manifest
from pca_explainer.publish.own_files import write_own_file
from pca_explainer.publish.timeline import resting_frame
from pca_math.pencil import EXERCISE, Pencil
from pca_scenes import catalogue
from pca_stage.layout import FOOTNOTE, FRAME, STAGE
from pca_stage.script.language import use_language
from pca_stage.script.record import Beat, ChapterRecord
from pca_stage.script.words import Script
from pca_stage.text import fonts

PICTURE = STAGE.inset(-16, -12).union(FOOTNOTE)
"""A frame without its headline, which is set as text, and without the captions' strip."""
LETTER_COUNTRIES = {"us", "ca", "mx", "ph"}
KEY = "answers.pdf"


def write_handout(manifest: Manifest, folder: Path, out: Path) -> list[Path]:
    """Returns the key, if anything is asked. It stays out of the folder, which gets published."""
    use_language(manifest.language)
    project = out / "typst"
    project.mkdir()
    for source in Path(__file__).parent.glob("*.typ"):
        shutil.copyfile(source, project / source.name)
    if manifest.logo:
        shutil.copyfile(rendered_file(folder, manifest.logo), project / "logo.png")
    chapters, pictures = manifest.chapters, Pictures(manifest, folder, project)
    pencil = Pencil(EXERCISE) if any(map(_teaches_the_problem, chapters)) else None
    common = _common(manifest) | {"problem": pencil and problem(pencil)}
    notes = {"chapters": [_notes(chapter, pictures, manifest.language) for chapter in chapters]}
    (out / "handout.pdf").write_bytes(_compile(project / "handout.typ", common | notes))
    keys = []
    if pencil or any(chapter.questions for chapter in chapters):
        answers = {"chapters": list(map(_key, chapters)), "solution": pencil and solution(pencil)}
        content = _compile(project / "answers.typ", common | answers)
        keys.append(write_own_file(folder, KEY, content))
    shutil.rmtree(project)
    _withdraw_the_old_key(manifest, folder)
    return keys


def _withdraw_the_old_key(manifest: Manifest, folder: Path) -> None:
    """Earlier releases wrote the key in the folder. Unlisted, it is removed if it is unedited."""
    old, written = folder / KEY, manifest.files.pop(KEY, None)
    if old.is_file():
        with naming_if_held(old):
            ours = digest(old) == written
        advice = "is removed" if ours else "is left as it is. Move it before you publish the folder"
        console.note(f"{old}, where students could find it, {advice}.")


def _teaches_the_problem(chapter: ChapterRecord) -> bool:
    needed = _declared(chapter.id)[0].get("problem")
    return needed is not None and set(needed) <= {beat.id for beat in chapter.beats}


class Pictures:
    """Beats' finished pictures in print colours, by the names under which Typst finds them."""

    def __init__(self, manifest: Manifest, folder: Path, project: Path) -> None:
        self._manifest, self._folder, self._project = manifest, folder, project
        self._recolouring = recolouring(manifest.colours)
        self._names: dict[tuple[str, str], str] = {}

    def of(self, chapter: ChapterRecord, beat: Beat) -> dict[str, str]:
        name = self._names.setdefault((chapter.id, beat.id), f"{len(self._names)}.jpg")
        if not (self._project / name).exists():
            with Clip(self._manifest, self._folder, chapter) as clip:
                image = clip.picture(resting_frame(self._manifest, beat))
            left, top, right, bottom = (round(e * image.height / FRAME.height) for e in PICTURE)
            image = image.crop((left, top, right, bottom)).filter(self._recolouring)
            image.save(self._project / name, quality=90, subsampling="4:4:4")
        return {"file": name, "claim": beat.headline, "described": chapter.described(beat)}


def _common(manifest: Manifest) -> dict[str, object]:
    language, *regions = re.split("[-_]", manifest.language.lower())
    return {
        "title": manifest.title,
        "credit": manifest.credit,
        "credits": credits_of(manifest.chapters),
        "licence": LICENCE.address,
        "logo": bool(manifest.logo),
        "language": language if re.fullmatch("[a-z]{2,3}", language) else "en",
        "paper": "us-letter" if LETTER_COUNTRIES.intersection(regions) else "a4",
        "fonts": [manifest.font or fonts.BUNDLED, fonts.BUNDLED],
        "colours": print_colours(manifest.colours),
        "words": handout_words(manifest),
    }


def _notes(chapter: ChapterRecord, pictures: Pictures, language: str) -> dict[str, object]:
    """A chapter with none of its key beats, such as a teacher's own, shows its last.

    That is the last with a description, if any has one.
    """
    declared, claims = _declared(chapter.id)

    def played(names: Container[str]) -> list[tuple[str, Beat]]:
        found = ((n, beat) for beat in chapter.beats for n in {beat.id, claims.get(beat.id, "")})
        return [(name, beat) for name, beat in found if name in names]

    last = ([b for b in chapter.beats if b.id in chapter.descriptions] or chapter.beats)[-1:]
    key_beats = [beat for _, beat in played(declared.get("pictures", ()))] or last
    formulas = translation(language).formulas(chapter.id, declared.get("formulas", {}))
    beats = {beat.id: beat for beat in chapter.beats}
    return {
        "title": chapter.title,
        "summary": chapter.summary,
        "pictures": [pictures.of(chapter, beat) for beat in key_beats],
        "formulas": [{"claim": b.headline, "source": formulas[n]} for n, b in played(formulas)],
        "loadings": chapter.loadings and printed_loadings(chapter.loadings),
        "questions": [
            {
                "ask": question.ask,
                "prediction": question.prediction,
                "choices": [choice.text for choice in question.choices],
                "picture": pictures.of(chapter, beats[question.after]),
            }
            for question in chapter.questions
        ],
    }


def _key(chapter: ChapterRecord) -> dict[str, object]:
    return {"title": chapter.title, "questions": [q.model_dump() for q in chapter.questions]}


def _declared(chapter: str) -> tuple[dict[str, Any], dict[str, str]]:
    """What the chapter's handout.toml picks out, and the claim that each of its beats words."""
    if chapter not in catalogue.ALL:
        return {}, {}
    beats = Script.load(catalogue.script(chapter)).beats
    text = catalogue.file(chapter, "handout.toml").read_text(encoding="utf-8")
    return tomllib.loads(text), {name: beat.claim for name, beat in beats.items()}


def _compile(source: Path, given: dict[str, object]) -> bytes:
    source.with_name("given.json").write_text(json.dumps(given), encoding="utf-8")
    compiler = typst.Compiler(source, root=source.parent, font_paths=fonts.collection(None, True))
    try:
        pdf = compiler.compile(pdf_standards=["ua-1"])
    except typst.TypstError as error:  # as for a letter that no installed font has
        pdf = compiler.compile()
        console.note(
            f"The {source.stem} PDF does not meet the standard for access. {error.message}"
        )
    assert isinstance(pdf, bytes)
    return pdf
