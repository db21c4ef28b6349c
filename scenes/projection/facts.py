"""The numbers of the chapter `projection`, and which of its wordings hold."""

import numpy as np

from pca_data.tables import iris
from pca_math.cautions import dominant_point, long_tails, map_hides_most
from pca_math.dataset import Array, Dataset
from pca_math.links import correlations_with
from pca_math.tour import Tour
from pca_math.views import share_in
from pca_scenes.projection.figure import view_figure
from pca_stage.formats import count, fixed, percent
from pca_stage.script.grouping import Grouping, Lie
from pca_stage.script.map_facts import MapFacts
from pca_stage.script.record import ChapterRecord

GOOD_MAP = 0.8
FINDINGS = ("tie", "skew", "outlier", "names", "ask_groups", "groups", "shapes")
ROOM_FOR_FINDINGS = 2
BINS = 20
PARTS = {"sepals": [0, 1], "petals": [2, 3]}
"""The columns of the Iris table that measure each."""
FLOWER_ROOM = 0.062
"""Between flowers on the map, in map units for each centimetre of their sepals' mean length."""
HEADINGS = (
    ("lower_left", "left", "upper_left"),
    ("bottom", "", "top"),
    ("lower_right", "right", "upper_right"),
)
SHAPE_WORDINGS = {
    "separate": "apart", "mostly": "mostly", "overlap": "overlap", "mixed": "mixed", "small": "few",
}  # fmt: skip
FEW_POINTS = 10
LINES_UP = 1 / 2
"""The share of a colour scale's variance that the map accounts for, if its shades line up."""


