"""One file of a few beats, by the command and from Python."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from conftest import DRAFT
from PIL import Image, ImageSequence
from staging import SMALL, planned_chapters, play, visible_marks

from pca_explainer import InputError, clip
from pca_explainer.choices import ClipKind
from pca_explainer.job import excerpt
from pca_explainer.job.parcels import Parcels
from pca_explainer.job.tasks import Excerpting
from pca_explainer.lesson.passage import Passage
from pca_explainer.publish.exports import gif
from pca_explainer.publish.manifest import Manifest
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_stage.film.bare import extent_of, shows_a_panel
from pca_stage.film.check import layout_faults
from pca_stage.layout import PANEL
from pca_stage.room import STEADY
from pca_stage.script.theme import THEMES

QUICK = {"quality": "draft", "voice": "none"}


def colour(role):
    return np.array(list(bytes.fromhex(THEMES["dark"][role][1:])))


def where(picture, role):
    """The rows and columns that have this colour."""
    return np.nonzero(np.abs(np.asarray(picture.convert("RGB"), int) - colour(role)).max(2) < 30)


def tilt(picture):
    """Of the cloud, in degrees, and how thick it is for its length."""
    rows, columns = where(picture, "points")
    variances, axes = np.linalg.eigh(np.cov(columns, -rows))
    return np.degrees(np.arctan(axes[1, 1] / axes[0, 1])), np.sqrt(variances[0] / variances[1])


def pictures_in(path):
    with Image.open(path) as animation:
        assert animation.info["loop"] == 0
        return [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(animation)]


def difference(first, second):
    return np.abs(np.asarray(first, int) - np.asarray(second, int)).mean()


def made(folder, start, ending, bare, video=SMALL, **options):
    """In this process, as a worker would."""
    passage = Passage.named(start)
    planned, beats = passage.within(planned_chapters([passage.chapter], **options)[0], False)
    parcel, path = Parcels(folder).wrap(planned), folder / f"made{ending}"
    task = Excerpting(parcel, beats, ClipKind(ending, bare), video, None, folder)
    path.write_bytes(excerpt.make(task, lambda done: None).content)
    return path


def test_the_signature_shot_turns_drops_and_loops(cli, tmp_path):
    path = tmp_path / "turn.gif"
    result = cli("clip", "rotation.turn", "rotation.drop", "--bare", "-o", path)
    assert result.stdout.split() == [str(path)] and [*tmp_path.iterdir()] == [path], result.stderr
    pictures, delays = zip(*pictures_in(path), strict=True)
    assert path.stat().st_size <= gif.MOST_BYTES and np.median(delays) <= 70
    assert difference(pictures[0], pictures[-1]) < 1
    tilts, thicknesses = np.array([tilt(picture) for picture in pictures[:-8:6]]).T
    assert tilts[0] == pytest.approx(33, abs=2) and (np.diff(tilts) > -6).all()
    assert tilts[-1] == pytest.approx(0, abs=1) and thicknesses[-1] < thicknesses[0] / 5
    assert sum(delays) < 18_000  # narrated, it takes 33 s
    for picture in pictures[0], pictures[-8]:  # PC1's line crosses the frame, and no panel is by it
        _, columns = where(picture, "pc1")
        assert np.ptp(columns) > 0.8 * picture.width


def test_a_video_is_the_lessons_own_frames_with_their_captions(cli, rendered, tmp_path):
    path, beats = tmp_path / "turn.MP4", Manifest.load(rendered).chapters[0].beats
    turn, diagonal = (beat for beat in beats if beat.id in ("turn", "diagonal"))
    path.write_text("An older one")
    assert cli("clip", "Rotation.Turn", "diagonal", *DRAFT, "-o", path).returncode == 0
    with av.open(path) as ours, av.open(rendered / "lesson.mp4") as lesson:
        mine, all_of_it = ([bytes(p) for p in v.demux(video=0) if p.size] for v in (ours, lesson))
    assert mine == all_of_it[turn.start : diagonal.end]
    captions = path.with_suffix(".vtt").read_text(encoding="utf-8")
    assert captions.startswith("WEBVTT\n\n00:00:00.100 --> ")
    assert (
        re.sub(r"WEBVTT|.*-->.*", "", captions).split() == f"{turn.words} {diagonal.words}".split()
    )
    assert "Reused 2 beats" in cli("clip", "rotation.turn", "diagonal", *DRAFT, "-o", path).stderr


def test_a_gif_of_a_cut_chapter_has_its_first_beats_motion(rendered, tmp_path):
    manifest = Manifest.load(rendered)
    del manifest.chapters[1:]
    manifest.chapters[0].beats = [beat for beat in manifest.chapters[0].beats if beat.id == "turn"]
    gif.write_gifs(manifest, rendered, tmp_path)
    pictures = [picture for picture, _ in pictures_in(tmp_path / "clips/rotation.gif")]
    assert tilt(pictures[0])[0] > 30 and abs(tilt(pictures[-8])[0]) < 2
    assert difference(pictures[0], pictures[-1]) < 1


def test_a_bare_video_is_silent_and_as_large_as_asked(tmp_path):
    with av.open(made(tmp_path, "components.elbow", ".mp4", bare=True)) as video:
        frames = [frame.to_image() for frame in video.decode(video=0)]
        assert not video.streams.audio and frames[-1].size == SMALL[:2]
    rows, columns = np.nonzero(np.asarray(frames[-1].convert("L")) > 45)
    assert np.ptp(rows) > 0.85 * SMALL.height and np.ptp(columns) > 0.8 * SMALL.width


@pytest.mark.parametrize("chapter", ["idea", "components", "compression", "limits"])
def test_without_its_panel_a_picture_is_laid_out_well(chapter):
    def check(played, beat):
        marks = visible_marks(played)
        kept = [mark for mark in marks if not mark.is_aside]
        assert layout_faults(kept) == [], beat.id
        if shows_a_panel(marks):
            assert not extent_of(kept).overlaps(PANEL), beat.id

    with STEADY.held_at(1):
        play(planned_chapters([chapter])[0], on_beat=check)


def test_a_webm_has_a_clear_ground_and_soft_edges(tmp_path):
    path = made(
        tmp_path, "rotation.ask_drop", ".webm", False, SMALL._replace(width=640, height=360)
    )
    decoder = av.CodecContext.create("libvpx-vp9", "r")  # FFmpeg's own drops the alpha
    with av.open(path) as video:
        *_, last = (frame for p in video.demux(video=0) for frame in decoder.decode(p))
    alpha = last.to_ndarray(format="rgba")[..., 3]
    assert (alpha < 8).mean() > 0.8 and alpha.max() > 245
    assert ((alpha > 40) & (alpha < 215)).sum() > (alpha > 245).sum() / 2


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="Poppler is not installed")
@pytest.mark.parametrize("beat", ["rotation.turn", "svd.table", "compression.photo"])
def test_a_pdf_is_the_same_picture_as_the_png(tmp_path, beat):
    png = Image.open(made(tmp_path, beat, ".png", True, SMALL._replace(width=1280, height=720)))
    size = ["-scale-to-x", str(png.width), "-scale-to-y", str(png.height)]
    pdf = made(tmp_path, beat, ".pdf", True)
    subprocess.run(["pdftoppm", "-singlefile", *size, pdf, tmp_path / "pdf"], check=True)
    assert difference(png.reduce(8), Image.open(tmp_path / "pdf.ppm").reduce(8)) < 3


@pytest.mark.parametrize(("rows", "images"), [(200, 0), (20_000, 1)])
def test_only_a_dense_cloud_is_an_image_in_an_svg(tmp_path, rows, images):
    table = np.random.default_rng(0).normal(size=(rows, 3)) @ [[2, 1, 1], [0, 1, 1], [0, 0, 1]]
    path = made(tmp_path, "projection", ".svg", True, reading=read_memory(table, TableOptions()))
    tags = [element.tag.rpartition("}")[2] for element in ElementTree.parse(path).iter()]
    assert tags.count("image") == images and (tags.count("path") > rows) != images


@pytest.mark.parametrize("beat", ["rotation.drop", "projection"])
def test_an_svg_does_not_tell_which_row_a_point_is(tmp_path, beat):
    table, drawings = np.random.default_rng(0).normal(size=(40, 3)).cumsum(axis=1), []
    for name, rows in (("as_listed", table), ("reversed", table[::-1])):
        (folder := tmp_path / name).mkdir()
        path = made(folder, beat, ".svg", True, reading=read_memory(rows, TableOptions()))
        drawings.append(re.findall(r'<path [^>]*?\bd="M (\d+)\S* (\d+)', path.read_text()))
    assert len(drawings[0]) > len(table) and drawings[0] == drawings[1]


def test_a_beat_that_the_lesson_cuts_is_drawn_if_it_is_named(tmp_path, capsys):
    words = {"rotation": {"beats": {"drop": {"skip": True}}}}
    for _ in range(2):
        path = clip("rotation.drop", output=tmp_path / "a/drop.png", words=words, **QUICK)
    assert capsys.readouterr().err.count("Reused the clip") == 1
    with Image.open(path) as picture:
        assert picture.size == (854, 480) and tilt(picture)[1] < 0.05


@pytest.mark.parametrize(
    ("names", "file", "said"),
    [
        (["rotation.trun"], "a.gif", r"Did you mean rotation\.turn\b.*Its beats are cloud, "),
        (["rotaton.turn"], "a.gif", r"Did you mean rotation\.turn\b"),
        (["drop"], "a.gif", r"Did you mean rotation\.drop or regression\.drop\?"),
        (["rotation.drop", "turn"], "a.gif", r"rotation\.turn comes before rotation\.drop"),
        (["rotation.drop", "svd.left"], "a.gif", "within one chapter"),
        (["rotation", "marks.csv"], "a.gif", r"no chapter, beat or file 'marks\.csv'"),
        (["rotation.outlier"], "a.gif", r"does without rotation\.outlier"),
        (["rotation"], "a.mov", r"no kind of clip.*\.webm"),
    ],
)
def test_a_mistake_is_explained_and_leaves_the_file_as_it_was(tmp_path, names, file, said):
    (tmp_path / file).write_text("mine")
    with pytest.raises(InputError, match=said):
        clip(*names, output=tmp_path / file)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
