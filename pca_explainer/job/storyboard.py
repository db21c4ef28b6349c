"""One sheet with every beat's finished picture and words."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, PngImagePlugin, UnidentifiedImageError

from pca_explainer import console
from pca_explainer.files import naming_if_held, replacing, why_unwritable
from pca_explainer.job.parcels import Parcels
from pca_explainer.job.pool import WorkerPool
from pca_explainer.lesson.plan import ALL_SKIPPED, Plan
from pca_math.errors import InputError

COLUMNS = 4
GAP = 12
SIGNATURE = ("Software", "pca-explainer")


def write_storyboard(plan: Plan, path: Path, pool: WorkerPool) -> list[str]:
    """Returns what the layout check found."""
    if path.exists() and not _is_ours(path):
        raise InputError(f"{path} is not ours, and would be overwritten. Name another with -o.")
    if why := why_unwritable(path.parent):
        raise InputError(f"{why} Name another place with -o.")
    finished: list[Path] = []

    def on_report(parcel: Path, nothing: None) -> None:
        finished.append(parcel)
        advance(len(finished) / len(plan.chapters))

    with TemporaryDirectory() as scratch, console.progress("Sketching") as advance:
        parcels = map(Parcels(Path(scratch)).wrap, plan.chapters)
        chapters = pool.run("play.sketch", parcels, on_report)
    rows = [cards[at : at + COLUMNS] for cards in chapters for at in range(0, len(cards), COLUMNS)]
    if not rows:
        raise InputError(ALL_SKIPPED)
    width = rows[0][0]["picture"].width + GAP
    heights = [max(card["picture"].height for card in row) + GAP for row in rows]
    sheet = Image.new("RGB", (COLUMNS * width + GAP, sum(heights) + GAP), "#5b6373")
    for number, row in enumerate(rows):
        for column, card in enumerate(row):
            sheet.paste(card["picture"], (GAP + column * width, GAP + sum(heights[:number])))
    signature = PngImagePlugin.PngInfo()
    signature.add_text(*SIGNATURE)
    with naming_if_held(path), replacing(path.resolve()) as draft:
        sheet.save(draft, "PNG", pnginfo=signature, compress_level=1)
    return [fault for row in rows for card in row for fault in card["faults"]]


def _is_ours(path: Path) -> bool:
    try:
        with Image.open(path) as image:
            return image.info.get(SIGNATURE[0]) == SIGNATURE[1]
    except (UnidentifiedImageError, OSError):
        return False
