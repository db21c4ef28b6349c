"""Transforms, sample sheets and groupings; and whose names a reading lets through."""

import numpy as np
import pandas as pd
import pytest

from pca_explainer.lesson.file import chosen_lesson
from pca_explainer.lesson.plan import make_plan
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import examine_table, read_memory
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
    reading = read(NAMED, samples=path, drop_rows="s-0", label=5)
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


@pytest.mark.parametrize(("corner", "prefix", "key"), [("gene", "", "sample"), ("", "X", "mouse")])
def test_numbered_samples_are_joined_by_name(tmp_path, corner, prefix, key):
    numbers = [12, 7, 31, 44, 5, 28]
    counts = pd.DataFrame(RANDOM.integers(1, 60, (9, 6)), [f"g{n}" for n in range(9)], numbers)
    counts.add_prefix(prefix).rename_axis(corner).to_csv(path := tmp_path / "counts.csv")
    sheet = pd.DataFrame({key: sorted(numbers), "condition": [*"aaabbb"]})
    sheet.to_csv(about := tmp_path / "about.csv", index=False)
    options = {"transpose": True, "samples": about, "label": "condition"}
    assert groups(examine_table(path, TableOptions(**options)).dataset) == [*"aabbab"]
    counts.rename_axis("locus").to_csv(path)
    with pytest.raises(InputError, match="could be column names or data"):
        examine_table(path, TableOptions(**options))
    sheet.rename(columns={key: "sample"}).to_csv(about, index=False)
    with pytest.raises(InputError, match="they have none"):
        examine_table(path, TableOptions(**options, header="none"))


def test_counts_with_a_zero_in_every_feature_still_lose_their_depth():
    depths = np.array([1, 2, 4, 8])
    counts = np.outer(depths, RANDOM.integers(5, 900, 41)) * (np.arange(41) % 4 != np.c_[:4])
    found = read(pd.DataFrame(counts).add_prefix("otu"), transform="counts").dataset.depths
    assert found.prod() == pytest.approx(1) and (np.diff(found) > 0).all()


def test_points_are_named_only_when_asked():
    reading = read(NAMED)
    assert reading.dataset.names is None and "--show-names" in reading.account
    assert read(NAMED.set_index("sample")).dataset.names is None
    for options in ({"show_names": True}, {"name": "sample"}):
        assert read(NAMED, **options).dataset.names == tuple(NAMES)


@pytest.mark.parametrize(
    "heading", ["Student ID", "Name of student", "Class teacher", "family", "support", "x"]
)
def test_words_under_any_other_heading_are_offered_and_not_shown(heading):
    reading = read(TABLE.assign(**{heading: ["Thistlewood", "Zelnick", "Oyelaran"] * 8}))
    assert reading.dataset.all_names == {"Your data", "a", "b", "c"}
    assert reading.offers == {heading: ["Thistlewood", "Zelnick", "Oyelaran"]}
    assert f"give --label one of these: {heading}" in reading.account


@pytest.mark.parametrize("heading", ["Species", "tree_type", "Région", "tipo de árbol", "Gruppe"])
def test_a_heading_that_names_a_kind_gives_the_label(heading):
    frame = TABLE.assign(
        who=["Ann", "Bob"] * 12, sex=[*"ffm"] * 8, **{heading: ["Red Oak", "White Pine"] * 12}
    )
    assert read(frame).dataset.group_names == ("Red Oak", "White Pine")


def test_small_groups_are_pooled_unless_the_teacher_chose_the_column():
    frame = TABLE.assign(diagnosis=["rare", "rarer", "rare"] + ["well"] * 18 + ["flu"] * 3)
    dataset = read(frame).dataset
    assert dataset.group_names == ("well", "flu", "other")
    assert dataset.groups[:4].tolist() == [2, 2, 2, 0]
    assert len(read(frame, label="diagnosis").dataset.group_names) == 4
    pairs = read(TABLE.assign(group=[f"pair {n // 2}" for n in range(N)]))
    assert pairs.dataset.label is None and "group" in pairs.offers


def test_asking_for_names_shows_no_address():
    frame = TABLE.assign(mail=[f"{name}@example.org" for name in NAMES], who=NAMES)
    assert read(frame, show_names=True).dataset.names == tuple(NAMES)


def test_a_lesson_may_rename_what_is_not_shown_and_finds_its_sheet(tmp_path):
    NAMED.assign(house=["red", "blue", None] * 8).to_csv(tmp_path / "table.csv", index=False)
    SHEET.to_csv(tmp_path / "about.csv", index=False)
    names = "".join(f'"{name}" = "x"\n' for name in ("s-1", "house", "Red", "missing", "fat"))
    text = f'[data]\nfile = "table.csv"\nsamples = "about.csv"\n[names]\n{names}'
    (tmp_path / "lesson.toml").write_text(text, encoding="utf-8")
    reading = make_plan(chosen_lesson(tmp_path / "lesson.toml", ["projection"])).reading
    assert (reading.dataset.label, reading.dataset.names) == (None, None)
    assert [*reading.offers] == ["house", "diet"]
