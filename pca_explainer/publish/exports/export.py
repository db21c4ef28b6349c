"""Adds an export to a rendered folder."""

from pathlib import Path
from pkgutil import resolve_name

from pca_explainer.publish.exports.kinds import KINDS
from pca_explainer.publish.folder import Folder


def export(kind: str, path: Path, **options: Path | None) -> list[Path]:
    """Returns the files written."""
    folder, wanted = Folder(path), KINDS[kind]
    write = resolve_name(f"{__package__}.{wanted.writer}")
    with folder.locked():
        manifest = folder.whole_render()
        names = wanted.files_for([chapter.id for chapter in manifest.chapters])
        folder.claim(names)
        with folder.staging() as staging:
            given = {name: options.get(name) for name in wanted.options}
            own_files = write(manifest, path, staging, **given) or []
            folder.publish(manifest)
    return [*(path / name for name in names), *own_files]
