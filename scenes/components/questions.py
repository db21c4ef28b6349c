"""The values that only the questions and descriptions of `components` need."""

import math
from functools import partial

import numpy as np

from pca_scenes.components.facts import ComponentsFacts
from pca_stage.formats import count, fixed
from pca_stage.script.questions import clear_choices

HIGH, LOW = 2, -1
"""The values of an imagined point."""
READ_OUT = 5
"""How many bars of a chart its description gives."""


def values_for(facts: ComponentsFacts) -> dict[str, str]:
    weights = facts.map.fit.components[0]
    heaviest = np.abs(weights).argmax()
    places = max(2, 1 - math.floor(math.log10(abs(weights[heaviest]))))
    weights = weights.round(places)  # so that a student's sum comes out exactly
    heavy, others = weights[heaviest], np.delete(weights, heaviest)
    light = others[(others * heavy).argmin()]  # of the other sign, if there is one
    form = partial(fixed, places=places)
    given = {"heavy": form(heavy), "light": form(light), "high": count(HIGH), "low": count(LOW)}
    given |= _in_the_charts(facts)
    return given | clear_choices(
        form,
        abs(heavy) / 10,
        score=HIGH * heavy + LOW * light,
        unsigned=HIGH * heavy - LOW * light,
        weights_alone=heavy + light,
        values_alone=HIGH + LOW,
    )


def _in_the_charts(facts: ComponentsFacts) -> dict[str, str]:
    fit, view, names = facts.map.fit, facts.map.view, facts.data.features
    heaviest = sorted(facts.bars(0), key=lambda column: -abs(view[column, 0]))[:READ_OUT]
    arrows = (f"{names[c]} {facts.listed([*map(fixed, view[c])])}" for c in facts.arrows)
    return {
        "heaviest_weights": "; ".join(f"{names[c]} {fixed(view[c, 0])}" for c in heaviest),
        "arrow_weights": "; ".join(arrows),
        "first_bars": "; ".join(map(facts.share, fit.shares[: min(READ_OUT, fit.rank)])),
    }
