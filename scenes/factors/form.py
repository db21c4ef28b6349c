"""The questionnaire, as students fill it in."""

import numpy as np

from pca_data.questionnaire import HIGHEST, LOWEST
from pca_math.pair import directions
from pca_scenes.factors.table import Table
from pca_stage.drawing.shapes import Curve, Dots, Shape
from pca_stage.formats import count
from pca_stage.knob import Knob, Step, mix, then
from pca_stage.layout import STAGE
from pca_stage.mark import show

STUDENTS_SEEN = 4
RING = 22 * directions(36)[[*range(36), 0]]


def answers(table: Table) -> tuple[Step, Step]:
    """A few students fill in the form; then each disc's area counts all who gave its answer."""
    ratings, scale = table.facts.data.values, np.arange(LOWEST, HIGHEST + 1)
    student, counted = Knob(), Knob()
    across = np.linspace(table.left + 180, STAGE.right - 180, len(scale))
    ends = {LOWEST: "disagree", HIGHEST: "agree"}
    headings = [
        table.heading(table.facts.label(ends[r]) if r in ends else count(r), "muted", x)
        for r, x in zip(scale.tolist(), across, strict=True)
    ]
    spots = np.array([(x, y) for y in table.middles() for x in across])
    counts = (ratings.T[:, :, None] == scale).sum(axis=1).ravel()

    def draw() -> list[Shape]:
        whose, onwards = divmod(student(), 1)
        given = mix(ratings[int(whose)], ratings[int(whose) + 1], onwards)
        ticks = np.column_stack([np.interp(given, scale, across), table.middles()])
        return [
            *headings,
            *(Curve(spot + RING, "residual", 2.5, 1 - counted()) for spot in spots),
            Dots(ticks, 15 * (1 - counted())),
            Dots(spots, 36 * counted() * np.sqrt(counts / counts.max())),
        ]

    form = table.mark(draw, "form").passing()
    turns = (then(Knob().to(1, 0.35), student.to(n, 0.55)) for n in range(1, STUDENTS_SEEN))
    return then(show([table.names, form]), *turns), counted.to(1, 1.2)
