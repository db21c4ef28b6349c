"""PowerPoint and GIF exports, opened again and compared with the video."""

import os
import shutil
from io import BytesIO
from pathlib import Path

import av
import numpy as np
import pytest
from lessons import (
    MARKUP,
    finished_pictures,
    is_same_picture,
    with_logo,
    with_markup,
    with_questions,
    without_questions,
)
from PIL import Image, ImageSequence
from pptx import Presentation

from pca_explainer.publish.exports import gif, scorm
from pca_explainer.publish.exports.clip import Clip
from pca_explainer.publish.exports.gif_canvas import Canvas
from pca_explainer.publish.exports.pptx import write_pptx
from pca_explainer.publish.manifest import Manifest
from pca_math.errors import InputError

BEATS = 5


@pytest.fixture
def manifest(rendered):
    """The first chapter's first beats, with no questions."""
    manifest = without_questions(Manifest.load(rendered))
    del manifest.chapters[1:], manifest.chapters[0].beats[BEATS:]
    return manifest


@pytest.fixture(scope="module")
def pictures(rendered):
    chapter = Manifest.load(rendered).chapters[0]
    del chapter.beats[BEATS:]
    return finished_pictures(rendered, chapter)


def exported_slides(manifest, rendered, out):
    write_pptx(manifest, rendered, out)
    return list(Presentation(out / "lesson.pptx").slides)


def linked(slide, path):
    (relation,) = slide.element.xpath(path)
    return BytesIO(slide.part.related_part(relation).blob)


def test_each_slide_plays_its_beat_and_rests_on_the_last_frame(
    manifest, rendered, tmp_path, pictures
):
    _, *slides = exported_slides(manifest, rendered, tmp_path)
    for slide, beat, picture in zip(slides, manifest.chapters[0].beats, pictures, strict=True):
        title, movie, still = slide.shapes
        assert title == slide.shapes.title and title.text == beat.headline
        assert slide.notes_slide.notes_text_frame.text == beat.words
        assert all(slide.element.xpath("//p:pic//p:cNvPr/@descr"))

        with av.open(linked(slide, "//a:videoFile/@r:link")) as clip:
            frames = list(clip.decode(video=0))
        assert [frame.time * manifest.fps for frame in frames] == pytest.approx(range(len(frames)))
        moving = beat.motion_end + 1 - beat.start - sum(end - start for start, end in beat.waits)
        assert moving <= len(frames) <= moving + 16 * len(beat.waits)
        assert is_same_picture(frames[-1].to_image(), picture)
        assert is_same_picture(Image.open(BytesIO(still.image.blob)), picture)
        poster = Image.open(linked(slide, "//p:pic[1]//a:blip/@r:embed"))
        assert is_same_picture(poster, frames[0].to_image())

        assert slide.element.xpath("//p:video//p:cond/@delay") == ["indefinite"]
        (play,) = slide.element.xpath("//p:cTn[@nodeType='mainSeq']//*[@presetClass='mediacall']")
        assert play.get("nodeType") == "afterEffect"
        assert play.find(".//{*}cmd").get("cmd") == "playFrom(0.0)"
        assert play.find(".//{*}spTgt").get("spid") == str(movie.shape_id)
        nodes = slide.element.xpath("//p:cTn/@id")
        assert len(set(nodes)) == len(nodes)
        assert slide.element.xpath("//p:video//p:spTgt/@spid") == [str(movie.shape_id)]
        assert slide.element.xpath("//p:set//p:spTgt/@spid") == [str(still.shape_id)]
        (wait,) = slide.element.xpath("//p:cTn[@presetClass='entr']/p:stCondLst/p:cond/@delay")
        assert int(wait) >= 1000 * len(frames) / manifest.fps


