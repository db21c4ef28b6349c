"""A render's last lines: what of the teacher's table the folder now shows to anyone who gets it."""

from collections.abc import Sequence
from pathlib import Path

from pca_explainer.files import digest
from pca_explainer.publish.manifest import Manifest
from pca_explainer.tables.wording import counted, listed
from pca_math.dataset import Dataset

_EXPORTS = (
    "lesson*.pptx",
    "lesson*.ipynb",
    "lesson*.zip",
    "handout*.pdf",
    "answers*.pdf",
    "clips/*.gif",
)


def disclosure(folder: Path, manifest: Manifest, data: Dataset | None) -> list[str]:
    """`data` is the table under the names that the lesson gives it."""
    lines = []
    if data and any(chapter.own_data for chapter in manifest.chapters):
        lines += ["Of your table, the folder shows:", *(f"  {x}" for x in _shown(manifest, data))]
    if left := _earlier_exports(folder, manifest):
        lines.append(
            f"Not from this render, so they may show more: {listed(left, 12)}. "
            "Look at them, or remove them, before you publish the folder."
        )
    return lines


def _shown(manifest: Manifest, data: Dataset) -> list[str]:
    chapters = [chapter for chapter in manifest.chapters if chapter.own_data]
    clouds = dict.fromkeys(axis for c in chapters if c.cloud for axis in c.cloud.axes)
    clouds |= dict.fromkeys(n for c in chapters if c.view for n in c.view.columns_given_away)
    named = dict.fromkeys(name for c in chapters if c.map for name in c.map.names.values())
    return shown_of(data, bool(manifest.data and manifest.data.file_name), [*clouds], [*named])


def shown_of(
    data: Dataset,
    is_file: bool = True,
    clouds: Sequence[str] | None = None,
    named: Sequence[str] = (),
) -> list[str]:
    """Only a render knows which columns it draws as a cloud, and which points it names."""
    values = f", with its values of {listed(clouds, len(clouds))}" if clouds else ""
    if clouds is None:
        values = ", with its values in up to five columns"
    shown = [
        f"{'its file name, and ' if is_file else ''}column names from among "
        + listed([*data.features, *data.supplementary]),
        f"where each drawn point lies{values}",
    ]
    if data.label_values is not None:
        shown.append(f"each point's {data.label}, as a colour")
    for label, groups in ((data.label, data.group_names), (data.shape_label, data.shape_names)):
        if groups:
            shown.append(f"each point's {label}: {listed(groups)}")
    if named:
        shown.append(f"the names of {counted(len(named), 'point')}: {listed(named, 16)}")
    else:
        shown.append(
            "the names of points, where a chapter has room" if data.names else "no point's name"
        )
    return shown


def _earlier_exports(folder: Path, manifest: Manifest) -> list[str]:
    """A render removes its own stale exports, but never one that was edited, run or copied."""
    found = (path for pattern in _EXPORTS for path in folder.glob(pattern) if path.is_file())
    names = sorted(path.relative_to(folder).as_posix() for path in found)
    return [name for name in names if not _is_as_written(folder / name, manifest.files.get(name))]


def _is_as_written(path: Path, written: str | None) -> bool:
    try:
        return written is not None and digest(path) == written
    except OSError:  # held open by another program
        return False
