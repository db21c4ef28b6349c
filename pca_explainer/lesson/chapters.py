"""One chapter of a planned lesson, and where its code is found."""

import inspect
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from pca_math.errors import InputError
from pca_scenes import catalogue
from pca_stage.script.facts import Facts
from pca_stage.script.questions import Asking, asked, described
from pca_stage.script.record import ChapterRecord
from pca_stage.script.setting import Setting
from pca_stage.script.words import Script

T = TypeVar("T")


@dataclass(frozen=True)
class PlannedChapter:
    source: Path
    setting: Setting
    questions: Mapping[str, Asking]

    @property
    def script(self) -> Script:
        return self.setting.script

    @property
    def id(self) -> str:
        return self.script.id

    @property
    def built_in(self) -> bool:
        return self.source == catalogue.source(self.id)

    @cached_property
    def facts(self) -> Facts | None:
        """None for a user's own chapter, whose code runs only in a worker."""
        return facts_of(self.id)(self.setting) if self.built_in else None

    def take_over(self, facts: Facts) -> None:
        """Use these, worked out for a setting that differs only in its beats' words and cuts."""
        facts = copy(facts)
        facts.setting, facts.script = self.setting, self.script
        vars(self)["facts"] = facts  # as cached_property would

    def record(self, facts: Facts) -> ChapterRecord:
        """All but its beats."""
        more = self.values_for_questions(facts)
        written = {
            "questions": asked(self.questions, facts, more),
            "descriptions": described(facts, more),
        }
        return facts.record().model_copy(update=written)

    def values_for_questions(self, facts: Facts) -> dict[str, str]:
        if self.built_in and catalogue.file(self.id, "questions.py").exists():
            return import_module(f"pca_scenes.{self.id}.questions").values_for(facts)
        return {}

    @property
    def recordings(self) -> list[Path]:
        return [beat.audio for beat in self.script.beats.values() if beat.audio]


def facts_of(chapter: str) -> type[Facts]:
    return only_subclass(Facts, vars(import_module(f"pca_scenes.{chapter}.facts")))


def only_subclass(base: type[T], module: Mapping[str, Any]) -> type[T]:
    """The one that a module defines itself."""
    classes = (value for value in module.values() if inspect.isclass(value))
    found = [c for c in classes if issubclass(c, base) and c.__module__ == module["__name__"]]
    if len(found) != 1:
        raise InputError(
            f"{module['__file__']} must define one subclass of {base.__name__}, not {len(found)}."
        )
    return found[0]
