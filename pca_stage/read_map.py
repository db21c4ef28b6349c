"""A table's map as it is read: coloured from the start, with its axes' meanings in the margins."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from pca_math.dataset import Array
from pca_stage.drawing.shapes import Shape
from pca_stage.framing import ORIGIN, Framing
from pca_stage.knob import Knob, Live, Step, then
from pca_stage.layout import MIN_TEXT, STAGE, Box
from pca_stage.map_key import KEY_HEIGHT, keys
from pca_stage.map_plane import MapPlane
from pca_stage.mark import Mark, hide, show
from pca_stage.plane import IDENTITY
from pca_stage.room import Room
from pca_stage.script.meaning_facts import AXES, MeaningFacts
from pca_stage.text.lettering import Text, words

LEFT, RIGHT = STAGE.columns(1.12, 1)
COLOURS = ("pc1", "pc2", *["ink"] * (len(AXES) - 2))
MARGIN, BETWEEN_ENDS = 44, 60
Detail = Literal["name", "share", "meaning"]
"""How much an axis's label says."""


class ReadMap(MapPlane):
    """PC1 across and the component `up`. It fills the stage until its `room` is shared.

    Other `points` may take the place of the table's, and then it has no key. `reach` is
    everywhere that they go.
    """

    facts: MeaningFacts

    def __init__(
        self,
        facts: MeaningFacts,
        up: int = 1,
        points: Live[Array] | None = None,
        shared: bool = False,
        detail: Detail = "share",
        beside_panel: Box = LEFT,
        reach: Array | None = None,
    ) -> None:
        key = keys(facts, LEFT._replace(top=LEFT.bottom - KEY_HEIGHT))
        margins = {"top": MARGIN, "bottom": MARGIN + KEY_HEIGHT * bool(key)}
        self.room = Room(beside_panel.trim(**margins), STAGE.trim(**margins), shared)
        self._widths = STAGE.width, beside_panel.width
        extent = Box.around(facts.map.on((0, up)) if reach is None else reach).corners

        def framing() -> Framing:
            """The origin keeps off the edges, for the arrows that start there."""
            return Framing.around(self.room(), extent, -0.4 * extent, margin=18)

        super().__init__(self.room, framing, facts, (0, up))
        self.coloured = Knob(1)
        self.lines = self.principal_lines(named=False)
        shown = self.scores if points is None else points
        self.dots = self.grouped_cloud(shown, self.coloured, piled=float(points is None))
        self._axis_names = [self._axis_name(component, detail) for component in self.components]
        key = key if points is None else []
        self._fixed = [*self.lines, self.dots, *key]
        self.marks += key
        self._labels: list[Mark] = []

    def enter(self, points: list[int] | None = None) -> Step:
        """With the groups and these points named, as its room now stands."""
        return then(
            self.enter_unlabelled(),
            self.relabel(self.room.shared.value, points),
            overlap=0.3,
        )

    def enter_unlabelled(self) -> Step:
        return show(self._fixed + self._axis_names)

    def explain(self, component: int) -> Step:
        """Write what a component means beside its name."""
        place = self.components.index(component)
        old, self._axis_names[place] = (
            self._axis_names[place],
            self._axis_name(component, "meaning"),
        )
        return then(old.hide(), self._axis_names[place].appear())

    def along(self, component: int) -> Mark:
        """An arrow that sweeps along an axis, from the lowest score to the highest."""
        place = self.components.index(component)
        scores, unit = self.scores[:, place], IDENTITY[place]
        return self.arrows(unit * scores.max(), COLOURS[component], 6, unit * scores.min())

    def pointer(self, component: int) -> Mark:
        """That arrow; or a ring round the one point that makes the component."""
        if lone := self.facts.loners.get(component):
            return self.rings(self.scores[lone.rows], COLOURS[component])
        return self.along(component)

    def unlabel(self) -> Step:
        old, self._labels = self._labels, []
        return hide(old)

    def relabel(
        self, shared: float, points: list[int] | None = None, beside: Sequence[Mark] = ()
    ) -> Step:
        """Name the groups, and these points, for the map as it will stand in its room."""
        with self.room.shared.held_at(shared):
            if self.facts.members:
                self._labels.append(self.group_tags(beside=beside))
            if points:
                self._labels.append(self.point_tags(points, beside))
        return show(self._labels)

    def move(self, shared: float, points: list[int] | None = None) -> Step:
        """Make room for a panel, or take it back."""
        return then([self.unlabel(), self.room.shared.to(shared)], self.relabel(shared, points))

    def _axis_name(self, component: int, detail: Detail) -> Mark:
        """A meaning that fits only the whole stage gives way as the room is shared."""
        wide, narrow = (self._wording(component, detail, width) for width in self._widths)

        def draw() -> list[Shape]:
            box, shared = self.box, self.room.given_up()
            texts = narrow if shared > 0.2 else wide
            if [text.content for text in wide] != [text.content for text in narrow]:
                texts = [replace(text, alpha=min(1, abs(5 * shared - 1))) for text in texts]
            text, *opposite = texts
            if component == 0:
                y = box.bottom + MARGIN / 2
                other = [end.at(box.left, y) for end in opposite]
                return [text.at(box.right, y, "right"), *other]
            left = np.clip(self.pixels(ORIGIN)[0] - 14, box.left, box.right - text.width)
            return [text.at(left, box.top - MARGIN / 2)]

        self.marks.append(Mark(STAGE, draw, "axis name"))
        return self.marks[-1]

    def _wording(self, component: int, detail: Detail, room: float) -> list[Text]:
        """The fullest ends that fit on one line. A teacher's own words are never left off."""
        facts, axis = self.facts, self.facts.axis_name(component)
        share = facts.share(facts.map.fit.shares[component])
        name = axis if detail == "name" else facts.label("axis_share", axis=axis, share=share)
        choices = [
            [facts.label("axis_meaning", axis=start, meaning=meaning), *opposite]
            for meaning, *opposite in (_meanings(facts, component) if detail == "meaning" else [])
            for start in (name, axis)
        ]
        if not (choices and AXES[component] in facts.setting.axes.meanings):
            choices.append([name])
        for first, *opposite in choices:
            lines = [f"{first} →" if component == 0 else f"↑ {first}"]
            lines += [f"← {end}" for end in opposite]
            widths = [words(line, MIN_TEXT, bold=True, room=math.inf).width for line in lines]
            if sum(widths) + BETWEEN_ENDS * len(opposite) <= room:
                break
        size = min(30, MIN_TEXT * (room - BETWEEN_ENDS * len(opposite)) / sum(widths))
        return [words(line, max(MIN_TEXT, size), COLOURS[component], True, room) for line in lines]


def _ends(facts: MeaningFacts, component: int) -> list[str]:
    """The columns that are high at an axis's head and at its tail, if they are its story."""
    axis = AXES[component]
    named = axis in facts.setting.axes.meanings or component in facts.loners
    return ["" if named else facts.values.get(f"{axis}_{end}", "") for end in ("high", "low")]


def _meanings(facts: MeaningFacts, component: int) -> list[list[str]]:
    """Ways to say what an axis means, fullest first. A contrast across is named at both ends."""
    ends, whole = _ends(facts, component), facts.axis_meaning(component)
    if not all(ends):
        return [[whole]] if whole else []
    phrases = [facts.label("high_in", high=end) for end in ends]
    if component:
        return [[whole], phrases[:1]]
    meaning, names = facts.meanings[0], facts.data.features
    leaders = [facts.some_of([names[side[0]]], len(side)) for side in (meaning.high, meaning.low)]
    short = [[facts.label("high_in", high=name) for name in leaders], leaders]
    return [phrases, ends, *(short if facts.order is None else []), phrases[:1]]
