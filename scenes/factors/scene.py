"""Varimax turns the kept axes onto bundles of items; and why that is not factor analysis."""

from pca_scenes.factors.criterion import Criterion, Squares
from pca_scenes.factors.facts import FactorsFacts
from pca_scenes.factors.form import answers
from pca_scenes.factors.leaders import leaders
from pca_scenes.factors.paths import Paths, one_item
from pca_scenes.factors.plot import Plot, Sums
from pca_scenes.factors.shares import Shares
from pca_scenes.factors.table import Table
from pca_scenes.factors.truth import truth
from pca_scenes.factors.turning import Turning
from pca_stage.chapter import Chapter
from pca_stage.knob import Step, then
from pca_stage.mark import passing, show


class Factors(Chapter):
    facts: FactorsFacts
    poster = "result"

    def setup(self) -> None:
        self.turning = Turning(self.facts)
        self.rows, self.plane = Table(self.facts, self.turning), Plot(self.facts, self.turning)

    def construct(self) -> None:
        self.read_the_loadings()
        self.turn_the_axes()
        self.see_what_stays()
        self.read_the_result()
        self.share_out_the_variance()
        if self.facts.own_data:
            by_pca, by_the_model = one_item(self.facts)
            self.beat(
                "still_pca", [by_pca, self.titles.footnote(self.label("sketch"))], by_the_model
            )
        else:
            self.compare_with_factor_analysis()

    def footnote(self, *notes: str) -> Step:
        return self.describe(self.facts.data, None, *notes)

    def read_the_loadings(self) -> None:
        table, plot, facts = self.rows, self.plane, self.facts
        first, second = (column.appear() for column in table.columns[:2])
        if facts.own_data:
            opening = [self.footnote(facts.rows_note), table.names.appear()]
            self.beat("items", opening, then(first, second))
        else:
            one_by_one, all_at_once = answers(table)
            source = self.titles.footnote(facts.data.title)
            key = self.titles.footnote(facts.data.title, self.label("discs"))
            self.beat("answers", [source, one_by_one], [all_at_once, key])
            self.beat("everything", self.footnote(), first)
            self.beat("contrast", then(table.paired.to(1), second))
        making_room = then(table.narrowed.to(1), [show(plot.frame), table.band.appear()])
        self.beat("arrows", making_room, plot.draw_one(), [table.band.hide(), plot.draw_the_rest()])

    def turn_the_axes(self) -> None:
        table, plot, turning = self.rows, self.plane, self.turning
        squares, chart = Squares(self.facts, turning), Criterion(self.facts, turning)
        self.beat("ask_turn", plot.right_angle_of_the_axes())
        self.beat("turn", turning.start())
        stretching = [plot.stretch(), self.footnote(self.label("kaiser"))]
        self.beat("squares", stretching, then(table.hide(), squares.dots.appear()))
        opening = then(squares.raised.to(1), chart.open())
        self.beat("varimax", opening, chart.sweep(), chart.settle())
        self.dismiss(squares, chart)
        self.beat(
            "result", [plot.let_go(), table.bring_back(), self.footnote(self.facts.rows_note)]
        )

    def see_what_stays(self) -> None:
        table, plot, sums = self.rows, self.plane, Sums(self.facts)
        self.beat("ask_lost", [table.band.appear(), plot.single_out()])
        self.dismiss(table)
        self.beat(
            "length",
            then([show([sums.title, sums.old]), plot.move_in()], plot.name_the_legs(0)),
            then(plot.swing_the_legs(), [plot.name_the_legs(1), sums.new.appear()]),
        )
        self.dismiss(sums, plot)
        note = self.footnote(self.facts.rows_note, self.facts.columns_note)
        returning = [then(table.bring_back(), table.finish()), note]
        self.beat("all", returning, table.band.passing().appear())

    def read_the_result(self) -> None:
        table, facts = self.rows, self.facts
        self.beat("sorted", table.ordered.to(1, 1.6))
        if not facts.own_data:
            self.beat("names", table.named.to(1))
        self.dismiss(table)
        for k, page in enumerate(leaders(facts) if facts.own_data else []):
            self.beat(f"rc{k + 1}", [show(passing(page)), self.footnote(facts.leaders_note(k))])

    def share_out_the_variance(self) -> None:
        shares = Shares(self.facts)
        self.beat("total", [shares.before(), self.footnote()], shares.after())
        self.dismiss(shares)

    def compare_with_factor_analysis(self) -> None:
        table, paths = self.rows, Paths(self.facts)
        self.beat("ask_factor", paths.open())
        self.beat("summary", paths.pca.appear(1.8))
        self.beat("model", paths.model.appear(1.8), paths.split.to(1, 1.6))
        self.dismiss(paths)
        by_pca, by_the_model, in_truth = truth(table)
        self.beat("ask_truth", [by_pca, self.footnote(self.label("principal_axis"))], by_the_model)
        self.beat("truth", in_truth)
        self.dismiss(table)
        to_summarise, to_explain = (use.to(1) for use in paths.uses)
        self.beat("choose", then(show(paths.marks), to_summarise), to_explain)
