"""The rotated components of a teacher's table, each by the items that load on it most."""

import numpy as np

from pca_math.varimax import is_salient
from pca_scenes.factors.facts import FactorsFacts
from pca_scenes.factors.table import HEADING, loading_bar
from pca_stage.drawing.shapes import Shape
from pca_stage.formats import fixed
from pca_stage.label import Label, labels
from pca_stage.layout import STAGE, Box
from pca_stage.mark import Region
from pca_stage.script.theme import group_style
from pca_stage.text.lettering import figures, words


def leaders(facts: FactorsFacts) -> list[Region]:
    """With room for whole names, and all on one scale."""
    features = facts.whole_names
    names = [
        labels([features[item] for item in facts.leaders(k)], 1000, 30, among=features, most=2)
        for k in range(facts.columns)
    ]
    left = STAGE.left + max(name.width for some in names for name in some) + 40
    return [_page(facts, component, some, left) for component, some in enumerate(names)]


def _page(facts: FactorsFacts, component: int, names: list[Label], left: float) -> Region:
    region, colour = Region(STAGE), group_style(component)[0]
    loadings = facts.after.values[facts.leaders(component), component]
    pitch = (STAGE.height - HEADING) / max(4, len(names))
    ys = STAGE.top + HEADING + (np.arange(len(names)) + 0.5) * pitch
    tracks = [Box(left, y - 26, STAGE.right - 140, y + 26) for y in ys]
    heading = words(facts.label("loading_on", component=facts.name_of(component)), 36, colour, True)

    def draw(grown: float) -> list[Shape]:
        shapes: list[Shape] = [heading.at(tracks[0].centre[0], STAGE.top + HEADING / 2, "centre")]
        for track, loading in zip(tracks, loadings, strict=True):
            shapes += loading_bar(track, loading * grown, colour, 1 if is_salient(loading) else 0.4)
            number = figures(fixed(loading * grown), 36, bold=True)
            shapes.append(number.at(STAGE.right, track.centre[1], "right"))
        return shapes

    placed = zip(names, ys, strict=True)
    lines = [line for name, y in placed for line in name.at(STAGE.left, y, "left")]
    region.mark(lambda: lines, "names")
    region.growing(draw, "loadings")
    return region
