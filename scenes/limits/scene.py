"""What PCA cannot see: shapes, curves and importance; and how it differs from regression."""

import numpy as np

from pca_data.examples import curl
from pca_math.dataset import Array
from pca_math.fit import covariance
from pca_math.lines import feet, misfit, principal_angle
from pca_math.neighbours import distance
from pca_math.pair import direction, shadows
from pca_scenes.limits.facts import LimitsFacts
from pca_scenes.limits.leaves import leaves
from pca_stage.chapter import Chapter
from pca_stage.drawing.shapes import Curve, Layer, Shape
from pca_stage.formats import count, degrees, fixed
from pca_stage.framing import Framing
from pca_stage.knob import Derived, Knob, Step, mix, then
from pca_stage.layout import PANEL, STAGE, Box
from pca_stage.mark import Mark, Region, cascade, passing, show
from pca_stage.panel import Panel
from pca_stage.plane import Plane, first_part
from pca_stage.room import Room
from pca_stage.script.theme import group_style
from pca_stage.text.lettering import figures, words

LOOK_ALIKES = ("blob", "ring", "clumps")
NAME, MATRIX = 56, 200
"""The heights of what goes over and under a small picture."""


class Limits(Chapter):
    facts: LimitsFacts
    poster = "ask_classes"

    def construct(self) -> None:
        self.compare_look_alikes()
        self.coarsen_the_columns()
        self.flatten_a_curve()
        self.merge_two_classes()
        self.contrast_with_regression()
        self.sum_up()

    def compare_look_alikes(self) -> None:
        rooms, planes, matrices = self.three_pictures()
        self.beat("ask_differ", then(*(plane.appear() for plane in planes), overlap=0.4))

        for plane, fit in zip(planes, self.facts.look_alike_fits, strict=True):
            for axis, spread, role in zip(fit.components, fit.spreads, ("pc1", "pc2"), strict=True):
                plane.line(axis, role, self.label(role), width=2)
                plane.arrows(axis * spread, role)
        note = self.titles.footnote(self.label("matrices"))
        self.beat(
            "same_answer",
            then([room.share() for room in rooms], [show(matrices), note]),
            [plane.appear() for plane in planes],
        )
        blob, *others = (mark for plane in planes for mark in plane.marks if mark.name == "cloud")
        self.beat("ask_normal", [cloud.dim_to(0.25, 1.5) for cloud in others])
        self.beat("normal", [cloud.dim_to(1, 1.5) for cloud in others], blob.dim_to(0.25, 1.5))
        self.dismiss(matrices, planes)

    def coarsen_the_columns(self) -> None:
        measured, rated, halved = self.facts.coarser
        rounded, split = Knob(), Knob()
        points = Derived(lambda: mix(mix(measured, rated, rounded()), halved, split()))
        room, plane, panel = new_picture(measured, rated)
        plane.axes((self.label("x"), self.label("y")))
        plane.cloud(points)
        plane.line(lambda: direction(principal_angle(points())), "pc1", self.label("pc1"), side=-1)
        panel.skip(110)
        panel.title(self.label("correlation"))
        panel.big(lambda: fixed(np.corrcoef(points().T)[0, 1]))
        entrance = [plane.appear(), self.titles.footnote()]
        self.beat("ask_ratings", then(entrance, room.share(), panel.appear()))
        self.beat("ratings", [rounded.to(1, 2.5), self.titles.footnote(self.label("piled_sample"))])
        self.beat("yes_or_no", split.to(1, 2.5))
        self.dismiss(plane, panel)

    def flatten_a_curve(self) -> None:
        points, pc1, folded = self.facts.curl, self.facts.curls_pc1, Knob()
        room, plane, panel = new_picture(points)
        falling = Derived(lambda: mix(points, shadows(points, pc1), folded()))
        road(plane)
        plane.traces(points)
        plane.stubs(points, falling, width=1.5)
        plane.cloud(falling)
        entrance, posts = [plane.appear(), self.titles.footnote()], passing(milestones(plane))
        line = plane.line(pc1, "pc1", self.label("pc1"))
        self.beat("curve", entrance, cascade(posts), line.appear(1.5))

        ends = Derived(lambda: falling()[self.facts.twins])
        panel.skip(110)
        panel.title(self.label("gap"))
        panel.big(lambda: fixed(distance(*ends())))
        rings = [plane.rings(ends(), "muted"), plane.rings(ends)]
        making_room: Step = [show(rings), room.share()]
        self.beat("folded", then(making_room, panel.appear()), folded.to(1, 3.5))
        self.dismiss(plane, panel)

    def merge_two_classes(self) -> None:
        bands, (first, second) = self.facts.bands, self.facts.bands_fit.components
        plane = Plane(STAGE, Framing.around_origin(STAGE, *bands, margin=40))
        plane.grid()
        pictures = leaves(plane, bands)
        self.name_the_classes(plane)
        entrance = [plane.appear(), self.titles.footnote(self.label("leaves"))]
        pc1 = plane.line(first, "pc1", self.label("size"), side=-1)
        self.beat("ask_classes", entrance, pc1.appear())

        onto_pc1, onto_pc2 = Knob(), Knob()
        classes = plane.classes(
            bands, lambda b: b - onto_pc1() * shadows(b, second) - onto_pc2() * shadows(b, first)
        )
        self.beat("merged", then([pictures.hide(0.8), classes.appear()], onto_pc1.to(1, 2.5)))
        pc2 = plane.line(second, "pc2", self.label("shape"), side=-1)
        self.beat("importance", then([onto_pc1.to(0, 1.5), pc2.appear()], onto_pc2.to(1, 2.5)))
        self.dismiss(plane)

    def contrast_with_regression(self) -> None:
        points, principal, upright, swung = self.facts.loose, self.facts.principal, Knob(), Knob()
        angle = Derived(lambda: mix(principal, self.facts.regression, swung()))
        room, plane, panel = new_picture(
            points, feet(points, principal, 1), feet(points, principal, 0)
        )
        plane.axes((self.label("x"), self.label("y")))
        plane.cloud(points)
        plane.line(direction(principal), "pc1", self.label("pc1"), side=-1)
        self.beat("ask_regression", [plane.appear(), self.titles.footnote()])

        plane.stubs(points, lambda: feet(points, angle(), upright()), width=2.5)
        heading, across, down = self.gap_tables(panel, angle)
        self.beat("perpendicular", then(room.share(), plane.appear()), show([heading, *across[:2]]))
        self.beat("vertical", then(upright.to(1, 3), show(down[:2])))
        line = plane.line(lambda: direction(angle()), "ink", self.label("regression"), side=-1)
        winners = [panel.spotlight(across[1]), panel.spotlight(down[2])]
        self.beat(
            "regression",
            then(show([line, across[2], down[2]]), swung.to(1, 3.5)),
            show(winners),
        )
        self.dismiss(plane, panel)

    def sum_up(self) -> None:
        facts = self.facts
        ring, bands = facts.look_alikes[1], np.vstack(facts.bands)
        blind_spots = {
            "no_shape": (ring, facts.look_alike_fits[1].components[0]),
            "no_bend": (facts.curl, facts.curls_pc1),
            "no_classes": (bands, facts.bands_fit.components[0]),
        }
        entrances = []
        for (name, (points, pc1)), box in zip(
            blind_spots.items(), STAGE.inset(0, 70).columns(1, 1, 1.3), strict=True
        ):
            picture = box.trim(top=NAME)
            plane = Plane(picture, Framing.around(picture, points, margin=6))
            self.caption(plane, name, box)
            plane.line(pc1, "pc1", self.label("pc1") if points is bands else "", side=-1)
            if points is bands:
                plane.classes(facts.bands, np.asarray)
            else:
                plane.cloud(points, size=0.8)
            entrances.append(plane.appear())
        self.beat("remember", *entrances)

    def three_pictures(self) -> tuple[list[Room], list[Plane], list[Mark]]:
        """At one scale. Each can make room for its covariance matrix."""
        shapes, planes, matrices = self.facts.look_alikes, [], []
        boxes = STAGE.columns(1.4, 1, 1, gap=32)
        rooms = [Room(box.trim(top=NAME, bottom=MATRIX), box.trim(top=NAME)) for box in boxes]

        def framing() -> Framing:
            fitting = zip(rooms, shapes, strict=True)
            return Framing(min(Framing.around_origin(r(), s, margin=6).scale for r, s in fitting))

        for name, points, box, room in zip(LOOK_ALIKES, shapes, boxes, rooms, strict=True):
            planes.append(plane := Plane(room, framing))
            self.caption(plane, name, box)
            plane.grid()
            plane.cloud(points, size=0.85)
            under = Box.at(np.array([box.centre[0], box.bottom - MATRIX / 2]), 400, MATRIX)
            matrices.append(Panel(under).matrix(covariance(points), fixed))
        return rooms, planes, matrices

    def caption(self, picture: Region, label: str, box: Box) -> None:
        picture.marks.append(Panel(box, "centre").title(self.label(label), "ink", bold=True))

    def name_the_classes(self, plane: Plane) -> None:
        """Each on its own side of PC1; and in the corners, what places a leaf."""
        spots = np.array([[-2.2, 1.35], [1.6, -1.35]]) @ self.facts.bands_fit.components
        names: list[Shape] = [
            words(self.label(f"class{g + 1}"), 36, group_style(g)[0], True, 400).on_plot(pixel)
            for g, pixel in enumerate(plane.pixels(spots))
        ]
        across, up = (
            words(self.label(name), 34, "muted", room=400) for name in ("length", "width")
        )
        left, top, right, bottom = plane.box.inset(8, 24)
        names += [across.at(right, bottom, "right"), up.at(left, top)]
        plane.mark(names.copy, "names")

    def gap_tables(
        self, panel: Panel, angle: Derived[float]
    ) -> tuple[Mark, list[Mark], list[Mark]]:
        """A heading; then for each way to measure, a title, PC1's row and the turning line's."""
        points, heading = self.facts.loose, panel.title(self.label("gaps"), "ink", bold=True)

        def gaps(at: float, upright: int) -> str:
            return fixed(misfit(points, feet(points, at, upright)), 1)

        def turning(upright: int) -> Mark:
            row = panel.take(58)

            def draw() -> list[Shape]:
                name = self.label("regression_at", regression=degrees(angle(), 0))
                total = figures(gaps(angle(), upright)).inside(row, "right")
                return [words(name, 34, room=row.width - 100).inside(row), total]

            return panel.mark(draw, "row")

        panel.skip(16)
        tables = []
        for upright, name in enumerate(("at_right_angles", "vertical")):
            title = panel.title(self.label(name))
            pc1 = panel.row(self.label("pc1_at"), gaps(self.facts.principal, upright), "pc1")
            tables.append([title, pc1, turning(upright)])
            panel.skip(40)
        return heading, tables[0], tables[1]


def new_picture(*clouds: Array) -> tuple[Room, Plane, Panel]:
    room, panel = Room(), Panel(PANEL)
    plane = Plane(room, lambda: Framing.around(room(), *clouds, margin=36))
    plane.grid()
    panel.skip(100)
    return room, plane, panel


def milestones(plane: Plane) -> list[Mark]:
    """Distances along the road, on the inside of its bend."""
    middle = curl(scatter=0)
    along = np.cumsum([0, *np.linalg.norm(np.diff(middle, axis=0), axis=1)])

    def post(reached: int) -> Mark:
        spot, number = middle[np.searchsorted(along, reached)], words(count(reached), 40, bold=True)
        inside = spot * (1 - 0.36 / np.linalg.norm(spot))
        return plane.mark(lambda: [number.on_plot(plane.pixels(inside))], "milestone")

    return [post(reached) for reached in range(int(along[-1]) + 1)]


def road(plane: Plane) -> None:
    middle = curl(scatter=0)

    def draw(grown: float) -> list[Shape]:
        return [
            Curve(first_part(plane.pixels(middle), grown), "residual", 52, 0.22, layer=Layer.FILL)
        ]

    plane.growing(draw, "road")
