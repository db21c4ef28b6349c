"""Cutting beats, adding slides, the logo, cues that survive rewording, and other languages."""

from dataclasses import replace

import numpy as np
import pytest
from lessons import all_beats_but
from PIL import Image
from staging import MARKUP, Played, planned_chapters, play

from pca_explainer import InputError, render
from pca_explainer.lesson.edits import BeatEdit, ScriptEdit
from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.plan import make_plan
from pca_scenes import catalogue
from pca_stage.film.check import shortened_texts
from pca_stage.script.language import sentences
from pca_stage.script.pacing import cue_places
from pca_stage.script.setting import VideoFormat
from pca_stage.script.words import Script, Wording

TINY = VideoFormat(128, 72, 10)
QUICK = {"chapters": ["rotation"], "quality": "draft", "fps": 5, "voice": "none"}
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">'
SVG += '<path d="M0 0h2v1H0z" fill="red"/></svg>'


def skipping(chapter, beats):
    return {"words": {chapter: {"beats": {beat: {"skip": True} for beat in beats}}}}


def finished_pictures(planned):
    pictures = {}

    def on_beat(chapter, beat):
        chapter.camera.capture_mobjects(chapter.mobjects)
        pictures[beat.id] = chapter.camera.pixel_array.copy()

    play(planned, TINY, on_beat)
    return pictures


@pytest.mark.parametrize("chapter", catalogue.ALL)
def test_whichever_beat_is_cut_the_others_keep_their_pictures(chapter):
    (whole,) = planned_chapters([chapter])
    expected = finished_pictures(whole)
    plain = [beat for beat in expected if not whole.script.beats[beat].reshapes]
    for cut in (plain[::2], plain[1::2]):
        (planned,) = planned_chapters([chapter], **skipping(chapter, cut))
        # The same facts serve, under the new script.
        whole.facts.script = planned.script
        planned.__dict__["facts"] = whole.facts
        pictures = finished_pictures(planned)
        assert list(pictures) == [beat for beat in expected if beat not in cut]
        assert [beat for beat in pictures if (pictures[beat] != expected[beat]).any()] == []


def test_the_picture_dissolves_across_a_cut():
    frames, ends = [], {}
    play(
        planned_chapters(["rotation"], **skipping("rotation", ["turn"]))[0],
        TINY._replace(fps=30),
        lambda chapter, beat: ends.update({beat.id: len(frames)}),
        lambda chapter, pixels: frames.append(pixels.astype(int)),
        beats=("ask_turn", "diagonal"),
    )
    across = frames[ends["ask_turn"] - 1 : ends["ask_turn"] + 15]
    whole = np.abs(across[-1] - across[0]).sum()
    assert 0 < np.abs(np.diff(across, axis=0)).sum(axis=(1, 2, 3)).max() < whole / 5


def test_cuts_slides_and_a_logo_reach_every_file_and_the_cache_changes_nothing(tmp_path, capsys):
    (tmp_path / "crest.svg").write_text(SVG)
    Image.new("RGB", (40, 30), "#00ff00").save(tmp_path / "photo.jpg")
    kept = ["cloud", "matrix", "ask_turn", "turn", "diagonal", "ask_drop"]
    options = QUICK | {"logo": tmp_path / "crest.svg", "burn_captions": True}
    options |= skipping("rotation", unwanted := all_beats_but("rotation", kept))
    before = render(output=tmp_path / "warm", jobs=1, **options).manifest.chapters[0].beats
    options |= skipping("rotation", [*unwanted, "ask_turn"])
    options["slides"] = [
        {"after": "rotation", "picture": tmp_path / "photo.jpg"},
        {"after": "rotation.turn", "headline": MARKUP, "text": [MARKUP], "say": "Mine {x}."},
    ]
    warm = render(output=tmp_path / "warm", jobs=1, **options)
    # Not the cut beat, nor those after it and after the slide.
    assert f"Reused {len(before) - 3} beats" in capsys.readouterr().err
    cold = render(output=tmp_path / "cold", cache=False, jobs=3, **options)
    assert warm.manifest.files == cold.manifest.files

    ids = [beat.id for beat in warm.manifest.chapters[0].beats]
    assert "ask_turn" not in ids and (ids[ids.index("turn") + 1], ids[-1]) == ("slide-2", "slide-1")
    assert warm.manifest.chapters[0].beats[ids.index("slide-2")].lines == [MARKUP]
    cut = next(beat for beat in before if beat.id == "ask_turn")
    for path in (warm.transcript, warm.page, warm.slides):
        text = path.read_text(encoding="utf-8")
        assert cut.headline not in text and "Mine" in text
    with Image.open(warm.folder / "logo.png") as logo:
        assert logo.width == 2 * logo.height
    with Image.open(warm.clips["rotation"].with_suffix(".png")) as poster:
        assert poster.getpixel((790, 30)) == (255, 0, 0)


