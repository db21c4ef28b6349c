"""What a rule finds in a table, and the options that would act on it."""

import re
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pca_explainer.tables.declared import OPTIONS
from pca_math.errors import InputError

Options = Mapping[str, Any]


class Answer:
    def __init__(self, meaning: str, **options: Any) -> None:
        self.meaning, self.options = meaning, options
        self.settled: Options = options
        """With the likeliest answer to every other question, once that has been tried."""
        self.obstacle = ""
        """Why the table cannot be read this way, if the trial failed."""


@dataclass(frozen=True)
class Finding:
    evidence: str
    answers: Sequence[Answer]
    """The likeliest comes first."""
    proved: bool = False
    """Then it is acted on, and the evidence is the reason given. Otherwise it is asked."""


def proof(reason: str, **options: Any) -> Finding:
    return Finding(reason, [Answer("", **options)], proved=True)


def doubt(evidence: str, *answers: Answer) -> Finding:
    return Finding(evidence, answers)


class Questions(InputError):
    """Doubts that only the table's owner can settle."""

    def __init__(self, *questions: Finding) -> None:
        super().__init__(*questions)
        self.questions = questions

    def __str__(self) -> str:
        return self.worded(())

    def worded(self, command: Sequence[str]) -> str:
        """`command` is what was typed; each answer's flags are added to it."""
        lines = ["The table can be read in more than one way. Say which is meant."]
        if len(self.questions) > 1:
            lines[0] += " Each line below also gives the other questions their first answer."
        for question in self.questions:
            lines += ["", question.evidence]
            for answer in question.answers:
                how = answer.obstacle or as_typed([*command, *flags(answer.settled)])
                lines += [f"  {answer.meaning}:", f"      {how}"]
        return "\n".join(lines)


def flags(options: Options) -> list[str]:
    words = []
    for name, value in options.items():
        flag = OPTIONS[name].flag
        if isinstance(value, bool):
            words.append(flag if value else f"--no-{flag[2:]}")
        elif isinstance(value, tuple):  # which the command line splits as a row of CSV
            words += [flag, ",".join(f'"{v}"' if "," in str(v) else str(v) for v in value)]
        else:
            words += [flag, str(value)]
    return words


def as_typed(words: Sequence[str]) -> str:
    if sys.platform != "win32":
        return shlex.join(words)
    # That quotes only for spaces, but PowerShell also gives a meaning to commas and brackets.
    quoted = (subprocess.list2cmdline([word]) for word in words)
    return " ".join(f'"{w}"' if w[0] != '"' and re.search(r"[,;&()]", w) else w for w in quoted)
