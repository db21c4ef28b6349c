"""Lessons about a teacher's table: the chapters chosen, the claims made, and the layout."""

import json
from functools import cache

import numpy as np
import pytest
from conftest import DRAFT
from staging import (
    HARD_TABLES,
    MARKUP,
    Played,
    correlated,
    frame,
    lesson,
    planned_chapters,
)

from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.plan import make_plan
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory

ON_REQUEST = ["idea", "maths", "eigen", "svd", "whitening", "scaling"]


@cache
def every_chapter_on(name):
    """Those that suit one of the hard tables, and the rest of those that can be asked for."""
    reading = read_memory(HARD_TABLES[name], TableOptions())
    planned = [*planned_chapters(ON_REQUEST, reading), *planned_chapters(None, reading)]
    return {chapter: Played(part) for chapter, part in {part.id: part for part in planned}.items()}


@pytest.mark.parametrize("name", HARD_TABLES)
def test_layout_holds(name):
    assert {chapter: p.faults for chapter, p in every_chapter_on(name).items() if p.faults} == {}


@pytest.mark.parametrize("factor", [1e-7, 1e9])
def test_layout_holds_in_any_units(factor):
    table = frame((correlated(40, 4) + 50) * factor)
    played = lesson(table, [*ON_REQUEST, "rotation", "projection", "components"], scale=False)
    assert {chapter: p.faults for chapter, p in played.items() if p.faults} == {}


@pytest.mark.parametrize(
    ("values", "chapters"),
    [
        (correlated(80, 4) * [1, 1, 1000, 1], ["rotation", "scaling", "projection"]),
        (correlated(80, 2, factors=1, noise=0.1), ["rotation"]),
        (correlated(300, 6, factors=0), ["projection"]),
    ],
)
def test_chapters_suit_the_table(values, chapters):
    assert [
        part.id for part in planned_chapters(None, read_memory(frame(values), TableOptions()))
    ] == ["intro", *chapters, "components", "findings"]


def test_a_chapter_that_cannot_use_the_table_says_so():
    reading = read_memory(frame(correlated(50, 2)), TableOptions())
    plan = make_plan(Lesson(chapters=("projection", "svd")), reading)
    assert "projection keeps its built-in data" in plan.notes[-1]
    assert [part.record(part.facts).own_data for part in plan.chapters] == [False, True]


def test_a_poor_unstable_map_is_called_one():
    table = frame(correlated(3000, 12, factors=0), kind=["a", "b", "c"] * 1000)
    played = lesson(table, ["projection", "components"])
    assert {"map_poor", "tied_first", "groups_mixed"} <= played["projection"].beats.keys()
    assert {"running_low", "tied_first"} <= played["components"].beats.keys()
    assert "keep_none" in played["components"].beats


def test_the_intro_names_the_columns_and_shows_no_row():
    values = (correlated(20, 4) + 500).round(1)
    table = frame(
        values, ["body_mass_g", "Long.jump", "pH", "x4"], who=[f"Al{i}x" for i in range(20)]
    )
    played = lesson(table, ["intro"], show_names=True)["intro"]
    shown = {text for beat in played.shown.values() for text in beat}
    assert {"body mass (g)", "Long jump", "pH", "x4", "4 columns need 6 plots"} <= shown
    everything = " ".join(shown) + played.said
    assert not [cell for cell in table.to_numpy().flat if str(cell) in everything]
    assert "iris" not in everything.lower() and played.record.map is None


def test_a_pair_is_not_taken_for_the_whole_table():
    groups = np.repeat([0, 1], 40)
    table = frame(correlated(80, 4) + 30 * groups[:, None], kind=np.array(["a", "b"])[groups])
    played = lesson(table, ["rotation", "projection"])
    assert "PC1" not in played["rotation"].said + " ".join(played["rotation"].shown["kept_most"])
    assert "diagonal_tilt" in played["rotation"].beats
    assert "groups_separate" in played["projection"].beats


def test_an_outlier_is_pointed_out_and_markup_stays_text():
    played = every_chapter_on("outlier, other scripts")
    assert "outlier" in played["rotation"].beats and "outlier_on_axis" in played["projection"].beats
    assert MARKUP in played["projection"].shown["reveal"]


def test_word_vectors_get_the_map_alone(tmp_path):
    lines = [
        f"w{i}ord " + " ".join(f"{v:.5f}" for v in row) for i, row in enumerate(correlated(60, 50))
    ]
    (tmp_path / "glove.txt").write_text("\n".join(lines), encoding="utf-8")
    (part,) = planned_chapters(file=tmp_path / "glove.txt")
    played = Played(part)
    assert part.id == "embeddings" and played.faults == []
    assert "own_vectors" in played.beats and "table" not in played.beats
    assert len(played.record.map.names) == 30


def test_a_rendered_folder_holds_only_what_the_video_shows(cli, tmp_path):
    table = frame(
        correlated(40, 3),
        [MARKUP, "essay", "exam"],
        pupil=[f"Pupil{i:02}x" for i in range(40)],
        kind=["day", "evening"] * 20,
        secretcolumn=["secretvalue", "othersecret"] * 20,
    )
    (tmp_path / "privatefolder").mkdir()
    (tmp_path / "media" / "lesson").mkdir(parents=True)
    (tmp_path / "media" / "lesson" / "lesson (edited).pptx").touch()
    table.to_csv(tmp_path / "privatefolder" / "marks.csv", index=False)
    options = ("--data", "privatefolder/marks.csv", "--show-names", "--fps", 5, "--jobs", 1)
    result = cli("render", "projection", *options, *DRAFT, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    folder = tmp_path / "media" / "lesson"
    everything = b"".join(path.read_bytes() for path in folder.rglob("*.*"))
    for secret in (b"secretcolumn", b"secretvalue", b"privatefolder", str(tmp_path).encode()):
        assert secret not in everything
    figure = json.loads((folder / "lesson.json").read_text("utf-8"))["chapters"][0]["map"]
    assert {name for name in table.pupil if name.encode() in everything} == {
        *figure["names"].values()
    }
    assert len(figure["names"]) == 8
    last_lines = result.stderr.partition("the folder shows:")[2]
    for shown in (*figure["names"].values(), "kind: day, evening", "lesson (edited).pptx"):
        assert shown in last_lines
    assert figure["points"] == sorted(figure["points"])
    captions = " ".join((folder / "lesson.vtt").read_text("utf-8").split())
    assert '#read("x") &lt;b&gt;&amp; $y$ {z} --&gt;' in captions
    assert "<b>" not in (folder / "lesson.srt").read_text("utf-8") + (
        folder / "transcript.md"
    ).read_text("utf-8")
