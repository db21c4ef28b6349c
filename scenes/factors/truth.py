"""Two estimates of what each item shares, and the truth."""

from dataclasses import replace

import numpy as np

from pca_math.dataset import Array
from pca_scenes.factors.table import HEADING, LETTER, Table
from pca_stage.drawing.shapes import Dots, Layer, Lines, Shape, patch
from pca_stage.formats import fixed
from pca_stage.knob import Step, then
from pca_stage.layout import STAGE, Box
from pca_stage.mark import Mark, show
from pca_stage.text.lettering import Text, figures, words

TOP = STAGE.top + HEADING / 2 - 6


def truth(table: Table) -> tuple[Step, Step, Step]:
    """Each item's communality: by PCA, by factor analysis, and as it really is."""
    facts, ys = table.facts, table.middles() + 12
    zero, width = table.left, STAGE.right - table.left
    tracks = [Box(zero, y - 18, STAGE.right, y + 18) for y in ys]
    backdrop: list[Shape] = [
        *(patch(track, "grid", layer=Layer.GRID) for track in tracks),
        words(facts.label("on_average"), 30, "muted", room=zero - 170).at(STAGE.left + LETTER, TOP),
        figures(fixed(1), 30, "muted").at(STAGE.right, ys.min() - 42, "right"),
    ]

    def key(name: str, colour: str, place: float, grown: float) -> Text:
        text = words(facts.label(name), 34, colour, True, 0.4 * width).at(zero + place * width, TOP)
        return replace(text, alpha=grown)

    def estimate(shares: Array, name: str, colour: str, marker: str, place: float) -> Mark:
        def draw(grown: float) -> list[Shape]:
            reached = shares[facts.rows] * grown
            spots = np.column_stack([zero + width * reached, ys])
            numbers = (
                figures(fixed(share), 30, colour, True).at(x, y - 42, "centre")
                for share, (x, y) in zip(reached, spots, strict=True)
            )
            dots = Dots(spots, 12, colour, marker=marker, layer=Layer.ARROWS)
            return [key(name, colour, place, grown), dots, *numbers]

        return table.growing(draw, name)

    def bars(grown: float) -> list[Shape]:
        shapes: list[Shape] = [key("truth", "points", 0, grown)]
        for track, share in zip(tracks, facts.truth[facts.rows] * grown, strict=True):
            bar = track._replace(right=zero + width * share)
            shapes += [
                patch(bar, "points", 0.25),
                Lines(bar.corners[1], bar.corners[2], "points", 4),
                figures(fixed(share), 28, "ink", True).inside(track.trim(16)),
            ]
        return shapes

    by_pca = estimate(facts.after.communalities, "by_pca", "ink", "circle", 0.72)
    by_model = estimate(facts.shared, "by_model", "group3", "diamond", 0.31)
    opening = show([table.names, table.mark(lambda: backdrop, "tracks")])
    return then(opening, by_pca.appear()), by_model.appear(), table.growing(bars).appear(1.4)
