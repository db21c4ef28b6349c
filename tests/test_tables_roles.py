"""Which columns become features, label and names, and what `inspect` reports."""

import json

import numpy as np
import pandas as pd
import pytest

from pca_explainer.cli.report import as_json, as_text
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import examine_table, read_memory
from pca_math.errors import InputError

N = 30
RANDOM = np.random.default_rng(0)
A, B, C = RANDOM.normal(size=(3, N)).round(3)
COUNTS = RANDOM.integers(100, 999, N)
RATINGS = RANDOM.integers(1, 6, N)
KINDS = ["oak", "elm", "ash"] * 10


@pytest.fixture
def read(tmp_path):
    def read(columns, /, **options):
        path = tmp_path / "trees.csv"
        if isinstance(columns, str):
            path.write_text(columns, encoding="utf-8")
        else:
            pd.DataFrame(columns).to_csv(path, index=False)
        return examine_table(path, TableOptions(**options))

    return read


def with_gaps(values, *rows):
    return [None if row in rows else value for row, value in enumerate(values)]


@pytest.mark.parametrize(
    ("heading", "values", "reason"),
    [
        ("n", np.arange(1, N + 1), "a row counter"),
        ("n", RANDOM.permutation(N), "a row counter"),
        ("n", np.delete(np.arange(N + 2), [4, 9]), "a row counter"),
        ("PassengerId", COUNTS, "ids"),
        ("Sample code number", COUNTS, "ids"),
        ("ID", [*COUNTS[1:], "17b"], "ids"),
        ("Unnamed: 0", COUNTS, "ids"),
        ("", COUNTS, "an unnamed index"),
        ("YEAR", RATINGS + 1970, "years"),
        ("Date", RATINGS + 45000, "dates or times"),
        ("seen", RATINGS + 20240100, "dates or times"),
        ("seen", [f"{day}.3.2024" for day in RATINGS], "dates or times"),
        ("seen", [f"March {day}, 2024" for day in RATINGS], "dates or times"),
        ("site", [7] * N, "constant"),
        ("site", with_gaps([7] * N, *range(20)), "constant"),
        ("site", [None] * N, "empty"),
    ],
)
def test_not_features(read, heading, values, reason):
    reading = read({heading: values, "a": A, "b": B})
    assert reading.dataset.features == ("a", "b")
    assert reading.dataset.values.tolist() == np.c_[A, B].tolist()
    assert reading.dataset.groups is None
    assert f"({reason}" in reading.account


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("Q1", RATINGS),
        ("I like my class", RATINGS),
        ("years", RATINGS),
        ("class size", RATINGS + 20),
        ("body mass index", COUNTS),
        ("lines of code", COUNTS),
        ("cost per year", COUNTS + 1000),
        ("NO", COUNTS),
        ("time", C),
        ("mois", C),
        ("index", C),
        ("ID", C),
        ("y", C),
    ],
)
def test_features(read, heading, values):
    assert read({heading: values, "a": A, "b": B}).dataset.features == (heading, "a", "b")


def test_a_counter_is_a_feature_when_there_is_only_one_other(read):
    assert read({"hours": range(1, N + 1), "mark": A}).dataset.features == ("hours", "mark")


@pytest.mark.parametrize("heading", ["target", "Class", "label", "cluster_id", "true label", "y"])
def test_numeric_class_colours_the_points(read, heading):
    dataset = read({"a": A, "b": B, heading: [10, 2, 0] * 10}).dataset
    assert (dataset.features, dataset.label) == (("a", "b"), heading)
    assert dataset.group_names == ("0", "2", "10")
    assert dataset.groups[:3].tolist() == [2, 1, 0]


def test_leftmost_label_and_names_with_repeats(read):
    names = [f"tree {i % 25}" for i in range(N)]
    columns = {"tree": names, "kind": with_gaps(KINDS, 0), "wet": ["y", "n"] * 15, "a": A, "b": B}
    dataset = read(columns, show_names=True).dataset
    assert dataset.names == tuple(names)
    assert (dataset.label, dataset.group_names) == ("kind", ("elm", "ash", "oak", "missing"))
    assert dataset.groups[:4].tolist() == [3, 0, 1, 2]
    assert read(columns, label="WET").dataset.group_names == ("y", "n")
    assert read(columns, label="none").dataset.groups is None


