"""A chapter's pictures for the Story screen, with the labels that can be edited in each."""

from typing import Any

from pca_explainer.job.tasks import SeenLabel
from pca_explainer.lesson.chapters import PlannedChapter
from pca_explainer.lesson.edits import ScriptEdit
from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.scripts import built_in_script
from pca_explainer.studio.desk import Desk
from pca_explainer.studio.previews import Previews
from pca_explainer.studio.story import place_of
from pca_stage.script.words import Script, forms_in, placeholders_in


def pictures(
    desk: Desk, previews: Previews, planned: PlannedChapter, only: list[str]
) -> dict[str, Any]:
    """By beat: of `only` those, or else of all."""
    lesson, outline = desk.lesson(), desk.facts(planned).outline
    scripts = [built_in_script(name, lesson.language) for name in (planned.id, "common")]
    # A label that was emptied is in no picture, yet it must stay within reach.
    emptied = [
        SeenLabel(name, {}, [])
        for script in scripts
        for name, text in lesson.words.get(script.id, ScriptEdit()).edited(script, "labels").items()
        if not text.strip()
    ]
    keys = previews.sketch(desk, planned, [name for name in outline if name in (only or outline)])
    stills = {name: previews.stills[key] for name, key in keys.items()}
    return {
        name: {
            "address": f"lessons/{desk.id}/pictures/{keys[name]}.jpg",
            "faults": still.faults,
            "labels": [_label(lesson, scripts, seen) for seen in still.labels + emptied],
        }
        for name, still in stills.items()
    }


def _label(lesson: Lesson, scripts: list[Script], seen: SeenLabel) -> dict[str, Any]:
    script = next(script for script in scripts if seen.name in script.labels)
    original = script.labels[seen.name]
    allowed = placeholders_in([original]) | script.shared_values
    return {
        "place": place_of(lesson, script, "labels", seen.name),
        "original": original,
        "values": {name: value for name, value in seen.values.items() if name in allowed}
        | forms_in([original], seen.values),
        "box": seen.box,
    }
