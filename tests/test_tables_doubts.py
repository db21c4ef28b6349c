"""What the numbers prove is acted on, what is only likely is asked, and nothing else is."""

import json
import os
import shlex
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from pca_explainer.cli.commands import main
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.questions import Questions
from pca_explainer.tables.read import TableFile, examine_table, read_memory
from pca_math.errors import InputError

N = 36
RANDOM = np.random.default_rng(3)
SUBJECTS = ["maths", "physics", "english", "art"]
MARKS = pd.DataFrame(
    (60 + 7 * RANDOM.normal(size=(N, 1)) + 8 * RANDOM.normal(size=(N, 4))).round(), columns=SUBJECTS
)
PUPILS = [f"Kid {chr(65 + i // 6)}{chr(97 + i % 6)}" for i in range(N)]
BOOK = MARKS.copy()
BOOK.insert(0, "pupil", PUPILS)
SIZES = np.exp(RANDOM.normal(5, 2, (600, 1)))
GENES = pd.DataFrame(RANDOM.poisson(SIZES * RANDOM.uniform(0.5, 2, 6)), columns=[*"abcdef"])
GENES.insert(0, "gene", [f"g{i}" for i in range(600)])


@pytest.fixture
def save(tmp_path):
    def save(frame, header=True):
        frame.to_csv(path := tmp_path / "table.csv", index=False, header=header)
        return path

    return save


def examine(path, **options):
    return examine_table(path, TableOptions(**options))


def with_rows(*rows, at=N, table=BOOK):
    more = pd.DataFrame(rows, columns=table.columns)
    return pd.concat([table[:at], more, table[at:]], ignore_index=True)


def is_marks(dataset):
    return dataset.values.tolist() == MARKS.values.tolist()


def answers(path):
    """The dataset under each answer offered; none may raise another question."""
    with pytest.raises(Questions) as caught:
        examine(path)
    settled = [answer.settled for q in caught.value.questions for answer in q.answers]
    return [examine(path, **options).dataset for options in settled]


TOTAL = MARKS.sum(axis=1)
DERIVED = {
    "sum": TOTAL,
    "mean": MARKS.mean(axis=1).round(1),
    "range": MARKS.max(axis=1) - MARKS.min(axis=1),
    "standard deviation": MARKS.std(axis=1).round(2),
    "weighted sum": (MARKS @ [0.4, 0.1, 0.3, 0.2]).round(1),
    "rank": MARKS.art.rank(ascending=False, method="min"),
}


@pytest.mark.parametrize("kind", DERIVED)
def test_a_derived_column_is_supplementary(save, kind):
    path = save(BOOK.assign(x=DERIVED[kind]))
    reading = examine(path)
    assert is_marks(reading.dataset)
    assert reading.dataset.supplementary["x"].tolist() == DERIVED[kind].tolist()
    assert kind in reading.account
    assert TableFile(path).follow(reading.recipe).dataset.digest == reading.dataset.digest
    assert examine(path, supplementary="none").dataset.features[-1] == "x"


def test_options_stored_before_totals_were_proved_read_the_same_columns(save):
    path = save(MARKS.assign(total=TOTAL, kind=[1, 2] * 18))
    dataset = TableFile(path).follow(TableOptions(ignore=(4,), transpose=False)).dataset
    assert dataset.features == (*SUBJECTS[:3], "total", "kind")


def test_a_score_is_asked_about_unless_it_is_ranked_too(save):
    score = (((MARKS / 10) ** 1.2) @ [30, 35, 25, -30]).round()
    assert is_marks(answers(save(MARKS.assign(score=score)))[0])
    heats = pd.Series(["a", "b"] * 18)
    place = score.groupby(heats).rank(ascending=False, method="min")
    dataset = examine(save(MARKS.assign(place=place, score=score, heat=heats))).dataset
    assert is_marks(dataset)
    assert list(dataset.supplementary) == ["place", "score"]
    assert is_marks(
        examine(save(MARKS.assign(place=place, score=score, heat=heats)), label="score").dataset
    )


def test_of_a_total_and_its_two_parts_the_total_is_set_aside_wherever_it_stands(save):
    both = (MARKS.maths + MARKS.physics).rename("both")
    for at in (0, 2, 4):
        frame = pd.concat([MARKS.iloc[:, :at], both, MARKS.iloc[:, at:]], axis=1)
        assert is_marks(examine(save(frame)).dataset)


