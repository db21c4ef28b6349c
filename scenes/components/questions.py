"""The values that only the questions of `components` need."""

import math
from functools import partial

import numpy as np

from pca_scenes.components.facts import ComponentsFacts
from pca_stage.formats import count, fixed
from pca_stage.script.questions import clear_choices

HIGH, LOW = 2, -1
"""The values of an imagined point."""


def values_for(facts: ComponentsFacts) -> dict[str, str]:
    weights = facts.map.fit.components[0]
    heaviest = np.abs(weights).argmax()
    places = max(2, 1 - math.floor(math.log10(abs(weights[heaviest]))))
    weights = weights.round(places)  # so that a student's sum comes out exactly
    heavy, others = weights[heaviest], np.delete(weights, heaviest)
    light = others[(others * heavy).argmin()]  # of the other sign, if there is one
    form = partial(fixed, places=places)
    given = {"heavy": form(heavy), "light": form(light), "high": count(HIGH), "low": count(LOW)}
    return given | clear_choices(
        form,
        abs(heavy) / 10,
        score=HIGH * heavy + LOW * light,
        unsigned=HIGH * heavy - LOW * light,
        weights_alone=heavy + light,
        values_alone=HIGH + LOW,
    )
