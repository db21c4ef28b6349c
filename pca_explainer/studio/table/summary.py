"""All that the Table screen says around its grid."""

from typing import Any

import numpy as np

from pca_explainer.lesson.model import Lesson
from pca_explainer.publish.disclosure import shown_of
from pca_explainer.studio.table.edits import answering
from pca_explainer.studio.table.examined import examined
from pca_explainer.studio.table.grid import left_out, plainly
from pca_explainer.studio.table.sketch_map import sketch_map
from pca_explainer.studio.titles import SET_IN_THE_GRID
from pca_explainer.tables.declared import OPTIONS
from pca_explainer.tables.infer.view import View
from pca_explainer.tables.questions import Questions
from pca_explainer.tables.read import Reading
from pca_explainer.tables.wording import counted, listed

Summary = dict[str, Any]


def summary(lesson: Lesson) -> Summary:
    found, given = examined(lesson.data), lesson.data.options
    told: Summary = {"questions": [], "leftOut": [], "sheets": [], "ofThisLayout": SET_IN_THE_GRID}
    if view := found.view:
        told |= {
            "sheets": view.whole.sheets,
            "sheet": view.whole.sheet,
            "isTurned": view.whole.place_word == "column",
            "leftOut": [_left_out(view, *each) for each in left_out(found).items()],
        }
    if isinstance(found.result, Reading):
        return told | {"reading": _reading(lesson, found.result)}
    if not isinstance(found.result, Questions):
        return told | {"problem": str(found.result)}
    for question in found.result.questions:
        answers = [
            {"words": a.meaning, "edits": answering(given, a.options)} for a in question.answers
        ]
        told["questions"].append({"evidence": question.evidence, "answers": answers})
    return told


def _left_out(view: View, why: str, places: np.ndarray) -> Summary:
    first = np.searchsorted(view.whole.places[view.whole.filled], places[0])
    return {
        "count": counted(len(places), view.whole.place_word),
        "why": plainly(why),
        "first": int(first),
    }


def _reading(lesson: Lesson, reading: Reading) -> Summary:
    data = reading.dataset.renamed(reading.replacements(lesson.names))
    offers = [
        {
            "name": column if isinstance(column, str) else [*reading.roles][column - 1],
            "words": listed(words),
            "edits": answering(lesson.data.options, {"label": column}),
        }
        for column, words in reading.offers.items()
    ]
    return {
        "size": f"{counted(data.rows, 'point')}, {counted(len(data.features), 'measurement')}",
        "isStandardised": data.standardise,
        "transform": next(
            (s.name for s in data.steps if s.name in OPTIONS["transform"].choices), "none"
        ),
        "hasNames": any(role.kind == "name" for role in reading.roles.values()),
        "showsNames": data.names is not None,
        "shown": shown_of(data),
        "offers": offers,
        "account": reading.account,
        "map": sketch_map(data, lesson),
    }
