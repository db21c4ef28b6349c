"""PCA as a model: fitted once, then used to place new flowers and to catch an odd one."""

from pca_scenes.newdata.facts import NewdataFacts
from pca_scenes.newdata.flower_map import FlowerMap
from pca_scenes.newdata.flowers import Garden
from pca_scenes.newdata.heights import Heights
from pca_scenes.newdata.panels import Code, Likeness, Model
from pca_stage.chapter import Chapter
from pca_stage.knob import then


class Newdata(Chapter):
    facts: NewdataFacts
    poster = "stub"

    def setup(self) -> None:
        self.map = FlowerMap(self.facts)
        self.garden, self.model = Garden(self.facts, self.map), Model(self.facts)
        self.heights = Heights(self.map)

    def construct(self) -> None:
        self.fit_and_freeze()
        self.place_new_flowers()
        self.try_fitting_again()
        self.catch_the_odd_one()
        self.run_the_code()

    def fit_and_freeze(self) -> None:
        garden, model, plot = self.garden, self.model, self.map
        footnote = self.titles.footnote(self.facts.data.title, self.label("units"))
        self.beat("garden", [garden.open(), footnote], garden.part())
        landing = then(garden.go_to_the_map(), plot.plot_the_training_set(), overlap=0.6)
        self.beat("fit", garden.put_the_test_set_away(), [plot.unroll(), landing])
        self.beat("model", plot.stand_aside(), model.means(), model.scales(), model.axes())
        self.beat("freeze", model.freeze())

    def place_new_flowers(self) -> None:
        garden, model, plot = self.garden, self.model, self.map
        self.beat("ask_new", then([plot.fade(), garden.pick_a_new_flower()], model.enter()))
        self.beat("standardise", model.centre(), model.standardise())
        placing = [plot.make_way(), garden.place_it()]
        landing = then(placing, plot.receive_the_example(), plot.walk_the_scores(), overlap=0.2)
        self.beat("land", model.score(0), model.score(1), landing)
        self.dismiss(model.working)
        self.beat("rest", garden.send_the_rest(*model.way_through))
        self.dismiss(model)

    def try_fitting_again(self) -> None:
        plot = self.map
        self.beat("ask_refit", plot.move_in())
        self.beat("refit", plot.refit())
        back = [plot.undo(), plot.fill_the_stage()]
        self.beat("alone", back, plot.keep_the_small_ones(), plot.fit_them_alone())
        self.beat("rule", plot.undo(), plot.name_the_sets())
        self.dismiss(plot.test)

    def catch_the_odd_one(self) -> None:
        plot, heights, likeness = self.map, self.heights, Likeness(self.facts)
        self.beat("ask_odd", plot.receive_the_odd_one())
        exposing = [likeness.recorded(), plot.exposed.to(1)]
        self.beat("rebuild", then(plot.stand_aside(), likeness.rebuilt()), exposing)
        self.dismiss(likeness, plot.odd_name)
        self.beat("stub", heights.lay_down(), heights.lift(), heights.name_the_error())
        self.beat("line", heights.look_from_the_edge(), heights.draw_the_line())
        self.beat("catch", heights.fade_the_training_set(), heights.try_the_test_set())
        self.dismiss(heights.names)

    def run_the_code(self) -> None:
        code = Code(self.facts)
        fitting, transforming, flagging = code.paragraphs()
        self.beat("code", then(self.heights.stand_aside(), fitting), transforming)
        self.beat("run", flagging, code.result())
