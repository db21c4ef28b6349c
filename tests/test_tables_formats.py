"""However a table is saved, it reads as the clean one does, or the message names the cause."""

import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from pca_explainer.tables import limits
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import examine_table
from pca_math.errors import InputError

HEADER = "espèce,Größe,mass,tilt"
BODY = """\
Adélie,39.1,3750,-1.5
Adélie,40.25,3800,0.5
Gentoo,46.5,5200,2.25
Gentoo,50.75,5700,-0.75
Adélie,36.7,950,1.5
Gentoo,48.2,4600,3.5
"""
CLEAN = f"{HEADER}\n{BODY}"
ROWS = [[kind, *map(float, rest)] for kind, *rest in (line.split(",") for line in BODY.split())]
VALUES = [row[1:] for row in ROWS]


@pytest.fixture
def read(tmp_path):
    def read(content, file="birds.csv", **options):
        path = tmp_path / file
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return examine_table(path, TableOptions(**options))

    return read


def written(form, header=HEADER):
    lines = [form.format(*row, n=n) for n, row in enumerate(ROWS, 1)]
    return "\n".join([header, *lines, ""])


def german(text):
    return text.translate(str.maketrans(",.", ".,"))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def npy(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


def assert_birds(reading):
    dataset = reading.dataset
    assert dataset.features == ("Größe", "mass", "tilt")
    np.testing.assert_allclose(dataset.values, VALUES, rtol=1e-14)
    assert (dataset.label, dataset.group_names) == ("espèce", ("Adélie", "Gentoo"))
    assert dataset.groups.tolist() == [0, 0, 1, 1, 0, 1]
    assert dataset.standardise


SEMICOLONS = HEADER.replace(",", ";")
SAVED = {
    "clean": CLEAN,
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "aligned with spaces": written("  {}   {} {:8} {} ", HEADER.replace(",", "  ")),
    "decimal commas": german(written("{};{};{:,.0f};{}", SEMICOLONS)),
    "quoted decimal commas": german(written('{}."{}".{:.0f}."{}"', german(HEADER))),
    "thousands commas": written('{},{},"{:,.0f}",{}'),
    "thousands spaces": german(written("{};{};{:_.1f};{}", SEMICOLONS)).replace("_", "\u202f"),
    "signs": written('{},{}%,"${:,.2f}",{} €').replace("-", "−"),
    "units in cells": written("{},{} mm,{}g,{}"),
    "accountants' brackets": CLEAN.replace("-1.5", "(1.5)"),
    "stray spaces": CLEAN.replace(",", " , "),
    "title": f'"Birds,\nmeasured"\nBy Ann, Bob, and Cy\nYear,2020\n\n{CLEAN}',
    "excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "comments": f"# Exported: 2020-01-01\n# {CLEAN}",
    "group row": f",body,,pose\n{CLEAN}",
    "units row": f"{HEADER}\n-,mm,g,(deg)\n{BODY}",
    "blank rows": CLEAN.replace("\nGentoo", "\n\n,,,\n   \nGentoo") + ",,,\n",
    "trailing separator": written("{},{},{},{},"),
    "repeated header": CLEAN.replace("Adélie,36", f"{HEADER}\nAdélie,36"),
    "total": f"{CLEAN}Total,1,2,3\n",
    "subtotals": CLEAN.replace("Gentoo,46", "Adélie Total,1,2,3\nGentoo,46") + "Subtotal,4,5,6\n",
    "words in the first row": f"{HEADER}\nGentoo,absent,absent,absent\n{BODY}",
    "unnamed total": f"{CLEAN},261.5,24000,5.5\n",
    "total on top": f"{HEADER}\nAll birds,261.5,24000,5.5\n{BODY}",
    "summaries and notes": f"{CLEAN}\nMean,4,4,1\nSD,5,9,2\n\nSource: Ann, 2020\na, b, c, d, e\n",
    "r row names": written('"{n}","{}",{},{},{}'),
    "pandas index": written("{n},{},{},{},{}", f",{HEADER}"),
    "case of a label": CLEAN.replace("Gentoo,48", "gentoo,48"),
    "control characters": CLEAN.replace("mass", '"\x1b[31mmass\x07\n"'),
    "xlsx": workbook(Data=[HEADER.split(","), *ROWS]),
    "xlsx with margins": workbook(
        Notes=[["Made in", 2020]],
        Data=[["Birds"], [], *([None, *row] for row in [HEADER.split(","), *ROWS]), ["Note: x"]],
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_saved_forms_read_alike(read, form):
    assert_birds(read(SAVED[form]))


def test_ods(tmp_path):
    path = tmp_path / "birds.ods"
    pd.DataFrame(ROWS, columns=HEADER.split(",")).to_excel(path, index=False)
    assert_birds(examine_table(path, TableOptions()))


def test_sheet_is_chosen_by_name_and_recorded_by_position(read):
    book = workbook(First=[["a", "b"], [7, 2], [3, 5], [4, 4]], Birds=[HEADER.split(","), *ROWS])
    assert "Other sheets, for --sheet: Birds" in read(book).account
    reading = read(book, sheet="birds")
    assert_birds(reading)
    assert reading.recipe.sheet == 2
    with pytest.raises(InputError, match="Did you mean 'Birds'"):
        read(book, sheet="Brids")


@pytest.mark.parametrize("platform", ["linux", "win32"])
@pytest.mark.parametrize("headings", [("длина", "масса"), ("вес", "шаг")])
def test_another_script_is_not_read_as_western_text(read, monkeypatch, platform, headings):
    monkeypatch.setattr("sys.platform", platform)
    monkeypatch.setattr("locale.getencoding", lambda: "cp1252")
    text = "{},{}\n1.5,2\n3,1\n2,7\n"
    data = text.format(*headings).encode("cp1251")
    with pytest.raises(InputError, match="--encoding cp1251"):
        read(data)
    assert read(data, encoding="cp1251").dataset.features == headings
    western = ("þýðing", "€€€€")
    assert read(text.format(*western).encode("cp1252")).dataset.features == western


def test_no_header(read):
    dataset = read(BODY).dataset
    assert dataset.features == ("column 2", "column 3", "column 4")
    assert dataset.values.tolist() == VALUES


@pytest.mark.parametrize(
    "header", ["land,2019,2020,2021", ",0,1,2", "run,100m,200m,400m", "glass,Na,K,Ca", "x,a,b,7"]
)
def test_headings_that_look_like_data(read, header):
    dataset = read(
        f"{header}\nA,1.5,7.25,3.5\nB,2.5,1.5,9.5\nC,4.5,2.5,1.5\n", show_names=True
    ).dataset
    assert dataset.features == tuple(header.split(",")[1:])
    assert dataset.names == ("A", "B", "C")


def test_doubtful_header_is_settled_by_option(read):
    text = "1,2,3\n4,1,2\n2,5,1\n3,3,5\n"
    with pytest.raises(InputError, match=r"(?s)--header 1.*--header none"):
        read(text)
    assert read(text, header=1).dataset.features == ("1", "2", "3")
    assert read(text, header="none").dataset.rows == 4


def test_a_quoted_comma_is_a_thousand_only_among_large_numbers(read):
    text = 'a,b\n"1,234",7\n"2,125",3\n{},5\n'
    assert read(text.format(987)).dataset.values[:, 0].tolist() == [1234, 2125, 987]
    with pytest.raises(InputError, match=r"(?s)'1,234' could be 1234 or 1\.234.*--decimal"):
        read(text.format(2))
    assert read(text.format(2), decimal=",").dataset.values[:, 0].tolist() == [1.234, 2.125, 2]


def test_doubtful_decimal_is_settled_by_option(read):
    text = "a;b\n1.234;5\n2.500;7\n987;4\n"
    with pytest.raises(InputError, match=r"(?s)'1\.234' could be 1\.234 or 1234.*--decimal"):
        read(text)
    assert read(text, decimal=",").dataset.values[:, 0].tolist() == [1234, 2500, 987]
    assert read(text, decimal=".").dataset.values[:, 0].tolist() == [1.234, 2.5, 987]


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NULL", "?", "-", "#DIV/0!", " nan "])
def test_missing_spellings(read, gap):
    reading = read(CLEAN.replace("39.1", gap))
    assert reading.dataset.values.tolist() == VALUES[1:]
    assert "Left out row 2: a missing value." in reading.account


def test_integers_too_long_for_64_bits(read):
    assert read(f"a,b\n{10**23},2\n3,4\n5,1\n").dataset.values[0].tolist() == [1e23, 2]


def test_faults_far_down_a_long_file(read):
    lines = ["a,b,c"] + [f"{i % 97}.5,{i % 89},{i % 83}" for i in range(270_000)]
    assert read("\n".join([*lines, "1,n/a,2", "Source: us"])).dataset.rows == 270_000
    with pytest.raises(InputError, match="row 270002, '1O' under 'b'"):
        read("\n".join([*lines, "1,1O,2", "1,2,3"]))
    with pytest.raises(InputError, match="Row 20001 has more cells"):
        read("\n".join([*lines[:20_000], "1,5,2,3", "1,2,3"]))


REFUSED = [
    ("", {}, "empty"),
    (bytes(range(256)) * 8, {}, "binary"),
    ("a,b\nx,y\nz,w\n", {}, "No numbers"),
    ("a\n1\n5\n3\n", {}, "at least 2 columns"),
    ("a,b\n1,7\n5,2\n", {}, "2 rows, and a lesson needs at least 3"),
    (b"PK\x03\x04 broken", {}, "damaged"),
    (CLEAN.replace("5200", "52OO"), {}, "row 4, '52OO' under 'mass' is not a number"),
    (CLEAN.replace("39.1", "39..1"), {}, "row 2, '39..1'"),
    (CLEAN.replace("5200", "inf"), {}, "row 4, 'inf'"),
    (CLEAN.replace("5200", "5.2 kg"), {}, "row 4.*unit"),
    (CLEAN.replace("46.5", '"46,5"'), {}, "row 4.*--decimal"),
    (CLEAN.replace("46.5", "46,5"), {}, "Row 4 has more cells"),
    (CLEAN.replace("Gentoo,48", '"Gentoo,48'), {}, "quotation mark"),
    (CLEAN, {"encoding": "ascii"}, "not ascii text"),
    (CLEAN, {"encoding": "klingon"}, "no encoding called"),
    (CLEAN, {"sep": "::"}, "--sep takes one character"),
    (CLEAN, {"header": 99}, "--header 99"),
    (CLEAN, {"sheet": "x"}, "--sheet does not apply"),
    (CLEAN, {"words": ["x"]}, "--words does not apply"),
    (npy(np.array([[{}, 1]], dtype=object)), {}, "Python objects"),
    (npy(np.zeros((4, 3, 2))), {}, r"shape \(4, 3, 2\)"),
    ("1," * 100_001 + "\n", {}, "limit is 100,000"),
    (CLEAN + "\n" * 5_000_001, {}, "limit is 5,000,000"),
]


@pytest.mark.parametrize(("content", "options", "message"), REFUSED, ids=[c[2] for c in REFUSED])
def test_refusals_name_the_cause(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        examine_table(tmp_path / "absent.csv", TableOptions())
    with pytest.raises(InputError, match="folder"):
        examine_table(tmp_path, TableOptions())


def test_workbook_is_measured_unpacked(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKBOOK_BYTES", 1_000_000)
    with zipfile.ZipFile(stream := io.BytesIO(SAVED["xlsx"]), "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/padding.xml", " " * 2_000_000)
    with pytest.raises(InputError, match="Unpacked, the workbook takes 2 MB"):
        read(stream.getvalue())


def test_far_cell_is_refused_but_far_formatting_is_not(read):
    book = openpyxl.load_workbook(io.BytesIO(SAVED["xlsx"]))
    book.active["XFD1048576"].number_format = "0.00"
    book.save(formatted := io.BytesIO())
    assert_birds(read(formatted.getvalue()))
    book.active["XFD1048576"] = 1
    book.save(filled := io.BytesIO())
    with pytest.raises(InputError, match="row 1,048,576 and column 16,384"):
        read(filled.getvalue())


def test_far_cell_in_an_ods_file_is_refused(read):
    sheet = (
        '<table:table table:name="a"><table:table-row table:number-rows-repeated="999999"/>'
        '<table:table-row><table:table-cell table:number-columns-repeated="89"/>'
        '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    )
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as book:
        book.writestr("content.xml", sheet)
    with pytest.raises(InputError, match="row 1,000,000 and column 90"):
        read(stream.getvalue())


def test_npy_is_only_centred_and_keeps_every_column(read):
    array = np.c_[np.arange(6), VALUES]
    dataset = read(npy(array), "vectors.npy").dataset
    assert dataset.values.tolist() == array.tolist()
    assert (dataset.title, dataset.standardise, dataset.word_vectors) == ("vectors", False, False)


GLOVE = 'the 0.1 -0.2 0.3\n, 0.5 0.1 -1e-2\n" -0.4 0.2 0.9\nnull 1.5 0 2\nKing 0.7 0.8 -0.6\n'


@pytest.mark.parametrize("text", [GLOVE, "5 3\n" + GLOVE.replace("\n", " \n")])
def test_word_vectors(read, text):
    dataset = read(text, "words.txt").dataset
    assert dataset.names == ("the", ",", '"', "null", "King")
    assert dataset.values[1].tolist() == [0.5, 0.1, -0.01]
    assert (dataset.word_vectors, dataset.standardise, dataset.groups) == (True, False, None)
    picked = read(text, "words.txt", words=["king", "the", "null"]).dataset
    assert picked.names == ("King", "the", "null")
    assert picked.values[:, 0].tolist() == [0.7, 0.1, 1.5]
    with pytest.raises(InputError, match=r"no vector for 'kong'.*'King'"):
        read(text, "words.txt", words=["kong", "the", "null"])


def test_long_vocabulary_is_cut_and_says_so(read):
    text = "".join(f"w{i} {i % 7 / 10} -{i % 5 / 10}\n" for i in range(1500))
    reading = read(text)
    assert reading.dataset.rows == 1000
    assert "first 1,000 words" in reading.account
    assert read(text, words=["w1499", "w1", "w2"]).dataset.values[0].tolist() == [0.1, -0.4]


def test_names_and_measurements_are_not_word_vectors(read):
    dataset = read("Ann 170.5 61\nBob 182 80.5\nCy 165 72\n", "class.txt", show_names=True).dataset
    assert (dataset.word_vectors, dataset.standardise) == (False, True)
    assert dataset.names == ("Ann", "Bob", "Cy")
