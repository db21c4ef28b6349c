"""Transforms, sample sheets and groupings; and whose names a reading lets through."""

import numpy as np
import pandas as pd
import pytest

from pca_explainer.lesson.file import chosen_lesson
from pca_explainer.lesson.plan import make_plan
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_math.errors import InputError

N = 24
RANDOM = np.random.default_rng(5)
TABLE = pd.DataFrame(np.exp(RANDOM.normal(size=(N, 3))).round(3), columns=["a", "b", "c"])
NAMES = [f"s-{i}" for i in range(N)]
NAMED = TABLE.assign(sample=NAMES)
SHEET = pd.DataFrame({"id": NAMES, "diet": ["fat", "lean", "mixed"] * 8, "age": np.arange(N) * 1.5})


def read(frame, **options):
    return read_memory(frame, TableOptions(**options))


def groups(dataset):
    return [dataset.group_names[group] for group in dataset.groups]


def test_log():
    reading = read(TABLE, transform="log")
    np.testing.assert_allclose(10**reading.dataset.values, TABLE)
    assert [step.name for step in reading.dataset.steps] == ["log", "standardised"]
    assert "logarithm" in reading.account
    with pytest.raises(InputError, match=r"'b' is 0 in row 4.*--ignore"):
        read(TABLE.assign(b=TABLE.b.where(TABLE.index != 3, 0)), transform="log")


def test_counts_lose_their_depth_and_keep_the_genes_that_differ():
    depths = np.array([1, 2, 4, 8])
    counts = np.outer(depths, RANDOM.integers(5, 900, 40))
    counts[2:, [3, 17]] *= 9
    counts[0, 5] = 0
    frame = pd.DataFrame(counts).add_prefix("g")
    dataset = read(frame, transform="counts", top=3).dataset
    assert (dataset.features, dataset.standardise) == (("g3", "g5", "g17"), False)
    expected = np.log2(counts[:, [3, 5, 17]] / (depths / 8**0.5)[:, None] + 1)
    np.testing.assert_allclose(dataset.values, expected)
    assert dataset.preparation[1].values == {"kept": 3, "features": 40}


def test_codes_may_be_words():
    frame = TABLE.astype(object)
    frame.iloc[2, 0], frame.iloc[5, 1] = "Absent", -1
    dataset = read(frame, na=["absent", -1]).dataset
    assert dataset.values.tolist() == TABLE.drop([2, 5]).values.tolist()


def test_colour_scale_shapes_and_supplementary_follow_the_rows_that_stay():
    frame = TABLE.assign(age=SHEET.age.where(SHEET.index != 1), diet=SHEET.diet, dose=TABLE.a**2)
    frame.loc[0, "b"] = np.nan
    dataset = read(frame, label="age", shape="diet", supplementary=["dose", "age"]).dataset
    assert (dataset.features, dataset.label, dataset.groups) == (("a", "b", "c"), "age", None)
    np.testing.assert_array_equal(dataset.label_values, frame.age[1:])
    np.testing.assert_array_equal(dataset.supplementary["dose"], frame.dose[1:])
    assert [dataset.shape_names[shape] for shape in dataset.shapes] == [*SHEET.diet[1:]]
    renamed = dataset.renamed({"dose": "Dosis", "fat": "fett", "diet": "Kost"})
    assert {"Dosis", "fett", "Kost"} == renamed.all_names - dataset.all_names
    with pytest.raises(InputError, match="limit is 5 groups"):
        read(frame, shape="age")
    with pytest.raises(InputError, match="columns of numbers"):
        read(frame, supplementary="diet")


SHEETS = {
    "shuffled": (SHEET.sample(frac=1, random_state=1), True),
    "as R spells names": (SHEET.assign(id=SHEET.id.str.replace("-", "."))[::-1], True),
    "no header": (SHEET[["id", "diet"]][::-1], False),
    "by position": (SHEET[["diet", "age"]], True),
    "a bare list": (SHEET[["diet"]], False),
}