@pytest.mark.parametrize(
    "groups",
    [
        ("AA", "Aa", "aa"),
        ("EU", "NA", "SA"),
        ("None", "Good", "Average"),
        ("TRUE", "FALSE"),
        ('#read("x") <b>& $y$ {z} -->', "企鹅", "بطريق"),
        ("#1: early", "#2: late"),
    ],
)
def test_group_names_are_kept_exactly(read, groups):
    dataset = read({"kind": groups * (N // len(groups)), "a": A, "b": B}).dataset
    assert (dataset.group_names, dataset.rows) == (groups, N)


def test_missing_values(read):
    few = read({"kind": KINDS, "a": with_gaps(A, *range(6)), "b": B}).dataset
    assert few.values.tolist() == np.c_[A, B][6:].tolist()
    assert len(few.groups) == 24
    many = {"a": with_gaps(A, *range(7)), "b": B, "c": C}
    with pytest.raises(
        InputError, match=r"(?s)7 of 30 rows.* 'a' \(7\).*--missing columns.*--missing mean"
    ):
        read(many)
    assert read(many, ignore=["A"]).dataset.rows == 30
    assert read(many, missing="columns").dataset.values.tolist() == np.c_[B, C].tolist()
    assert read(many, missing="drop").dataset.rows == 23
    assert read(many, missing="mean").dataset.values[0, 0] == pytest.approx(A[7:].mean())


def test_a_column_left_constant_by_dropped_rows_is_set_aside(read):
    dataset = read({"a": with_gaps(A, 0), "b": B, "flag": [1] + [0] * 29}).dataset
    assert (dataset.features, dataset.values.shape) == (("a", "b"), (29, 2))


def test_column_options(read):
    columns = {"year": RATINGS + 2000, "height": A, "girth": B, "2": C, "kind": KINDS}
    assert read(columns, columns=["GIRTH", "year"]).dataset.features == ("girth", "year")
    assert read(columns, ignore=["2"]).dataset.features == ("height", "girth")
    assert read(columns, ignore=[2]).dataset.features == ("girth", "2")
    assert read(columns, ignore=["3"]).dataset.features == ("height", "2")
    for options, message in [
        ({"ignore": ["hieght"]}, "--ignore: .*Did you mean 'height'"),
        ({"label": 9}, "from 1 to 5"),
        ({"columns": ["height", "kind"]}, "'oak' under 'kind' is not a number"),
        ({"columns": ["height", "girth"], "label": "girth"}, "both --label and --columns"),
    ]:
        with pytest.raises(InputError, match=message):
            read(columns, **options)


def test_a_column_called_none_can_be_the_label(read):
    assert read({"a": A, "b": B, "None": RATINGS}, label="none").dataset.label == "None"


def test_duplicate_headings(read):
    dataset = read("x,x,x (2)\n1.5,2,9\n3,1,4\n2,7,5\n").dataset
    assert dataset.features == ("x", "x (3)", "x (2)")


def test_recipe_reads_the_same_and_names_no_column(read):
    columns = {"secret": C, "kind": KINDS, "wet": ["y", "n"] * 15, "a": A, "b": B}
    first = read(columns, ignore=["secret"], label="wet", name="kind", scale=False)
    assert first.recipe == TableOptions(ignore=(1,), label=3, name=2, scale=False)
    again = read(columns, **json.loads(first.recipe.model_dump_json()))
    assert as_json(again) == as_json(first)
    assert again.dataset.names == tuple(KINDS)


def test_transpose_with_a_group_row_and_a_description_column(read):
    text = (
        "gene,about,s1,s2,s3,s4\ntissue,,liver,liver,lung,lung\n"
        "g1,kinase,1.5,2,3,9\ng2,ligase,4,1,2,2.5\ng3,other,7,8,1,3\n"
    )
    dataset = read(text, transpose=True, show_names=True, label="tissue").dataset
    assert (dataset.features, dataset.names) == (("g1", "g2", "g3"), ("s1", "s2", "s3", "s4"))
    assert dataset.values.tolist() == [[1.5, 4, 7], [2, 1, 8], [3, 2, 1], [9, 2.5, 3]]
    assert (dataset.label, dataset.group_names) == ("tissue", ("liver", "lung"))


def test_transpose_skips_a_column_of_totals(read):
    dataset = read(
        "food,N,S,W,Total\nfish,1,5,3,9\nrice,4,2,8,14\n", transpose=True, name=1
    ).dataset
    assert (dataset.names, dataset.values.tolist()) == (("N", "S", "W"), [[1, 4], [5, 2], [3, 8]])


def test_transposed_years_name_the_points(read):
    dataset = read("food,2019,2020,2021\nfish,1,5,3\nrice,4,2,8\n", transpose=True, name=1).dataset
    assert (dataset.names, dataset.features) == (("2019", "2020", "2021"), ("fish", "rice"))


def test_report_gives_the_eigenvalues_of_the_correlation_matrix(read):
    reading = read({"kind": KINDS, "a": A, "b": A + B, "c": C})
    variances, vectors = np.linalg.eigh(np.corrcoef([A, A + B, C]))
    report = json.loads(as_json(reading))
    assert (report["rows"], report["label"], report["scaled"]) == (N, "kind", True)
    assert report["features"] == ["a", "b", "c"]
    assert report["columns"][:2] == [
        {"name": "kind", "role": "label", "why": "its heading names a kind"},
        {"name": "a", "role": "feature", "why": "numbers"},
    ]
    gapped = json.loads(as_json(read({"a": with_gaps(A, 1, 4), "b": B})))
    assert gapped["left_out"] == [{"rows": [3, 6], "why": "a missing value"}]
    assert report["explained_variance"] == pytest.approx(variances[::-1])
    assert report["explained_variance_ratio"] == pytest.approx(variances[::-1] / 3)
    assert abs(np.dot(report["components"][0], vectors[:, -1])) == pytest.approx(1)
    assert f"{variances[-1] / 3:.2%}" in as_text(reading)
    assert f"{report['components'][0][2]:.4f}" in as_text(reading)


def test_wide_table_keeps_every_column_and_a_short_report(read):
    values = np.random.default_rng(1).integers(1850, 2150, (5, 2000))
    reading = read({f"gene{i}": column for i, column in enumerate(values.T)})
    assert reading.dataset.values.tolist() == values.tolist()
    assert len(reading.account) < 500
    assert len(as_text(reading).splitlines()) < 40


def test_control_characters_reach_no_message(read):
    with pytest.raises(InputError) as caught:
        read("a\x1b[2J,b\n1,2\n4\x07x,1\n2,7\n5,5\n")
    assert str(caught.value).isprintable()


def test_array_with_labels_names_and_features():
    values = np.c_[with_gaps(A, 0), B].astype(float)
    dataset = read_memory(
        values, TableOptions(), labels=RATINGS, features=["p", "q"], names=range(N)
    ).dataset
    assert dataset.values.tolist() == values[1:].tolist()
    assert (dataset.features, dataset.standardise) == (("p", "q"), False)
    assert [dataset.group_names[g] for g in dataset.groups] == [str(r) for r in RATINGS[1:]]
    assert dataset.names[:2] == ("1", "2")


def test_nested_lists_with_text():
    dataset = read_memory([["x", 1, 5.5], ["y", 4, 2], ["z", 2, 3]], TableOptions(name=1)).dataset
    assert (dataset.names, dataset.values[0].tolist()) == (("x", "y", "z"), [1, 5.5])


def test_dataframe():
    frame = pd.DataFrame(
        {
            "day": pd.date_range("2024-01-01", periods=N),
            "kind": pd.Categorical(KINDS),
            "a": A,
            "b": pd.array(with_gaps(COUNTS, 29), dtype="Int64"),
        },
        index=[f"t{i}" for i in range(N)],
    )
    dataset = read_memory(frame, TableOptions(show_names=True)).dataset
    assert dataset.values.tolist() == np.c_[A, COUNTS][:29].tolist()
    assert (dataset.label, dataset.names[-1], dataset.standardise) == ("kind", "t28", True)
    turned = read_memory(frame[["a", "b"]][:29].T, TableOptions(transpose=True, name=1)).dataset
    assert (turned.features, turned.names) == (("a", "b"), dataset.names)


@pytest.mark.parametrize(
    ("data", "arguments", "message"),
    [
        ([[1, 2], [3]], {}, "rows of equal length"),
        (A, {}, r"shape \(30,\)"),
        (np.c_[A, B], {"labels": [1, 2]}, "`labels` has 2 entries"),
        (np.c_[A, B], {"features": ["a"]}, "`features` has 1 names"),
        (
            np.arange(400).reshape(200, 2),
            {"labels": [f"g{i}" for i in range(200)]},
            "limit is 100 groups",
        ),
    ],
)
def test_faults_in_memory(data, arguments, message):
    with pytest.raises(InputError, match=message):
        read_memory(data, TableOptions(), **arguments)


def test_a_gradebook_holds_only_students(read):
    numbers = 20_230_000 + 37 * np.random.default_rng(1).permutation(900)[:N]
    rows = [
        f"Pupil{i // 2}x,{n},{a},{b},{c}"
        for i, (n, a, b, c) in enumerate(zip(numbers, A, B, C, strict=True))
    ]
    lines = [
        "First name,Kennung,hw,quiz,exam",
        "  Points Possible,,10,20,100",
        *rows,
        "Class average,,1,2,3",
    ]
    dataset = read("\n".join(lines), name="none").dataset
    assert (dataset.rows, dataset.features) == (N, ("hw", "quiz", "exam"))
    assert (dataset.names, dataset.label) == (None, None)
