"""The notebook runs in a kernel that cannot import us, and must print the lesson's numbers."""

import gzip
import html
import re
import tomllib
from itertools import takewhile

import nbformat
import numpy as np
import pandas as pd
import pytest
from lessons import MARKUP, with_markup
from nbclient import NotebookClient
from staging import correlated

from pca_data.cloud import CloudShape
from pca_explainer.publish import shown_names
from pca_explainer.publish.exports.notebook import PARTS, export_notebook
from pca_explainer.publish.manifest import DataSource, Manifest
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import TableFile
from pca_math.errors import InputError
from pca_math.fit import fit_pca
from pca_scenes import catalogue

ON_BUILT_IN_DATA = {
    "newdata",
    "regression",
    "byhand",
    "embeddings",
    "compression",
    "limits",
    "beyond",
    "takeaways",
}
WITHOUT_US = """import sys
for name in ("pca_explainer", "pca_math", "pca_data", "pca_stage", "pca_scenes", "manim"):
    sys.modules[name] = None"""
# Otherwise each figure is drawn twice, the first time to find its edges.
QUICK_FIGURES = "%config InlineBackend.print_figure_kwargs = {'bbox_inches': None, 'dpi': 40}"


@pytest.fixture
def manifest(rendered):
    return Manifest.load(rendered)


@pytest.fixture(autouse=True)
def one_thread_in_the_kernel(monkeypatch):
    """On small matrices and a busy machine, threads only wait for each other."""
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def with_chapters(manifest, ids, own_data=False):
    model = manifest.chapters[0].model_copy(update={"own_data": own_data, "cloud": None})
    manifest.chapters = [model.model_copy(update={"id": name, "title": name}) for name in ids]
    return manifest


def written(manifest, folder):
    (folder := folder / "week").mkdir(exist_ok=True)
    export_notebook(manifest, folder, folder)
    notebook = nbformat.read(folder / "lesson.ipynb", as_version=4)
    nbformat.validate(notebook)
    return notebook


def as_a_student(notebook):
    """Each exercise is left blank, then answered wrongly, then rightly."""
    cells = [nbformat.v4.new_code_cell(code) for code in (WITHOUT_US, QUICK_FIGURES)]
    for cell in notebook.cells:
        if cell.source.startswith("## "):
            chapter = cell.source.split()[1]
        if "\ncheck(answer" in cell.source and cell.source.startswith("#"):
            part = catalogue.file(chapter, "notebook.toml").read_text(encoding="utf-8")
            solution = tomllib.loads(part)["exercise"]["solution"]
            tries = (f"answer = {a}" for a in (f"1.02 * ({solution})", solution))
            cell.source = f"\n{cell.source}\n".join(["", *tries, ""])
        cells.append(cell)
    return nbformat.v4.new_notebook(cells=cells, metadata=notebook.metadata)


def run(notebook, folder):
    """What each section printed, by its heading. Every chapter must draw, and none may warn."""
    notebook = as_a_student(notebook)
    NotebookClient(notebook, startup_timeout=300).execute(cwd=folder)
    sections, outputs = {}, []
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and cell.source.startswith("#"):
            outputs = sections[cell.source.split("\n")[0].lstrip("# ")] = []
        outputs += cell.get("outputs", [])
    printed = {
        name: "".join(output.get("text", "") for output in outputs)
        for name, outputs in sections.items()
    }
    for name in sections.keys() & catalogue.ALL:
        assert any("image/png" in output.get("data", {}) for output in sections[name]), name
        assert re.search(r"Put your answer.*\nNot yet\..*\nRight!\n$", printed[name]), name
    assert not any("Warning" in text for text in printed.values())
    return printed


