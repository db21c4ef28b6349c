"""A text file's encoding, and a stream of its text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import chardet

from pca_explainer.tables.wording import quoted
from pca_math.errors import InputError

# A table has too few letters to tell one legacy code page from another, so only the commonest
# is offered to the detector.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def encoding_of(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    if found is None:
        raise InputError(
            "This is a binary file, not a table. Save the data as CSV, .xlsx, .ods or .npy; "
            "if it is compressed, unpack it first."
        )
    return "utf-8" if found == "ascii" else found


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[TextIO]:
    mend = "Give the file's encoding with --encoding, such as utf-8, cp1251 or gb18030."
    try:
        stream = path.open(encoding=encoding)
    except LookupError as error:
        raise InputError(f"There is no encoding called {quoted(encoding)}. {mend}") from error
    with stream:
        try:
            yield stream
        except UnicodeError as error:
            raise InputError(f"The file is not {encoding} text. {mend}") from error
