"""What a chapter needs of its language, beyond its own translated words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Rules = tuple[tuple[str, str], ...]
"""Regular expressions, each with its replacement, to apply in order."""


@dataclass(frozen=True)
class Idiom:
    names: Mapping[str, str] = field(default_factory=dict)
    """For the names that the program itself gives: the built-in data's, and "other"."""
    joins: Rules = ()
    """How a word changes before a value, as "de" and "el eje" make "del eje"."""
