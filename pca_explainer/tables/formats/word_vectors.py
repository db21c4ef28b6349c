"""Word vectors as GloVe or word2vec text: on each line a word and its numbers."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

import numpy as np

from pca_explainer.tables import limits
from pca_explainer.tables.formats.packing import open_unpacked, too_large_unpacked
from pca_explainer.tables.formats.text_file import encoding_of, open_text
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.table import Table, read_column
from pca_explainer.tables.wording import clean, listed, quoted
from pca_math.errors import InputError, nearest_hint

Line = tuple[int, str]
"""A line's number and its text."""

HEAD_BYTES = 1_000_000
LONGEST_LINE = 30 * limits.MAX_COLUMNS
HINT_WORDS = 20_000
_COUNTS = re.compile(r"\d+ (\d+)")
_FLOAT = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_VECTOR_LINE = re.compile(rf"([^ \t]+)((?: {_FLOAT}){{2,}})")


def read_word_vectors(path: Path, options: TableOptions) -> Table | None:
    """None if the file is some other text. Only the lines that are needed are read."""
    with open_unpacked(path) as raw:
        encoding = options.encoding or encoding_of(raw.read(HEAD_BYTES))
    with open_text(path, encoding) as stream:
        # Few enough characters to stay within the bytes that the encoding was judged by.
        head = [line.rstrip() for line in stream.read(HEAD_BYTES // 8).split("\n")]
        shape = _shape([line for line in head[:-1] or head if line][:20], bool(options.words))
        if shape is None:
            return None
        skip, dimensions = shape
        limits.check_bytes(path.stat().st_size, limits.MAX_VECTOR_BYTES, "The file")
        limits.check_shape(len(options.words or ()) or limits.DEFAULT_WORDS, dimensions)
        stream.seek(0)
        lines = islice(_lines(stream), skip, None)
        notes: tuple[str, ...] = ()
        if options.words:
            chosen = _pick(lines, options.words, dimensions)
        else:
            chosen = list(islice(lines, limits.DEFAULT_WORDS))
            if next(lines, None):
                notes = (f"Only the first {len(chosen):,} words are used; --words picks others.",)
    words, vectors = zip(*(_parse(line, dimensions) for line in chosen), strict=True)
    columns = [read_column("word", np.array(words, dtype=object))]
    columns += [read_column("", values) for values in np.array(vectors).T]
    places = np.array([number for number, _ in chosen])
    return Table(columns, places, "word vectors", notes, is_vectors=True, has_words=True)


def _lines(stream: TextIO) -> Iterator[Line]:
    """Those with text. A packed file's true size shows only as it is read."""
    size = 0
    for number, text in enumerate(iter(lambda: stream.readline(LONGEST_LINE), ""), 1):
        if (size := size + len(text)) > limits.MAX_VECTOR_BYTES:
            raise too_large_unpacked(limits.MAX_VECTOR_BYTES)
        if text.strip():
            yield number, text


def _shape(head: list[str], words_wanted: bool) -> tuple[int, int] | None:
    """How many lines come before the vectors, and the vectors' length."""
    counts = _COUNTS.fullmatch(head[0]) if head else None
    lines = [_VECTOR_LINE.fullmatch(line) for line in head[bool(counts) :]]
    found = [line for line in lines if line]
    if not lines or not lines[0] or 2 * len(found) <= len(lines):
        return None
    dimensions = len(found[0][2].split())
    if counts:
        return (1, dimensions) if int(counts[1]) == dimensions else None
    if 2 * sum(bool(re.fullmatch(_FLOAT, line[1])) for line in found) > len(found):
        return None
    # A table of names and measurements has the same form, but seldom such values.
    words = [line[1] for line in found]
    values = np.array(" ".join(line[2] for line in found).split(), dtype=float)
    around_zero = (values.min() < 0 or values.max() <= 1) and np.abs(values).max() < 30
    typical = around_zero and (values % 1).any() and len(set(words)) == len(words)
    return (0, dimensions) if typical or words_wanted else None


def _pick(lines: Iterator[Line], words: Iterable[str], dimensions: int) -> list[Line]:
    """Each word's line, in the order asked for: as typed, or else in another letter case."""
    wanted = list(dict.fromkeys(map(clean, words)))
    starts = {word.casefold().partition(" ")[0] for word in wanted}
    exact: dict[str, Line] = {}
    alike: dict[str, Line] = {}
    common: list[str] = []
    for line in lines:
        start = line[1][: line[1].find(" ")]
        if len(common) < HINT_WORDS:
            common.append(clean(start))
        if start.casefold() in starts:
            word = _parse(line, dimensions)[0]
            exact.setdefault(word, line)
            alike.setdefault(word.casefold(), line)
            if all(word in exact for word in wanted):
                break
    if absent := [word for word in wanted if word.casefold() not in alike]:
        raise InputError(
            f"--words: the file has no vector for {listed([quoted(word) for word in absent])}. "
            + nearest_hint(absent[0], common)
        )
    return list(dict.fromkeys(exact.get(word) or alike[word.casefold()] for word in wanted))


def _parse(line: Line, dimensions: int) -> tuple[str, list[float]]:
    number, text = line
    # Split from the right, as a few of GloVe's words contain spaces.
    word, *values = text.rstrip().rsplit(" ", dimensions)
    overrun = " " in word and re.fullmatch(r"-?\d*\.\d+", word.rpartition(" ")[2])
    if overrun or len(values) != dimensions:
        raise InputError(
            f"Line {number} should be a word and {dimensions} numbers, like the first. "
            "Correct or remove that line."
        )
    try:
        return word, [float(value) for value in values]
    except ValueError as error:
        raise InputError(f"Line {number}: {clean(str(error))}. Correct that line.") from error
