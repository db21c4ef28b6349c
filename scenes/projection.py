"""Many dimensions to two: choosing a view, and turning to the best one."""

from pca_data.tables import iris
from pca_math.tour import Tour
from pca_math.views import seen, share_in, variances_in
from pca_stage.formats import count, percent
from pca_stage.knob import Derived, Knob, mix, then
from pca_stage.layout import PANEL, PLOT
from pca_stage.map_chapter import MapChapter
from pca_stage.mark import hide, show
from pca_stage.panel import Panel
from pca_stage.plane import Framing, Plane


class Projection(MapChapter):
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
        level = Framing.around_origin(PLOT, tour.extent_while_turning())
        landed = Framing.around_origin(PLOT, flat.points, margin=44)
        self.levelled, self.closer = Knob(), Knob()
        self.plane = plane = Plane(
            PLOT, lambda: solid.towards(level, self.levelled()).towards(landed, self.closer())
        )
        self.spoke_length = 0.42 * PLOT.height / level.scale
        self.cloud = self.grouped_cloud(
            plane, self.points, self.revealed, lambda: tour.nearness(self.circled())
        )
        starts, ends = tour.box_edges()
        self.box = plane.stubs(
            lambda: seen(starts, self.view()), lambda: seen(ends, self.view()), width=1.5
        )
        reach = 0.42 * PLOT.height / solid.scale
        self.three = self.spokes(
            plane,
            tour.columns,
            lambda: self.view()[tour.columns] * mix(reach, self.spoke_length, self.levelled()),
            self.points,
            self.circled,
            (0, *Tour.STOPS, 1),
        )
        names = [self.data.features[column] for column in tour.columns]
        self.tell(first=names[0], second=names[1], third=names[2])
        opening = "table" if self.record.own_data else "flowers"
        first_stop, second_stop, third_stop = Tour.STOPS
        self.beat(
            opening,
            [
                self.cloud.appear(1.5),
                self.box.appear(1.5),
                self.describe(self.data, len(flat.drawn)),
            ],
            [show(self.three), self.circled.to(first_stop, 4)],
        )

        self.panel = panel = Panel(PANEL)
        panel.skip(30)
        panel.title(self.label("in_view"))
        panel.big(lambda: percent(share_in(flat.fit, self.view()), 2))
        self.landed = Knob()
        panel.bar(
            lambda: variances_in(flat.fit, self.view()) / flat.fit.total,
            lambda: [("points", role, self.landed()) for role in ("pc1", "pc2")],
        )
        self.beat("sculpture", self.circled.to(second_stop, 6))
        self.beat("readout", panel.appear(), self.circled.to(third_stop, 5))

    def start_from_two_columns(self) -> None:
        flat = self.map
        question = "ask_three" if len(self.data.features) == 3 else "ask_more"
        self.beat(question, [self.circled.to(1, 5)], [self.box.hide(), self.levelled.to(1, 1.5)])
        self.tell(start=percent(share_in(flat.fit, flat.start), 2))
        leaving = hide(self.three)
        self.all_spokes = self.spokes(
            self.plane,
            flat.spokes,
            lambda: self.view()[flat.spokes] * self.spoke_length,
            self.points,
            self.turned,
            (0, 0.25, 0.5, 0.75, 1),
        )
        self.beat("two_columns", self.plane.grid().appear(), then(leaving, show(self.all_spokes)))

    def turn_to_the_best_view(self) -> None:
        fit, panel = self.map.fit, self.panel
        every_spoke = len(self.map.spokes) == len(self.data.features)
        self.tell(spokes=count(len(self.map.spokes)))
        self.beat("turn" if every_spoke else "turn_strongest", self.turned.to(1, 10))

        self.publish_map()
        self.tell(
            share1=percent(fit.shares[0], 2),
            share2=percent(fit.shares[1], 2),
            held=percent(fit.held(2), 2),
            hidden=percent(1 - fit.held(2), 2),
        )
        panel.skip(16)
        panel.row(self.label("pc1"), self.values["share1"], "pc1")
        panel.row(self.label("pc2"), self.values["share2"], "pc2")
        shares = panel.appear()
        panel.row(self.label("out_of_view"), self.values["hidden"], "muted")
        leaving = hide(self.all_spokes)
        lines = self.principal_lines(self.plane)
        self.beat("landed", then(leaving, [show(lines), self.landed.to(1)]), shares)
        verdict = "good" if fit.held(2) >= 0.8 else "fair" if fit.held(2) >= 0.5 else "poor"
        self.beat(f"map_{verdict}", [self.closer.to(1, 2.5), panel.appear()])

    def warn(self) -> None:
        if dominant := self.map.dominant_point():
            point, share = dominant
            self.tell(outlier=percent(share, 0))
            self.beat("outlier", self.plane.rings(self.map.points[point]).appear(2))
        for component, name in enumerate(("tied_first", "tied_second")):
            if self.map.tied(component):
                self.panel.skip()
                self.beat(name, self.panel.note(self.label(name)).appear(1.5))
                break

    def reveal_names(self) -> None:
        if self.data.names:
            names = self.point_tags(self.plane)
            self.beat("names", names.appear(1.5))
            self.names_leaving = names.hide() if self.data.groups is not None else []
        else:
            self.names_leaving = []

    def reveal_groups(self) -> None:
        if self.data.groups is None:
            return
        verdict = self.judge_groups(self.map.points)
        self.beat(
            "ask_groups",
            [self.names_leaving, then(self.cloud.dim_to(0.5, 1.5), self.cloud.dim_to(1, 1.5))],
        )
        names = self.group_tags(self.plane, self.map.points)
        self.beat("reveal", then(self.revealed.to(1, 1.5), names.appear()))
        self.panel.skip()
        self.panel.title(self.label("agreement"))
        self.panel.note(self.label("agreement_of"), "ink")
        self.beat(f"groups_{verdict}", self.panel.appear())