def test_every_chapter_prints_the_lessons_numbers(manifest, tmp_path):
    manifest.cloud, manifest.names = CloudShape(tilt=50, share=0.8), {"proline": "Prolin"}
    printed = run(written(with_chapters(manifest, [*catalogue.ALL, "mine"]), tmp_path), tmp_path)
    expected = {
        "intro": ["plots needed: 6"],
        "idea": ["50.0°", "80.0%"],
        "maths": ["[3.2000 0.8000]"],
        "eigen": ["peaks at 50.0°"],
        "byhand": ["85.7%"],
        "rotation": ["80.0%"],
        "projection": ["PC1 92.46% + PC2 5.31% = 97.77%", "petal length: PC1  0.86"],
        "scaling": ["PC1 99.81%", "Prolin\n", "PC1 36.20%, PC2 19.21%"],
        "components": ["beat chance: 3"],
        "newdata": ["again: their mean score on PC1 is 0.0", "4 of 61 new records"],
        "regression": ["from -1.3 to 5.5", "from 2.2 to 2.8", "k = 3", "Ridge: 68%", "PLS: 95%"],
        "svd": ["eigendecomposition: [0.9246 0.0531]", "SVD: [0.9246 0.0531]"],
        "whitening": ["2.0 times"],
        "embeddings": ["8 dimensions", "384 dimensions"],
        "compression": ["k = 16: 29,840 numbers"],
        "limits": ["PC1 is at 40.0°"],
        "takeaways": ["keeps 80.0%", "keeps 97.77%"],
        "findings": ["cultivar accounts for 80% of PC1", "leaves out 44.6%"],
    }
    for name in expected:
        assert all(number in printed[name] for number in expected[name]), printed[name]
    assert "mine" not in printed


def test_a_teachers_table_is_read_from_a_file_of_what_the_lesson_uses(manifest, tmp_path):
    values = correlated(12, 20, noise=0.1).round(3)
    header = ["pupil", "set", "$\\bad{$", *(f"exam {number}" for number in range(19))]
    rows = [[f"pupil{n}", "AB"[n % 2], *map(str, row)] for n, row in enumerate(values)]
    name = "it's $y$ {z}.csv"
    (tmp_path / name).write_text("\n".join(",".join(row) for row in [header, *rows]))
    sheet = [f"pupil{n},{['=x', 'NA', 'EU'][n % 3]},{n * n}" for n in range(11, -1, -1)]
    (tmp_path / "houses.csv").write_text("\n".join(["pupil,house,height", *sheet]))
    options = TableOptions(
        name=1, label=23, supplementary=24, scale=True, samples="houses.csv", drop_rows=[13]
    )
    renamed = {"label": {0: "Haus"}, "supplementary": {0: "Größe"}, "names": {3: "Ann"}}
    manifest.data = DataSource(file_name=name, options=options, renamed=renamed, flip=[1])
    figure = manifest.chapters[1].map.model_copy(update={"rows": 11, "names": {0: "Ann"}})
    chapters = [name for name in catalogue.ALL if name not in ON_BUILT_IN_DATA]
    with_chapters(manifest, chapters, own_data=True).chapters[0].map = figure

    notebook = written(manifest, tmp_path)
    text = (tmp_path / "week" / "lesson.ipynb").read_text(encoding="utf-8")
    assert not re.search(rf"pupil|exam \d|'house'|'height'|{values[0, 0]}", text)
    assert [path.name for path in (tmp_path / "week").iterdir()] == ["lesson.ipynb"]
    data = (tmp_path / "week-data.csv").read_text(encoding="utf-8")
    assert "Ann" in data and not re.search("pupil|set|house|,=x", data)
    assert pd.read_csv(tmp_path / "week-data.csv")["Größe"].tolist() != [n * n for n in range(11)]

    (students := tmp_path / "students").mkdir()
    (tmp_path / "week-data.csv").rename(students / "week-data.csv")
    printed, fit = run(notebook, students), fit_pca(values[:-1], standardise=True)
    assert f"PC1 {fit.shares[0]:.2%}" in printed["projection"]
    one, two = np.corrcoef(np.arange(11) ** 2, fit.transform(values[:-1], 2).T)[0, 1:]
    assert f"Größe correlates {one:.2f} with PC1 and {-two:.2f} with PC2" in printed["findings"]
    assert "Haus accounts" in printed["findings"]