class ProjectionFacts(MapFacts):
    @classmethod
    def why_not(cls, table: Dataset) -> str | None:
        return "it needs three or more features" if len(table.features) < 3 else None

    def work_out(self) -> None:
        if self.setting.data is None:
            self.places = 2  # as textbooks quote the irises' shares
        self.study(iris)
        self._plan_the_tour()
        self._judge_the_map()
        self._find_long_tails()
        self._find_dominant_points()
        if self.data.names:
            self.affirm("names")
        self._judge_the_colours()
        self._judge_the_markers()
        given = self.setting.axes.meanings
        self.meanings = (given.get("pc1", ""), given.get("pc2", ""))
        """What a high score on each axis means, or nothing."""
        self.opposites = ("", "")
        self.extent = np.array([self.map.points.min(axis=0), self.map.points.max(axis=0)])
        if not self.own_data:
            self._read_the_flowers()
        self._fill_the_time()
        self.publish_map(self.named_groups, self.named_points | self.named_ringed, self.meanings)

    def record(self) -> ChapterRecord:
        return super().record().model_copy(update={"view": view_figure(self, self.tour)})

    def _plan_the_tour(self) -> None:
        flat, features = self.map, self.data.features
        self.tour = Tour(flat)
        first, second, third, *unseen = (self.quoted(features[c]) for c in flat.spokes)
        self.tell(
            first=first,
            second=second,
            third=third,
            start=self.share(share_in(flat.fit, flat.start)),
            spokes=count(len(flat.spokes)),
        )
        if unseen:
            self.tell(fourth=unseen[0])
            left_out = "one_column" if len(unseen) == 1 else "more_columns"
            self.tell(left_out=self.label(left_out, more=count(len(features) - 3)))
        self.affirm(
            "table" if self.own_data else "flowers",
            "turn" if len(flat.spokes) == len(features) else "turn_strongest",
        )

    def _fill_the_time(self) -> None:
        """The more there is to say of a table, the fewer of the beats that it can do without."""
        optional = [
            "ask_more" if len(self.data.features) > 3 else "ask_three",
            "sculpture",
            "remember_table" if self.own_data else "remember",
        ]
        over = sum(map(self.holds, FINDINGS)) - ROOM_FOR_FINDINGS if self.own_data else 0
        self.affirm(*optional[max(0, over) :])

    def _judge_the_map(self) -> None:
        fit = self.map.fit
        self.tell(hidden=self.hidden)
        fair_or_good = "map_good" if fit.held(2) >= GOOD_MAP else "map_fair"
        self.affirm("map_poor" if map_hides_most(fit) else fair_or_good)
        self.judge_ties()

    def _find_long_tails(self) -> None:
        self.histograms: list[Array] = []
        """Of the most skewed column and, if that would help, of its logarithm."""
        if tails := long_tails(self.data, self.map.drawn, self.map.presence):
            values = self.data.values[self.map.drawn, tails.columns[0]]
            forms = [values, np.log(values)] if tails.log_helps else [values]
            counts = [np.histogram(form, BINS)[0] for form in forms]
            self.histograms = [heights / heights.max() for heights in counts]
            self.skewed = self.data.features[tails.columns[0]]
            self.tell(skewed=self.quoted(self.skewed))
            self.affirm("skew_log" if tails.log_helps else "skew")

    def _find_dominant_points(self) -> None:
        flat = self.map
        few = self.loner(0) or self.loner(1) or self.dominant(0) or self.dominant(1)
        self.ringed: list[int] = []
        if few:
            self.ringed = few.rows.tolist()
            self.tell(
                outlier=percent(few.share, 0),
                few=count(len(few.rows)),
                others=count(self.data.rows - len(few.rows)),
                pulled=self.label(f"pc{few.component + 1}_in_words"),
            )
            self.affirm("outliers" if len(few.rows) > 1 else "outlier_on_axis")
        elif lone := dominant_point(flat.points, flat.fit):
            self.ringed = [lone.row]
            self.tell(outlier=percent(lone.share, 0))
            self.affirm("outlier")
        names = self.data.names
        self.named_ringed = {row: names[flat.drawn[row]] for row in self.ringed} if names else {}

    def _judge_the_colours(self) -> None:
        if self.data.groups is not None:
            verdict, values = self._lie_of(self.colours)
            self.tell(**values)
            sizes = [*map(len, self.colours.outlined.values())]
            self.tell(not_all="" if self.colours.all_outlined else self.label("not_all"))
            if verdict == "separate":
                self.tell(untouched=self.label("two_apart" if len(sizes) == 2 else "all_apart"))
            few = verdict == "separate" and sizes[1] < FEW_POINTS
            self.affirm("ask_groups", "reveal", f"groups_{'apart_few' if few else verdict}")
            self.quotes_agreement = not few and verdict not in ("small", "mixed")
        elif self.data.label_values is not None:
            self.affirm("ask_scale", "reveal_scale", f"scale_{self._trend(self.data.label_values)}")

    def _trend(self, values: Array) -> str:
        """By the same test as in `findings`, on the map's two axes."""
        links = [link for link in self.links_of_column(self.values["label"]) if link.component < 2]
        if all(link.verdict == "none" for link in links):
            return "none"
        self.rise = correlations_with(self.scores[:, :2], values) * np.isin((0, 1), self.tested)
        """The way that the colour scale rises."""
        across, up = np.sign(self.rise) * (np.abs(self.rise) >= np.abs(self.rise).max() / 2)
        self.tell(heading=self.label(f"to_{HEADINGS[int(across) + 1][int(up) + 1]}"))
        return "strong" if sum(link.share for link in links) >= LINES_UP else "weak"

    def _judge_the_markers(self) -> None:
        if self.map.shapes is None:
            return
        verdict, values = self._lie_of(self.markers)
        self.values |= {f"shape_{name}": value for name, value in values.items()}
        self.affirm(f"shapes_{SHAPE_WORDINGS.get(verdict, 'some_apart')}")
        if not self.holds("reveal"):
            self.affirm("ask_shapes")

    def _lie_of(self, grouping: Grouping) -> Lie:
        lie = grouping.lie(self.map.points)
        which = "all_groups" if grouping.all_outlined else "largest_groups"
        lie.values["groups"] = self.label(which, outlined=count(len(grouping.outlined)))
        return lie

    def _read_the_flowers(self) -> None:
        """Which part of a flower each axis weighs most, and which flowers the map has room for."""
        ends = []
        for number, weights in enumerate(self.map.view.T, start=1):
            part = max(PARTS, key=lambda name: np.linalg.norm(weights[PARTS[name]]))
            sizes = ("large", "small") if weights[PARTS[part]].sum() > 0 else ("small", "large")
            ends.append([self.label(f"{size}_{part}") for size in sizes])
            heaviest = np.abs(weights).argmax()
            self.values |= {
                f"high{number}": ends[-1][0],
                f"low{number}": ends[-1][1],
                f"heaviest{number}": self.data.features[heaviest],
                f"weight{number}": fixed(weights[heaviest]),
            }
        self.meanings, self.opposites = zip(*ends, strict=True)
        self.in_bloom = _with_room(self.map.points, FLOWER_ROOM * self.data.values[:, 0] / 2)
        self.affirm("bloom", "ask_axes", "along_pc1", "along_pc2")


def _with_room(points: Array, radii: Array) -> list[int]:
    """Points whose discs do not overlap, taken from the outside in."""
    chosen: list[int] = []
    for row in np.argsort(-np.linalg.norm(points / points.std(axis=0), axis=1)).tolist():
        gaps = np.linalg.norm(points[chosen] - points[row], axis=1)
        if (gaps >= radii[chosen] + radii[row]).all():
            chosen.append(row)
    return chosen
