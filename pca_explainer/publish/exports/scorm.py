"""lesson-scorm.zip: the course page as a SCORM 1.2 package, with only what students need."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from jinja2 import Template

from pca_explainer import console
from pca_explainer.choices import QUALITIES
from pca_explainer.publish.folder import rendered_file
from pca_explainer.publish.manifest import Manifest
from pca_explainer.publish.markup import xml_safe
from pca_explainer.publish.pages.write import course_page
from pca_explainer.publish.timeline import KEY_LENGTH
from pca_math.errors import InputError

LISTING = Path(__file__).with_name("imsmanifest.xml")
# The standard's limits, in characters.
LONGEST_TITLE, LONGEST_SUSPEND_DATA = 200, 4096
USUAL_UPLOAD_LIMIT = 50_000_000


def write_scorm(manifest: Manifest, folder: Path, out: Path) -> None:
    _check_progress_fits(manifest)
    media = ["lesson.mp4", *(f"clips/{chapter.id}.png" for chapter in manifest.chapters)]
    media += [manifest.logo] if manifest.logo else []
    listing = Template(LISTING.read_text(encoding="utf-8"), autoescape=True).render(
        title=xml_safe(manifest.title)[:LONGEST_TITLE], files=["index.html", *media]
    )
    path = out / "lesson-scorm.zip"
    with ZipFile(path, "w", strict_timestamps=False) as package:
        package.writestr(LISTING.name, listing, ZIP_DEFLATED)
        package.writestr("index.html", course_page(manifest, packaged=True), ZIP_DEFLATED)
        for name in media:  # compressed already
            package.write(rendered_file(folder, name), name)
    console.note(_of_its_size(path.stat().st_size, manifest))


def _of_its_size(size: int, manifest: Manifest) -> str:
    said = f"The package is {max(size / 1e6, 0.1):.1f} MB."
    if size <= USUAL_UPLOAD_LIMIT:
        return said
    mend = "Render with -q web, which is about a third of the size, and export again."
    if manifest.height <= QUALITIES["web"][1]:
        mend = "If yours does, render with -q web and fewer chapters in each package."
    return f"{said} A course system may refuse so large a file. {mend}"


def _check_progress_fits(manifest: Manifest) -> None:
    """By the format of pages/web/progress.js, with the mark that scorm.js adds."""
    questions = sum(len(chapter.questions) for chapter in manifest.chapters)
    beats = sum(len(chapter.beats) for chapter in manifest.chapters)
    most = (LONGEST_SUSPEND_DATA - len("stops=0&try=1234567&seen=") - beats) // (
        KEY_LENGTH + len("&=0")
    )
    if questions > most:
        raise InputError(
            f"The lesson has {questions} questions, and SCORM 1.2 can keep the answers to {most}. "
            "Split it into shorter lessons."
        )
