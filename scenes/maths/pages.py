"""The formulas beside the picture. Each method writes on the page and returns its entrance."""

import numpy as np

from pca_math.dataset import Array
from pca_math.pair import squared_distances
from pca_scenes.maths.facts import SAMPLES, MathsFacts
from pca_stage.formats import column, count, fixed, like, matrix
from pca_stage.knob import Derived, Knob, Step, then
from pca_stage.layout import WIDE_PANEL
from pca_stage.mark import Mark, cascade, hide, show
from pca_stage.panel import Panel
from pca_stage.terms import Equation, Numbers, fly
from pca_stage.text.lettering import formula

PAGE = WIDE_PANEL.trim(top=24)
CENTRING = "points(tilde(bold(x))_i) = points(bold(x)_i) - macron(bold(x))"
PROJECTING = "z_i = pc1(V_k)^top points(tilde(bold(x))_i)"


class Pages:
    def __init__(self, facts: MathsFacts) -> None:
        self.facts, self.pair, self.label = facts, facts.pair, facts.label
        self.panel = Panel(PAGE)

    def turn(self) -> Panel:
        """Start a new page, and return the old one."""
        old, self.panel = self.panel, Panel(PAGE)
        return old

    def one_point(self, sources: list[Mark]) -> Step:
        line = Equation(
            self.panel, "points(bold(x)_i) =", self._vector(self.facts.example + self.pair.mean)
        )
        self.panel.note(self.label("one_point"))
        return [line.filled_from(*sources), self.panel.appear()]

    def mean(self, sources: list[Mark]) -> Step:
        self.panel.skip()
        average = "macron(bold(x)) = 1/N sum_i points(bold(x)_i) ="
        return Equation(self.panel, average, self._vector(self.pair.mean, "ink")).filled_from(
            *sources
        )

    def centring(self) -> Equation:
        self.panel.skip(44)
        return Equation(self.panel, f"{CENTRING} =", self._vector(self.facts.example))

    def covariance(self) -> Step:
        self._definition = self.panel.formula(
            "C = (points(tilde(X))^top points(tilde(X))) / (N - 1)", 64
        )
        self.panel.gloss("points(tilde(X))", self.label("stacked"))
        self.panel.gloss("top", self.label("transpose"))
        return self.panel.appear()

    def empty_matrix(self) -> Step:
        self.panel.skip(44)
        self.panel.title(self.label("this_matrix"), "ink")
        title, line = self.panel.appear(), Equation(self.panel, "C =", self._covariance(), size=76)
        self._cells = line.numbers
        # What each cell is waiting for, if the coordinates are called x and y.
        products = ("x dot x", "x dot y", "y dot x", "y dot y") if self.facts.is_imagined else ()
        self._waiting = dict(enumerate(map(self._in_cell, products, self._cells)))
        return [title, line.symbols.appear(), cascade(self._waiting.values())]

    def fill(self, cells: list[int], source: Mark) -> Step:
        """A number flies from the picture into these cells of C, counted row by row."""
        waiting = [self._waiting[cell] for cell in cells if self._waiting]
        return [hide(waiting), [fly(source, self._cells[cell]) for cell in cells]]

    def point_at_the_formula(self) -> Step:
        return self.panel.spotlight(self._definition).appear()

    def from_centre(self, few: Derived[Array]) -> Step:
        self.panel.skip(70)
        self.panel.title(self.label("squares"))
        return self._sum_of_squares("from_centre", few, Derived(lambda: np.zeros(2)))

    def from_own_mean(self, few: Derived[Array], hub: Derived[Array]) -> Step:
        return self._sum_of_squares("from_own_mean", few, hub)

    def averages(self, sampling: Knob) -> tuple[Step, Mark]:
        """Also gives a band behind the two rows that come to agree."""
        panel, number, sums = self.panel, self.facts.average_number, self.facts.average_sums
        size, taken = self.facts.samples.shape[1], Derived(lambda: round(SAMPLES ** sampling()))
        panel.skip(40)
        panel.row(self.label("samples"), lambda: count(taken()), "muted")
        panel.row(self.label("average_sum"), lambda: number(sums[taken() - 1]))
        panel.row(self.label("over_n"), lambda: number(sums[taken() - 1] / size))
        fair = panel.row(self.label("over_fewer"), lambda: number(sums[taken() - 1] / (size - 1)))
        rows = panel.total(self.label("truth"), number(self.facts.true_total))
        return panel.appear(), panel.spotlight(fair, *rows)

    def multiplying(self) -> tuple[Step, Equation]:
        """The entrance of Cv, and one example with its result to come."""
        gain, number = self.facts.gain, self.facts.number
        first, second = (Numbers([*map(number, each)]) for each in self.pair.covariance.T)
        self.panel.skip(60)
        general = Equation(self.panel, "C vec(a, b) = a", first, "+", "b", second, size=60)
        self.panel.note(self.label("fan" if gain == 1 else "fan_scaled", gain=like(gain)(gain)))
        entrance = [show([general.symbols, *general.numbers]), self.panel.appear()]
        self.panel.skip(60)
        one = Equation(self.panel, "C vec(1, 0) =", first, size=60)
        self.panel.note(self.label("one_arrow"))
        return [entrance, one.symbols.appear(), self.panel.appear()], one

    def eigenvectors(self) -> Step:
        self.panel.formula("C pc1(v_1) = pc1(lambda_1 v_1)", 72)
        self.panel.formula("C pc2(v_2) = pc2(lambda_2 v_2)", 72)
        self.panel.skip()
        first, second = (column(axis, fixed) for axis in self.pair.fit.components)
        self.panel.formula(f"pc1(v_1 = {first}) quad pc2(v_2 = {second})", 50)
        self.panel.skip()
        return self.panel.appear()

    def eigenvalue(self, component: int, source: Mark) -> Step:
        role, value = f"pc{component + 1}", self.facts.number(self.pair.fit.variances[component])
        name = f"{role}(lambda_{component + 1}) ="
        return Equation(self.panel, name, Numbers([value], role), size=64).filled_from(source)

    def symmetry(self) -> Step:
        self.panel.skip(90)
        self.panel.formula(f"C = {matrix(self.pair.covariance, self.facts.number)} = C^top")
        self.panel.formula("pc1(v_1) perp pc2(v_2)", 72)
        self.panel.skip()
        return self.panel.appear()

    def never_negative(self) -> Step:
        self.panel.formula("lambda = v^top C v >= 0", 72)
        return self.panel.appear()

    def of_two_points(self) -> Step:
        first, second = map(self.facts.number, self.facts.their_variances)
        self.panel.skip(130)
        self.panel.title(self.label("of_two"), "ink")
        self.panel.formula(f'pc1(lambda_1 = "{first}") quad pc2(lambda_2 = "{second}")', 60)
        return self.panel.appear()

    def most_components(self) -> Step:
        self.panel.skip(60)
        self.panel.note(self.label("most_components"), "ink", 40)
        return self.panel.appear()

    def projecting(self) -> tuple[Step, Equation]:
        """The formula's entrance, and the eigenvector with its numbers to come."""
        self.panel.formula(PROJECTING, 68)
        self.panel.note(self.label("first_k"))
        entrance, weights = self.panel.appear(), [fixed(weight) for weight in self.pair.pc1]
        return entrance, Equation(self.panel, "pc1(V_k) =", Numbers(weights, "pc1"))

    def score(self) -> tuple[Equation, Equation]:
        """The products, and their sum."""
        facts = self.facts
        a, b = (Numbers([fixed(weight)], "pc1") for weight in self.pair.pc1)
        x, y = (Numbers([facts.position(value)], "points") for value in facts.example)
        products = Equation(self.panel, a, "times", x, "+", b, "times", y)
        return products, Equation(self.panel, "z_i approx", Numbers([facts.values["score"]]))

    def going_back(self) -> Step:
        self.panel.formula("points(hat(bold(x))_i) = macron(bold(x)) + pc1(V_k) z_i", 68)
        return self.panel.appear()

    def recap(self) -> Step:
        steps = {
            "step1": CENTRING,
            "step2": "C = points(tilde(X))^top points(tilde(X)) slash (N - 1)",
            "step3": "C v_j = lambda_j v_j",
            "step4": PROJECTING,
        }
        for name, source in steps.items():
            self.panel.title(self.label(name))
            self.panel.formula(source, 50)
        return then(*(mark.appear(0.45) for mark in self.panel.marks))

    def angle(self) -> tuple[Equation, Equation]:
        """The first eigenvector's slope, and its angle."""
        run, rise = (Numbers([self.facts.weight(weight)], "pc1") for weight in self.pair.pc1)
        self.panel.skip(150)
        slope = Equation(self.panel, "tan theta =", rise, "div", run, size=60)
        self.panel.skip(40)
        return slope, Equation(
            self.panel, "theta approx", Numbers([self.facts.values["tilt"]]), size=110
        )

    def _in_cell(self, source: str, cell: Mark) -> Mark:
        text = formula(source, 56, "muted").on_plot(cell.shapes()[0].box.centre)
        return Mark(self.panel.box, lambda: [text], "product")

    def _vector(self, values: Array, colour: str = "points") -> Numbers:
        return Numbers([self.facts.position(value) for value in values], colour)

    def _covariance(self) -> Numbers:
        return Numbers([self.facts.number(value) for value in self.pair.covariance.flat], columns=2)

    def _sum_of_squares(self, name: str, few: Derived[Array], hub: Derived[Array]) -> Step:
        number = self.facts.sum_number
        self.panel.row(self.label(name), lambda: number(squared_distances(few(), hub())))
        return self.panel.appear()
