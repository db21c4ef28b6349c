"""One component's weights: as bars or, for columns that have an order, as a curve."""

import numpy as np

from pca_math.meaning import stretches
from pca_scenes.components.facts import ComponentsFacts
from pca_stage.bars import MOST_STACKED, Bars
from pca_stage.drawing.shapes import Curve, Layer, Lines, Shape, patch
from pca_stage.formats import like
from pca_stage.layout import MIN_TEXT, Box
from pca_stage.mark import Mark, Region
from pca_stage.plane import first_part
from pca_stage.read_map import COLOURS, RIGHT
from pca_stage.tags import told_apart
from pca_stage.text.lettering import figures, words

TICKS = 3


def weights_panel(facts: ComponentsFacts, component: int) -> tuple[Region, Mark]:
    """The panel, and a band behind the columns that the words are about."""
    return (_bars if facts.order is None else _curve)(facts, component)


def _bars(facts: ComponentsFacts, component: int) -> tuple[Region, Mark]:
    shown, meaning = facts.bars(component), facts.meanings[component]
    weights = facts.map.fit.components[component, shown]
    reach = np.abs(weights).max()
    form, names = like(reach, 2), [facts.data.features[column] for column in shown]
    bars = Bars(
        RIGHT, names if len(shown) <= MOST_STACKED else told_apart(names, 560), form(-reach)
    )
    which = "weights_of" if len(shown) == len(facts.data.features) else "heaviest_of"
    bars.heading(facts.label(which, axis=facts.axis_name(component)), COLOURS[component])
    bars.signed(weights, reach, form, COLOURS[component])
    band = bars.highlight(*np.flatnonzero(np.isin(shown, meaning.high + meaning.low)))
    bars.marks.remove(band)  # it comes with the words, not with the panel
    return bars, band


def _curve(facts: ComponentsFacts, component: int) -> tuple[Region, Mark]:
    assert facts.order is not None
    order, colour, meaning = facts.order, COLOURS[component], facts.meanings[component]
    weights = facts.map.fit.components[component, order]
    reach = np.abs(weights).max()
    form = like(reach, 2)
    area = RIGHT.trim(left=figures(form(-reach), MIN_TEXT).width + 20, top=90, right=8, bottom=70)
    zero = area.centre[1]
    x = np.linspace(area.left, area.right, len(order))
    points = np.column_stack([x, zero - weights / reach * area.height / 2])

    heading = facts.label("weights_of", axis=facts.axis_name(component))
    axes: list[Shape] = [
        words(heading, 32, colour, room=RIGHT.width).at(RIGHT.left, RIGHT.top + 24)
    ]
    for value, y in ((reach, area.top), (0, zero), (-reach, area.bottom)):
        ends = np.array([[area.left, y], [area.right, y]])
        axes.append(Lines(ends[0], ends[1], "grid" if value else "muted", layer=Layer.GRID))
        axes.append(figures(form(value), MIN_TEXT, "muted").at(area.left - 14, y, "right"))
    places = np.linspace(0, len(order) - 1, TICKS, dtype=int)
    for place in places:
        name = words(facts.data.features[order[place]], MIN_TEXT, "muted", room=area.width / 4)
        middle = np.clip(x[place], area.left + name.width / 2, area.right - name.width / 2)
        axes.append(name.at(middle, area.bottom + 44, "centre"))

    def draw(grown: float) -> list[Shape]:
        traced = first_part(points, grown)
        under = np.vstack([traced, [traced[-1, 0], zero], [area.left, zero]])
        return [Curve(under, colour, 0, 0.2, layer=Layer.FILL), Curve(traced, colour, 5)]

    panel, place_of = Region(RIGHT), np.argsort(order)
    panel.mark(lambda: axes, "axes")
    panel.growing(draw, "curve")
    runs = [*stretches(meaning.high, order), *stretches(meaning.low, order)]
    spans = [x[place_of[[run[0], run[-1]]]] + (-4, 4) for run in runs]
    bands = [patch(Box(a, area.top, b, area.bottom), "ink", 0.1, Layer.GRID) for a, b in spans]
    return panel, Mark(RIGHT, lambda: bands, "band")
