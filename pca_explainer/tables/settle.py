"""Each answer to a table's questions is tried, so that every command that is offered runs."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.questions import Finding, Questions
from pca_math.errors import InputError

Result = TypeVar("Result")


def read_or_ask(read: Callable[[TableOptions], Result], given: TableOptions) -> Result:
    """Raises all the questions at once: the first, and those that their first answers lead to."""
    try:
        return read(given)
    except Questions as first:
        fault: InputError | None = first.with_traceback(None)  # which would hold the table

    @cache
    def fault_of(options: TableOptions) -> InputError | None:
        try:
            read(options)
        except InputError as error:
            return error.with_traceback(None)
        return None

    questions: list[Finding] = []
    options = given
    while isinstance(fault, Questions):
        questions += fault.questions
        for question in fault.questions:
            for answer in question.answers:
                end = options.adding(answer.options)
                while isinstance(more := fault_of(end), Questions):
                    end = end.adding(*(each.answers[0].options for each in more.questions))
                answer.settled, answer.obstacle = end.changed_from(given), str(more or "")
            options = options.adding(question.answers[0].options)
        fault = fault_of(options)
    is_hopeless = all(answer.obstacle for question in questions for answer in question.answers)
    raise fault if fault and is_hopeless else Questions(*questions)
