"""The handout and its key, read back."""

import re
import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest
import typst
from lessons import MARKUP, with_logo, with_markup, with_questions, without_questions
from PIL import Image, ImageColor
from pypdf import PdfReader
from pypdf.generic import ArrayObject

from pca_explainer.files import digest
from pca_explainer.publish.exports.export import export
from pca_explainer.publish.exports.handout.colours import print_colours, recolouring
from pca_explainer.publish.exports.handout.words import HANDOUT
from pca_explainer.publish.exports.handout.write import write_handout
from pca_explainer.publish.manifest import Manifest
from pca_scenes import catalogue
from pca_stage.script.record import Choice, LoadingsTable, Question
from pca_stage.script.theme import THEMES
from pca_stage.script.words import Script

STORED = Path(__file__).parent / "stored" / "format-1"


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def alt_texts(pdf, kind):
    def within(node):
        node = node.get_object()
        if isinstance(node, list):
            return [alt for each in node for alt in within(each)]
        if not isinstance(node, dict):
            return []
        return [node.get("/Alt")] * (node.get("/S") == kind) + within(node.get("/K", ArrayObject()))

    return within(PdfReader(pdf).root_object["/StructTreeRoot"])


def claims_pdf_ua(pdf):
    return b"<pdfuaid:part>1" in PdfReader(pdf).root_object["/Metadata"].get_data()


@pytest.fixture
def written(rendered, tmp_path, monkeypatch):
    """Gives the handout of a manifest, and its key if it has one."""
    monkeypatch.chdir(tmp_path)

    def write(manifest, folder=rendered):
        return tmp_path / "handout.pdf", *write_handout(manifest, folder, tmp_path)

    return write


