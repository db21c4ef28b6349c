"""How to read a table: the same names serve the command line, lesson.toml and the API."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, field_validator

from pca_explainer.tables.declared import OPTIONS, Declared


class TableOptions(BaseModel, Declared):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @field_validator(*(name for name, option in OPTIONS.items() if option.is_list), mode="before")
    @classmethod
    def _one_item_is_a_list(cls, value: Any) -> Any:
        return [value] if isinstance(value, str | int | float) else value

    def adding(self, *answers: Mapping[str, Any]) -> "TableOptions":
        """Lists grow, and other options are replaced."""
        values = dict(self)
        for name, value in (item for answer in answers for item in answer.items()):
            is_list = OPTIONS[name].is_list
            values[name] = (*dict.fromkeys((*(values[name] or ()), *value)),) if is_list else value
        return TableOptions(**values)

    def changed_from(self, earlier: "TableOptions") -> dict[str, Any]:
        return {name: value for name, value in self if value != getattr(earlier, name)}


def says_no(given: object) -> bool:
    """Whether an option's value is the word none, alone or as a list of one."""
    values = given if isinstance(given, tuple) else [given]
    return given is not None and [str(value).casefold() for value in values] == ["none"]
