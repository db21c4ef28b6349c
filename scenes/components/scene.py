"""What the axes mean, and how many to keep."""

import numpy as np

from pca_math.dataset import Array
from pca_scenes.components.facts import ComponentsFacts
from pca_scenes.components.scree import Scree
from pca_scenes.components.strips import Strips
from pca_scenes.components.weights import weights_panel
from pca_stage.circle import Circle
from pca_stage.drawing.shapes import Shape, arrow
from pca_stage.formats import count, like
from pca_stage.framing import ORIGIN
from pca_stage.knob import Knob, Step, mix, then
from pca_stage.label import labels
from pca_stage.layout import PANEL, PLOT, STAGE, Box
from pca_stage.map_chapter import MapChapter
from pca_stage.mark import GrowingMark, Mark, hide, show
from pca_stage.panel import Panel
from pca_stage.read_map import RIGHT, ReadMap
from pca_stage.script.meaning_facts import AXES
from pca_stage.tags import LONGEST_TAG, tags


class Components(MapChapter):
    facts: ComponentsFacts
    poster = "circle"

    def setup(self) -> None:
        super().setup()
        self.plane = ReadMap(self.facts)
        self.circle = Circle(RIGHT, self.facts, self.facts.unfitted)

    def construct(self) -> None:
        leaving = self.read_the_weights()
        arrows = self.draw_the_arrows(leaving)
        scree, tally = self.draw_the_scree_plot(arrows)
        self.try_the_rules(scree, tally)
        self.compare_with_chance(scree, tally)
        self.return_to_the_map([scree.hide(), tally.hide()])

    def read_the_weights(self) -> Step:
        plane = self.plane
        self.beat(
            "ask_meaning", [plane.enter(), self.name_the_data(self.facts.unnamed_groups_note)]
        )
        first, band = weights_panel(self.facts, 0)
        self.beat("recipe", then(plane.move(1), first.appear(), overlap=0.3))
        across = self.read(plane, 0, band, [])
        second, next_band = weights_panel(self.facts, 1)
        swap = then([first.hide(), hide([band, across])], second.appear())
        if self.facts.readable < 2:
            self.beat("pc2_meaning", swap, second.marks[-1].dim_to(0.75, 1.5))
            return second.hide()
        up = self.read(plane, 1, next_band, swap)
        self.warn_of_ties(plane.lines)
        return [second.hide(), hide([next_band, up])]

    def read(self, plane: ReadMap, component: int, band: Mark, arriving: Step) -> Mark:
        """Returns what points the component out on the map."""
        pointer = plane.pointer(component)
        explaining = [band.appear(1.5), pointer.appear(2), plane.explain(component)]
        self.beat(f"{AXES[component]}_meaning", *filter(None, (arriving, explaining)))
        return pointer

    def draw_the_arrows(self, leaving: Step) -> list[Mark]:
        """On the map and then, as correlations, in their circle."""
        facts, plane, circle, flown = self.facts, self.plane, self.circle, Knob()
        leaving = [leaving, plane.unlabel(), plane.room.fill()]
        arrows, names, note = self.biplot(flown)
        self.beat(
            "biplot",
            then(
                leaving,
                [arrows.appear(1.5), plane.dots.dim_to(0.65), self.name_the_data(note)],
                names.appear(),
            ),
            plane.relabel(0, list(facts.named_points), beside=[arrows]),
        )
        columns = facts.arrows.tolist()
        leaving = [names.hide(), plane.move(1), plane.dots.dim_to(1), flown.to(1, 2.5)]
        names = circle.names(columns)
        note = self.label("stretched_arrows") if self.data.standardise else circle.notes(columns)[0]
        framed = [show([*circle.frame, names]), self.name_the_data(note)]
        self.beat("circle", then(leaving, framed))

        stressed, named, leaving = columns, [], []
        if facts.wording("lengths") == "short_arrow":
            stressed, leaving = [facts.least_shown], names.hide()
            named = circle.single_out(facts.least_shown)
        thick = circle.fitted_arrows(stressed, width=9 if len(stressed) == 1 else 6)
        columns = sorted({*columns, *stressed})
        stress = [thick.appear(1.5), show(named), self.name_the_data(*circle.notes(columns))]
        self.beat("lengths", [], then(leaving, [arrows.dim_to(0.45), stress]))
        if facts.holds("supplementary"):
            leaving = [hide([names, *named]), thick.hide()]
            columns = facts.arrows.tolist()
            added = [circle.unfitted_arrows(), circle.names(columns, "muted", unfitted=True)]
            notes = self.name_the_data(*circle.notes(columns, unfitted=True))
            self.beat("supplementary", then(leaving, [show(added), notes]))
        return [arrows, *circle.marks]

    def draw_the_scree_plot(self, arrows: list[Mark]) -> tuple[Scree, Panel]:
        self.beat("ask_how_many", then([hide(arrows), self.name_the_data()], self.plane.move(0)))
        scree, tally = Scree(self.facts), self.tally(PANEL)
        entrance, named = [scree.appear(), tally.appear()], scree.first_two()
        leaving = [self.plane.leave(), self.describe(self.data, None)]
        self.beat("scree", then(leaving, entrance, named.appear()))
        curve, name = scree.running_total()
        self.beat(
            "total",
            then([named.hide(), scree.zoomed.to(0, 0.8)], [curve.appear(1.5), name.appear()]),
        )
        return scree, tally

    def try_the_rules(self, scree: Scree, tally: Panel) -> None:
        heading = tally.title(self.label("to_keep"))
        clearing: Step = [scree.clear(), scree.zoomed.to(1, 1), heading.appear()]
        for rule, draw in (("elbow", scree.elbow), ("kaiser", scree.kaisers_line)):
            if self.facts.holds(rule):
                drawn = then(*(mark.appear() for mark in draw()))
                self.beat(rule, then(clearing, drawn, self.count(tally, f"by_{rule}")))
                clearing = [scree.clear()]
        self.beat("ask_chance", clearing)

    def compare_with_chance(self, scree: Scree, tally: Panel) -> None:
        facts, shuffled = self.facts, Knob()
        standing = [mark for mark in (*scree.marks, *tally.marks) if mark.wanted]
        plane = ReadMap(
            facts,
            points=lambda: self.points_at(shuffled()),
            shared=True,
            detail="name",
            reach=facts.shuffling,
        )
        names = [self.data.features[column] for column in facts.strips]
        strips = Strips(RIGHT, self.label("strips"), names, self.data.rows, shuffled)
        note = self.describe(self.data, None, self.label("all_shuffled"))
        arriving = then(hide(standing), [plane.enter_unlabelled(), strips.appear(), note])
        # Once its cells are dealt out, a point is nobody, and so belongs to no group.
        plain = plane.coloured.to(0, 0.6)
        turns = (shuffled.to(turn + 1, 1) for turn in range(len(names)))
        self.beat("scramble", then(arriving, plain, *turns))

        once, once_name = scree.shuffled(facts.chance.example, "one_shuffle", "muted")
        line, name = scree.shuffled(facts.chance.chance, "shuffled", "ink", dashed=True)
        leaving = [plane.leave(), strips.hide(), self.describe(self.data, None)]
        self.beat(
            "chance",
            then(leaving, [show(standing), once.appear(1.2), once_name.appear()]),
            then([once_name.hide(), line.appear(1.8)], name.appear()),
        )
        note = self.describe(self.data, None, *scree.close_calls())
        judged: Step = [once.hide(), scree.judged.to(1, 1.5), note]
        self.beat("keep", judged, self.count(tally, "above_chance"))
        if facts.holds("chosen"):
            self.beat("chosen", [scree.chosen.to(1, 1.5), self.count(tally, "chosen")])

    def return_to_the_map(self, leaving: Step) -> None:
        facts = self.facts
        for component in range(2, facts.readable):
            plane = ReadMap(facts, up=component, shared=True)
            weights, band = weights_panel(facts, component)
            arriving: Step = [plane.enter(), weights.appear(), self.name_the_data()]
            pointer = self.read(plane, component, band, then(leaving, arriving))
            leaving = [plane.leave(), weights.hide(), hide([band, pointer])]
        tally = self.tally(PANEL)
        tally.title(self.label("to_keep"))
        for rule, kept in facts.rules.items():
            tally.row(self.label(rule), kept)
        plane = ReadMap(facts, shared=True, detail="meaning", beside_panel=PLOT)
        arriving = [plane.enter(), tally.appear(), self.name_the_data(facts.unnamed_groups_note)]
        arriving = then(leaving, arriving)
        if facts.holds("the_rest"):
            self.beat("the_rest", arriving)
            arriving = []
        self.beat("rule_of_thumb", arriving, tally.spotlight(tally.marks[2]).appear())

    def points_at(self, done: float) -> Array:
        """The map with so many of the strips shuffled."""
        stages = self.facts.shuffling
        stage = min(int(done), len(stages) - 2)
        return mix(stages[stage], stages[stage + 1], done - stage)

    def biplot(self, flown: Knob) -> tuple[Mark, Mark, str]:
        """Arrows that fly from the map to the circle, their names, and a note of their scale."""
        facts, plane, circle = self.facts, self.plane, self.circle
        weights = self.map.view[facts.arrows]
        with plane.room.shared.held_at(0):
            origin, room = plane.pixels(ORIGIN), plane.box.inset(160, 50)
            reach = plane.pixels(weights) - origin
            to_edge = np.where(reach > 0, room.corners[2], room.corners[0]) - origin
            zoom = min(1 / (reach / to_edge).max(), 520 / np.linalg.norm(reach, axis=1).max())
            start = plane.pixels(np.vstack([ORIGIN, weights * zoom]))
            names = [self.data.features[column] for column in facts.arrows]
            named = labels(names, LONGEST_TAG, bold=True)
            tagged = tags(plane, named, weights * zoom, plane.scores, spokes=True)
        end = circle.pixels(np.vstack([ORIGIN, facts.correlations[facts.arrows]]))

        def draw(grown: float) -> list[Shape]:
            tail, *tips = mix(start, end, flown())
            return [shape for tip in tips for shape in arrow(tail, mix(tail, tip, grown), "ink", 4)]

        which = "arrows" if len(weights) == len(self.data.features) else "some_arrows"
        note = self.label(which, magnified=like(zoom, 2)(zoom))
        return GrowingMark(STAGE, draw, "arrows"), tagged, note

    def tally(self, box: Box) -> Panel:
        tally = Panel(box)
        tally.skip(80)
        tally.title(self.label("components"))
        tally.row(self.label("in_all"), count(self.map.fit.rank))
        tally.row(self.label("on_the_map"), count(2))
        tally.skip(44)
        return tally

    def count(self, tally: Panel, rule: str) -> Step:
        """Add a rule's answer to the tally, if it has one."""
        kept = self.facts.rules.get(rule)
        return tally.row(self.label(rule), kept).appear() if kept else []
