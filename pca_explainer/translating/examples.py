"""What the placeholders hold, on the built-in data and on two made-up tables."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.plan import Plan, make_plan
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_explainer.translating.english import Examples
from pca_math.samples import noise
from pca_scenes import catalogue

COLUMNS = ["height", "weight", "pulse", "income", "rent", "savings", "maths", "art", "music"]


def examples() -> Examples:
    found: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for planned in (planned for plan in _plans() for planned in plan.chapters):
        facts = planned.facts
        assert facts
        told = [facts.values_for(beat) for beat in facts.played]
        for values in (planned.values_for_questions(facts), *told):
            for name, value in values.items():
                known, shown = found[planned.id][name], value or "(nothing)"
                if shown not in known and not (known and shown.lstrip("−")[:1].isdigit()):
                    known.append(shown)
    return found


def _plans() -> Iterator[Plan]:
    yield make_plan(Lesson(chapters=catalogue.ALL))
    causes = noise((90, 3), 1.0, seed=1) * (3, 2, 1.5)
    values = np.repeat(causes, 3, axis=1) + noise((90, 9), 1.0, seed=2)
    table = pd.DataFrame(values * np.geomspace(1, 100, 9), columns=COLUMNS)
    grouped = table.assign(
        region=np.array(["north", "south", "east"])[np.digitize(causes[:, 0], (-1, 1))],
        sex=["female", "male"] * 45,
        town=[f"Town {number}" for number in range(90)],
    )
    roles = {"label": "region", "shape": "sex", "name": "town", "rotate": "varimax"}
    for data, options in ((grouped, roles), (table, {"label": "weight"})):
        yield make_plan(Lesson(), read_memory(data, TableOptions(**options)))