def test_a_slides_text_stays_text_and_fits(tmp_path):
    Image.new("RGB", (300, 900)).save(tmp_path / "tall.png")
    lines = [MARKUP, *["Sixty letters of the words that a teacher might put on a line"] * 9]
    slide = {"after": "limits", "headline": "{x}", "text": lines, "picture": tmp_path / "tall.png"}
    played = Played(planned_chapters(["limits"], slides=[slide])[0])
    assert played.faults == [] and {MARKUP, "{x}"} <= set(played.shown["slide-1"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"slides": [{"after": "rotation.trun"}]}, "slides.0.after.*'turn'"),
        ({"slides": [{"after": "rotation", "txt": "a"}]}, "'text'"),
        ({"slides": [{"after": "rotation", "picture": __file__}]}, "not a whole PNG"),
        ({"logo": "absent.png"}, "logo: there is no file"),
        (skipping("rotation", all_beats_but("rotation", [])), "Keep at least one"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(InputError, match=message):
        planned_chapters(["rotation"], **options)


def test_a_cue_keeps_its_place_however_the_sentences_are_cut():
    def places(say, original="One two. Three four five. Six."):
        return cue_places(Wording("", say, reworded_from=original), "en")

    assert places("Un deux trois. Quatre. Cinq six.") == {1: 1, 2: 2}
    merged = places("One two, three four five. Six.")
    assert merged == {1: pytest.approx(7 / 21), 2: 1}
    assert places("Aaaa {step 2}bbb. Ccc.") == {1: 0.5}
    assert places("Other words. Here.", "Aaaa {step 3}bbb. Ccc.") == {2: 0.5}


@pytest.mark.parametrize(
    ("language", "parts"),
    [
        ("de", ["Die 1. Komponente hält z. B. {share}.", "{x} ist der Rest."]),
        ("hi", ["यह पहला है।", "यह दूसरा है।"]),
        ("ar", ["ما هذا؟", "هذا جيد."]),
    ],
)
def test_sentences_end_as_their_language_has_it(language, parts):
    assert sentences(" ".join(parts), language) == parts


def test_a_translation_gets_its_numbers_and_a_list_of_what_is_left():
    words = {"rotation": {"title": "Drehen", "beats": {"turn": {"say": "Es bleibt {total}."}}}}
    plan = make_plan(Lesson().overridden(chapters=["rotation"], language="de", words=words))
    played = Played(plan.chapters[0])
    assert played.beats["turn"].words == "Es bleibt 4,00." and "92,7\xa0%" in played.said
    (left,) = (note for note in plan.notes if "words.rotation:" in note)
    assert "summary" in left and "title" not in left
    assert any("words.common" in note for note in plan.notes)


def test_an_edit_follows_its_beat_to_a_new_id_or_is_reported():
    script = Script("x", beats={"new": Wording("A")}, former={"beats": {"old": "new", "gone": ""}})
    edit = ScriptEdit(beats={"old": BeatEdit(headline="Mine"), "gone": BeatEdit(say="Lost")})
    assert edit.applied_to(script).beats == {"new": replace(script.beats["new"], headline="Mine")}
    assert edit.homeless(script) == ["beats.gone"]
    words = {"rotation": {"beats": {"kept_part": {"say": "Mine."}}}}
    (note,) = make_plan(Lesson().overridden(chapters=["rotation"], words=words)).notes
    assert "kept_part is not used" in note and "kept_most" in note


def test_a_text_that_lost_its_middle_is_found():
    found = {}
    words = {"rotation": {"beats": {"turn": {"headline": "Far too long. " * 20}}}}
    play(
        planned_chapters(["rotation"], words=words)[0],
        on_beat=lambda chapter, beat: found.update({beat.id: shortened_texts(chapter.mobjects)}),
    )
    assert [beat for beat, faults in found.items() if faults] == ["turn"]
