"""A teacher's logo or picture, as a PNG of bounded size with nothing else of the file in it."""

import io
import json
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from pca_explainer.lesson.fields import MistakeAt, Place

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_FILE = 50_000_000
MOST_PIXELS = 80_000_000
_SVG_PAGE = """#set page(width: auto, height: auto, margin: 0pt, fill: none)
#context {
  let picture = image.with(bytes(sys.inputs.svg), format: "svg")
  let (size, (width, height)) = (measure(picture()), json(bytes(sys.inputs.room)))
  picture(width: size.width * calc.min(width * 1pt / size.width, height * 1pt / size.height))
}"""


def as_png(path: Path | None, largest: tuple[int, int], place: Place) -> bytes | None:
    if path is None:
        return None
    if not path.is_file():
        raise MistakeAt(place, f"there is no file {path}. Check the path.")
    status = path.stat()
    if status.st_size > LARGEST_FILE:
        raise MistakeAt(place, f"{path} is over 50 MB. Save a smaller copy.")
    return _converted(path, (status.st_mtime_ns, status.st_size), largest, place)


@lru_cache(maxsize=32)  # a lesson may be planned again at every keystroke
def _converted(path: Path, _version: object, largest: tuple[int, int], place: Place) -> bytes:
    from PIL import Image, ImageOps

    try:
        content = _drawn(path, largest) if path.suffix.lower() == ".svg" else path.read_bytes()
        image = Image.open(io.BytesIO(content))
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image.draft(None, (max(largest), max(largest)))
        upright = _in_eight_bits(ImageOps.exif_transpose(image)).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise MistakeAt(
            place, f"{path} has over 80 million pixels. Save a smaller copy."
        ) from error
    except (OSError, RuntimeError, ValueError) as error:
        raise MistakeAt(place, f"{path} is not a whole PNG, JPEG or SVG picture.") from error
    upright.thumbnail(largest)
    upright.info.clear()
    upright.save(png := io.BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


def _in_eight_bits(image: "Image") -> "Image":
    """Pillow's own conversion clips 16-bit greys at 255, which leaves them all but white."""
    if not image.mode.startswith("I;16"):
        return image
    from PIL.Image import fromarray

    levels = np.asarray(image)
    opaque = levels != image.info.get("transparency")
    return fromarray(np.dstack([levels >> 8, 255 * opaque]).astype(np.uint8))


def _drawn(svg: Path, largest: tuple[int, int]) -> bytes:
    import typst

    from pca_stage.text import fonts

    # Rooted among our fonts, so that the picture can link to none of the user's files.
    compiler = typst.Compiler(root=fonts.FOLDER, font_paths=fonts.collection(None, True))
    given = {"svg": svg.read_text(encoding="utf-8-sig"), "room": json.dumps(largest)}
    png = compiler.compile(_SVG_PAGE.encode(), format="png", ppi=72, sys_inputs=given)
    assert isinstance(png, bytes)
    return png
