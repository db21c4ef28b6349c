"""Many dimensions to two: choosing a view, turning to the best one, and reading it."""

from pca_math.tour import Tour
from pca_math.views import seen
from pca_scenes.projection import flowers, marks
from pca_scenes.projection.facts import ProjectionFacts
from pca_stage.framing import Framing
from pca_stage.knob import Derived, Knob, Step, then
from pca_stage.layout import PLOT, STAGE
from pca_stage.map_chapter import MapChapter
from pca_stage.map_key import KEY_HEIGHT, keys
from pca_stage.map_plane import MapPlane
from pca_stage.mark import Mark, cascade, hide, show
from pca_stage.room import Room

SPOKE = 0.42 * PLOT.height


def around_the_solid(tour: Tour) -> Framing:
    """Holds the box and the spokes, whose length is in pixels, all the way round."""
    corners, tips = tour.extent_while_circling(), tour.axes_while_circling()
    framing = Framing.around(PLOT, corners)
    for _ in range(8):  # each round leaves a fraction of the last one's overshoot
        framing = Framing.around(PLOT, corners, tips * SPOKE / framing.scale, margin=30)
    return framing


class Projection(MapChapter):
    facts: ProjectionFacts

    def setup(self) -> None:
        super().setup()
        tour = self.facts.tour
        self.circled, self.turned, self.levelled, self.closer = Knob(), Knob(), Knob(), Knob()
        self.revealed, self.shaped, self.shrunk = Knob(), Knob(), Knob()
        self.view = Derived(lambda: tour.view(self.circled(), self.turned()))
        self.points = Derived(lambda: tour.seen(self.view()))
        self.keys = keys(self.facts, STAGE._replace(top=STAGE.bottom - KEY_HEIGHT))
        self.room = Room(alone=STAGE.trim(bottom=KEY_HEIGHT if self.keys else 0))

        solid = around_the_solid(tour)
        steady = Framing.around_origin(PLOT, tour.reach_while_turning)
        margin = 66 if self.facts.own_data and any(self.facts.meanings) else 44
        landed = Derived(lambda: Framing.around(self.room(), self.facts.extent, margin=margin))

        def framing() -> Framing:
            level = steady.unless_lost(Framing.around_origin(PLOT, tour.reach_at(self.turned())))
            return solid.towards(level, self.levelled()).towards(landed(), self.closer())

        self.plane = MapPlane(self.room, framing, self.facts)
        self.cloud = self.plane.grouped_cloud(
            self.points,
            self.revealed,
            lambda: tour.nearness(self.circled()) * (1 - 0.55 * self.shrunk()),
            self.shaped,
            piled=self.closer,
        )
        # Ratings pile up in three columns, and more so in two.
        self.stills = [tour.seen(tour.view(circled, 0)) for circled in (Tour.STOPS[0], 1)]
        self.piles = [
            marks.piles(self.plane, still, self.points, size)
            for still, size in zip(self.stills, (0.55, 1), strict=True)
        ]
        self.panel = marks.SharePanel(self.facts, self.view)

    def construct(self) -> None:
        box, spokes = self.circle_three_columns()
        grid, axes = self.turn_to_the_best_view(box, spokes)
        self.warn_of_ties(axes)
        leaving = self.fill_the_stage(self.show_long_tails(), axes)
        leaving = self.point_out_rows(leaving)
        leaving, group_names = self.reveal_colours(leaving)
        leaving = self.reveal_markers(leaving)
        if self.facts.holds("bloom"):
            leaving = self.read_the_flowers([leaving, grid.hide()], group_names, axes)
        self.if_there_is_time("remember", leaving)

    def if_there_is_time(self, claim: str, step: Step) -> None:
        if self.facts.holds(claim):
            self.beat(claim, step)

    def circle_three_columns(self) -> tuple[Mark, list[Mark]]:
        first_stop, second_stop, third_stop, last_stop = Tour.STOPS
        tour = self.facts.tour
        starts, ends = tour.box_edges()
        box = self.plane.stubs(
            lambda: seen(starts, self.view()), lambda: seen(ends, self.view()), width=1.5
        )
        spokes = self.plane.turning_spokes(
            tour.columns, self.view, SPOKE, self.points, self.circled, (0, *Tour.STOPS, 1)
        )
        if self.facts.own_data:
            note = self.describe(self.data, self.stills[0])
            opening = [show([self.cloud, self.piles[0], box]), show(spokes), note]
            self.beat("opening", [opening, self.circled.to(first_stop, 4)])
        else:
            flown = Knob()
            garden = flowers.arriving(self.plane, self.points, flown)
            landing = [self.cloud.appear(0.3), garden.hide(0.6), box.appear(), show(spokes)]
            self.beat(
                "opening",
                [garden.appear(), self.name_the_data()],
                then(flown.to(1, 2), landing, self.circled.to(first_stop, 2.5)),
            )
        self.if_there_is_time("sculpture", self.circled.to(second_stop, 5))
        making_room = then(self.room.share(), self.panel.appear(), overlap=0.3)
        self.beat("readout", [making_room, self.circled.to(third_stop, 5)])
        self.if_there_is_time("ask_view", self.circled.to(last_stop, 5))
        return box, spokes

    def turn_to_the_best_view(self, box: Mark, three: list[Mark]) -> tuple[Mark, list[Mark]]:
        leaving, panel = hide(three), self.panel
        spotlight = panel.spotlight(*panel.readout)
        with self.circled.held_at(1), self.levelled.held_at(1):
            spokes = self.plane.turning_spokes(
                self.map.spokes, self.view, SPOKE, self.points, self.turned
            )
        flattening: Step = [box.hide(), self.levelled.to(1, 1.2)]
        if self.facts.own_data:
            note = self.describe(self.data, self.stills[1])
            flattening = [flattening, self.piles[0].hide(), self.piles[1].appear(), note]
        handing_over: Step = [leaving, show(spokes), spotlight.appear()]
        self.beat("two_columns", then(self.circled.to(1, 2), flattening, handing_over))
        unpiling = [self.piles[1].hide(1.2), self.name_the_data()] if self.facts.own_data else []
        self.beat("turning", [spotlight.hide(), unpiling, self.turned.to(1, 8)])

        leaving, axes = hide(spokes), [marks.axis(self.plane, component) for component in (0, 1)]
        with self.closer.held_at(1):
            grid = self.plane.grid()
        panel.skip(16)
        self.beat(
            "landed",
            [leaving, grid.appear(), self.closer.to(1, 2)],
            [axes[0].appear(), panel.landed.to(1), panel.share_of("pc1", "share1", "pc1")],
            [axes[1].appear(), panel.share_of("pc2", "share2", "pc2")],
        )
        self.beat("map", spotlight.appear(), panel.share_of("out_of_view", "hidden", "muted"))
        return grid, axes

    def show_long_tails(self) -> Step:
        """Returns the moves that clear the side of the stage."""
        if not self.facts.holds("skew"):
            return self.panel.hide()
        first, *logged = marks.histograms(self.facts)
        self.beat("skew", then(self.panel.hide(), cascade(first)), *map(cascade, logged))
        return [hide(histogram) for histogram in (first, *logged)]

    def fill_the_stage(self, clearing: Step, axes: list[Mark]) -> Step:
        """A teacher's own meanings name the axes from here on."""
        named = [c for c in (0, 1) if self.facts.own_data and self.facts.meanings[c]]
        naming = [self.explain(component, axes[component]) for component in named]
        return then(clearing, [self.room.fill(1.5), naming])

    def explain(self, component: int, plain_axis: Mark) -> Step:
        ends = self.facts.meanings[component], self.facts.opposites[component]
        return then(plain_axis.hide(), show(marks.explained_axis(self.plane, component, *ends)))

    def point_out_rows(self, leaving: Step) -> Step:
        facts, plane = self.facts, self.plane
        if facts.ringed:
            with self.room.shared.held_at(0):
                rings: list[Mark] = [plane.rings(self.map.points[facts.ringed])]
                if facts.named_ringed:
                    rings.append(plane.point_tags(facts.ringed, ringed=True))
            self.beat("outlier", then(leaving, show(rings)))
            leaving = hide(rings)
        if facts.holds("names"):
            with self.room.shared.held_at(0):
                names = plane.point_tags()
            self.beat("names", then(leaving, names.appear()))
            leaving = names.hide()
        return leaving

    def reveal_colours(self, leaving: Step) -> tuple[Step, list[Mark]]:
        """Also returns the groups' names, which stay."""
        facts = self.facts
        if facts.holds("ask_groups"):
            self.beat(
                "ask_groups", then(leaving, self.cloud.dim_to(0.5, 1), self.cloud.dim_to(1, 1))
            )
            leaving = []
        if not facts.holds("reveal"):
            return leaving, []
        quoted = [marks.agreement(self.plane)] if facts.members and facts.quotes_agreement else []
        names = self.keys[:1] if facts.scale else [self.plane.group_tags()]
        note = self.name_the_data(facts.unnamed_groups_note)
        self.beat("reveal", then(self.revealed.to(1, 1.5), [show(names), note]))
        if not facts.scale:
            ground = marks.outlines(self.plane, facts.colours)
            self.beat("groups", [ground.appear(2), show(quoted)])
            return hide([ground, *quoted]), names
        arrow = marks.rising(self.plane, facts.rise) if "heading" in facts.values else []
        self.beat("groups", cascade(arrow))
        return hide(arrow), names

    def reveal_markers(self, leaving: Step) -> Step:
        if not self.facts.holds("shapes"):
            return leaving
        marking = [self.revealed.to(1, 1.5), self.shaped.to(1, 1.5)]
        ground = marks.outlines(self.plane, self.facts.markers)
        self.beat("shapes", then(leaving, marking, [self.keys[-1].appear(), ground.appear(1.5)]))
        return ground.hide()

    def read_the_flowers(self, leaving: Step, names: list[Mark], axes: list[Mark]) -> Step:
        leaving, bloom = [leaving, hide(names)], flowers.in_bloom(self.plane, self.facts)
        species = self.plane.group_tags(flowers.ground_taken(self.plane, self.facts))
        opening: Step = [self.shrunk.to(1, 1.5), bloom.appear(3.5), self.cloud.dim_to(0.5, 1.5)]
        self.beat("bloom", then(leaving, opening, species.appear()))
        self.beat("ask_axes", [bloom.dim_to(0.3, 1.5), self.cloud.dim_to(0.2, 1.5), species.hide()])
        leaving = []
        for component, axis in enumerate(axes):
            slid = Knob()
            model = flowers.model(self.plane, component, slid)
            recipe = marks.recipe(self.plane, component)
            self.beat(
                f"along_pc{component + 1}",
                then(leaving, cascade(recipe)),
                [then(model.appear(), slid.to(1, 3.5)), self.explain(component, axis)],
            )
            leaving = hide([model, *recipe])
        return then(leaving, [bloom.dim_to(1, 2), self.cloud.dim_to(0.5, 2), species.appear(2)])
