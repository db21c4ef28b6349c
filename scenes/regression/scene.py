"""Regression on components: what it steadies, how many to keep, and when it fails."""

from pca_scenes.regression.choosing import Choosing
from pca_scenes.regression.facts import DRAWS, RegressionFacts
from pca_scenes.regression.outcomes import Age, Shade
from pca_scenes.regression.panels import Gauges, Shares, Specimen
from pca_stage.chapter import Chapter
from pca_stage.knob import Step, then


class Regression(Chapter):
    facts: RegressionFacts
    poster = "components"

    def setup(self) -> None:
        self.age = Age(self.facts)
        self.gauges = Gauges(self.facts, self.age)

    def construct(self) -> None:
        self.fit_a_sheet()
        self.watch_it_swing()
        self.steady_it()
        self.choose_k()
        self.see_it_fail()

    def fit_a_sheet(self) -> None:
        age, gauges = self.age, self.gauges
        opening = [Specimen(self.facts).measure(), self.note("simulated")]
        plotting = then(age.stand_aside(), age.plot_the_leaves())
        self.beat("leaves", [opening, plotting], age.name_the_correlation())
        laying = then(age.turn_to_dots(), [age.fill_the_stage(), age.lay_down()], overlap=0.7)
        self.beat("ages", laying, age.lift(), age.lay_the_sheet())
        self.beat(
            "slopes",
            then(age.stand_aside(), gauges.heading()),
            [age.climb_a_column(0), gauges.column(0)],
            [age.climb_a_column(1), gauges.column(1)],
        )

    def watch_it_swing(self) -> None:
        age, gauges = self.age, self.gauges
        self.beat("ask_again", age.sway())
        self.beat("resample", self.note("resampled"), gauges.tally(1, 2), gauges.tally(3, 3))
        self.beat("swing", gauges.tally(DRAWS, 9))
        self.dismiss(age.arrows)
        self.beat("predictions", then(gauges.close_up(), gauges.prediction(0)), age.resample(12, 5))
        self.beat("fence", age.look_along_the_cloud(), age.resample(7, 4))
        self.beat("off_the_fence", gauges.prediction(1), age.resample(2, 4))
        self.dismiss(age.predicted)

    def steady_it(self) -> None:
        age, gauges = self.age, self.gauges
        self.beat(
            "components",
            age.lay_down(),
            [age.climb_a_component(0), gauges.component(0)],
            then([age.climb_a_component(1), gauges.component(1)], age.resample(9, 4)),
        )
        self.beat("drop", age.drop_pc2())
        self.dismiss(age.arrows)
        self.beat("still", [age.climb_a_column(0), age.climb_a_column(1)], age.resample(0, 6))
        self.dismiss(age.plane, gauges)

    def choose_k(self) -> None:
        wines = Choosing(self.facts)
        footnote = self.titles.footnote(self.facts.data.title, self.label("some"))
        self.beat("ask_k", [wines.open(), footnote])
        self.beat("training", wines.training_curve())
        self.beat("folds", wines.cellar.hide_a_fold(), wines.first_fold(), wines.other_folds())
        self.beat("curve", [wines.cellar.show_them_all(), wines.average()], wines.ring_the_best())
        self.dismiss(wines.cellar, wines.chart)

    def see_it_fail(self) -> None:
        shade = Shade(self.facts)
        held, explained, ridge, pls = (Shares(self.facts) for _ in range(4))
        self.beat("ask_shade", [shade.open(), self.note("simulated")], held.of_the_predictors())
        self.dismiss(held)
        self.beat(
            "fails",
            then([shade.turn_to_dots(), shade.put_pc1_across()], shade.lift(), overlap=0.4),
            [shade.lay_the_sheet(), explained.of_the_outcome(shade)],
        )
        self.beat("smallest", [shade.put_pc2_across(), self.note("stretched")], shade.restore_pc2())
        self.dismiss(explained)
        methods = ridge.by_method(by_pc1="pc1", by_ridge="ink", by_both="points")
        self.beat("ridge", shade.shrink(), methods)
        self.dismiss(ridge)
        above = [shade.look_from_above(), self.note("sized")]
        self.beat("pls", above, then(shade.point_pls(), pls.by_method(by_pc1="pc1", by_pls="ink")))

    def note(self, name: str) -> Step:
        return self.titles.footnote(self.label("leaves"), self.label(name))
