"""Words as points: first with features that we can name, then as a model's vectors."""

from collections.abc import Sequence

import numpy as np

from pca_math.dataset import Array, Dataset
from pca_math.neighbours import analogy, distance
from pca_math.views import share_in
from pca_scenes.embeddings.facts import Analogy, EmbeddingsFacts, words_of
from pca_scenes.embeddings.tables import stripes, table
from pca_scenes.embeddings.word_map import (
    MAP,
    MARGIN,
    MARKER,
    SIDE,
    WordMap,
    compass,
    covered_rings,
    word_colours,
    word_tags,
)
from pca_stage.callout import callout
from pca_stage.drawing.shapes import Shape
from pca_stage.formats import count, like
from pca_stage.framing import Framing
from pca_stage.knob import Derived, Knob, Live, Step, mix, now, then
from pca_stage.layout import STAGE
from pca_stage.map_chapter import MapChapter
from pca_stage.map_plane import MapPlane
from pca_stage.mark import Region, cascade, hide, show
from pca_stage.panel import Panel
from pca_stage.plane import UP
from pca_stage.script.map_facts import MapFacts
from pca_stage.script.theme import group_style
from pca_stage.tags import tag, tags
from pca_stage.text.lettering import words

SPOKE = 170
FOLLOWED = [0, 6, 12, 18]
"""The words that are named while the view turns."""
BESIDE = SIDE.trim(left=60, top=20)
KEY_TOP, MOST_IN_KEY = 330, 5