FRAME = pd.DataFrame((correlated(14, 4) * 300 + 2500).round(1), columns=list("abcd")).assign(
    kind=["red", "Red.", "blue", "blue", "red", "", "green"] * 2
)


def as_people_type(path):
    typed = FRAME.assign(a=FRAME.a.map("${:,.1f}".format), b=FRAME.b.map("({})".format))
    typed.loc[3, "c"], typed.loc[5, "d"] = -999, np.nan
    path.write_text("Survey of 2020\n\n" + typed.to_csv(index=False), encoding="utf-16")


def as_counts(path):
    counts = np.random.default_rng(0).poisson(np.outer(np.arange(1, 31), [5, 9, 7, 12, 6]))
    pd.DataFrame(counts, [f"g{n}x" for n in range(30)], list("vwxyz")).to_csv(path, sep="\t")


def as_vectors(path):
    lines = (
        f"{w} {' '.join(map(str, v))}" for w, v in zip("abcdef", correlated(6, 5), strict=True)
    )
    path.write_bytes(gzip.compress("\n".join(["6 5", *lines]).encode()))


FILES = {
    "typed.csv": (as_people_type, {"label": 5, "na": [-999]}),
    "filled.csv": (as_people_type, {"na": [-999], "missing": "mean", "label": 4}),
    "german.csv": (
        lambda path: FRAME.to_csv(path, sep=";", decimal=",", index=False),
        {"shape": 5, "transform": "log"},
    ),
    "counts.tsv": (as_counts, {"transpose": True, "transform": "counts", "top": 9}),
    "array.npy": (lambda path: np.save(path, correlated(9, 3)), {}),
    "vectors.txt.gz": (as_vectors, {"words": ["e", "b", "c"]}),
}


def table_in(notebook):
    """Runs the cells before the first chapter here, which is quicker than a kernel."""
    scope = {}
    for cell in takewhile(lambda cell: "data = table" not in cell.source, notebook.cells):
        if cell.cell_type == "code":
            exec(cell.source, scope)
    return scope["table"]


def points_of(table):
    """Each with all that is known of it, in no order."""
    words = [(table.groups, table.group_names), (table.shapes, table.shape_names)]
    known = [np.take(names, codes) for codes, names in words if codes is not None]
    known += [np.round(v, 6) for v in (table.label_values, table.depths) if v is not None]
    rows = zip(
        np.round(table.values, 6).tolist(), *known, *filter(None, [table.names]), strict=True
    )
    return sorted(map(str, rows))


@pytest.mark.parametrize("name", FILES)
def test_the_notebook_has_the_lessons_points(manifest, tmp_path, monkeypatch, name):
    write, options = FILES[name]
    write(tmp_path / name)
    reading = TableFile(tmp_path / name).follow(TableOptions(**options))
    manifest.data = DataSource(file_name=name, options=reading.recipe)
    notebook = written(with_chapters(manifest, ["projection"], own_data=True), tmp_path)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    assert not re.search(r"pca_(explainer|math|data)|green|2\d{3}\.\d", "".join(code))

    monkeypatch.chdir(tmp_path / "week")
    table, lessons = table_in(notebook), reading.dataset
    assert points_of(table) == points_of(lessons)
    for field in ("features", "group_names"):
        assert list(getattr(table, field)) == list(getattr(lessons, field)), field
    assert (table.standardise, table.label) == (lessons.standardise, lessons.label)


