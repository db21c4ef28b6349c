"""Files as other programs write them: SPSS, Stata, R, Parquet, spreadsheets, and archives."""

import bz2
import gzip
import locale
import pickle
import re
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
import rdata
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableColumn, TableRow
from scipy import sparse
from sklearn.decomposition import PCA

from pca_explainer.lesson.file import chosen_lesson
from pca_explainer.lesson.plan import make_plan
from pca_explainer.tables import limits
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import examine_table, read_memory
from pca_math.errors import InputError

VALUES = np.random.default_rng(2).normal(20, 4, (12, 3)).round(1)
NUMBERS = pd.DataFrame(VALUES, columns=["a", "b", "c"])
KINDS = ["oak", "elm"] * 6
FRAME = NUMBERS.assign(kind=KINDS)
CODED = NUMBERS.assign(kind=[1, 2] * 6)
LABELS = {"variable_value_labels": {"kind": {1: "oak", 2: "elm"}}}
CSV = FRAME.to_csv(index=False).encode()


def read(path, **options):
    return examine_table(path, TableOptions(**options))


def assert_trees(dataset):
    assert (dataset.features, dataset.values.tolist()) == (("a", "b", "c"), VALUES.tolist())
    assert [dataset.group_names[group] for group in dataset.groups] == KINDS


def lines(path, *texts):
    path.write_text("\n".join(texts) + "\n", encoding="utf-8")


WRITERS = {
    "spss": lambda path: pyreadstat.write_sav(CODED, path, **LABELS),
    "stata": lambda path: pyreadstat.write_dta(CODED, path, **LABELS),
    "old stata": lambda path: FRAME.astype({"kind": "category"}).to_stata(path, write_index=False),
    "rds": lambda path: rdata.write_rds(path, FRAME.astype({"kind": object})),
    "rda": lambda path: rdata.write_rda(path, {"n": 3, "t": FRAME.astype({"kind": object})}),
    "parquet": FRAME.to_parquet,
    "gzip": lambda path: path.write_bytes(gzip.compress(CSV)),
    "bzip2": lambda path: path.write_bytes(bz2.compress(CSV)),
    "spaces and tabs": lambda path: lines(
        path,
        "a\tb c\tcar kind",
        *(f'{a}  {b}\t{c} \t"a b {a}"\t{kind}' for a, b, c, kind in FRAME.values),
    ),
    "qualtrics": lambda path: lines(
        path,
        "Progress,a,b,c,kind",
        "Progress,How tall?,How wide?,How old?,Which?",
        ",".join(['"{""ImportId"":""x""}"'] * 5),
        *(f"{a * b},{a},{b},{c},{kind}" for a, b, c, kind in FRAME.values),
    ),
    "arff": lambda path: lines(
        path,
        "% Trees, made up",
        "@RELATION 'some trees'",
        *(f"@ATTRIBUTE '{name}'\tREAL" for name in "abc"),
        "@attribute plot {1,2,3}",
        "@attribute seen date 'yyyy'",
        "@attribute kind{oak, elm}",
        "@data",
        *(
            f"{a},{b}, {c},{int(a) % 3 + 1},{a:.0f},'{kind}'\n% next"
            for a, b, c, kind in FRAME.values
        ),
    ),
    "orange": lambda path: lines(
        path,
        "a\tb\tc\tplot\tcost\tkind",
        "c\tcontinuous\tc\td\tc\toak elm",
        "\t\t\t\tignore\tclass",
        *(f"{a}\t{b}\t{c}\t{int(a) % 3}\t{a * b}\t{kind}" for a, b, c, kind in FRAME.values),
    ),
    "geo": lambda path: lines(
        path,
        '!Series_title\t"Trees"',
        "\t".join(["!Sample_characteristics_ch1", *(f'"kind: {kind}"' for kind in KINDS)]),
        "!series_matrix_table_begin",
        "\t".join(["ID_REF", *(f"GSM{i}" for i in range(12))]),
        *("\t".join([name, *map(str, NUMBERS[name])]) for name in "abc"),
        "!series_matrix_table_end",
    ),
}


