"""What the axes mean, and how many to keep."""

from pca_scenes.components.arrows import Arrows
from pca_scenes.components.facts import ComponentsFacts
from pca_scenes.components.scree import Scree, Tally
from pca_scenes.components.shuffle import Shuffle
from pca_scenes.components.weights import weights_panel
from pca_stage.knob import Step, then
from pca_stage.layout import PLOT
from pca_stage.map_chapter import MapChapter
from pca_stage.mark import Mark, show
from pca_stage.read_map import ReadMap
from pca_stage.script.meaning_facts import AXES


class Components(MapChapter):
    facts: ComponentsFacts
    poster = "circle"

    def setup(self) -> None:
        super().setup()
        self.plane = ReadMap(self.facts)
        self.arrows = Arrows(self.plane, self.facts)
        self.scree, self.tally = Scree(self.facts), Tally(self.facts)

    def construct(self) -> None:
        self.read_the_weights()
        self.draw_the_arrows()
        self.draw_the_scree_plot()
        self.try_the_rules()
        self.compare_with_chance()
        self.read_the_others()
        self.return_to_the_map()

    def read_the_weights(self) -> None:
        plane = self.plane
        self.beat("ask_meaning", [plane.enter(), self.name_the_map()])
        first, band = weights_panel(self.facts, 0)
        self.beat("recipe", then(plane.move(1), first.appear(), overlap=0.3))
        self.beat("pc1_meaning", point_out(plane, 0, band))
        self.dismiss(first)
        second, band = weights_panel(self.facts, 1)
        if self.facts.readable < 2:
            self.beat("pc2_meaning", second.appear(), second.marks[-1].dim_to(0.75, 1.5))
        else:
            self.beat("pc2_meaning", second.appear(), point_out(plane, 1, band))
            self.warn_of_ties(plane.lines)
        self.dismiss(second)

    def draw_the_arrows(self) -> None:
        arrows, note = self.arrows, self.name_the_data
        self.beat("biplot", arrows.grow_on_the_map(note), arrows.name_the_points())
        self.beat("circle", arrows.fly_to_the_circle(note))
        self.beat("lengths", [], arrows.compare_lengths(note))
        if self.facts.holds("supplementary"):
            self.beat("supplementary", arrows.add_the_unfitted(note))
        self.dismiss(arrows.marks)

    def draw_the_scree_plot(self) -> None:
        scree = self.scree
        self.beat("ask_how_many", [self.name_the_data(), self.plane.move(0)])
        self.dismiss(self.plane)
        entrance = [scree.appear(), self.tally.appear(), self.describe(self.data, None)]
        self.beat("scree", then(entrance, scree.first_two()))
        self.beat("total", scree.running_total())

    def try_the_rules(self) -> None:
        scree, tally = self.scree, self.tally
        for rule, draw in (("elbow", scree.elbow), ("kaiser", scree.kaisers_line)):
            if self.facts.holds(rule):
                self.beat(rule, then(scree.zoom_in(), draw(), tally.count(f"by_{rule}")))
        self.beat("ask_chance", scree.zoom_in())

    def compare_with_chance(self) -> None:
        scree, tally, shuffle = self.scree, self.tally, Shuffle(self.facts)
        self.dismiss(scree, tally)
        note = self.describe(self.data, None, self.label("all_shuffled"))
        self.beat("scramble", then([shuffle.enter(), note], shuffle.deal()))
        returning = [show([*scree.bare, *tally.marks]), self.describe(self.data, None)]
        self.beat("chance", [returning, scree.one_shuffle()], scree.many_shuffles())
        note = self.describe(self.data, None, *scree.close_calls())
        self.beat("keep", [scree.judged.to(1, 1.5), note], tally.count("above_chance"))
        if self.facts.holds("chosen"):
            self.beat("chosen", [scree.chosen.to(1, 1.5), tally.count("chosen")])
        self.dismiss(scree, tally)

    def read_the_others(self) -> None:
        for component in range(2, self.facts.readable):
            plane = ReadMap(self.facts, up=component, shared=True)
            weights, band = weights_panel(self.facts, component)
            arriving = [plane.enter(), weights.appear(), self.name_the_data()]
            self.beat(f"{AXES[component]}_meaning", arriving, point_out(plane, component, band))
            self.dismiss(plane, weights)

    def return_to_the_map(self) -> None:
        plane = ReadMap(self.facts, shared=True, detail="meaning", beside_panel=PLOT)
        arriving = [plane.enter(), show(self.tally.marks), self.name_the_map()]
        if self.facts.holds("the_rest"):
            self.beat("the_rest", arriving)
            arriving = []
        self.beat("rule_of_thumb", arriving, self.tally.point_at_the_map())

    def name_the_map(self) -> Step:
        return self.name_the_data(self.facts.unnamed_groups_note)


def point_out(plane: ReadMap, component: int, band: Mark) -> Step:
    """A component's heavy weights, its way across the map, and its meaning."""
    pointer = plane.pointer(component).passing()
    return [band.passing().appear(1.5), pointer.appear(2), plane.explain(component)]
