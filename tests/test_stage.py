"""The quick camera gives what the plain one would."""

import subprocess
import sys

import av
import manim
import numpy as np
import pytest
from staging import correlated, planned_chapters, play, shapes, watch

from pca_scenes import catalogue
from pca_stage.drawing.shapes import Dots, Lines
from pca_stage.film.camera import StageCamera
from pca_stage.film.check import layout_faults
from pca_stage.layout import CAPTIONS, FRAME, PANEL
from pca_stage.mark import Mark
from pca_stage.script.setting import VideoFormat
from pca_stage.script.theme import THEMES, Palette
from pca_stage.text.lettering import figures, words

VIDEO = VideoFormat(480, 270, 5)
# Cairo samples 15 rows in a pixel, and a clipped line may gain or lose one of them.
CLIP_NOISE = 17
SIZE = {"pixel_width": 480, "pixel_height": 270, "frame_rate": 5}


def visible(region, *shapes):
    mark = Mark(region, lambda: shapes)
    mark.opacity.value = 1
    return mark


def difference(first, second):
    return np.abs(first[..., :3].astype(int) - second[..., :3])


@pytest.mark.parametrize("chapter", catalogue.ALL)
def test_every_frame_equals_a_full_redraw_and_keeps_out_of_the_captions(chapter):
    fresh = StageCamera(Palette(THEMES["dark"]), **SIZE)

    def look(playing):
        fresh.capture_mobjects(playing.mobjects)
        lowest = max((shape.box.bottom for shape in shapes(playing)), default=0)
        return np.abs(playing.camera.pixel_array.astype(np.int16) - fresh.pixel_array).max(), lowest

    seen = watch(planned_chapters([chapter])[0], look, VIDEO._replace(fps=1))
    worst, lowest = np.max([frame for beat in seen.values() for frame in beat], axis=0)
    assert worst <= CLIP_NOISE
    assert 850 < lowest <= CAPTIONS.top


def test_a_cloud_and_its_stubs_look_like_manims_dots_and_lines():
    points = correlated(60, 2)
    pixels, feet = (xy * (135, -135) + FRAME.centre for xy in (points, points * (1, 0)))
    size = {"pixel_width": 1920, "pixel_height": 1080}
    ours = StageCamera(
        Palette({"background": "#000000", "points": "#58c4dd", "ink": "#888888"}), **size
    )
    ours.capture_mobjects(
        [visible(FRAME, Lines(pixels, feet, "ink", 2.7), Dots(pixels, 6.75, rim=0))]
    )
    stock = manim.Camera(**size)
    stock.capture_mobjects(
        [manim.Line([x, y, 0], [x, 0, 0], color="#888888", stroke_width=2) for x, y in points]
        + [manim.Dot([x, y, 0], radius=0.05, color="#58c4dd") for x, y in points]
    )
    inked = stock.pixel_array[..., :3].any(axis=2)
    errors = difference(ours.pixel_array, stock.pixel_array)
    assert errors[inked].mean() < 3
    assert errors.max() < 64  # a point is placed to a quarter of a pixel


def test_a_crowd_is_drawn_where_its_points_are():
    camera = StageCamera(
        Palette(THEMES["dark"] | {"background": "#000000"}), pixel_width=1920, pixel_height=1080
    )
    camera.capture_mobjects(
        [visible(FRAME, Dots(np.array([[100.0, 200], [900, 700]]), 1, crowded=True))]
    )
    rows, columns = np.nonzero(camera.pixel_array[..., 2])
    assert (sorted({*rows}), sorted({*columns})) == ([199, 200, 699, 700], [99, 100, 899, 900])


def test_the_layout_check_finds_each_kind_of_fault():
    marks = [
        visible(PANEL, words("astray").at(100, 300)),
        visible(PANEL, words("one").at(1400, 300), words("two").at(1410, 305)),
        visible(PANEL, words("\U0010fff0").at(1400, 700)),
        visible(PANEL, words("tiny", 20).at(1400, 500), words("fine").at(1400, 600)),
    ]
    assert [fault.what for fault in layout_faults(marks)] == [
        "'astray' leaves its region",
        "no installed font can draw all of '\U0010fff0'",
        "'tiny' is under 28 px",
        "'one' overlaps 'two'",
    ]


def test_digits_do_not_jitter_and_markup_is_set_as_typed():
    assert len({figures(f"{digit}{digit}.{digit}%").width for digit in range(10)}) == 1
    typed = "#x$y$-->"
    assert words(typed).width == pytest.approx(sum(words(c).width for c in typed), rel=0.04)


def test_manims_own_command_rests_on_the_same_pictures(tmp_path):
    command = ["-m", "manim", "render", "-r", "320,180", "--fps", "2", catalogue.source("rotation")]
    subprocess.run([sys.executable, *command], cwd=tmp_path, check=True, capture_output=True)
    (movie,) = tmp_path.rglob("Rotation.mp4")
    with av.open(movie) as video:
        theirs = np.array([frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)])
    ours = []

    def on_beat(chapter, beat):
        chapter.camera.capture_mobjects(chapter.mobjects)
        ours.append(chapter.camera.pixel_array.copy())

    play(planned_chapters(["rotation"])[0], VideoFormat(320, 180, 2), on_beat)
    errors = [(difference(theirs, picture) > 60).mean(axis=(1, 2, 3)) for picture in ours]
    assert max(error.min() for error in errors) < 0.002
    assert (np.diff([error.argmin() for error in errors]) > 0).all()
