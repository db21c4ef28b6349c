"""A text file's encoding, and a stream of its text."""

import locale
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import TextIO

import chardet

from pca_explainer.tables import limits
from pca_explainer.tables.formats.packing import open_unpacked, unpacked
from pca_explainer.tables.wording import quoted
from pca_math.errors import InputError

# A table has too few letters to tell one legacy code page from another, so only the commonest
# is offered to the detector.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# No Western word has four accented letters in a row, or is three alone; other scripts' words do.
_NOT_WESTERN = re.compile(rb"[\x81-\x9f\xa1-\xff]{4}|[\xc0-\xff]{3}(?<![A-Za-z]...)(?![A-Za-z])")


def survey(path: Path, encoding: str | None) -> tuple[str, int]:
    """The encoding and the number of lines."""
    data = unpacked(path, limits.MAX_TEXT_BYTES)
    return encoding or encoding_of(data), data.count(b"\n") or data.count(b"\r")


def encoding_of(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    if found is None:
        raise InputError(
            "This is a binary file, not a table. Save the data as CSV, .xlsx, .ods or .npy."
        )
    if found.lower() not in ("cp1252", "windows-1252"):
        return "utf-8" if found == "ascii" else found
    # Excel on Windows writes the machine's own code page; 65001 is UTF-8, which this is not.
    if sys.platform == "win32" and locale.getencoding() not in ("cp1252", "cp65001"):
        return locale.getencoding()
    if _NOT_WESTERN.search(data):
        raise InputError(
            "The file is neither Unicode nor Western European text, so its names would be garbled. "
            "Save it as CSV UTF-8, or give its encoding: --encoding cp1251 for Cyrillic, "
            "cp1253 for Greek, cp1256 for Arabic, gb18030 for Chinese, cp932 for Japanese."
        )
    return found


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[TextIO]:
    mend = "Give the file's encoding with --encoding, such as utf-8, cp1251 or gb18030."
    with open_unpacked(path) as raw:
        try:
            stream = TextIOWrapper(raw, encoding=encoding)
        except LookupError as error:
            raise InputError(f"There is no encoding called {quoted(encoding)}. {mend}") from error
        try:
            yield stream
        except UnicodeError as error:
            raise InputError(f"The file is not {encoding} text. {mend}") from error
