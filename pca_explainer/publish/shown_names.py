"""A lesson's [names], as the manifest may hold them: nothing that the video does not show."""

from collections.abc import Mapping, Sequence

from pca_data.built_in import datasets
from pca_math.dataset import Dataset
from pca_stage.script.record import ChapterRecord

FEW_COLUMNS = 12
"""Up to so many, a lesson lists every column by name."""


def of_built_in_data(names: Mapping[str, str]) -> dict[str, str]:
    public = {name for data in (datasets() if names else ()) for name in data.all_names}
    return {name: shown for name, shown in names.items() if name in public}


def by_position(
    table: Dataset, names: Mapping[str, str], chapters: Sequence[ChapterRecord]
) -> dict[str, dict[int, str]]:
    """For each of the table's fields, what replaces its names. The originals stay out."""
    own = [chapter for chapter in chapters if chapter.own_data]
    said = " ".join(f"{beat.headline} {beat.words}" for chapter in own for beat in chapter.beats)
    drawn = {axis for chapter in own if chapter.cloud for axis in chapter.cloud.axes}
    drawn |= {item for chapter in own if chapter.loadings for item in chapter.loadings.items}
    for figure in filter(None, (chapter.map for chapter in own)):
        drawn |= {figure.title, *figure.group_names, *figure.shape_names, *figure.names.values()}
    if len(table.features) <= FEW_COLUMNS:
        drawn |= {names.get(feature, feature) for feature in table.features}

    def is_shown(field: str, name: str) -> bool:
        # "Pupil 1" is found in "Pupil 12", so a point's name must be drawn to count.
        return name in drawn or (field != "names" and name in said)

    fields = {
        "title": [table.title],
        "features": table.features,
        "label": [table.label or ""],
        "group_names": table.group_names,
        "shape_label": [table.shape_label or ""],
        "shape_names": table.shape_names,
        "supplementary": list(table.supplementary),
        "names": table.names or (),
    }
    found = {
        field: {k: names[n] for k, n in enumerate(own) if n in names and is_shown(field, names[n])}
        for field, own in fields.items()
    }
    return {field: shown for field, shown in found.items() if shown}
