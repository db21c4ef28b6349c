"""The table's points on their first two components, for the page to draw."""

from typing import Any

import numpy as np

from pca_explainer.lesson.model import Lesson
from pca_math.dataset import Dataset
from pca_math.flat_map import fit_of
from pca_math.samples import some_rows
from pca_stage.formats import as_drawn, like, share_to
from pca_stage.script.theme import MARKERS, THEMES, Palette, group_colours, group_style

MOST_POINTS, MOST_SHARES, MOST_IN_KEY = 5000, 12, 10


def sketch_map(data: Dataset, lesson: Lesson) -> dict[str, Any]:
    fit, rows, colours = fit_of(data), some_rows(data.rows, MOST_POINTS), THEMES["light"]
    signs = [-1 if axis in lesson.axes.flip else 1 for axis in ("pc1", "pc2")]
    roles = group_colours(data.group_names) or ["points"]
    styles = [(role, group_style(group)[1]) for group, role in enumerate(roles)]
    groups = np.zeros(len(rows), dtype=int) if data.groups is None else data.groups[rows]
    markers = [styles[group][1] for group in groups]
    key = [
        {"name": name, "colour": colours[role], "marker": "circle" if data.shape_names else marker}
        for name, (role, marker) in zip(data.group_names[:MOST_IN_KEY], styles, strict=False)
    ]
    paints = [colours[styles[group][0]] for group in groups]
    if (values := data.label_values) is not None:
        ends = np.nanmin(values), np.nanmax(values)
        levels = (values[rows] - ends[0]) / (ends[1] - ends[0])
        palette = Palette(colours)
        paints = [_on_the_scale(level, palette) for level in levels]
        shown = like(max(map(abs, ends)), 4)
        key = [
            {"name": f"{data.label}: {shown(end)}", "colour": colours[role], "marker": "circle"}
            for end, role in zip(ends, ("low", "high"), strict=True)
        ]
    if data.shapes is not None:
        markers = [MARKERS[shape] for shape in data.shapes[rows]]
        shapes = zip(data.shape_names, MARKERS, strict=False)
        key += [{"name": name, "colour": colours["muted"], "marker": m} for name, m in shapes]
    return {
        "points": as_drawn(fit.transform(data.values[rows], 2) * signs),
        "colours": paints,
        "markers": markers,
        "key": key,
        "axes": [colours["pc1"], colours["pc2"]],
        "shares": fit.shares[:MOST_SHARES].tolist(),
        "held": [share_to(1, share) for share in fit.shares[:2]],
        "all": data.rows,
    }


def _on_the_scale(level: float, palette: Palette) -> str:
    mixed = palette.rgb("residual" if np.isnan(level) else ("low", "high", level))
    return "#" + bytes(round(255 * part) for part in mixed).hex()
