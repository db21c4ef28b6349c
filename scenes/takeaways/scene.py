"""One calculation, four jobs; what else the lesson showed; and the whole method in three moves."""

from pca_data.examples import curl
from pca_scenes.takeaways import cards, course_cards
from pca_scenes.takeaways.facts import TakeawaysFacts
from pca_stage.chapter import Chapter
from pca_stage.framing import Framing
from pca_stage.knob import Derived, Knob, Step, then
from pca_stage.layout import STAGE
from pca_stage.mark import cascade, passing, show
from pca_stage.panel import Panel
from pca_stage.plane import Plane

JOBS = {
    "compress": cards.compress,
    "visualise": cards.visualise,
    "decorrelate": cards.decorrelate,
    "denoise": cards.denoise,
    "interpret": course_cards.interpret,
    "whiten": course_cards.whiten,
}
SIDE_BY_SIDE = {
    "routes": (course_cards.eigenvector, course_cards.svd),
    "choices": (cards.how_many, cards.standardise),
    "model": (course_cards.new_point, course_cards.odd_point),
    "scores": (course_cards.regress, course_cards.false_neighbours),
}
QUARTERS = [box for row in STAGE.rows(1, 1, gap=56) for box in row.columns(1, 1, gap=56)]
OTHER_METHODS = ("kernel", "tsne", "umap", "autoencoder")


class Takeaways(Chapter):
    facts: TakeawaysFacts

    def construct(self) -> None:
        self.ask_what_for()
        self.four_jobs()
        for name in filter(self.facts.holds, SIDE_BY_SIDE):
            self.recall_two_things(name)
        if self.facts.holds("linear"):
            self.two_limits()
        if self.facts.holds("beyond"):
            self.sketch_other_methods()
        self.three_moves()

    def ask_what_for(self) -> None:
        pair = self.facts.pair
        plane = Plane(STAGE, Framing.around_origin(STAGE, pair.points))
        plane.grid()
        plane.cloud(pair.points, size=1.1)
        plane.line(pair.pc1, "pc1", self.label("pc1"))
        plane.line(pair.pc2, "pc2", self.label("pc2"))
        self.beat("ask", plane.appear())
        self.dismiss(plane)

    def four_jobs(self) -> None:
        names = [*filter(self.facts.holds, JOBS)]
        jobs = [JOBS[name](self.facts, box) for name, box in zip(names, QUARTERS, strict=True)]
        self.beat(
            "overview",
            then(*(job.appear() for job in jobs), overlap=0.2),
            then(*(job.play(1.3) for job in jobs), overlap=0.3),
        )
        self.dismiss(job.marks for job in jobs[1:])
        for name, job in zip(names, jobs, strict=True):
            enlarged: Step = [show(passing(job.marks)), job.room.fill(), job.knob.to(0)]
            self.beat(name, enlarged, job.knob.to(1, 3))

    def recall_two_things(self, name: str) -> None:
        halves = zip(SIDE_BY_SIDE[name], STAGE.columns(1, 1, gap=72), strict=True)
        left, right = (card(self.facts, half) for card, half in halves)
        self.beat(name, then(left.appear(), right.appear()), left.play(2), right.play(2))
        self.dismiss(left.marks, right.marks)

    def two_limits(self) -> None:
        left, right = STAGE.columns(1, 1.25, gap=72)
        bent, classes = cards.linear(self.facts, left), cards.importance(self.facts, right)
        self.beat("linear", then(bent.room.fill(0.1), bent.appear()), bent.play(3))
        self.beat("importance", then(bent.room.share(), classes.appear()), classes.play(2.5))
        self.dismiss(bent.marks, classes.marks)

    def sketch_other_methods(self) -> None:
        (picture, strip), unrolled = STAGE.rows(620, 52), Knob()
        axis = Derived(lambda: curl(unrolled(), scatter=0))
        plane = Plane(picture, lambda: Framing.around(picture, curl(), curl(unrolled())))
        plane.traces(curl())
        plane.cloud(lambda: curl(unrolled()))
        plane.curve(axis, "ink", 4)
        names = [
            Panel(box, "centre").title(self.label(name), "ink", bold=True)
            for name, box in zip(OTHER_METHODS, strip.columns(1, 1, 1, 1), strict=True)
        ]
        entrance = [plane.appear(), cascade(names), self.titles.footnote(self.label("sketch"))]
        self.beat("beyond", then(entrance, unrolled.to(1, 4)))
        self.dismiss(plane, names)

    def three_moves(self) -> None:
        centre, *later = cards.three_moves(self.facts, STAGE.columns(1, 1, 1, gap=40))
        self.beat(
            "start_here",
            [centre.appear(), self.titles.footnote()],
            centre.play(1.3),
            *(then(move.appear(), move.play(1.6), overlap=0.3) for move in later),
        )