@pytest.mark.parametrize("form", SHEETS)
def test_a_sample_sheet_labels_the_points_and_is_never_fitted(tmp_path, form):
    sheet, header = SHEETS[form]
    sheet.to_csv(path := tmp_path / "about.csv", index=False, header=header)
    reading = read(NAMED, samples=path, drop_rows="s-0")
    assert (reading.dataset.features, groups(reading.dataset)) == (
        ("a", "b", "c"),
        [*SHEET.diet[1:]],
    )
    assert str(reading.recipe.samples) == "about.csv"


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (SHEET.replace("s-3", "s-33"), "no row for 's-3'. Did you mean 's-33'"),
        (pd.concat([SHEET, SHEET[:1]]), "more than one row for 's-0'"),
        (SHEET.assign(id=[f"t{i}" for i in range(N)]), "none of its names"),
        (SHEET[["diet"]][1:], "23 rows for 24 points"),
    ],
)
def test_a_sample_sheet_that_does_not_match_is_refused(tmp_path, sheet, message):
    sheet.to_csv(path := tmp_path / "about.csv", index=False)
    with pytest.raises(InputError, match=message):
        read(NAMED, samples=path)


def test_points_are_named_only_when_asked():
    reading = read(NAMED)
    assert reading.dataset.names is None and "--show-names" in reading.account
    assert read(NAMED.set_index("sample")).dataset.names is None
    for options in ({"show_names": True}, {"name": "sample"}):
        assert read(NAMED, **options).dataset.names == tuple(NAMES)


FIRST_NAMES = ["Aino", "Eino", "Onni", "Vilho", "Helmi", "Saga"]


@pytest.mark.parametrize(
    "columns",
    [
        {"Name": FIRST_NAMES[:3] * 8},
        {"x": [f"{name} Virtanen" for name in FIRST_NAMES] * 4},
        {"x": ["Mr Lee", "Ms Roe"] * 12},
        {"x": ["Mr Lee", "Ms West"] * 12},
        {"x": ["Ann Lee", "Kate Middleton", "Tom Roe", "Sam Weston"] * 6},
        {"x": FIRST_NAMES * 4},
        {"x": ["anna k", "ben t"] * 12},
        {"x": ["Иван", "Ольга", "Анна"] * 8},
        {"x": [f"{name}@example.org" for name in FIRST_NAMES] * 4},
        {"x": [f"{number} Mill Lane" for number in range(4)] * 6},
        {"x": ["was ill for most of the term", "needs to be moved to the front"] * 12},
        {"x": [f"k{i}" for i in range(12)] + [f"k{i}" for i in range(11)] + [None]},
    ],
)
def test_a_guessed_label_is_never_personal_nor_of_many_groups(columns):
    assert read(TABLE.assign(**columns), name="none").dataset.label is None


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("x", ["Male", "Female"]),
        ("x", ["Line A", "Line B", "Line C"]),
        ("x", ["Asia", "Africa", "Europe", "Oceania"]),
        ("x", ["North America", "Latin America", "Middle East", "Asia Pacific"]),
        ("Season", ["Spring", "Summer", "Autumn", "Winter"]),
        ("home state", ["Virginia", "Georgia", "Montana"]),
    ],
)
def test_groups_that_only_sound_like_people_are_the_label(heading, values):
    assert read(TABLE.assign(**{heading: values * (N // len(values))})).dataset.label == heading


def test_in_a_long_table_the_people_are_not_the_groups():
    initials = ["AV", "EK", "OM", "VH", "HL", "SN"]
    frame = TABLE.assign(oppilas=np.repeat(initials, 4), aine=["ma", "fy", "en", "ku"] * 6)
    assert read(frame).dataset.label == "aine"


def test_a_lesson_may_rename_a_point_that_is_not_shown_and_finds_its_sheet(tmp_path):
    NAMED.to_csv(tmp_path / "table.csv", index=False)
    SHEET.to_csv(tmp_path / "about.csv", index=False)
    text = '[data]\nfile = "table.csv"\nsamples = "about.csv"\n[names]\n"s-1" = "one"\n'
    (tmp_path / "lesson.toml").write_text(text, encoding="utf-8")
    dataset = make_plan(chosen_lesson(tmp_path / "lesson.toml", ["projection"])).reading.dataset
    assert (dataset.label, dataset.names) == ("diet", None)