def test_an_earlier_folder_keeps_the_label_that_its_video_shows(manifest, tmp_path):
    FRAME.assign(kind=["day", "night"] * 7).rename(columns={"kind": "shift"}).to_csv("t.csv")
    manifest.data = DataSource(file_name="t.csv", options=TableOptions())
    shown = manifest.chapters[1].map.model_copy(
        update={"rows": 14, "group_names": ["day", "night"]}
    )
    with_chapters(manifest, ["projection"], own_data=True).chapters[0].map = shown
    written(manifest, tmp_path)
    assert {*pd.read_csv("week-data.csv")["shift"]} == {"day", "night"}


@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [
        ((0.24, 0.2427), "Right! More exactly, it is 0.2427"),
        ((0.25, 0.2427), "Not yet"),
        (("80%", 0.8), "Right!"),
        ((80, 0.8), "That is the percentage"),
        (("most", 0.8), "Give a number"),
        ((190.0, 192), "Not yet"),
        (([-1.5, 0.3], np.array([1.5, 0.3])), "Not yet"),
        (([-1.5, 0.3], np.array([1.5, 0.3]), True), "Right!"),
    ],
)
def test_an_exercise_takes_any_right_way_to_write_its_answer(capsys, arguments, verdict):
    scope = {"np": np}
    code = next(s["code"] for s in PARTS["tools"]["steps"] if "def check" in s["code"])
    exec(code.replace("$replies", repr(PARTS["tools"]["replies"])), scope)
    scope["check"](*arguments[:2], "hint", *arguments[2:])
    assert capsys.readouterr().out.startswith(verdict)


def test_only_names_that_the_video_shows_are_kept(manifest, tmp_path):
    FRAME.assign(who=[f"Person {n}" for n in range(14)]).to_csv(tmp_path / "t.csv", index=False)
    table = TableFile(tmp_path / "t.csv").follow(TableOptions(name="who")).dataset
    names = {"b": "breadth", "Person 1": "Ann", "Person 2": "Bob", "proline": "Prolin"}
    chapter = manifest.chapters[1]
    chapter.own_data, chapter.map.names = True, {7: "Bob"}
    renamed = shown_names.by_position(table, names, [chapter])
    assert renamed == {"features": {1: "breadth"}, "names": {2: "Bob"}}
    assert shown_names.of_built_in_data(names) == {"proline": "Prolin"}


def test_a_notebook_of_the_first_release_still_runs(tmp_path):
    """What its cells import and call."""
    from pca_data import examples, tables, words
    from pca_math.pair import best_pair

    FRAME.to_csv(tmp_path / "t.csv", index=False)
    table = TableFile(tmp_path / "t.csv").follow(TableOptions(label=5)).dataset
    assert table.rows == 14 and len(best_pair(table)) == 2
    loaders = [tables.iris, tables.wine, tables.digits, words.feature_table, words.embeddings]
    assert [load().rows for load in loaders] == [150, 178, 1797, 30, 30]
    shapes = (examples.look_alikes, examples.curl, examples.two_bands, examples.loose_cloud)
    assert [len(make()) for make in shapes] == [3, 150, 2, 60]


@pytest.mark.parametrize(
    ("file", "mend"),
    [(None, "Save the table as CSV"), ("gone.csv", "--data"), ("t.csv", "14 points")],
)
def test_a_file_that_is_not_the_lessons_is_refused_with_the_mend(manifest, tmp_path, file, mend):
    FRAME.to_csv(tmp_path / "t.csv", index=False)
    manifest.data = DataSource(file_name=file, options=TableOptions())
    manifest.chapters[0].own_data = True
    with pytest.raises(InputError, match=mend):
        written(manifest, tmp_path)


def test_markup_stays_text_in_headings(manifest, tmp_path):
    title = written(with_markup(manifest), tmp_path).cells[0].source.split("\n")[0]
    words = re.sub("</?span>", "", title.removeprefix("# "))
    assert html.unescape(words) == MARKUP
    assert not set(words) & set("<>${}")


def test_an_export_can_be_repeated_exactly(manifest, tmp_path):
    assert written(manifest, tmp_path) == written(manifest, tmp_path)