@pytest.mark.parametrize("form", WRITERS)
def test_every_format_reads_alike(tmp_path, form):
    WRITERS[form](path := tmp_path / "trees")
    assert_trees(read(path).dataset)


@pytest.mark.parametrize("form", ["spss", "stata", "rds", "parquet", "gzip"])
def test_a_file_cut_short_or_past_the_limit_is_refused(tmp_path, form, monkeypatch):
    WRITERS[form](path := tmp_path / "trees")
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_CELLS", 20)
        with pytest.raises(InputError, match="limit is 20"):
            read(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(InputError, match="damaged"):
        read(path)


def test_packed_text_is_measured_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", 1_000_000)
    (path := tmp_path / "trees.csv.gz").write_bytes(gzip.compress(CSV))
    assert read(path).dataset.title == "trees"
    path.write_bytes(gzip.compress(CSV * 10_000))
    with pytest.raises(InputError, match=r"Unpacked.*limit of 1 MB"):
        read(path)


def test_parquet_without_its_library_says_what_to_install(tmp_path, monkeypatch):
    FRAME.to_parquet(path := tmp_path / "trees.parquet")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match=rf"{re.escape(sys.executable)}.? -m pip install pyarrow"):
        read(path)
    monkeypatch.setitem(sys.modules, "pip", None)
    with pytest.raises(InputError, match=rf"uv pip install --python .?{re.escape(sys.executable)}"):
        read(path)


