"""The algebra, from the covariance matrix to the share kept. Each line is made from the last."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from pca_scenes.byhand.table import LEFT, RIGHT, SIZE, UNDER, Paper
from pca_stage.exact import quoted
from pca_stage.formats import parting
from pca_stage.knob import Step, then
from pca_stage.layout import STAGE
from pca_stage.mark import hide
from pca_stage.panel import Panel
from pca_stage.terms import Part, Term, arrive
from pca_stage.text.lettering import words

MIDDLE, LARGE = (LEFT + RIGHT) / 2, 60
LINES = (290, 440, 545, 650, 755, 860)


class Working(Paper):
    def lay_out_the_sums(self, sums: Sequence[Term]) -> Step:
        xx, xy, yy = sums
        self.sums = self.copies([xx, xy, xy, yy])
        divisor = f"1 / {quoted(self.pencil.divisor)}"
        self.name = [self.term("C"), self.term("=")]
        square = self.matrix(self.sums[:2], self.sums[2:])
        self._first = self.line([*self.name, divisor, square], LEFT + 90, 810, 54)
        return arrive(self._first, 1.5)

    def divide(self) -> Step:
        values = (value for row in self.pencil.covariance for value in row)
        self.entries = [
            self.number(v, self.copy(s)) for v, s in zip(values, self.sums, strict=True)
        ]
        self.covariance = self.matrix(self.entries[:2], self.entries[2:])
        return arrive(
            self.line(["=", self.covariance], self._first[-1].place.box.right + 16, 810, 54), 1.5
        )

    def raise_the_matrix(self) -> Step:
        terms = self.line([*self.name, self.covariance], MIDDLE, STAGE.centre[1], 110, "centre")
        return then(self.clear(*terms), arrive(terms, 1.5))

    def name_the_entries(self) -> Step:
        xx, xy, yx, yy = (entry.place.box for entry in self.entries)
        above, below = STAGE.centre[1] - 185, STAGE.centre[1] + 185
        for label, box, height in (("variance_x", xx, above), ("together", yx, below)):
            self.name += self.line([self.word(label)], box.right + 20, height, 36, "right")
        for label, box, height in (("together", xy, above), ("variance_y", yy, below)):
            self.name += self.line([self.word(label)], box.left - 20, height, 36)
        return arrive(self.name[2:])

    def subtract_lambda(self) -> Step:
        xx, xy, yx, yy = self.entries
        self.lambdas = [self.term("lambda") for _ in range(2)]
        self.diagonal = [
            [e, self.term("-"), x] for e, x in zip((xx, yy), self.lambdas, strict=True)
        ]
        rows = [[self.diagonal[0], [xy]], [[yx], self.diagonal[1]]]
        self.shifted = self.covariance._replace(rows=rows)
        terms = self.line(["det", self.shifted, "=", "0"], MIDDLE, LINES[0], LARGE, "centre")
        self._reason = self._write(["C v = lambda v quad => quad (C - lambda I) v = 0"], 4)
        self._reason += self.line([self.word("why", RIGHT - LEFT)], MIDDLE, 835, 38, "centre")
        return then([hide(self.name), arrive(terms, 1.5)], arrive(self._reason))

    def cross_multiply(self) -> Step:
        first, second = (self.bracketed(*self.copies(run)) for run in self.diagonal)
        others: list[Part] = [self.copy(self.entries[1]), "times", self.copy(self.entries[2])]
        terms = self._write([*first, *second, "-", *others, "=", "0"], 1)
        return then(arrive(terms[:10], 1.3), arrive(terms[10:], 1.3))

    def expand(self) -> Step:
        pencil = self.pencil
        trace = self.term(f"{quoted(pencil.trace)} lambda")
        (xx, xy), (_, yy) = pencil.covariance
        first, second, product, square = map(quoted, (xx, yy, xx * yy, xy * xy))
        every_term = f"lambda^2 - {first} lambda - {second} lambda + {product} - {square} = 0"
        tidied: list[Part] = [
            "lambda^2",
            "-",
            trace,
            "+",
            self.number(pencil.determinant),
            "=",
            "0",
        ]
        lines = self._write([every_term], 2), self._write(tidied, 3)
        return then([hide(self._reason), arrive(lines[0])], arrive(lines[1]))

    def solve(self) -> Step:
        first, second = (
            self.number(v, colour=f"pc{j}") for j, v in enumerate(self.pencil.eigenvalues, 1)
        )
        factors: list[Part] = [
            p for root in (first, second) for p in ("\\(", "lambda", "-", root, "\\)")
        ]
        factorised = self._write([*factors, "=", "0"], 4)
        self.roots = self.copies([first, second])
        parts: list[Part] = [
            "pc1(lambda_1 =)",
            self.roots[0],
            "quad pc2(lambda_2 =)",
            self.roots[1],
        ]
        self._answer = self._write(parts, 5)
        return then(arrive(factorised), arrive(self._answer))

    def put_back(self) -> Step:
        self.diagonal = [[*run[:2], self.copy(self.roots[0])] for run in self.diagonal]
        rows = [[self.diagonal[0], [self.entries[1]]], [[self.entries[2]], self.diagonal[1]]]
        self.unknowns = [self.term("a"), self.term("b")]
        unknown = self.matrix(*([term] for term in self.unknowns))
        zero = self.matrix([self.term("0")], [self.term("0")])
        terms = self._write([self.shifted._replace(rows=rows), unknown, "=", zero], 0)
        return then(self.clear(*terms, *self._answer), arrive(terms, 1.6))

    def take_the_top_row(self) -> Step:
        a, b = self.copies(self.unknowns)
        first = self.number(self.pencil.top_row[0], *self.copies(self.diagonal[0][::2]))
        across, up = self.pencil.eigenvector
        solved = f"quad => quad b = {quoted(up / across)} a"
        terms = self._write([first, a, "+", self.copy(self.entries[1]), b, "=", "0", solved], 1)
        return [hide(self._answer), then(arrive(terms[:-1], 1.3), arrive(terms[-1:]))]

    def choose_a_vector(self) -> Step:
        self.vector = across, up = [self.number(value) for value in self.pencil.eigenvector]
        return arrive(self._write(["a =", across, "comma", "quad b =", up], 2))

    def measure(self) -> Step:
        squares = " + ".join(map(_squared, self.pencil.eigenvector))
        self.length = self.number(self.pencil.length, colour="pc1")
        root = self.term(f"sqrt({squares})", *self.copies(self.vector))
        return arrive(self.line([root, "=", self.length], MIDDLE, 665, 54, "centre"))

    def normalise(self) -> Step:
        self.weights = [self.number(weight, colour="pc1") for weight in self.pencil.unit]
        self.unit: list[Part] = [
            self.term("pc1(v_1)"),
            self.term("="),
            self.matrix(*([w] for w in self.weights)),
        ]
        whole = self.matrix(*([term] for term in self.copies(self.vector)))
        parts: list[Part] = [*self.unit[:2], whole, "div", self.copy(self.length), "="]
        terms = self.line([*parts, self.unit[2]], MIDDLE, 815, 54, "centre")
        return then(arrive(terms[:-4], 1.2), arrive(terms[-4:]))

    def keep_the_weights(self) -> Step:
        terms = self.line(self.unit, MIDDLE, 780, LARGE, "centre")
        return [self.clear(*terms), arrive(terms)]

    def variance_of(self, scores: Sequence[Term]) -> Step:
        leaving = self.clear()
        pairs = zip(self.pencil.scores, self.copies(scores), strict=True)
        squares = [self.term(_squared(value), score) for value, score in pairs]
        variance = self.pencil.variance_of_scores
        self.variance = self.number(variance, colour="pc1")
        parts = [*self.added(squares), "div", self.number(self.pencil.divisor), "=", self.variance]
        name = self.line([self.word("variance")], LEFT, UNDER[0] - 20, 34)
        return then(
            leaving, arrive(name + self.line(parts, RIGHT, UNDER[0] - 20, 42, "right"), 1.5)
        )

    def share(self) -> Step:
        total = self.added(
            [self.copy(self.variance), self.number(self.pencil.eigenvalues[1], colour="pc2")]
        )
        share = self.term(f'"{self.facts.values["share"]}"', colour="pc1")
        terms = self.line(
            [self.copy(self.variance), "div", *total, "=", share], RIGHT, 800, 46, "right"
        )
        terms += self.line([self.word("kept")], LEFT, 800, 34)
        kept = float(self.pencil.share)
        bar = Panel(STAGE._replace(right=RIGHT, top=850)).bar([kept, 1 - kept], ("pc1", "pc2"))
        self.marks.append(bar)
        return then(arrive(terms, 1.3), bar.appear())

    def recipe(self) -> list[Step]:
        """Steps that clear the page, recall the five results in turn, and add PC2."""
        pencil, values = self.pencil, self.facts.values
        comma = {",": "comma", ";": "semi"}[parting()]
        scores = f" {comma} thick ".join(map(quoted, pencil.scores))
        means = f"{values['mean_x']} {comma} {values['mean_y']}"
        first, second = map(quoted, pencil.eigenvalues)
        (xx, xy), (_, yy) = (map(quoted, row) for row in pencil.covariance)
        across, up = map(quoted, pencil.unit)
        results = {
            "centre": f"(overline(x) {comma} overline(y)) = ({means})",
            "covariance": f"C = mat({xx}, {xy}; {xy}, {yy})",
            "eigenvalues": f"pc1(lambda_1 = {first}) quad pc2(lambda_2 = {second})",
            "eigenvector": f"pc1(v_1 = vec({across}, {up}))",
            "scores": f"pc1({scores})",
        }
        leaving, rows = hide(mark for mark in self.marks if mark.wanted), []
        heights = np.linspace(260, 850, 5)
        size = min(words(self.facts.label(name), 42, room=280).size for name in results)
        for k, (name, result) in enumerate(results.items()):
            rank = self.placed(words(str(k + 1), bold=True))
            terms = self.line([rank], LEFT, heights[k], 42)
            terms += self.line([self.word(name)], LEFT + 50, heights[k], size)
            rows.append(arrive(terms + self.line([result], LEFT + 350, heights[k], SIZE + 6)))
        second = f"pc2(v_2 = vec({quoted(-pencil.unit[1])}, {across}))"
        return [leaving, *rows, arrive(self.line([second], RIGHT, heights[3], SIZE + 6, "right"))]

    def _write(self, parts: Sequence[Part], line: int) -> list[Term]:
        return self.line(parts, MIDDLE, LINES[line], LARGE, "centre")


def _squared(value: Fraction) -> str:
    return f"({quoted(value)})^2" if value < 0 else f"{quoted(value)}^2"