def test_a_question_is_two_slides_over_its_beats_picture(manifest, rendered, tmp_path, pictures):
    del manifest.chapters[0].beats[4:]
    slides = exported_slides(with_questions(manifest), rendered, tmp_path)
    texts = [[shape.text for shape in slide.shapes if shape.has_text_frame] for slide in slides]
    asked = ["Question 1?", "A\tchoice 1a", "B\tchoice 1b", "C\tchoice 1c"]
    assert texts[4:6] == [asked, [*asked, "The answer is B. reason 1b"]]
    assert [text[0] for text in texts[6:9]] == [
        *["Question 2?"] * 2,
        manifest.chapters[0].beats[3].headline,
    ]
    assert texts[-1][-1] == "The answer is A."
    assert set(slides[5].element.xpath("//a:r/a:rPr/@lang")) == {manifest.language}
    for slide, marked in ((slides[4], []), (slides[5], ["B"])):
        _, picture, *choices = list(slide.shapes)[:5]
        assert is_same_picture(Image.open(BytesIO(picture.image.blob)), pictures[2])
        assert all(choice.left >= picture.left + picture.width for choice in choices)
        plain = choices[0].fill.fore_color.rgb
        assert [each.text[0] for each in choices if each.fill.fore_color.rgb != plain] == marked
        assert slide.notes_slide.notes_text_frame.text.startswith("The answer is B.\nA: reason 1a")


def test_a_movie_without_its_waits_shows_the_same_motion(manifest, rendered):
    chapter = manifest.chapters[0]
    beat = max(chapter.beats, key=lambda beat: sum(end - start for start, end in beat.waits))
    with Clip(manifest, rendered, chapter) as clip:
        whole = [frame for _, frame in clip.frames(beat.start, beat.motion_end)]
        movie, count = clip.cut(beat.start, beat.motion_end, beat.waits)
    with av.open(movie) as shortened:
        frames = list(shortened.decode(video=0))
    assert len(frames) == count < len(whole)
    after_waits = beat.motion_end + 1 - beat.waits[-1][1]
    for frame, original in zip(frames[-after_waits:], whole[-after_waits:], strict=True):
        assert is_same_picture(frame.to_image(), original.to_image())


def test_the_notes_master_is_listed_where_keynote_looks(manifest, rendered, tmp_path):
    del manifest.chapters[0].beats[1:]
    write_pptx(manifest, rendered, tmp_path)
    deck = Presentation(tmp_path / "lesson.pptx")
    (relation,) = deck.element.xpath("*[2][self::p:notesMasterIdLst]/p:notesMasterId/@r:id")
    assert deck.part.related_part(relation) is deck.notes_master.part


@pytest.mark.parametrize(("background", "text"), [("#101010", "lt1"), ("#fffff0", "dk1")])
def test_text_suits_a_teachers_own_background(manifest, rendered, tmp_path, background, text):
    del manifest.chapters[0].beats[1:]
    manifest.colours["background"] = background
    write_pptx(manifest, rendered, tmp_path)
    master = Presentation(tmp_path / "lesson.pptx").slide_master
    assert master.element.xpath("p:clrMap/@tx1") == [text]


def test_a_logo_stands_on_the_cover_clear_of_the_title(manifest, rendered, tmp_path):
    del manifest.chapters[0].beats[1:]
    folder = shutil.copytree(rendered, tmp_path / "lesson")
    cover, _ = exported_slides(with_logo(manifest, folder), folder, tmp_path)
    *_, logo = cover.shapes
    assert logo.width == pytest.approx(3 * logo.height)
    assert logo.top + logo.height < cover.shapes.title.top


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no colon in a name")
@pytest.mark.parametrize("write", [write_pptx, gif.write_gifs])
def test_a_folder_may_have_a_colon_in_its_name(manifest, rendered, tmp_path, monkeypatch, write):
    del manifest.chapters[0].beats[1:]
    monkeypatch.chdir(tmp_path)
    folder = shutil.copytree(rendered, Path("week:1"))
    write(manifest, folder, folder)
    assert {".pptx", ".gif"} & {path.suffix for path in folder.rglob("*")}


def test_markup_stays_text_in_slides(manifest, rendered, tmp_path):
    with_markup(with_questions(manifest)).chapters[0].title += "\x07"
    cover, first, *_, answer = exported_slides(manifest, rendered, tmp_path)
    assert all(MARKUP in shape.text for shape in answer.shapes if shape.has_text_frame)
    assert [shape.text for shape in cover.shapes] == [MARKUP, MARKUP]
    assert first.shapes.title.text == MARKUP
    assert all(MARKUP in alt for alt in first.element.xpath("//p:pic//p:cNvPr/@descr"))