def test_the_handout_asks_and_only_the_key_answers(cli, rendered, tmp_path):
    folder = shutil.copytree(rendered, tmp_path / "lesson")
    manifest = with_logo(Manifest.load(folder), folder)
    choices = [Choice(text="Wrong one", why="A slip."), Choice(text="Right one", why="Just so.")]
    asked = Question(id="q", after="turn", ask="Which holds?", choices=choices, answer=1)
    manifest.chapters[0].questions = [asked]
    manifest.save(folder)
    before = {path.name for path in folder.iterdir()}

    result = cli("export", "handout", folder, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert {path.name for path in folder.iterdir()} - before == {"handout.pdf"}
    sheet, key = text_of(folder / "handout.pdf"), text_of(tmp_path / "lesson-answers.pdf")
    assert "lesson-answers.pdf" in result.stdout and claims_pdf_ua(folder / "handout.pdf")
    assert "R. A. Fisher, Iris" in sheet and "CC BY 4.0" in sheet and "Wine" not in sheet
    claim = next(beat.headline for beat in manifest.chapters[0].beats if beat.id == "diagonal")
    assert claim in sheet and "1. Which holds? A Wrong one B Right one" in sheet
    assert re.search(r"Check yourself 1\sB\s*2\s[A-D]", key)
    assert "B ✓ Right one Just so." in key and "A Wrong one A slip." in key
    assert "Just so." not in sheet and "✓" not in sheet and "pencil" not in sheet + key

    pictures = [
        np.asarray(i.image) for p in PdfReader(folder / "handout.pdf").pages for i in p.images
    ]
    logo = pictures.pop([picture.shape[:2] for picture in pictures].index((100, 300)))
    assert logo[0, 0, 0] == 220 and len(pictures) >= 4
    assert all(np.median(picture) == 255 and picture.min() < 120 for picture in pictures)


@pytest.mark.parametrize("edited", [False, True])
def test_an_earlier_key_leaves_the_folder_and_nothing_of_the_teachers_is_lost(
    rendered, tmp_path, monkeypatch, capsys, edited
):
    folder = shutil.copytree(rendered, tmp_path / "week7")
    manifest, old = Manifest.load(folder), folder / "answers.pdf"
    old.write_text("as an earlier release wrote it")
    manifest.files[old.name] = "another digest" if edited else digest(old)
    manifest.save(folder)
    (tmp_path / "week7-answers.pdf").write_text("the teacher's own")
    monkeypatch.chdir(folder)
    assert export("handout", folder)[1:] == [tmp_path / "week7-2-answers.pdf"]
    assert (tmp_path / "week7-answers.pdf").read_text() == "the teacher's own"
    assert old.exists() == edited
    assert ("Move it" if edited else "is removed") in " ".join(capsys.readouterr().err.split())


def test_the_pencil_problem_is_set_only_where_it_is_taught(rendered, tmp_path, written):
    """Another chapter's clip stands in for byhand's."""
    folder = shutil.copytree(rendered, tmp_path / "lesson")
    shutil.copyfile(folder / "clips/rotation.mp4", folder / "clips/byhand.mp4")
    manifest = without_questions(Manifest.load(folder))
    chapter, beats = manifest.chapters[0], Script.load(catalogue.script("byhand")).beats
    manifest.chapters, chapter.id = [chapter], "byhand"
    chapter.beats = [chapter.beats[0].model_copy(update={"id": name}) for name in beats]
    sheet, key = written(manifest, folder)
    for answer in ("104", "77.8%"):
        assert answer in text_of(key) and answer not in text_of(sheet)
    assert "with a pencil" in text_of(sheet) and claims_pdf_ua(sheet) and claims_pdf_ua(key)
    assert "(35 over (35 + 10)) = 77.8%" in alt_texts(key, "/Formula")
    assert "(C − λ sub 1 I) v = 0" in alt_texts(sheet, "/Formula")

    chapter.beats = [beat for beat in chapter.beats if beat.id != "determinant"]
    (sheet,) = written(manifest, folder)
    assert "with a pencil" not in text_of(sheet)


def test_pictures_are_described_and_predictions_marked(rendered, written):
    manifest = with_questions(Manifest.load(rendered))
    chapter = manifest.chapters[0]
    chapter.descriptions = {"diagonal": "A level cloud.", chapter.beats[2].id: "A tilted cloud."}
    chapter.questions[1].prediction = True
    sheet, key = written(manifest)
    assert set(chapter.descriptions.values()) <= set(alt_texts(sheet, "/Figure"))
    for text in map(text_of, (sheet, key)):
        assert "1. Question 1?" in text and "2. Prediction, not scored: Question 2?" in text


def test_long_choices_stay_on_the_page(rendered, written):
    manifest = with_questions(Manifest.load(rendered))
    texts = ["x" * 300, *[f"{'a good many words ' * 54}end{n}" for n in range(5)]]
    manifest.chapters[0].questions[0].choices = [Choice(text=text, why=text) for text in texts]
    for pdf in written(manifest):
        found = []

        def note(text, matrix, *_, found=found):
            found.append((text, matrix[5]))

        for page in PdfReader(pdf).pages:
            page.extract_text(visitor_text=note)
        above_the_footer = " ".join(text for text, height in found if height > 50)
        assert all(f"end{n}" in above_the_footer for n in range(5))
        assert "x" * 120 not in above_the_footer.replace("\u200b", "")


def test_a_letter_that_no_font_has_costs_only_the_claim_to_conform(rendered, written, capsys):
    manifest = without_questions(Manifest.load(rendered))
    manifest.title = "Week \U0010fffd"
    (sheet,) = written(manifest)
    assert not claims_pdf_ua(sheet) and "does not meet" in capsys.readouterr().err


def test_users_text_stays_text(rendered, written):
    manifest = with_markup(Manifest.load(rendered))
    manifest.language, manifest.font = "de-CH", 'No such "font"'
    manifest.handout_words = {"questions": "Ποιο μερίδιο; *Какая доля?*"}
    for text in map(text_of, written(manifest)):
        assert MARKUP in text and "Ποιο μερίδιο; *Какая доля?*" in text


def test_a_folder_of_the_first_release_gets_a_handout(rendered, written):
    """Its clips are not stored, so today's stand in, and its times are cut to fit them."""
    manifest = Manifest.load(STORED)
    manifest.fps = Manifest.load(rendered).fps
    for beat in (beat for chapter in manifest.chapters for beat in chapter.beats):
        beat.motion_end //= 4
    (sheet,) = written(manifest)
    assert "The covariance is gone" in text_of(sheet) and claims_pdf_ua(sheet)


def test_every_blend_of_a_dark_frame_becomes_the_same_blend_in_print():
    dark, printed = THEMES["dark"], print_colours(THEMES["dark"])
    table = recolouring(dark)

    def blend(colours, role, amount):
        start, end = (np.array(ImageColor.getrgb(colours[r])) for r in ("background", role))
        return np.rint(start + (end - start) * amount).astype(int)

    for role in dark.keys() - {"grid", "high", "residual", "muted"}:
        for amount, slack in ((0, 1), (0.5, 24), (1, 24)):
            pixel = Image.new("RGB", (1, 1), tuple(blend(dark, role, amount))).filter(table)
            error = np.abs(pixel.getpixel((0, 0)) - blend(printed, role, amount)).max()
            assert error <= slack, (role, amount)


def test_a_light_lesson_keeps_its_own_colours():
    assert print_colours(THEMES["light"] | {"pc1": "#900000"})["pc1"] == "#900000"
    assert print_colours(THEMES["dark"] | {"pc1": "#ffff00"})["pc1"] == THEMES["light"]["pc1"]


@pytest.mark.parametrize("chapter", catalogue.ALL)
def test_a_chapter_picks_out_beats_that_it_has(chapter):
    declared = tomllib.loads(catalogue.file(chapter, "handout.toml").read_text(encoding="utf-8"))
    beats = Script.load(catalogue.script(chapter)).beats
    known = {*beats, *(beat.claim for beat in beats.values())}
    formulas = declared.get("formulas", {})
    assert declared["pictures"] and {*declared["pictures"], *formulas} <= known
    assert set(declared.get("problem", ())) <= beats.keys()
    source = """#import "spoken.typ": spoken
        #let (pc1, pc2) = (text.with(fill: red),) * 2
        #let words = toml("handout.toml").labels
    """ + "".join(f"#spoken(${formula}$.body, words) " for formula in formulas.values())
    assert typst.compile(source.encode(), root=HANDOUT.parent, ignore_system_fonts=True)


def test_a_table_of_loadings_is_printed_whole_and_in_its_order(rendered, written):
    manifest, items = Manifest.load(rendered), [MARKUP, "x" * 120, "last item"]
    manifest.chapters[0].loadings = LoadingsTable(
        components=[f"RC{k + 1}" for k in range(9)],
        items=items,
        values=[[0.71, *[0.0] * 8], [-0.62, *[0.0] * 8], [*[0.0] * 8, 0.53]],
        communalities=[0.5, 0.38, 0.28],
        shares=[0.25, *[0.05] * 8],
        features=2000,
    )
    handout = written(manifest)[0]
    text = text_of(handout)
    places = [
        text.index(part)
        for part in ('#read("x") <b>& $y$', "0.71", "−0.62", "last item", "25.0%", "RC9")
    ]
    assert places == sorted(places) and "0.53 0.28" in text and "3 / 2,000" in text
    assert claims_pdf_ua(handout)
