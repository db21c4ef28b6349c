"""The four steps, each formula beside the picture that it describes."""

from pca_scenes.maths.facts import MathsFacts
from pca_scenes.maths.fan import Fan
from pca_scenes.maths.pages import Pages
from pca_scenes.maths.plot import Plot
from pca_scenes.maths.sample import Sample
from pca_stage.cloud_chapter import CloudChapter
from pca_stage.knob import then
from pca_stage.mark import show


class Maths(CloudChapter):
    facts: MathsFacts
    poster = "eigenvectors"

    def setup(self) -> None:
        super().setup()
        self.plot, self.pages = Plot(self, self.facts), Pages(self.facts)

    def construct(self) -> None:
        self.centre()
        self.measure_covariance()
        self.explain_bessel()
        self.find_eigenvectors()
        self.read_eigenvalues()
        self.project_and_return()
        self.meet_the_line_found_by_trying()

    def centre(self) -> None:
        plot, pages = self.plot, self.pages
        self.beat("ask_how", plot.try_lines())
        self.beat(
            "opening", plot.make_room(), then(show(plot.one_point), pages.one_point(plot.numbers))
        )
        self.dismiss(plot.one_point)
        mean = plot.mark_the_mean()
        self.beat("mean", plot.cloud.dim_to(1), then(mean.entrance, pages.mean(mean.numbers)))
        line = pages.centring()
        landed = [show(plot.one_point), plot.cloud.dim_to(0.45), self.name_the_data()]
        self.beat(
            "centre",
            then(line.symbols.appear(0.4), plot.centre(), landed, line.filled_from(*plot.numbers)),
        )

    def measure_covariance(self) -> None:
        plot, pages = self.plot, self.pages
        self.dismiss(pages.turn())
        self.beat("covariance", [pages.covariance(), plot.one_rectangle()], pages.empty_matrix())
        self.dismiss(plot.one_point)
        across, up = plot.variances()
        self.beat(
            "variances",
            then(across.entrance, pages.fill([0], *across.numbers)),
            then(up.entrance, pages.fill([3], *up.numbers)),
        )
        rectangles, average = plot.many_rectangles(), plot.average_area()
        self.beat("sign", rectangles, then(average.entrance, pages.fill([1, 2], *average.numbers)))
        self.beat("ask_bessel", [plot.cloud.dim_to(1), pages.point_at_the_formula()])

    def explain_bessel(self) -> None:
        plot, pages, sample = self.plot, self.pages, Sample(self.plot)
        self.dismiss(pages.turn())
        self.beat("sample", sample.pick(), [sample.measure(), pages.from_centre(sample.points)])
        own_sum = pages.from_own_mean(sample.points, sample.hub)
        self.beat("own_mean", then(own_sum, sample.find_its_own_mean()))
        averages, match = pages.averages(sample.taken)
        self.beat("bessel", then([averages, plot.move_out(1)], sample.repeat()), match.appear())
        self.dismiss(sample.marks, plot.cross, pages.turn())

    def find_eigenvectors(self) -> None:
        pages, fan = self.pages, Fan(self.plot)
        note = self.name_the_data(self.label("own_scale") if self.facts.gain != 1 else "")
        (formula, example), tip = pages.multiplying(), fan.read_one_arrow()
        self.beat(
            "fan",
            [fan.open(), note],
            then([formula, fan.multiply()], tip.entrance, example.filled_from(*tip.numbers)),
        )
        self.beat("ask_stay", then(fan.rewind(), fan.multiply()))
        self.dismiss(pages.turn())
        self.beat("eigenvectors", fan.find_those_that_stay(), [fan.name(), pages.eigenvectors()])

    def read_eigenvalues(self) -> None:
        plot, pages = self.plot, self.pages
        readings = (
            then(each.entrance, pages.eigenvalue(j, *each.numbers))
            for j, each in enumerate(plot.eigenvalues())
        )
        axes = [plot.principal_axes(), self.name_the_data()]
        self.beat("eigenvalues", axes, then(*readings, overlap=0.5))
        self.dismiss(pages.turn())
        self.beat("symmetric", pages.symmetry(), plot.right_angle())
        self.beat("non_negative", [pages.never_negative(), plot.brighten(), plot.move_out()])
        self.dismiss(plot.corner, plot.pc1, plot.pc2, pages.turn())
        points, line = plot.just_two_points()
        self.beat("two_points", points, [line, pages.of_two_points()], pages.most_components())

    def project_and_return(self) -> None:
        plot, pages = self.plot, self.pages
        self.dismiss(pages.turn())
        (formula, weights), step = pages.projecting(), plot.unit_step()
        self.beat(
            "project",
            then(plot.move_in_on_the_point(), formula),
            then(step.entrance, weights.filled_from(*step.numbers)),
        )
        (products, total), (a, b), (x, y) = pages.score(), weights.numbers, plot.numbers
        self.beat(
            "score",
            then(show(plot.one_point), products.filled_from(a, x, b, y), total.filled_from(None)),
            plot.walk_the_score(*total.numbers),
        )
        self.dismiss(plot.one_point, plot.pc1)
        self.beat("back", [pages.going_back(), plot.rebuild()], plot.add_the_mean_back())
        self.dismiss(pages.turn())
        self.beat("recap", pages.recap())
        self.dismiss(plot.rebuilt, pages.turn())

    def meet_the_line_found_by_trying(self) -> None:
        plot, pages = self.plot, self.pages
        (slope, angle), step = pages.angle(), plot.unit_step(for_good=True)
        working = slope.filled_from(*step.numbers[::-1]), angle.filled_from(None)
        self.beat(
            "same_line",
            then(plot.move_in_on_the_step(), step.entrance, *working, overlap=0.2),
            plot.measure_the_angle(*angle.numbers),
        )
        self.dismiss(pages.turn())
        self.beat("remember", plot.fill_the_stage())