def test_a_gif_pauses_on_each_finished_picture_in_true_colours(
    manifest, rendered, tmp_path, pictures
):
    gif.write_gifs(manifest, rendered, tmp_path)
    path = tmp_path / "clips/rotation.gif"
    assert path.stat().st_size <= gif.MOST_BYTES
    with Image.open(path) as animation:
        assert animation.info["loop"] == 0 and animation.n_frames > 10 * len(pictures)
        frames = ImageSequence.Iterator(animation)
        pauses = [frame.convert("RGB") for frame in frames if frame.info["duration"] >= 2000]
    for pause, picture in zip(pauses, pictures, strict=True):
        assert is_same_picture(pause, picture.resize(pause.size, Image.Resampling.BILINEAR))
    background = tuple(bytes.fromhex(manifest.colours["background"][1:]))
    assert pauses[0].getpixel((2, 2)) == pytest.approx(background, abs=3)


@pytest.mark.parametrize("limit", [50_000_000, 1000])
def test_a_package_states_its_size_and_what_to_do_if_that_is_large(
    manifest, rendered, tmp_path, monkeypatch, capsys, limit
):
    monkeypatch.setattr(scorm, "USUAL_UPLOAD_LIMIT", limit)
    scorm.write_scorm(manifest, rendered, tmp_path)
    said, size = capsys.readouterr().err, (tmp_path / "lesson-scorm.zip").stat().st_size
    assert f"{size / 1e6:.1f} MB" in said and ("-q web" in said) == (size > limit)


def test_a_faint_line_leaves_no_trail_in_a_gif():
    def line_at(column):
        pixels = np.full((36, 64, 3), 30, np.uint8)
        pixels[:, column] = 33  # so faint that, in motion, it passes for noise
        return av.VideoFrame.from_ndarray(pixels).reformat(format="yuv444p")

    canvas = Canvas([line_at(10)], 64, 160)
    for column in (10, 20, 20):
        places, _ = canvas.draw(line_at(column), resting=False).to_ndarray()
    assert np.flatnonzero(places[0] != places[0, 0]).tolist() == [20]


def test_a_gif_that_is_too_heavy_is_made_smaller(manifest, rendered, tmp_path):
    del manifest.chapters[0].beats[2:]
    gif.write_gifs(manifest, rendered, tmp_path, most_bytes=1)
    with Image.open(tmp_path / "clips/rotation.gif") as animation:
        assert animation.width == gif.SIZES[-1].width


def test_a_gif_is_not_tried_at_a_size_that_cannot_fit(manifest, rendered, tmp_path, monkeypatch):
    widths = []
    monkeypatch.setattr(gif, "_encode", lambda frames, *_: widths.append(next(frames).frame.width))
    gif.write_gifs(manifest, rendered, tmp_path, most_bytes=100_000)
    assert widths == [gif.SIZES[-1].width]


def test_a_gif_with_burnt_captions_keeps_the_narration_time(manifest, rendered, tmp_path):
    chapter = manifest.chapters[0]
    del chapter.beats[2:]
    manifest.burnt_captions = True
    gif.write_gifs(manifest, rendered, tmp_path)
    with Image.open(tmp_path / "clips/rotation.gif") as animation:
        *durations, _ = (frame.info["duration"] for frame in ImageSequence.Iterator(animation))
    narration = chapter.frames / manifest.fps - chapter.beats[0].sentences[0].start
    assert sum(durations) / 1000 == pytest.approx(narration + gif.DISSOLVE, abs=0.2)


@pytest.mark.parametrize("write", [write_pptx, gif.write_gifs])
@pytest.mark.parametrize("kept", [0, 0.1])
def test_a_damaged_clip_gets_a_clear_message(manifest, rendered, tmp_path, write, kept):
    clip = shutil.copytree(rendered, tmp_path / "lesson") / "clips/rotation.mp4"
    clip.write_bytes(clip.read_bytes()[: int(kept * clip.stat().st_size)])
    with pytest.raises(InputError, match=r"rotation\.mp4 is damaged.*Render again"):
        write(manifest, tmp_path / "lesson", tmp_path)
