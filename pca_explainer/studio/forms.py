"""The page's forms. A field's kind, choices and default come from the lesson's own models."""

from collections import defaultdict
from typing import Any

from pydantic import BaseModel

from pca_explainer.lesson.edits import BeatEdit, SlideEdit
from pca_explainer.lesson.model import AxesEdit, Data, Lesson
from pca_explainer.studio import titles
from pca_explainer.studio.titles import Title
from pca_explainer.tables.declared import OPTIONS

Field = dict[str, Any]


def forms() -> dict[str, list[Field]]:
    of_lesson = {
        key: Title("look", _plain(key))
        for key in Lesson.model_fields
        if key not in (*titles.LESSON, *titles.NOT_IN_A_FORM.split())
    }
    of_table = {
        key: Title("table", _plain(key), option.about.help.partition("  [")[0])
        for key, option in OPTIONS.items()
        if key not in (*titles.TABLE, *titles.SET_IN_THE_GRID)
    }
    models: dict[type[BaseModel], dict[str, Title]] = {
        Lesson: titles.LESSON | of_lesson,
        Data: titles.TABLE | of_table,
        AxesEdit: titles.AXES,
        BeatEdit: titles.BEAT,
        SlideEdit: titles.SLIDE,
    }
    found = defaultdict(list)
    for model, keys in models.items():
        schemas = model.model_json_schema()["properties"]
        for key, title in keys.items():
            found[title.form].append(_field(key, title, schemas[key]))
    return found


def _field(key: str, title: Title, schema: dict[str, Any]) -> Field:
    first, default = schema.get("anyOf", [schema])[0], schema.get("default")
    listed = first.get("items", first)
    values = listed.get("enum") or ([listed["const"]] if "const" in listed else [])
    if first["type"] == "boolean":
        values = list(title.choices)
        kind = "choice" if values else "switch"
    elif first["type"] == "array":
        kind = "list"
    elif first.get("format") == "path":
        kind = "file"
    elif values or title.choices:
        kind = "choice" if values else "choice or text"
    else:
        kind = "number" if first["type"] in ("integer", "number") else "text"
    choices = [
        {"value": value, "title": title.choices.get(value) or _plain(str(value))}
        for value in values or title.choices
    ]
    return title._asdict() | {"key": key, "kind": kind, "default": default, "choices": choices}


def _plain(name: str) -> str:
    return name.replace("_", " ").capitalize()
