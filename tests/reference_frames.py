"""Two small frames of each chapter: its poster, and a moment in its longest motion.

After changing a picture on purpose, remake them and look at what changed:

    .venv/bin/python tests/reference_frames.py [CHAPTER...]
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from pca_scenes import catalogue
from pca_stage.film.camera import StageCamera
from pca_stage.knob import Move, flatten
from pca_stage.script.theme import THEMES, Palette

FOLDER = Path(__file__).parent / "stored" / "frames"
WIDTH, HEIGHT = 480, 270
PART_OF_THE_WAY = 0.4
"""Not half, where a motion and its reverse look alike."""
LAST_STEADY_BEAT = {"beyond": "parted"}
"""What follows is t-SNE, which magnifies one processor's rounding into another map."""
MOST_WRONG = 20
"""Pixels. A short word that is lost changes more; other smoothing of edges changes none."""


class Frames:
    """Takes them while the chapter is played unseen, so that only a few are ever drawn."""

    def __init__(self, chapter):
        self._chapter, self._longest, self._turn, self._over = chapter, 0, None, False
        self._camera = StageCamera(Palette(THEMES["dark"]), pixel_width=WIDTH, pixel_height=HEIGHT)
        self._beat, self._update = chapter.beat, chapter.update_to_time
        chapter.beat, chapter.update_to_time = self.beat, self.update_to_time

    def beat(self, name, *steps):
        chapter, steps = self._chapter, [flatten(step) for step in steps]
        for move in flatten(steps) if not self._over else []:
            # By its length as written: the words may yet slow it down.
            turns = isinstance(move, Move) and move.mark is None
            if turns and (seconds := round(move.run_time * (1 - move._waiting), 3)) > self._longest:
                self._longest, self._turn = seconds, move
        self._beat(name, *steps)
        wanted = LAST_STEADY_BEAT.get(chapter.script.id, chapter.poster)
        if wanted in (name, chapter.facts.wording(name)) or (
            wanted is None and chapter.facts.wording(name) == chapter.facts.played[-1]
        ):
            self._poster, self._over = self._drawn(), chapter.script.id in LAST_STEADY_BEAT

    def update_to_time(self, t):
        if (turn := self._turn) in self._chapter.animations:
            self._update(turn.run_time * (turn._waiting + PART_OF_THE_WAY * (1 - turn._waiting)))
            self._moving, self._turn = self._drawn(), None
        self._update(t)

    def side_by_side(self):
        return Image.fromarray(np.hstack([self._poster, self._moving]))

    def _drawn(self):
        self._camera.capture_mobjects(self._chapter.mobjects)
        return self._camera.pixel_array[..., :3].copy()


def path_of(chapter):
    return FOLDER / f"{chapter}.png"


def wrong_pixels(picture, reference):
    first, second = (
        np.asarray(image.convert("RGB").filter(ImageFilter.BoxBlur(1)), dtype=int)
        for image in (picture, reference)
    )
    return int((np.abs(first - second).max(axis=2) > 32).sum())


if __name__ == "__main__":
    from staging import played_through

    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or catalogue.ALL:
        made = played_through(name).frames.side_by_side()
        if not path_of(name).exists() or wrong_pixels(made, Image.open(path_of(name))):
            made.quantize(255, Image.Quantize.FASTOCTREE).save(path_of(name), optimize=True)
            print(path_of(name))
