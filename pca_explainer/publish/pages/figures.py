"""Which figures a lesson has, and the chapter and the steps that each belongs to."""

from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from pca_explainer.publish.manifest import Manifest
from pca_explainer.publish.pages.words import PageWords
from pca_math.samples import some_rows
from pca_stage.script.record import ChapterRecord, CloudFigure, KeepFigure, MapFigure, ViewFigure
from pca_stage.script.theme import MARKERS, group_colours, group_style

SHARED_SCRIPTS = ("vectors.js", "plot.js", "handling.js", "figures.js")
SCRIPTS = {
    "line": ("line.js",),
    "points": ("pair.js", "points-plot.js", "points.js"),
    "view": ("space.js", "view-plot.js", "view.js"),
    "map": ("labels.js", "legend.js", "map.js"),
    "keep": ("keep.js",),
}
STEPS = {
    "line": {
        "idea": "ask_one shadows kept error sweep pythagoras ask_best pc1",
        "eigen": "ask_why direction formula peak valley",
    },
    "view": {
        "projection": "flowers table sculpture readout ask_more ask_three two_columns turn "
        "turn_strongest landed map_good map_fair map_poor"
    },
}
"""The beats that belong to another figure than the rest of their chapter."""
ABOUT_POINTS = ("byhand", "scaling", "limits")
"""They have no cloud of their own to publish, but ask what a point or a unit does."""
MOST_ON_A_SLIDES_MAP = 2000


class Figure(NamedTuple):
    id: str
    chapter: ChapterRecord
    numbers: CloudFigure | ViewFigure | MapFigure | KeepFigure


class PageFigures:
    """What a page's template and script need. If `light`, a large map is only a sample."""

    def __init__(self, manifest: Manifest, words: PageWords, *, light: bool) -> None:
        self._manifest, self._words = manifest, words
        self._figures = _figures_of(manifest, light)

    def for_template(self) -> dict[str, object]:
        own = [name for figure in self._figures for name in SCRIPTS[figure.id]]
        return {
            "figures": self._figures,
            "figure_title": self._title,
            "figure_styles": ["figures.css"],
            "figure_scripts": [*SHARED_SCRIPTS, *dict.fromkeys(own)],
        }

    def for_script(self) -> dict[str, object]:
        clouds = (each.numbers for each in self._figures if isinstance(each.numbers, CloudFigure))
        return {
            "figures": [self._data(figure) for figure in self._figures],
            "figureOfStep": _by_step(self._manifest, self._figures),
            "cloud": next(clouds, None),
            "markers": MARKERS,
        }

    def _title(self, figure: Figure) -> Markup:
        subject = figure.numbers.title if isinstance(figure.numbers, MapFigure) else ""
        own = Markup('<bdi lang="{}">{}</bdi>').format(self._manifest.language, subject)
        return self._words.html(f"{figure.id}_title", title=own)

    def _data(self, figure: Figure) -> dict[str, object]:
        # The line and the points share one cloud, which the page holds once.
        numbers = {} if isinstance(figure.numbers, CloudFigure) else dict(figure.numbers)
        colours = group_colours(numbers.get("group_names", []))
        # Where markers show a second grouping, they must not also tell the colours apart.
        taken = figure.chapter.map and figure.chapter.map.shapes
        markers = [MARKERS[0] if taken else group_style(group)[1] for group in range(len(colours))]
        return numbers | {
            "id": figure.id,
            "chapter": figure.chapter.id,
            "title": self._title(figure).striptags(),
            "groupStyles": list(zip(colours, markers, strict=True)),
        }


def _figures_of(manifest: Manifest, light: bool) -> list[Figure]:
    """In the order of their chapters."""
    chapters, found = manifest.chapters, []
    clouds = {chapter.id: (chapter, chapter.cloud) for chapter in chapters if chapter.cloud}
    if clouds:
        first = next(iter(clouds.values()))
        found += [Figure("line", *clouds.get("idea", first))]
        found += [Figure("points", *clouds.get("rotation", first))]
    found += [Figure("view", chapter, chapter.view) for chapter in chapters if chapter.view][:1]
    if maps := [Figure("map", chapter, chapter.map) for chapter in chapters if chapter.map]:
        best = max(maps, key=_worth)
        assert best.chapter.map
        found.append(best._replace(numbers=_sampled(best.chapter.map)) if light else best)
    found += [Figure("keep", chapter, chapter.keep) for chapter in chapters if chapter.keep][:1]
    return sorted(found, key=lambda figure: figure.chapter.start)


def _by_step(manifest: Manifest, figures: list[Figure]) -> dict[str, str]:
    """Figures' ids, by "chapter" and, for the beats that differ from it, by "chapter.beat"."""
    present = {figure.id: figure for figure in figures}
    by_step = {}
    for chapter in manifest.chapters:
        suits = {
            "points": chapter.cloud or chapter.id in ABOUT_POINTS,
            "map": "map" in present and _same_map(chapter, present["map"].chapter),
            "view": chapter.view,
            "keep": chapter.keep,
        }
        if chosen := next((name for name in suits if suits[name] and name in present), None):
            by_step[chapter.id] = chosen
        for name in filter(present.get, STEPS):
            beats = STEPS[name].get(chapter.id, "").split()
            by_step |= {f"{chapter.id}.{beat}": name for beat in beats}
    return by_step


def _worth(figure: Figure) -> tuple[bool, ...]:
    """How much there is to explore on a map. One of the teacher's table comes first."""
    each = figure.chapter.map
    assert each
    coloured = any(each.group_names) or bool(each.scale)
    return figure.chapter.own_data, coloured, any(each.meanings), bool(each.names)


def _same_map(one: ChapterRecord, other: ChapterRecord) -> bool:
    return bool(one.map and other.map and one.map.shares == other.map.shares)


def _sampled(whole: MapFigure) -> MapFigure:
    """With every named point, and those at the ends of the axes."""
    points = np.array(whole.points)
    ends = [*points.argmin(axis=0).tolist(), *points.argmax(axis=0).tolist()]
    sample = some_rows(len(points), MOST_ON_A_SLIDES_MAP).tolist()
    return whole.only(sorted({*sample, *ends, *whole.names}))
