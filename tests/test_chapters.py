"""What every chapter shows and says, and the geometry of its motions."""

import re

import pytest
from PIL import Image, ImageChops
from reference_frames import MOST_WRONG, path_of, wrong_pixels
from staging import (
    Played,
    planned_chapters,
    played_through,
)

from pca_scenes import catalogue
from pca_stage.script.captions import cues
from pca_stage.script.theme import THEMES, contrast
from pca_stage.script.words import Script


@pytest.mark.parametrize("chapter", catalogue.ALL)
def test_every_beat_is_laid_out_and_paced(chapter):
    played = played_through(chapter)
    assert played.faults == []
    assert 60 <= played.record.frames / 30 <= 250
    assert played.record.frames / 30 == pytest.approx(catalogue.COURSE[chapter].seconds, rel=0.1)
    for before, beat in zip([None, *played.record.beats], played.record.beats, strict=False):
        assert beat.start == (before.end if before else 0)
        assert beat.start < beat.motion_end
        assert 1.5 * 30 <= beat.end - beat.motion_end <= 8 * 30, beat.id
        if beat.words.endswith("?"):
            assert beat.end / 30 - beat.sentences[-1].end > 2.99, beat.id
        assert beat.headline in played.shown[beat.id]
        assert beat.sentences[-1].end * 30 < beat.end
        for cue in cues(beat.sentences):
            assert len(cue.lines) <= 2 and max(map(len, cue.lines)) <= 42


@pytest.mark.parametrize("chapter", catalogue.ALL)
def test_the_poster_and_a_frame_in_motion_match_their_references(chapter, tmp_path):
    picture, made = played_through(chapter).frames.side_by_side(), tmp_path / "made.png"
    picture.save(made)
    advice = f"If {made} is right, run: python tests/reference_frames.py {chapter}"
    assert path_of(chapter).exists(), advice
    assert wrong_pixels(picture, Image.open(path_of(chapter))) <= MOST_WRONG, advice


def test_a_reference_allows_for_smoothing_but_not_for_a_lost_word_or_a_shift():
    reference = Image.open(path_of("rotation")).convert("RGB")
    nudged = reference.transform(
        reference.size, Image.Transform.AFFINE, (1, 0, 0.2, 0, 1, 0.2), Image.Resampling.BILINEAR
    )
    wordless = reference.copy()
    wordless.paste(reference.getpixel((0, 0)), (24, 26, 50, 46))
    assert wrong_pixels(nudged, reference) <= MOST_WRONG
    assert wrong_pixels(wordless, reference) > MOST_WRONG
    assert wrong_pixels(ImageChops.offset(reference, 1, 0), reference) > MOST_WRONG


def test_the_core_lesson_is_under_16_minutes_and_the_short_one_about_5():
    assert (
        sum(played_through(chapter).record.frames + 9 for chapter in catalogue.CORE) < 16 * 60 * 30
    )
    short = [Played(planned) for planned in planned_chapters(short=True)]
    assert [played.record.id for played in short] == [
        "intro",
        "idea",
        "rotation",
        "projection",
        "takeaways",
    ]
    assert [fault for played in short for fault in played.faults] == []
    assert 4.5 < sum(played.record.frames for played in short) / 30 / 60 < 5.5


@pytest.mark.parametrize("chapter", catalogue.ALL)
def test_no_number_is_typed_into_a_script(chapter):
    for beat in Script.load(catalogue.script(chapter)).beats.values():
        names = r"\{[\w ]+\}|PC\d+|Step \d|N − 1"
        assert not re.search(r"\d", re.sub(names, "", beat.headline + beat.say)), beat


@pytest.mark.parametrize("theme", THEMES)
def test_colours_stand_out_from_the_background(theme):
    colours = THEMES[theme]
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)
    for role in colours.keys() - {"background", "grid"}:
        needed = 3 if role in ("residual", "low") else 4.5
        assert contrast(colours[role], colours["background"]) >= needed, role
