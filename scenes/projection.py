"""Many dimensions to two: choosing a view, and turning to the best one."""

from pca_data.tables import iris
from pca_math.cautions import dominant_point
from pca_math.tour import Tour
from pca_math.views import seen, share_in, variances_in
from pca_stage.formats import count, percent
from pca_stage.framing import Framing
from pca_stage.knob import Derived, Knob, then
from pca_stage.layout import PANEL, PLOT
from pca_stage.map_chapter import MapChapter
from pca_stage.mark import Mark, hide, show
from pca_stage.panel import Panel
from pca_stage.plane import Plane

SPOKE = 0.42 * PLOT.height


class Projection(MapChapter):
    preferred_places = 2

    def construct(self) -> None:
        self.study(iris)
        self.circle_three_columns()
        self.start_from_two_columns()
        self.turn_to_the_best_view()
        self.warn()
        self.reveal_names()
        self.reveal_groups()

    def circle_three_columns(self) -> None:
        flat = self.map
        self.tour = tour = Tour(flat)
        self.circled, self.turned, self.revealed = Knob(), Knob(), Knob()
        self.view = Derived(lambda: tour.view(self.circled(), self.turned()))
        self.points = Derived(lambda: flat.seen(self.view()))
        solid = Framing.around_origin(PLOT, tour.extent_while_circling())
        steady = Framing.around_origin(PLOT, tour.reach_while_turning)
        landed = Framing.around(PLOT, flat.points, margin=44)

        def level() -> Framing:
            return steady.unless_lost(Framing.around_origin(PLOT, tour.reach_at(self.turned())))

        self.levelled, self.closer = Knob(), Knob()
        self.plane = plane = Plane(
            PLOT, lambda: solid.towards(level(), self.levelled()).towards(landed, self.closer())
        )
        self.cloud = self.grouped_cloud(
            plane, self.points, self.revealed, lambda: tour.nearness(self.circled())
        )
        starts, ends = tour.box_edges()
        self.box = plane.stubs(
            lambda: seen(starts, self.view()), lambda: seen(ends, self.view()), width=1.5
        )
        self.three = self.turning_spokes(
            plane,
            tour.columns,
            self.view,
            SPOKE,
            self.points,
            self.circled,
            (0, *Tour.STOPS, 1),
        )
        names = [self.data.features[column] for column in tour.columns]
        self.tell(first=names[0], second=names[1], third=names[2])
        opening = "table" if self.record.own_data else "flowers"
        first_stop, second_stop, third_stop, _ = Tour.STOPS
        self.beat(
            opening,
            [
                self.cloud.appear(1.5),
                self.box.appear(1.5),
                self.name_the_data(),
            ],
            [show(self.three), self.circled.to(first_stop, 4)],
        )

        self.panel = panel = Panel(PANEL)
        panel.title(self.label("in_view"))
        panel.big(lambda: percent(share_in(flat.fit, self.view()), self.places))
        panel.note(self.label("of_all"))
        self.landed = Knob()
        panel.bar(
            lambda: (
                variances_in(flat.fit, self.view()) / flat.fit.total
                if self.landed()
                else [share_in(flat.fit, self.view())]
            ),
            lambda: [("points", role, self.landed()) for role in ("pc1", "pc2")],
        )
        self.beat("sculpture", self.circled.to(second_stop, 6))
        self.beat("readout", panel.appear(), self.circled.to(third_stop, 5))

    def start_from_two_columns(self) -> None:
        flat = self.map
        unseen = [self.data.features[c] for c in flat.spokes if c not in self.tour.columns]
        if unseen:
            self.tell(fourth=unseen[0])
        self.beat("ask_more" if unseen else "ask_three", self.circled.to(Tour.STOPS[-1], 5))
        self.tell(start=percent(share_in(flat.fit, flat.start), self.places))
        leaving = hide(self.three)
        with self.circled.held_at(1), self.levelled.held_at(1):
            self.panel_spotlight = self.panel.spotlight(*self.panel.marks)
            self.all_spokes = self.turning_spokes(
                self.plane, flat.spokes, self.view, SPOKE, self.points, self.turned
            )
        flattening = then(
            self.circled.to(1, 2.5),
            [leaving, self.box.hide(), self.levelled.to(1, 1.5)],
            show(self.all_spokes),
        )
        self.beat("two_columns", flattening, [], self.panel_spotlight.appear())

    def turn_to_the_best_view(self) -> None:
        fit, panel = self.map.fit, self.panel
        every_spoke = len(self.map.spokes) == len(self.data.features)
        self.tell(spokes=count(len(self.map.spokes)))
        self.beat(
            "turn" if every_spoke else "turn_strongest",
            [self.panel_spotlight.hide(), self.turned.to(1, 10)],
        )

        self.publish_map()
        self.tell(hidden=percent(1 - fit.held(2), self.places))
        panel.skip(16)
        panel.row(self.label("pc1"), self.values["share1"], "pc1")
        panel.row(self.label("pc2"), self.values["share2"], "pc2")
        shares = panel.appear()
        panel.row(self.label("out_of_view"), self.values["hidden"], "muted")
        leaving = hide(self.all_spokes)
        self.lines = self.principal_lines(self.plane)
        with self.closer.held_at(1):
            grid = self.plane.grid()
        self.beat("landed", then(leaving, [show([grid, *self.lines]), self.landed.to(1)]), shares)
        verdict = "good" if fit.held(2) >= 0.8 else "fair" if fit.held(2) >= 0.5 else "poor"
        self.beat(f"map_{verdict}", [self.closer.to(1, 2.5), panel.appear()])

    def warn(self) -> None:
        if dominant := dominant_point(self.map.points, self.map.fit):
            self.tell(outlier=percent(dominant.share, 0))
            self.beat("outlier", self.plane.rings(self.map.points[dominant.row]).appear(2))
        self.warn_of_ties(self.lines)

    def reveal_names(self) -> None:
        self.names: list[Mark] = []
        if self.data.names:
            self.names = [self.point_tags(self.plane)]
            self.beat("names", self.names[0].appear(1.5))

    def reveal_groups(self) -> None:
        if self.data.groups is None:
            return
        verdict = self.judge_groups(self.map.points)
        self.beat(
            "ask_groups",
            [hide(self.names), then(self.cloud.dim_to(0.5, 1.5), self.cloud.dim_to(1, 1.5))],
        )
        names = self.group_tags(self.plane, self.map.points)
        self.beat("reveal", then(self.revealed.to(1, 1.5), [names.appear(), self.name_the_data()]))
        self.panel.skip()
        self.panel.title(self.label("agreement"))
        self.panel.note(self.label("agreement_of"), "ink")
        self.beat(f"groups_{verdict}", self.panel.appear())
