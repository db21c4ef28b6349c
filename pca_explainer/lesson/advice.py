"""What to tell someone who has mistyped a lesson.toml."""

import re
from collections.abc import Collection
from dataclasses import fields
from tomllib import TOMLDecodeError

from pca_data.cloud import CloudShape
from pca_explainer.lesson.edits import ScriptEdit
from pca_explainer.lesson.fields import MistakeAt, Place, UnknownAt
from pca_explainer.lesson.model import AxesEdit, Data, Lesson
from pca_explainer.lesson.questions import written_questions
from pca_explainer.lesson.scripts import SCRIPTS, built_in_script
from pca_explainer.lesson.statements import Statement
from pca_stage.script.theme import THEMES


def on_syntax(error: TOMLDecodeError, text: str) -> str:
    number = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(number[1]) - 1] if number else text.strip().rpartition("\n")[2]
    if word := re.search(r"=\s*(True|TRUE|False|FALSE|(?i:yes|no))\s*(#.*)?$", line):
        meant = "true" if word[1].lower() in ("true", "yes") else "false"
        return f"Write {meant}, in small letters."
    if re.search(r"""character '\\n'|Expected "'"|Unterminated string""", str(error)):
        return (
            "A text needs its closing quote on the same line. "
            'To let it run over several, put """three quotes""" at each end.'
        )
    if line.startswith("```"):
        return "Remove the lines of ``` that came with it when it was copied."
    if "\N{NO-BREAK SPACE}" in line.partition('"')[0]:
        return "That line has a no-break space, as copied text often does. Type its spaces again."
    if str(error).startswith("Cannot"):  # declare, overwrite, redefine or mutate
        return "A key or a [section] may be given only once. Join the two."
    return "Text goes in \"straight quotes\", and a Windows path in 'single quotes'."


def on_mistake(mistake: MistakeAt, statement: Statement) -> MistakeAt:
    """The same mistake, or a better account of it if the key belongs in another section."""
    if not statement.key:
        return mistake
    table, name, sections = statement.table, str(statement.key[0]).lower(), _sections()
    unknown = isinstance(mistake, UnknownAt) and mistake.place == (*table, name)
    homes = [section for section, keys in sections.items() if name in keys]
    if not homes or table in homes or not (unknown or table in sections):
        return mistake
    near = [home for home in homes if home[:2] == table[:2]] or [h for h in homes if len(h) < 2]
    where = " or ".join(f"[{'.'.join(map(str, home))}]" for home in (near or homes)[:3])
    belongs = "at the top, above the first [section]" if () in near else f"under {where}"
    if unknown and not near:  # it is as likely to be a slip of the finger
        return MistakeAt(mistake.place, f"{mistake.problem} If not, it belongs {belongs}.")
    return MistakeAt((*table, name), f"there is no key '{name}' here. It belongs {belongs}.")


def _sections() -> dict[Place, Collection[str]]:
    sections: dict[Place, Collection[str]] = {
        (): Lesson.model_fields,
        ("cloud",): [parameter.name for parameter in fields(CloudShape)],
        ("data",): Data.model_fields,
        ("axes",): AxesEdit.model_fields,
        ("colours",): THEMES["dark"],
        ("words",): SCRIPTS,
    }
    for name, path in SCRIPTS.items():
        script = built_in_script(name)
        sections["words", name] = ScriptEdit.model_fields
        sections["words", name, "beats"] = script.beats
        sections["words", name, "labels"] = script.labels
        sections["words", name, "questions"] = written_questions(path.with_name("scene.py"))
    return sections
