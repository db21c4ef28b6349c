"""A finished frame in print colours, with no need to render it again.

Nearly every pixel is a blend of two of the lesson's colours, most often the background and one
role. It becomes the same blend of those two in print. Compression moves a pixel off its blend, so
the nearest blends share it, and the change is smooth enough for a look-up table.
"""

from collections.abc import Mapping

import numpy as np
from PIL import ImageColor
from PIL.ImageFilter import Color3DLUT

from pca_explainer.publish.manifest import is_light
from pca_math.dataset import Array
from pca_stage.script.theme import THEMES

PAPER = "#ffffff"
SCALE = (("low", "points"), ("points", "high"))
TABLE_SIDE = 52
NOISE = 5
"""In levels out of 255: how far compression moves a flat colour."""


def print_colours(colours: Mapping[str, str]) -> dict[str, str]:
    """A light lesson keeps its own colours, and a dark one takes the light theme's."""
    return {**THEMES["light"], **(colours if is_light(colours) else {}), "background": PAPER}


def recolouring(colours: Mapping[str, str]) -> Color3DLUT:
    printed = print_colours(colours)
    levels = np.linspace(0, 255, TABLE_SIDE, dtype=np.float32)
    pixels = np.stack(np.meshgrid(levels, levels, levels, indexing="ij")[::-1], -1).reshape(-1, 3)
    # The top of the scale would be taken for ink, and is reached through the scale anyway.
    roles = sorted(colours.keys() & printed.keys() - {"background", "high"})
    blends = [("background", role) for role in roles]
    blends += [ends for ends in SCALE if set(ends) <= colours.keys()]

    total, weights = np.zeros(pixels.shape), np.zeros(len(pixels))
    for ends in blends:
        start, end = (_rgb(colours[role]) for role in ends)
        length = max(float(np.linalg.norm(end - start)), NOISE + 1)
        along = np.clip((pixels - start) @ (end - start) / length, 0, length)
        off = pixels - start - np.outer(along / length, end - start)
        weight = (np.einsum("ij,ij->i", off, off) + NOISE**2) ** -3.0
        amount = np.maximum(along - NOISE, 0) / (length - NOISE)  # so that bare paper stays white
        start, end = (_rgb(printed[role]) for role in ends)
        total += weight[:, None] * (start + np.outer(amount, end - start))
        weights += weight
    return Color3DLUT(TABLE_SIDE, (total / weights[:, None] / 255).astype(np.float32).ravel())


def _rgb(code: str) -> Array:
    return np.array(ImageColor.getrgb(code), float)
