"""What the Publish screen shows: how far the work has got, and each file that is ready."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pca_explainer.files import stamp
from pca_explainer.publish.exports.kinds import KINDS
from pca_explainer.publish.manifest import Manifest
from pca_explainer.studio.desk import Desk, files_in, version_of
from pca_explainer.studio.publishing import Published
from pca_explainer.voice.voices import default_voice
from pca_math.errors import InputError

EXPORTS = {
    "scorm": (
        "SCORM package",
        "Upload it to Moodle or Canvas as a SCORM activity, to get each student's score.",
    ),
    "pptx": ("PowerPoint", "Open it in PowerPoint: a moving slide for each step, with notes."),
    "handout": ("Handout", "Print it, or post it: key pictures, formulas and questions."),
    "notebook": ("Notebook", "Give it to students who use Jupyter, to work the numbers in Python."),
    "gif": ("GIFs", "Paste one into a slide, an email or a forum: a silent loop of each chapter."),
}
"""Each one's title, and where it goes."""
OWN_FILES = {
    "answers.pdf": "The key. Not for students' eyes: keep it out of what you upload.",
    "data.csv": "Holds your table's numbers, row by row. Students need it to run the notebook, "
    "so hand it out only if they may see those.",
}
"""By how their names end."""


def outputs(desk: Desk, published: Published) -> dict[str, Any]:
    manifest, job = _manifest(desk), published.job
    is_current = bool(manifest) and _is_current(desk, published)
    exports = []
    for kind in sorted(KINDS, key=[*EXPORTS, *KINDS].index):
        title, where = EXPORTS.get(kind, (kind, ""))
        files = _files(desk, manifest, kind, published) if manifest and is_current else []
        exports.append({"kind": kind, "title": title, "where": where, "files": files})
    return {
        "job": job and {key: value for key, value in vars(job).items() if key != "pool"},
        "folder": str(desk.output),
        "video": manifest
        and {
            "isCurrent": is_current,
            "seconds": manifest.frames / manifest.fps,
            "height": manifest.height,
            "narrated": manifest.narrated,
            "lacksVoice": is_current and not manifest.voice and _has_the_usual_voice(desk),
            "poster": f"clips/{manifest.chapters[0].id}.png",
            "digest": manifest.files["lesson.mp4"][:16],
        },
        "disclosure": published.disclosure,
        "exports": exports,
    }


def rendered_file(desk: Desk, name: str) -> Path | None:
    """Only what a render or an export wrote."""
    manifest, path = _manifest(desk), desk.output / name
    is_ours = manifest and name in manifest.files and path.is_file()
    return path if is_ours and path.resolve().is_relative_to(desk.output.resolve()) else None


def own_file(published: Published, name: str) -> Path | None:
    paths = (path for paths in published.own_files.values() for path in paths)
    return next((path for path in paths if path.name == name and path.is_file()), None)


def _manifest(desk: Desk) -> Manifest | None:
    with suppress(InputError, OSError):
        if (desk.output / "lesson.mp4").is_file():
            return Manifest.load(desk.output)
    return None


def _is_current(desk: Desk, published: Published) -> bool:
    try:
        lesson = desk.lesson()
    except InputError:
        return False
    if published.version:
        return published.version == version_of(lesson)
    # It was rendered before the studio started.
    changes = (stamp(file) or (0, 0) for file in (desk.path, *files_in(lesson)))
    return max(changes) < (stamp(desk.output / "lesson.mp4") or (0, 0))


def _has_the_usual_voice(desk: Desk) -> bool:
    """Only then is a video made silent, if the voice cannot be fetched."""
    lesson = desk.lesson()
    return lesson.voice is None and bool(default_voice(lesson.language))


def _files(desk: Desk, manifest: Manifest, kind: str, published: Published) -> list[dict[str, str]]:
    names = KINDS[kind].files_for([chapter.id for chapter in manifest.chapters])
    if not all(name in manifest.files and (desk.output / name).is_file() for name in names):
        return []
    paths = {f"rendered/{name}": desk.output / name for name in names}
    paths |= {f"own/{path.name}": path for path in published.own_files.get(kind, [])}
    return [
        {
            "name": path.name,
            "address": quote(address),
            "warning": OWN_FILES.get(path.name.rpartition("-")[2], ""),
        }
        for address, path in paths.items()
    ]
