"""A table's questions, answered by number where someone is at a terminal."""

import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pca_explainer import console
from pca_explainer.tables.questions import Answer, Questions, as_typed, flags
from pca_explainer.tables.wording import listed, quoted

if TYPE_CHECKING:
    from pca_explainer.lesson.model import Lesson
    from pca_explainer.tables.read import Reading


def command_line() -> list[str]:
    """As it was typed. `run` says how it was called, since it puts nothing on the PATH."""
    return [os.environ.get("PCA_EXPLAINER_COMMAND", "pca-explainer"), *sys.argv[1:]]


def with_its_table(lesson: "Lesson") -> tuple["Lesson", "Reading | None"]:
    """The lesson with any answers in it, and its table as they have it read."""
    if lesson.data.file is None:
        return lesson, None
    from pca_explainer.tables.read import TableFile

    file, given = TableFile(lesson.data.file), lesson.data.options
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return lesson, file.examine(given)
    options = given
    try:
        while True:
            try:
                reading = file.read(options)
            except Questions as asked:
                question = asked.questions[0]
                options = options.adding(_chosen(question.evidence, question.answers).options)
                continue
            if not reading.offers:
                break
            options = options.adding(_label_chosen(reading).options)
    except EOFError:  # on Windows, even input from NUL passes for a terminal
        return lesson, file.examine(given)
    if answers := options.changed_from(given):
        console.note(f"To give the same answers again, add: {as_typed(flags(answers))}", "")
    return lesson.overridden(**answers), reading


def _label_chosen(reading: "Reading") -> Answer:
    def meaning(column: str | int) -> str:
        name = quoted(column if isinstance(column, str) else [*reading.roles][column - 1])
        return f"By {name}: {listed(reading.offers[column])}"

    return _chosen(
        "Colour the points by a column? Students will see its words, and which point has which.",
        [Answer("No", label="none"), *(Answer(meaning(c), label=c) for c in reading.offers)],
    )


def _chosen(question: str, answers: Sequence[Answer]) -> Answer:
    numbered = {str(number): answer for number, answer in enumerate(answers, 1)}
    console.note(
        question, *(f"  {number}. {answer.meaning}" for number, answer in numbered.items())
    )
    while True:
        print(f"Type a number from 1 to {len(answers)}, or Enter for 1: ", end="", file=sys.stderr)
        sys.stderr.flush()
        if answer := numbered.get(input().strip(" .") or "1"):
            console.note("")
            return answer
