"""A table's names as people write them, and long ones shortened without becoming alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count

from pca_math.dataset import Dataset

LONGEST = 100
"""Letters in a column's name; a longer one is too long to say."""
CUT = "…"

_UNITS = {unit: unit for unit in ("nm", "mm", "cm", "m", "km", "mg", "g", "kg", "ml", "ms", "s")}
_UNITS |= {unit: unit for unit in ("lb", "lbs", "oz", "ft", "mph", "kcal", "ppm", "bpm")}
_UNITS |= {"pct": "%", "usd": "USD", "eur": "EUR", "gbp": "GBP", "hz": "Hz", "kwh": "kWh"}
_ANY_UNIT = "|".join([*_UNITS.values(), "in", "l", "dl", "µg", "mmol", "mmHg", "h", "°C", "°F"])
# After a number, as in "run 100 (m)", a unit is that number's and not the column's.
_ENDING_UNIT = re.compile(rf"(?<!\d) \((?i:{_ANY_UNIT})(/(?i:{_ANY_UNIT}))?\)$")
_JOINS = re.compile(r"_+|(?<!\d)\.+|\.+(?!\d)")
_HUMPS = re.compile(r"(?<=[a-z])(?=[A-Z])")


def shown_names(data: Dataset, given: Mapping[str, str]) -> dict[str, str]:
    """What to show for each name that changes. The teacher's `given` names stand as they are."""
    shown = written_names(data, given)
    columns = [*data.features, *data.supplementary]
    full = [shown.get(name, name) for name in columns]
    kept = set(given.values())
    short = shortened(full, lambda name: len(name) <= LONGEST or name in kept)
    return shown | {name: cut for name, cut in zip(columns, short, strict=True) if cut != name}


def written_names(data: Dataset, given: Mapping[str, str]) -> dict[str, str]:
    """The same, at full length."""
    are_genes = any(step.name == "counts" for step in data.preparation)
    columns = [*(() if are_genes else data.features), *data.supplementary]
    others = [data.title, data.label, data.shape_label, *data.group_names, *data.shape_names]
    written = (
        _written(filter(None, others), units=False) | _written(columns, units=True) | {**given}
    )
    uses = Counter(written.get(name, name) for name in {*data.features, *columns, *others} if name)
    changed = ((name, new) for name, new in written.items() if new != name)
    return {name: new for name, new in changed if uses[new] == 1 or name in given}


def without_units(names: Sequence[str], given: Mapping[str, str]) -> list[str]:
    """Columns' names as shown, less any unit that neither tells two apart nor was `given`."""
    kept = set(given.values())
    bare = [name if name in kept else _ENDING_UNIT.sub("", name) for name in names]
    uses = Counter(bare)
    return [short if uses[short] == 1 else name for name, short in zip(names, bare, strict=True)]


def _written(names: Iterable[str], units: bool) -> dict[str, str]:
    parts = {name: _words(name) for name in names}
    # After item_e and item_f, item_g is not in grams.
    series = {
        tuple(stem) for *stem, last in parts.values() if len(last) == 1 and last not in _UNITS
    }
    written = {}
    for name, (*stem, last) in parts.items():
        in_series = len(last) == 1 and tuple(stem) in series
        if units and stem and last.lower() in _UNITS and not (in_series or _is_capital(last)):
            last = f"({_UNITS[last.lower()]})"
        written[name] = " ".join([*stem, last])
    return written


def _words(name: str) -> list[str]:
    """A name that has spaces is written already, and one with no plain word in it is a code."""
    if re.search(r"\s|[@/]", name):
        return [name]
    words = []
    for part in filter(None, _JOINS.split(name)):
        humps = _HUMPS.split(part)
        plain = all(_is_word(hump) or hump.lower() in _UNITS for hump in humps[1:])
        plain = plain and _is_word(humps[0]) and not any(map(_is_capital, humps))
        words += humps if plain else [part]
    return words if len(words) > 1 and any(map(_is_word, words)) else [name]


def _is_word(text: str) -> bool:
    return text.isalpha() and len(text) >= (3 if text[1:].islower() else 4)


def _is_capital(text: str) -> bool:
    return len(text) == 1 and text.isupper()


def shortened(
    names: Sequence[str], fits: Callable[[str], bool], among: Sequence[str] = ()
) -> list[str]:
    """A name that does not fit keeps the words that part it from the others, and those `among`."""
    short = {name: name for name in names if fits(name)}
    if len(short) == len(set(names)):
        return list(names)
    following = defaultdict(set)
    endings: Counter[tuple[str, ...]] = Counter()
    for words in map(str.split, {*names, *among}):
        for place, word in enumerate(words):
            following[tuple(words[:place])].add(word)
            endings[tuple(words[place:])] += 1
    openings = Counter(name.split()[0] for name in {*names, *among} if name.split())
    taken = set(short)
    for name in sorted(set(names) - taken):
        words = name.split()
        forks = [place for place in range(len(words)) if len(following[tuple(words[:place])]) > 1]
        # An ending that a whole series of questions shares tells nothing.
        series = max(2, openings[words[0]])
        end = sum(endings[tuple(words[place:])] < series for place in range(len(words)))
        others = {*names, *among} - {name}
        cut = _passage(words, others, fits) or _excerpt(words, forks or [0], end, fits)
        numbers = (f" ({number})" if number > 1 else "" for number in count(1))
        tries = (_squeezed(cut, number, fits) for number in numbers)
        short[name] = next(text for text in tries if text not in taken)
        taken.add(short[name])
    return [short[name] for name in names]


def _passage(words: list[str], others: set[str], fits: Callable[[str], bool]) -> str | None:
    """The earliest run of words that fits and that no other name has, for that reads best."""
    for start in range(len(words)):
        for end in range(len(words), start, -1):
            run = " ".join(words[start:end])
            if fits(marked := CUT * (start > 0) + run + CUT * (end < len(words))):
                if not any(f" {run} " in f" {other} " for other in others):
                    return marked
                break
    return None


def _excerpt(words: list[str], forks: list[int], end: int, fits: Callable[[str], bool]) -> str:
    """The words at the forks; then, while they fit, those on to `end` and those between."""

    def text(places: set[int]) -> str:
        marked = " ".join(word if place in places else CUT for place, word in enumerate(words))
        return re.sub(f" ?{CUT}( ?{CUT})* ?", CUT, marked)

    # Before its first inner fork, a name has only the opening that its series shares.
    last, first = forks[-1], next(filter(None, forks), 0)
    kept = {last}
    for run in (forks[-2::-1], range(last + 1, end), range(last - 1, first, -1)):
        for place in run:
            if not fits(text(kept | {place})):
                break
            kept.add(place)
    return text(kept)


def _squeezed(text: str, ending: str, fits: Callable[[str], bool]) -> str:
    """For one word that is too long by itself: it loses letters from its middle."""
    shown = text
    for keep in range(len(text) - 1, 1, -1):
        if fits(shown + ending):
            break
        shown = f"{text[: keep - keep // 2]}{CUT}{text[len(text) - keep // 2 :]}"
    return shown + ending
