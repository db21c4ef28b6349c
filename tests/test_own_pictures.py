"""A teacher's pictures and emoji are drawn as they are, or else the teacher is told."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from pca_explainer.lesson.pictures import as_png
from pca_stage.text.typeset import Typesetter


@pytest.mark.parametrize(("transparent", "opacity"), [(None, 255), (0x8080, 0)])
def test_a_16_bit_grey_keeps_its_greys(tmp_path, transparent, opacity):
    grey = Image.fromarray(np.array([[0, 0x4040, 0x8080, 0xFFFF]], np.uint16))
    grey.save(tmp_path / "grey.png", transparency=transparent)
    pixels = np.asarray(Image.open(BytesIO(as_png(tmp_path / "grey.png", (9, 9), ("logo",)))))
    assert pixels[0, :, 0].tolist() == [0, 0x40, 0x80, 0xFF]
    assert pixels[0, :, 3].tolist() == [255, 255, opacity, 255]


def test_an_emoji_is_drawn_or_reported():
    """A machine may have it in colour, in outline or not at all."""
    typesetter = Typesetter()
    drawn = typesetter.words("😀", False).top < 0
    assert "😀" in typesetter.undrawable or drawn
    typesetter.words("长 ★", False)
    assert "长 ★" not in typesetter.undrawable
