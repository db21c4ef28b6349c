"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """The user's input is wrong. The message gives the cause and the mend."""


def nearest_hint(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the known name most like `name`."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    matches = get_close_matches(name.casefold(), by_folded, n=1, cutoff=0)
    return f"Did you mean '{by_folded[matches[0]]}'?" if matches else "There is none to choose."
