"""The answers to the questions of `newdata` and `regression`, checked as in `question_checks`."""

import numpy as np
from question_checks import IRIS, check, numbers_in, same
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import resample


def flower_model(values):
    return make_pipeline(StandardScaler(), PCA(2)).fit(values)


def on_components(k):
    return make_pipeline(StandardScaler(), PCA(k), LinearRegression())


@check
def newdata_standardised(case):
    mean, scale, _, petal = numbers_in(case.question("standardised").ask)
    training = IRIS[case.facts.training_rows, 2]
    assert np.allclose([mean, scale], [training.mean(), training.std(ddof=1)], atol=0.005)
    return (petal - mean) / scale


@check
def newdata_refit(case):
    before, after = (flower_model(v).transform(IRIS) for v in (case.facts.training, IRIS))
    moved = np.linalg.norm(np.abs(before) - np.abs(after), axis=1) > 1e-3
    training, test = moved[case.facts.training_rows], moved[case.facts.test_rows]
    return {
        "Both": training.all() and test.all(),
        "Only": test.any() and not training.any(),
        "Neither": not moved.any(),
    }


@check
def newdata_same_spot(case):
    """The odd record, and what it is rebuilt as."""
    model, odd = flower_model(case.facts.training), case.facts.odd[None]
    twins = np.vstack([odd, model.inverse_transform(model.transform(odd))])
    assert same(*model.transform(twins))
    rebuilt = model.inverse_transform(model.transform(twins))
    return {
        "rebuilds": same(*rebuilt),
        "error": same(*np.linalg.norm(twins - rebuilt, axis=1)),
        "measurements": same(*twins),
    }


@check
def regression_unsafe(case):
    sides, age = case.facts.sides, case.facts.age
    (short, _), (long, wide) = sides.min(axis=0), sides.max(axis=0)
    leaves = {"short": (short, wide), "A long": (long, wide), "average": sides.mean(axis=0)}
    fits = [LinearRegression().fit(*resample(sides, age, random_state=n)) for n in range(30)]
    swings = np.std([fit.predict([*leaves.values()]) for fit in fits], axis=0)
    return dict(zip(leaves, swings == swings.max(), strict=True))


@check
def regression_folds(case):
    """Which of them gives the error that the lesson draws for its first fold."""
    facts = case.facts
    alcohol, others, hidden = facts.wines[:, 0], facts.wines[:, 1:], facts.folds == 0

    def gives_the_drawn_error(rows):
        scores = on_components(facts.best)[:-1].fit(others[rows]).transform(others)
        predicted = LinearRegression().fit(scores[~hidden], alcohol[~hidden]).predict(scores)
        error = np.mean((predicted - alcohol)[hidden] ** 2)
        return np.isclose(error, facts.fold_errors[0, facts.best - 1])

    fitted_on = {"not hidden": ~hidden, "All": slice(None), "The hidden": hidden}
    return {phrase: gives_the_drawn_error(rows) for phrase, rows in fitted_on.items()}


@check
def regression_must(case):
    pca = PCA(1).fit(case.facts.sides)
    explained = np.corrcoef(pca.transform(case.facts.sides)[:, 0], case.facts.shade)[0, 1] ** 2
    (share,) = pca.explained_variance_ratio_
    assert round(100 * share) == numbers_in(case.question("must").ask)[0]
    return {"None": explained < 1e-9, "half": explained >= 0.5, "About": explained > share - 0.1}