@pytest.mark.parametrize("encoding", [None, {"note": "DELTA_BYTE_ARRAY"}])
def test_parquet_text_is_measured_unpacked(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", 1_000_000)
    frame = pd.concat([FRAME] * 100).assign(note="x" * 2000)
    frame.to_parquet(path := tmp_path / "t", use_dictionary=not encoding, column_encoding=encoding)
    assert path.stat().st_size < 50_000
    with pytest.raises(InputError, match=r"Unpacked.*limit of 1 MB"):
        read(path)


FROM_R = Path(__file__).parent / "from_r"


def test_r_columns_are_what_their_attributes_say_whatever_else_the_workspace_holds():
    reading = read(FROM_R / "workspace.RData", show_names=True)
    dataset = reading.dataset
    girth = "Girth at chest height"
    assert dataset.features == ("height", girth, "cones", "age", "leaf long", "leaf wide")
    assert (dataset.rows, dataset.names[0], dataset.group_names) == (22, "tree3", ("oak", "elm"))
    assert {*dataset.values[:, 2]} < {*range(103, 173, 3)} and dataset.values[:, 3].max() <= 90
    assert {reading.roles[name].reason for name in ("felled", "seen")} == {"dates or times"}
    assert read(FROM_R / "workspace.RData", label="soil").dataset.group_names == ("clay", "sand")
    plain = read(FROM_R / "workspace.RData", sheet="plain", name="row names").dataset
    assert (plain.features, plain.names[2:]) == (("height", "girth"), dataset.names)
    assert plain.values[2:].tolist() == dataset.values[:, :2].tolist()


@pytest.mark.parametrize(
    ("write", "form"),
    [
        *((pyreadstat.write_sav, f) for f in ("QYR8", "MOYR8", "WKYR10", "MONTH9", "MTIME8")),
        *((pyreadstat.write_dta, f) for f in ("%tq", "%tm", "%tw", "%th", "%ty", "%tdDD_Mon")),
    ],
)
def test_declared_dates_are_no_features(tmp_path, write, form):
    frame = FRAME.assign(x=[3.0, 9, 4, 1, 12, 7, 7, 2, 11, 5, 8, 3])
    write(frame, path := tmp_path / "trees", variable_format={"x": form})
    assert_trees(read(path).dataset)


def test_spss_filter_hides_rows(tmp_path):
    frame = pd.concat([FRAME, FRAME[:2]]).assign(**{"filter_$": [1] * 12 + [0, np.nan]})
    pyreadstat.write_sav(frame, path := tmp_path / "trees.sav")
    assert_trees(read(path).dataset)
    assert read(path, keep_rows="13-14").dataset.rows == 14


def test_variable_labels_are_shown_and_a_lesson_file_still_knows_the_names(tmp_path):
    titles = {"a": "How tall it is", "b": "Twice", "c": "Twice", "kind": "Kind of tree"}
    pyreadstat.write_sav(CODED, path := tmp_path / "t.sav", column_labels=titles, **LABELS)
    dataset = read(path).dataset
    assert (dataset.features, dataset.label) == (("How tall it is", "b", "c"), "Kind of tree")
    for name in ("A", "how tall it is"):
        assert read(path, ignore=name).dataset.features == ("b", "c")
    lesson = chosen_lesson(None, ["projection"], file=path, names={"a": "height"})
    assert make_plan(lesson).table.features == ("height", "b", "c")


def test_what_is_no_table_is_told_what_to_give(tmp_path):
    scores = PCA(2).set_output(transform="pandas").fit_transform(NUMBERS)
    for data, instead in (
        (PCA().fit(VALUES), r"give to fit\(\)"),
        (sparse.csr_matrix(VALUES), r"toarray\(\)"),
        (type("AnnData", (), {"obs_names": ()})(), r"to_df\(\)"),
        (scores.set_axis(["PC1", "PC2"], axis=1), "finished PCA.*--columns 1-2"),
        (scores, "finished PCA"),
    ):
        with pytest.raises(InputError, match=instead):
            read_memory(data, TableOptions())
    assert read_memory(NUMBERS.set_axis(["dim1", "dim2", "dim3"], axis=1), TableOptions())
    sparse.save_npz(tmp_path / "t.npz", sparse.csr_matrix(VALUES))
    (tmp_path / "t.pkl").write_bytes(pickle.dumps(FRAME))
    (tmp_path / "t.h5ad").write_bytes(b"\x89HDF\r\n\x1a\n" + bytes(99))
    for path, instead in (
        (FROM_R / "prcomp.rds", "finished PCA"),
        (tmp_path / "t.npz", "toarray"),
        (tmp_path / "t.pkl", "never loaded"),
        (tmp_path / "t.h5ad", "to_df"),
    ):
        with pytest.raises(InputError, match=instead):
            read(path)


def test_items_that_share_their_value_labels_are_features(tmp_path):
    ratings = pd.DataFrame(np.random.default_rng(0).integers(1, 4, (30, 3)), columns=[*"abc"])
    labels = {name: {1: "never", 2: "sometimes", 3: "always"} for name in "abc"}
    pyreadstat.write_sav(ratings, path := tmp_path / "survey.sav", variable_value_labels=labels)
    assert read(path).dataset.values.tolist() == ratings.values.tolist()


def test_reads_that_belong_to_no_gene_are_no_features(tmp_path):
    counts = pd.DataFrame(np.random.default_rng(0).integers(50, 999, (6, 4))).add_prefix("s")
    genes = ["N_unmapped", "N_noFeature", "N_CAM", "g2", "g3", "__ambiguous"]
    counts.set_axis(genes).to_csv(path := tmp_path / "counts.csv")
    assert read(path, transpose=True).dataset.features == ("N_CAM", "g2", "g3")


def test_feature_counts_needs_no_option(tmp_path):
    counts = np.random.default_rng(0).integers(50, 999, (20, 4))
    header = "Geneid Chr Start End Strand Length a.bam b.bam c.bam d.bam"
    rows = [f"g{i} chr1 {i}0 {i}9 + {i + 7} {' '.join(map(str, r))}" for i, r in enumerate(counts)]
    lines(path := tmp_path / "counts.txt", *(row.replace(" ", "\t") for row in (header, *rows)))
    dataset = read(path).dataset
    assert (dataset.values.shape, dataset.preparation[0].name) == ((4, 20), "counts")


# Column 1 and row 3 are hidden.
CELLS = [
    ["medical", *FRAME.columns],
    *([["asthma", "none known"][i % 2], *row] for i, row in enumerate(FRAME.values.tolist())),
]
CELLS.insert(2, ["asthma", 1.0, 2.0, 3.0, "ash"])


def xlsx(path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("second")
    for row in CELLS:
        sheet.append(row)
    sheet.column_dimensions["A"].hidden = sheet.row_dimensions[3].hidden = True
    book.save(path)


def xls(path):
    book = xlwt.Workbook()
    book.add_sheet("first")
    sheet = book.add_sheet("second")
    for row, column in np.ndindex(len(CELLS), 5):
        sheet.write(row, column, CELLS[row][column])
    sheet.col(0).hidden = sheet.row(2).hidden = True
    book.save(path)


def ods(path):
    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(Table(name="first"))
    book.spreadsheet.addElement(sheet := Table(name="second"))
    sheet.addElement(TableColumn(visibility="collapse"))
    for index, cells in enumerate(CELLS):
        sheet.addElement(row := TableRow(visibility="filter" if index == 2 else "visible"))
        for cell in cells:
            row.addElement(TableCell(valuetype="string", stringvalue=str(cell)))
    book.save(path)


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_hidden_rows_and_columns_are_left_out_unless_named(tmp_path, write):
    write(path := tmp_path / "trees")
    reading = read(path)
    assert_trees(reading.dataset)
    assert reading.roles["medical"] == ("unused", "hidden in the workbook")
    assert "row 3: hidden in the workbook" in reading.account and "--keep-rows" in reading.account
    assert "asthma" not in str(reading.offers)
    dataset = read(path, label="medical", keep_rows=3).dataset
    assert (dataset.label, dataset.rows) == ("medical", 13)


@pytest.mark.parametrize("file", ["trees.xlsx", "trees.ods"])
def test_a_merged_cell_labels_each_of_its_rows(tmp_path, file):
    FRAME.sort_values("kind").set_index(["kind", "a"]).to_excel(path := tmp_path / file)
    assert read(path).dataset.groups.tolist() == [0] * 6 + [1] * 6


def test_a_merged_cell_is_found_after_repeated_rows_and_columns(tmp_path):
    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(Table(name="first"))
    book.spreadsheet.addElement(sheet := Table(name="second"))
    sheet.addElement(TableRow(numberrowsrepeated=2))
    for index, cells in enumerate([[*"abc"], *VALUES.tolist()]):
        sheet.addElement(row := TableRow())
        row.addElement(TableCell(numbercolumnsrepeated=2))
        for cell in cells:
            row.addElement(TableCell(valuetype="string", stringvalue=str(cell)))
        word, rows = {0: ("kind", 1), 1: ("oak", 5), 6: ("elm", 7)}.get(index, (None, 0))
        merged = {"valuetype": "string", "stringvalue": word, "numberrowsspanned": rows}
        row.addElement(TableCell(**merged) if word else CoveredTableCell())
    book.save(path := tmp_path / "trees.ods")
    assert read(path).dataset.groups.tolist() == [0] * 5 + [1] * 7


def test_a_header_in_two_rows(tmp_path):
    rows = [f"land {i},{a},{b},{c}" for i, (a, b, c) in enumerate(VALUES)]
    lines(path := tmp_path / "t.csv", "land,GDP,,Life", ",2019,2020,2019", *rows)
    dataset = read(path).dataset
    assert (dataset.features, dataset.rows) == (("GDP 2019", "GDP 2020", "Life 2019"), 12)


def test_windows_reads_other_text_in_its_own_code_page(tmp_path, monkeypatch):
    path, text = tmp_path / "t.csv", "długość,wysokość\n1.5,2\n3,1\n2,7\n"
    monkeypatch.setattr(locale, "getencoding", lambda: "cp1250")
    monkeypatch.setattr(sys, "platform", "win32")
    for encoding in ("cp1250", "utf-8"):
        path.write_text(text, encoding=encoding)
        assert read(path).dataset.features == ("długość", "wysokość")
