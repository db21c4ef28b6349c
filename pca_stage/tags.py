"""Labels that follow things on a plane."""

from collections.abc import Sequence

import numpy as np

from pca_math.dataset import Array
from pca_math.pair import directions
from pca_math.samples import some_rows
from pca_stage.drawing.shapes import Layer, Lines, Shape
from pca_stage.framing import ORIGIN
from pca_stage.knob import Knob, Live, mix, now
from pca_stage.label import Label
from pca_stage.layout import MIN_TEXT
from pca_stage.mark import Mark
from pca_stage.plane import Plane
from pca_stage.script.names import shortened
from pca_stage.text.lettering import Text, words
from pca_stage.text.placement import (
    LEADER_GAP,
    clearance,
    edge_towards,
    kept_inside,
    place,
    points_on,
)

NO_POINTS = np.zeros((0, 2))
LONGEST_TAG = 430
MOST_AVOIDED = 1000
_RING = 18 * directions(48)


def tag(content: str, colour: str = "ink", bold: bool = False, size: float = 30) -> Text:
    return words(content, size, colour, bold, room=LONGEST_TAG)


def told_apart(
    names: Sequence[str],
    room: float = LONGEST_TAG,
    size: float = MIN_TEXT,
    bold: bool = False,
    among: Sequence[str] = (),
) -> list[str]:
    """Names that are shown together, each cut to fit `room` without losing what sets it apart."""
    return shortened(names, lambda name: words(name, size, bold=bold).width <= room, among)


def tags(
    plane: Plane,
    names: Sequence[Text | Label],
    anchors: Live[Array],
    avoid: Live[Array] = NO_POINTS,
    *,
    along: Knob | None = None,
    stops: Sequence[float] = (0, 1),
    spokes: bool = False,
    beside: Sequence[Mark] = (),
    ringed: bool = False,
) -> Mark:
    """Labels placed for the picture as it stands or, with `along`, for each stop of that knob.

    Between stops they glide, and a label gives way when it meets an earlier one. They keep off
    the `avoid` points, the text and lines of the plane and of the marks `beside` it, and, for
    `spokes`, the lines to their anchors. `ringed` leaves room for a ring round each anchor.
    """
    labels = [name if isinstance(name, Label) else Label(name) for name in names]
    heights = [max(each.size * 1.15, each.lines[0].box.height) + each.depth for each in labels]
    sizes = np.column_stack([[label.width + 10 for label in labels], heights])
    sizes[[len(label.lines) > 1 for label in labels]] += 14  # or two would read as one
    knob, stops = (along, stops) if along else (Knob(), (0,))

    def offsets_at(stop: float) -> Array:
        with knob.held_at(stop):
            pixels = np.atleast_2d(plane.pixels(anchors))
            crowd = now(avoid)
            obstacles = [plane.pixels(crowd[some_rows(len(crowd), MOST_AVOIDED)])]
            if spokes:
                obstacles += [points_on(plane.pixels(ORIGIN), pixels, 24)] * 4
            if ringed:
                obstacles += [pixel + _RING for pixel in pixels]
            others = [shape for mark in keep_off for shape in mark.finished_shapes()]
            obstacles += [
                points_on(s.segments[:, 0], s.segments[:, 1], 60)
                for s in others
                if isinstance(s, Lines) and s.layer >= Layer.LINES
            ]
            taken = [shape.box for shape in others if isinstance(shape, Text)]
            hub = plane.pixels(ORIGIN) if spokes else None
            return place(pixels, sizes, plane.box, np.vstack(obstacles), taken, hub) - pixels

    keep_off = [mark for mark in (*plane.marks, *beside) if mark.wanted]
    offsets = np.array([offsets_at(stop) for stop in stops])

    def draw() -> list[Shape]:
        pixels = np.atleast_2d(plane.pixels(anchors))
        position = float(np.interp(knob(), stops, range(len(stops))))
        before, after = int(position), min(int(position) + 1, len(stops) - 1)
        offset = mix(offsets[before], offsets[after], position - before)
        centres = kept_inside(pixels + offset, sizes, plane.box)
        shapes: list[Shape] = []
        for label, anchor, centre, size, alpha in zip(
            labels, pixels, centres, sizes, clearance(centres, sizes), strict=True
        ):
            if spokes:  # one that points at the viewer has no direction to name
                length = np.linalg.norm(anchor - plane.pixels(ORIGIN))
                alpha *= float(np.clip(length / 10 - 1.5, 0, 1))
            edge = edge_towards(anchor, centre, size)
            gap = float(np.linalg.norm(edge - anchor))
            if gap > LEADER_GAP:
                start = mix(anchor, edge, 8 / gap)
                shapes.append(
                    Lines(start, edge, label.colour, 1.5, 0.8 * alpha, layer=Layer.ARROWS)
                )
            shapes += label.on_plot(centre, alpha)
        return shapes

    return plane.mark(draw, "tags")