def test_a_score_between_its_bounds_is_asked_about(save):
    margin = RANDOM.uniform(1, 2, N).round(2)
    datasets = answers(save(MARKS.assign(upper=MARKS.art + margin, lower=MARKS.art - margin)))
    assert [dataset.features[3:] for dataset in datasets] == [
        ("upper", "lower"),
        ("art",),
        ("art", "upper", "lower"),
    ]


def by_class(summary="sum"):
    parts = [BOOK[start : start + 12] for start in (0, 12, 24)]
    return pd.concat(
        [with_rows(["Yhteensä", *p[SUBJECTS].agg(summary).round(2)], at=12, table=p) for p in parts]
    )


MARGINS = {
    "mean and spread": with_rows(["ka", *MARKS.mean().round(1)], ["kh", *MARKS.std().round(1)]),
    "extremes with a mean": with_rows(
        ["ylin", *MARKS.max()], ["alin", *MARKS.min()], ["ka", *MARKS.mean().round()]
    ),
    "mean on top": with_rows(["kaikki", *MARKS.mean().round(2)], at=0),
    "subtotals": by_class(),
    "class means": by_class("mean"),
}


@pytest.mark.parametrize("kind", MARGINS)
def test_summary_rows_in_any_language_in_a_file_or_a_dataframe(save, kind):
    reading = examine(save(MARGINS[kind]))
    assert is_marks(reading.dataset)
    assert "--keep-rows" in reading.account
    assert is_marks(read_memory(MARGINS[kind].set_index("pupil"), TableOptions()).dataset)


def test_rows_that_only_resemble_summaries_stay(save):
    assert examine(save(with_rows(["Top Kid", *MARKS.max()]))).dataset.rows == N + 1
    absent = with_rows(["Absent Kid", 0, 0, 0, 0], ["Yhteensä", *MARKS.sum()])
    assert examine(save(absent)).dataset.rows == N + 1
    ratings = pd.DataFrame(RANDOM.integers(1, 5, (300, 12))).add_prefix("q")
    ratings.iloc[-1] = 1  # which is also each column's standard deviation, rounded
    assert examine(save(ratings)).dataset.rows == 300
    doubling = pd.DataFrame({"cells": 2 ** np.arange(14), "mass": 3 * 2 ** np.arange(14)})
    assert examine(save(doubling)).dataset.rows == 14


def test_rows_are_kept_and_dropped_by_name_or_number_and_recorded_by_number(save):
    path = save(with_rows(["World", *MARKS.sum()]))
    reading = examine(path, keep_rows="world", drop_rows=[PUPILS[0], "4-5"])
    assert reading.dataset.values.tolist() == [
        *MARKS.drop([0, 2, 3]).values.tolist(),
        [*MARKS.sum()],
    ]
    assert (reading.recipe.drop_rows, reading.recipe.keep_rows) == ((2, 4, 5), (N + 2,))
    with pytest.raises(InputError, match=r"no row 'Wrld'.* mean 'World'"):
        examine(path, drop_rows="Wrld")
    for absent in (99, 10**30):
        with pytest.raises(InputError, match=f"no row '{absent}'"):
            examine(path, drop_rows=absent)


def first(values):
    return pd.concat([pd.Series(values, name="x"), MARKS], axis=1)


DOUBTS = {
    "an id": (first(RANDOM.choice(np.arange(10_000, 99_999), N, replace=False)), True),
    "a class": (first(np.repeat([1, 2, 3, 4], 9)), True),
    "a class with no header": (MARKS.assign(x=[2, 4] * 18), False),
    "full marks": (with_rows(["Max", 100, 100, 100, 100], at=0), True),
    "weights": (with_rows(["paino", 0.2, 0.3, 0.25, 0.25], at=0), True),
    "a point called Total": (with_rows(["Total", 61, 55, 67, 58]), True),
    "years": (MARKS.assign(harvest=RANDOM.integers(1990, 2020, N)), True),
    "months": (MARKS.assign(mois=RANDOM.integers(1, 13, N)), True),
    "an index": (MARKS.assign(index=RANDOM.integers(80, 140, N)), True),
    "an outcome": (MARKS.assign(target=RANDOM.normal(size=N)), True),
    "a copy": (MARKS.assign(x=(MARKS.art * 0.37 - 2).round(1)), True),
    "a difference": (MARKS.assign(change=MARKS.art - MARKS.maths), True),
    "earlier scores": (MARKS.assign(PC1=RANDOM.normal(size=N), PC2=RANDOM.normal(size=N)), True),
    "a place": (MARKS.assign(lat=RANDOM.uniform(40, 50, N), lon=RANDOM.uniform(0, 9, N)), True),
}


