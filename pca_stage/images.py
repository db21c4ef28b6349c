"""Small square images, pixel by pixel."""

from collections.abc import Sequence

import numpy as np

from pca_math.dataset import Array
from pca_stage.drawing.shapes import Pixels, Shape, frame
from pca_stage.formats import count
from pca_stage.knob import Live, now
from pca_stage.layout import MIN_TEXT, Box
from pca_stage.mark import GrowingMark, Mark, Region
from pca_stage.script.theme import Colour
from pca_stage.text.lettering import figures, words


class Shelf(Region):
    """A row of small square images under a caption."""

    def caption(self, content: Live[str]) -> Mark:
        def draw() -> list[Shape]:
            line = words(now(content), 32, "muted", room=self.box.width)
            return [line.at(self.box.left, self.box.top + 24)]

        return self.mark(draw, "caption")

    def images(
        self,
        values: Live[Array],
        colour: Colour = "ink",
        below: Colour = "grid",
        names: Sequence[str] = (),
    ) -> GrowingMark:
        """One image for each row of `values`, whose full strength is 1. Names go underneath."""

        def draw(grown: float) -> list[Shape]:
            images, room = now(values), self.box.trim(top=56, bottom=40 * bool(names))
            cells = room.columns(*[1] * len(images), gap=18)
            side, pixels = min(cells[0].width, room.height), round(images.shape[1] ** 0.5)
            boxes = [Box(cell.left, cell.top, cell.left + side, cell.top + side) for cell in cells]
            arrived = np.clip(grown * (len(images) + 2) - np.arange(len(images)), 0, 3) / 3
            shapes: list[Shape] = [
                Pixels(image.reshape(pixels, pixels) * strength, box, colour, below)
                for image, box, strength in zip(images, boxes, arrived, strict=True)
            ]
            for name, box in zip(names, boxes, strict=False):
                label = words(name, MIN_TEXT, "muted", room=side)
                shapes.append(label.at(box.centre[0], box.bottom + 22, "centre"))
            return shapes

        return self.growing(draw, "images")


def numbered_image(box: Box, image: Array, full: float, *framed: int) -> tuple[Mark, Mark]:
    """An image as tall as the box, and its pixels' values to lay over it."""
    side, square = round(len(image) ** 0.5), Box.at(box.centre, box.height, box.height)
    rows = square.rows(*[1] * side, gap=0)
    cells = [cell for row in rows for cell in row.columns(*[1] * side, gap=0)]
    values = [
        _entry(count(value), cell, value / full) for value, cell in zip(image, cells, strict=True)
    ]
    values += [frame(cells[pixel].inset(2), "points", 5) for pixel in framed]
    picture = Pixels(image.reshape(side, side) / full, square)
    return Mark(box, lambda: [picture]), Mark(box, lambda: values)


def _entry(content: str, cell: Box, brightness: float) -> Shape:
    return figures(content, 30, "background" if brightness > 0.45 else "ink").inside(cell, "centre")
