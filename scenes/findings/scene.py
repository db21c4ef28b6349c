"""What goes with each axis, what the map leaves out, and what to remember."""

import numpy as np

from pca_scenes.findings.facts import FindingsFacts
from pca_stage.bars import Bars
from pca_stage.circle import Circle
from pca_stage.drawing.shapes import Lines, Shape
from pca_stage.formats import like, percent
from pca_stage.knob import Step, then
from pca_stage.layout import MIN_TEXT
from pca_stage.map_chapter import MapChapter
from pca_stage.map_key import group_colour
from pca_stage.mark import Mark, cascade, hide
from pca_stage.panel import Panel
from pca_stage.read_map import COLOURS, RIGHT, ReadMap
from pca_stage.script.meaning_facts import AXES
from pca_stage.tags import tag, tags, told_apart
from pca_stage.text.lettering import LINE_HEIGHT, paragraph, words

BETWEEN_NOTES = 44


class Findings(MapChapter):
    facts: FindingsFacts

    def setup(self) -> None:
        super().setup()
        self.recalled = [k for k in (0, 1) if self.facts.holds(f"{AXES[k]}_meaning")]
        self.plane = ReadMap(self.facts, detail="share" if self.recalled else "meaning")
        self.passing: list[Mark] = []
        """What the next panel replaces."""

    def construct(self) -> None:
        self.recall_the_axes()
        self.link_the_groups()
        self.link_the_columns()
        self.name_the_ends()
        self.weigh_what_is_left()
        self.sum_up()

    def recall_the_axes(self) -> None:
        facts, plane = self.facts, self.plane
        self.beat("ask_findings", [plane.enter(facts.named), self.name_the_map()])
        if facts.holds("doubt"):
            self.beat("doubt", then(plane.dots.dim_to(0.3, 1.5), plane.dots.dim_to(1, 1.5)))
        for component in self.recalled:
            along = self.plane.along(component)
            arriving = [along.appear(3), plane.explain(component)]
            self.beat(f"{AXES[component]}_meaning", [hide(self.passing), arriving])
            self.passing = [along]
        if facts.far_point is not None:
            ring = plane.rings(plane.scores[facts.far_point])
            self.beat("loner", [hide(self.passing), ring.appear(2)])
            self.passing = [ring]

    def link_the_groups(self) -> None:
        for role, means in self.facts.means.items():
            linked = self.facts.links[role][1].verdict != "none"
            up = max(1, means.component) if linked else 1
            arriving = self.swap(self.group_means(role).marks, self.facts.test_notes[role], up=up)
            along = [self.plane.along(means.component)] if linked else []
            self.beat(role, arriving, [arrow.appear(2) for arrow in along])
            self.passing += along

    def link_the_columns(self) -> None:
        facts = self.facts
        if not facts.holds("column"):
            return
        circle, columns = Circle(RIGHT, facts, facts.unfitted), facts.arrows.tolist()
        circle.fitted_arrows(columns, "residual", 3)
        circle.unfitted_arrows()
        circle.names(columns, "muted", unfitted=True)
        arriving = self.swap(circle.marks, *circle.notes(columns, unfitted=True))
        for role in filter(facts.holds, ("column", "next_column")):
            ring = circle.rings(facts.unfitted[facts.links[role][0]])
            self.beat(role, arriving, ring.appear(1.5))
            self.passing.append(ring)
            arriving = ring.hide()

    def name_the_ends(self) -> None:
        if self.facts.ends:
            clearing = self.swap([])
            ends = self.plane.scores[self.facts.ends]
            rings = [
                self.plane.rings(ends[2 * k : 2 * k + 2], COLOURS[k]) for k in range(len(ends) // 2)
            ]
            across, *up = (ring.appear(1.5) for ring in rings)
            self.beat("ends", then(clearing, across), *up)
            self.passing += rings

    def weigh_what_is_left(self) -> None:
        whole, columns = self.what_is_left()
        band = columns.highlight(0)
        self.beat("left_out", self.swap(whole), columns.appear())
        self.passing += columns.marks
        if self.facts.holds("neighbours"):
            pair, plane = self.plane.scores[self.facts.neighbours], self.plane
            rings = plane.rings(pair)
            name = tags(plane, [tag(self.label("neighbours"))], pair[0], plane.scores, ringed=True)
            self.beat(
                "neighbours",
                [band.hide(), plane.dots.dim_to(0.6), rings.appear(1.5)],
                name.appear(),
            )
            self.passing += [rings, name]

    def sum_up(self) -> None:
        first, *others = self.notes()
        arriving = [self.swap([first]), self.plane.dots.dim_to(1)]
        self.beat("remember", arriving, *(note.appear(1.5) for note in others))

    def swap(self, panel: list[Mark], *notes: str, up: int = 1) -> Step:
        """Clear the last beat's marks and bring in a panel, or give the map the whole stage.

        The map has the component `up` in place of the one that it had.
        """
        old, self.passing, shared = self.passing, list(panel), float(bool(panel))
        moved = shared != self.plane.room.shared.value
        if up != self.plane.components[1]:
            leaving = self.plane.hide()
            self.plane = ReadMap(self.facts, up, shared=bool(panel), detail="meaning")
            moving: Step = then(leaving, self.plane.enter(self.facts.named))
        else:
            moving = self.plane.move(shared, self.facts.named) if moved else []
        return then(
            [hide(old), moving, self.name_the_map(*notes)], cascade(panel), overlap=0.3 * moved
        )

    def name_the_map(self, *notes: str) -> Step:
        return self.name_the_data(*notes or [self.facts.unnamed_groups_note])

    def group_means(self, role: str) -> Bars:
        facts, means = self.facts, self.facts.means[role]
        names = self.data.group_names if role == "label" else self.data.shape_names
        reach = max(np.abs(means.scores).max(), self.map.fit.spreads[means.component])
        form = like(reach, 2)
        bars = Bars(RIGHT, told_apart([names[g] for g in means.groups], 480), form(-reach))
        axis = facts.axis_name(means.component)
        bars.heading(
            self.label("means", axis=axis, what=facts.links[role][0]), COLOURS[means.component]
        )
        colours = [group_colour(facts, g) if role == "label" else "muted" for g in means.groups]
        bars.signed(means.scores, reach, form, colours)
        return bars

    def what_is_left(self) -> tuple[list[Mark], Bars]:
        """The variance on the map and off it; and the same for the columns that it shows least."""
        facts, shares, panel = self.facts, self.map.fit.shares, Panel(RIGHT)
        panel.title(self.label("whole"))
        panel.bar([*shares[:2], shares[2:].sum()], ["pc1", "pc2", "residual"])
        row = panel.take(44)
        kept, lost = (
            words(self.label(k), 30, c, room=row.width / 2)
            for k, c in (("kept", "ink"), ("lost", "muted"))
        )
        panel.mark(lambda: [kept.inside(row), lost.inside(row, "right")])
        panel.skip(40)
        room = RIGHT.width if facts.long_names else 480
        names = told_apart([self.data.features[column] for column in facts.least], room)
        columns = Bars(panel.rest(), names, percent(1, 0))
        columns.heading(
            self.label("shown" if len(names) == len(facts.on_the_map) else "least_shown")
        )
        columns.sizes(facts.on_the_map[facts.least], lambda share: percent(share, 0), whole=1)
        return panel.marks, columns

    def notes(self) -> list[Mark]:
        """The sentences, as large as they fit, each beside a rule in its axis's colour."""
        room = RIGHT.trim(left=64)
        for size in (44, 38, 32, MIN_TEXT):
            notes = [paragraph(text, size, "ink", room.width) for text in self.facts.to_remember]
            height = sum(map(len, notes)) * size * LINE_HEIGHT + (len(notes) - 1) * BETWEEN_NOTES
            if height <= room.height:
                break
        top, marks = room.centre[1] - height / 2, []
        for lines, colour in zip(notes, ("points", *COLOURS), strict=False):
            middles = top + size * LINE_HEIGHT * (np.arange(len(lines)) + 0.5)
            rule = np.array(
                [[room.left - 28, middles[0] - size / 2], [room.left - 28, middles[-1] + size / 2]]
            )
            shapes: list[Shape] = [Lines(rule[0], rule[1], colour, 6)]
            shapes += [line.at(room.left, y) for line, y in zip(lines, middles, strict=True)]
            marks.append(Mark(RIGHT, shapes.copy, "note"))
            top += len(lines) * size * LINE_HEIGHT + BETWEEN_NOTES
        return marks
