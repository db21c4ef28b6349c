"""What the pages need for "Find the best view". It holds only what the chapter's tour draws."""

import numpy as np

from pca_math.dataset import Array, Indices
from pca_math.samples import some_rows
from pca_math.tour import Tour
from pca_math.views import facing
from pca_stage.script.map_facts import MapFacts
from pca_stage.script.record import ViewFigure

MOST_POINTS = 2000
FARTHEST_KEPT = 20
"""Of a sample: a few far points may be what sets the best view."""
STEPS_TO_THE_EDGE = 999


def view_figure(facts: MapFacts, tour: Tour) -> ViewFigure | None:
    """None if the lesson cuts the beats that draw the three columns, or their turn to the map."""
    played = {facts.script.beats[beat].claim for beat in facts.played}
    if not {"opening", "turning"} <= played:
        return None
    flat, space = facts.map, tour.dimensions()
    rows = _rows_to_draw(facts)
    points = flat.centred[rows] @ space
    points = np.rint(points * STEPS_TO_THE_EDGE / np.abs(points).max()).astype(int)
    # By position: in a class list, a row's place says whose it is.
    order = np.lexsort(points.T[::-1])
    weights, best = flat.fit.components @ space, space.T @ flat.view
    spread = weights.T * flat.fit.shares @ weights
    figure = ViewFigure(
        points=points[order].tolist(),
        rows=facts.data.rows,
        columns=len(facts.data.features),
        spread=spread.tolist(),
        spokes=[(facts.data.features[column], space[column].tolist()) for column in flat.spokes],
        best_of_three=facing(_best_of_three(spread), best).T.tolist(),
        best=best.T.tolist(),
        axes=(facts.label("pc1"), facts.label("pc2")),
        places=facts.places,
        prepared=", ".join(facts.prepared(facts.data)),
    )
    if flat.groups is not None and "reveal" in played:
        figure.groups = flat.groups[rows][order].tolist()
        named = facts.named_groups
        figure.group_names = [named.get(group, "") for group in range(len(facts.data.group_names))]
    return figure


def _rows_to_draw(facts: MapFacts) -> Indices:
    farthest = facts.map.farthest(FARTHEST_KEPT)
    others = np.setdiff1d(np.arange(len(facts.map.drawn)), farthest)
    return np.concatenate([farthest, others[some_rows(len(others), MOST_POINTS - FARTHEST_KEPT)]])


def _best_of_three(spread: Array) -> Array:
    view = np.zeros((len(spread), 2))
    view[:3] = np.linalg.eigh(spread[:3, :3]).eigenvectors[:, :0:-1]
    return view