class Embeddings(MapChapter):
    facts: EmbeddingsFacts
    poster = "map"

    def construct(self) -> None:
        """Each part is given the exit of the one before, and returns its own."""
        leaving: Step = []
        if features := self.facts.features:
            leaving = self.show_the_table(features, self.ask_about_meaning(features))
            leaving = self.turn_to_the_map(features, leaving)
        leaving = self.show_the_vectors(leaving)
        plane = WordMap(self.facts, self.facts.named)
        leaving = self.list_neighbours(plane, self.map_the_vectors(plane, leaving))
        if self.facts.analogy:
            leaving = self.try_the_analogy(plane, self.facts.analogy, leaving)
        self.expose_false_friends(plane, leaving)

    def ask_about_meaning(self, features: MapFacts) -> Step:
        wall, names = Region(STAGE), words_of(features)
        cells = [cell for row in STAGE.rows(*[1] * 5) for cell in row.columns(*[1] * 6)]
        shuffled = np.random.default_rng(0).permutation(len(names))
        for row, cell in zip(shuffled, cells, strict=True):
            word: list[Shape] = [words(names[row], 56, room=cell.width).inside(cell, "centre")]
            wall.mark(word.copy)
        self.beat("ask_meaning", then(*(word.appear(0.5) for word in wall.marks), overlap=0.8))
        return wall.hide()

    def show_the_table(self, features: MapFacts, leaving: Step) -> Step:
        data = features.data
        rows = list(range(0, data.rows, 3))
        heading, *lines = table(
            data.features, words_of(features)[::3], word_colours(features, rows), data.values[rows]
        )
        self.beat(
            "table",
            then(leaving, [show([heading, lines[0]]), self.titles.footnote(data.title)]),
            cascade(lines[1:]),
        )
        ripple = (then(line.dim_to(0.3, 0.4), line.dim_to(1, 0.4)) for line in lines)
        self.beat("ask_draw", then(*ripple, overlap=0.7))
        return hide([heading, *lines])

    def turn_to_the_map(self, features: MapFacts, leaving: Step) -> Step:
        flat, turned, revealed = features.map, Knob(), Knob()
        view = Derived(lambda: flat.path.at(turned()))
        points = Derived(lambda: flat.seen(view()))
        plane = MapPlane(MAP, lambda: Framing.around(MAP, points(), margin=MARGIN), features)
        plane.grouped_cloud(points, revealed, lambda: mix(1, MARKER, revealed()))
        spokes = plane.turning_spokes(flat.spokes, view, SPOKE, points, turned)
        some = [tag(words_of(features)[row], "points", size=34) for row in FOLLOWED]
        stops = (0, 0.25, 0.5, 0.75, 1)
        followed = tags(plane, some, lambda: points()[FOLLOWED], points, along=turned, stops=stops)
        panel = self.readout(features, lambda: share_in(flat.fit, view()))
        entrance = [plane.appear(), panel.appear(), self.describe(flat.data, flat.points)]
        self.beat("turn", then(leaving, entrance), turned.to(1, 6))

        leaving, sign = hide([*spokes, followed]), compass(features)
        rows, key = list(range(flat.data.rows)), self.families(flat.data)
        labels = [covered_rings(plane, rows), word_tags(plane, rows)]
        between = self.facts.between
        assert flat.groups is not None
        self.beat(
            "map",
            then(leaving, [sign.appear(), revealed.to(1), show(labels)]),
            key.appear(),
            plane.markers(flat.points[between], [group_style(flat.groups[between])]).appear(),
        )
        panel.skip(16)
        panel.row(self.label("dropped"), self.facts.values["table_hidden"], "muted")
        self.beat("dropped", panel.appear())
        return [plane.hide(), panel.hide(), key.hide(), sign.hide()]

    def show_the_vectors(self, leaving: Step) -> Step:
        facts = self.facts
        rows = facts.named[:: max(1, len(facts.named) // 8)][:8]
        values = self.data.values[self.map.drawn[rows]]
        lines = stripes([facts.words[row] for row in rows], word_colours(facts, rows), values)
        note = self.titles.footnote(self.data.title, self.label("signs"))
        self.beat("source", then(leaving, [cascade(lines), note]))
        return hide(lines)

    def map_the_vectors(self, plane: WordMap, leaving: Step) -> Step:
        panel = self.readout(self.facts, self.map.fit.held(2))
        key = self.families(self.data)
        entrance = plane.enter(leaving, self.name_the_data(), key.appear())
        self.beat("map_quality", entrance, panel.appear())
        return [panel.hide(), key.hide()]

    def list_neighbours(self, plane: WordMap, leaving: Step) -> Step:
        word, near, points = self.facts.word, self.facts.neighbours, self.map.points
        panel = self.ranking(self.label("nearest_to"), self.facts.vectors[word], near, {})
        links = plane.stubs(points[word], points[near[:2]], "ink", 3)
        camera = plane.close_in(leaving, [word, *near[:2]])
        self.beat("neighbours", camera, [links.appear(), panel.appear()])
        return [panel.hide(), links.hide()]

    def try_the_analogy(self, plane: WordMap, found: Analogy, leaving: Step) -> Step:
        (base, minus, plus), points = found.inputs, self.map.points
        landing = analogy(points, *found.inputs)
        step = plane.arrows(points[plus], "ink", 4, start=points[minus])
        again = plane.arrows(landing, "ink", 4, start=points[base])
        title, ruled_out = self.label("analogy"), Knob()
        dimmed = dict.fromkeys(found.inputs, ruled_out)
        panel = self.ranking(title, found.target, found.nearest, dimmed)
        camera = plane.close_in(leaving, list(found.inputs), [found.answer], landing)
        with plane.shots.ahead():
            here = tags(plane, [tag(self.label("landing"))], landing, points)
        self.beat(
            "ask_analogy",
            then(camera, [step.appear(), panel.marks[0].appear()], again.appear()),
            here.appear(),
        )
        answer = plane.picked_out([found.answer])
        self.beat("answer", cascade(panel.marks[1:]), [ruled_out.to(1), show(answer)])
        return [panel.hide(), hide([step, again, here, *answer])]

    def expose_false_friends(self, plane: WordMap, leaving: Step) -> None:
        pair, panel = [self.facts.friends.word, self.facts.friends.friend], Panel(BESIDE)
        panel.note(self.label("pair"), "ink", 34)
        panel.skip(16)
        panel.row(self.label("on_map"), count(1))
        link = plane.stubs(
            self.map.points[pair[0]], self.map.points[pair[1]], "ink", 3, on_top=True
        )
        camera = plane.close_in(leaving, pair)
        self.beat("ask_close", then(camera, [link.appear(), panel.appear()]))
        panel.row(self.label("in_full"), self.facts.values["rank"])
        entrance = panel.appear()
        panel.skip(48)
        panel.note(self.label("apart"), "ink", 34)
        gaps = [distance(*points[pair]) for points in (self.map.points, self.facts.vectors)]
        bars(panel, [self.label("on_map"), self.label("in_full")], gaps, [0, 0])

        start = self.map.points[pair[0]]
        end = start - (np.copysign(gaps[1], start[0]), 0)  # across the map, to be set against it
        camera = plane.close_in([], pair, (), end, margin=44)
        ruler = plane.arrows(end, "points", 5, start=start)
        name = words(self.label("true_distance"), 34, "points", room=MAP.width / 2)
        named = callout(plane, name, mix(start, end, 0.75), -UP)
        self.beat("friends", entrance, then(camera, [show([ruler, named]), panel.appear()]))
        self.beat("remember", plane.pull_back(hide([link, ruler, named])))

    def readout(self, facts: MapFacts, share: Live[float]) -> Panel:
        panel = Panel(BESIDE)
        panel.title(self.label("in_view"))
        panel.big(lambda: facts.share(now(share)))
        panel.bar(lambda: [now(share)], ["points"])
        return panel

    def families(self, data: Dataset) -> Panel:
        key = Panel(BESIDE.trim(top=KEY_TOP))
        for group, family in enumerate(
            data.group_names if len(data.group_names) <= MOST_IN_KEY else ()
        ):
            key.marker(family, *group_style(group))
        key.skip(8)
        key.note(self.label("covered"), size=28)
        return key

    def ranking(self, title: str, target: Array, rows: list[int], dimmed: dict[int, Knob]) -> Panel:
        panel = Panel(BESIDE)
        panel.note(title, "ink", 34)
        panel.note(self.label("distances"), size=28)
        panel.skip(16)
        gaps = [distance(self.facts.vectors[row], target) for row in rows]
        faded: list[Live[float]] = [dimmed.get(row, 0) for row in rows]
        bars(panel, [self.facts.words[row] for row in rows], gaps, faded)
        return panel


def bars(
    panel: Panel, names: list[str], distances: list[float], faded: Sequence[Live[float]]
) -> None:
    longest = max(distances) or 1

    def add(name: str, gap: float, grey: Live[float]) -> None:
        panel.row(name, like(longest, 4)(gap), lambda: ("ink", "muted", now(grey)))
        panel.bar([gap / longest], lambda: [("points", "residual", now(grey))])

    for row in zip(names, distances, faded, strict=True):
        add(*row)