@pytest.mark.parametrize("kind", DOUBTS)
def test_the_first_answer_leaves_it_out_and_the_last_fits_it(save, kind):
    frame, header = DOUBTS[kind]
    datasets = answers(save(frame, header))
    assert is_marks(datasets[0])
    assert datasets[-1].values.shape == frame.select_dtypes("number").shape


@pytest.mark.parametrize("code", [-999, -9, 999])
def test_a_missing_value_code(save, code):
    coded = MARKS.copy()
    coded.iloc[[3, 7], 1] = code
    missing, true = answers(save(coded))
    assert missing.values.tolist() == MARKS.drop([3, 7]).values.tolist()
    assert true.values.tolist() == coded.values.tolist()


def test_september_is_no_code_and_doses_are_no_counter(save):
    assert examine(save(MARKS.assign(x=[5, 6, 7, 8, 9, 9] * 6))).dataset.rows == N
    doses = MARKS[:12].assign(dose=range(1, 13))
    assert answers(save(doses))[-1].features[-1] == "dose"


def test_samples_in_columns_and_raw_counts_are_asked_together(save):
    datasets = answers(save(GENES))
    assert [dataset.rows for dataset in datasets] == [6, 600, 6, 6]
    assert [step.name for step in datasets[0].steps] == ["counts", "top", "centred"]


def test_logged_expression_with_gaps_is_asked_about_and_every_answer_works(save):
    logged = np.log2(GENES.set_index("gene") + 1).round(2)[:200]
    logged = logged.mask(RANDOM.uniform(size=logged.shape) < 0.05)
    datasets = answers(save(logged.reset_index()))
    assert (
        datasets[0].values.T.tolist()
        == logged.dropna().loc[lambda t: t.std(axis=1) > 0].values.tolist()
    )


def test_an_answer_that_cannot_work_says_why_in_place_of_a_command(save):
    turned = BOOK.set_index("pupil").assign(house=["red", "blue"] * 18).T.iloc[[0, 4, 1, 2, 3]]
    with pytest.raises(Questions, match=r"(?s)--transpose\n.*In row 3, 'red'") as caught:
        examine(save(turned.reset_index()))
    assert "--no-transpose" not in str(caught.value)


def test_a_row_of_groups_shows_that_the_samples_are_in_columns(save):
    turned = BOOK.assign(house=["red", "blue"] * 18).set_index("pupil").T.reset_index()
    with pytest.raises(Questions, match="'house' sorts the columns"):
        examine(path := save(turned))
    reading = examine(path, transpose=True)
    assert is_marks(reading.dataset) and reading.offers == {"house": ["red", "blue"]}


def test_every_command_offered_runs(save, monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["pca-explainer", *words])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capsys.readouterr().err

    frame = DOUBTS["an id"][0].rename(columns={"x": "Code word"})
    frame.insert(1, "set", [0, 1] * 18)
    frame.loc[2, "art"] = -999
    status, said = run("inspect", str(save(frame)))
    lines = [line for line in said.splitlines() if line.strip().startswith("pca-explainer")]
    assert (status, len(lines)) == (2, 7)
    for line in lines:
        assert run(*shlex.split(line.replace("\\", "/"))[1:]) == (0, "")


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_at_a_terminal_the_questions_are_answered_by_number(save, cli):
    frame = MARKS.assign(house=["red", "blue"] * 18, harvest=RANDOM.integers(1990, 2020, N))
    ours, theirs = os.openpty()
    command = [sys.executable, "-P", "-m", "pca_explainer", "inspect", save(frame), "--json"]
    os.write(ours, b"7\n2\n2\n")
    done = subprocess.run(command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, timeout=200)
    report, said = json.loads(done.stdout), os.read(ours, 10_000).decode()
    assert (report["features"][-1], report["label"]) == ("harvest", "house")
    assert said.count("Type a number") == 3 and "2. By 'house': red, blue" in said
    repeat = said.partition("again, add: ")[2].splitlines()[0]
    assert json.loads(cli(*command[4:], *shlex.split(repeat)).stdout) == report


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (MARKS.corr().reset_index(), "needs the rows themselves"),
        (MARKS.assign(lead=["<0.05", "<0.05", 0.3] * 12), "'<0.05' under 'lead' is a bound"),
        (MARKS.map(lambda mark: "Agree" if mark > 60 else "Disagree"), "answers are words"),
    ],
)
def test_tables_that_pca_cannot_take_name_the_cause(save, frame, message):
    with pytest.raises(InputError, match=message):
        examine(save(frame))
