"""The values that only the questions and descriptions of `newdata` need."""

from pca_scenes.newdata.facts import NewdataFacts
from pca_stage.formats import as_written, fixed

PETAL_LENGTH = 2


def values_for(facts: NewdataFacts) -> dict[str, str]:
    batch = facts.test[~facts.small, PETAL_LENGTH]
    given = {
        "petal": fixed(batch.max(), 1),
        "mean": fixed(facts.fit.mean[PETAL_LENGTH]),
        "scale": fixed(facts.fit.scale[PETAL_LENGTH]),
        "batch_mean": fixed(batch.mean()),
    }
    petal, mean, scale, batch_mean = map(as_written, given.values())
    records = {"measured": facts.example, "recorded": facts.odd, "rebuilt": facts.rebuilt}
    return {
        **given,
        **{name: facts.listed([fixed(v, 1) for v in row]) for name, row in records.items()},
        "standardised": fixed((petal - mean) / scale),
        "by_batch": fixed((petal - batch_mean) / scale),
        "unscaled": fixed(petal - mean),
        "uncentred": fixed(petal / scale),
    }
