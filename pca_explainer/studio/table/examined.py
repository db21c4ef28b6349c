"""A lesson's table as its options have it read, or what stands in the way."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pca_explainer.files import stamp
from pca_explainer.lesson.model import Data
from pca_explainer.studio.recent import Recent
from pca_explainer.tables.infer.view import View
from pca_explainer.tables.read import Reading, TableFile
from pca_math.errors import InputError


@dataclass
class Examined:
    view: View | None = None
    """None if there are no cells to show yet."""
    result: Reading | InputError | None = None

    def reading(self) -> Reading:
        if isinstance(self.result, InputError):
            raise self.result.with_traceback(None)
        assert self.result
        return self.result


class _File(TableFile):
    """Reading a table starts from its view, which need not be made twice."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.view = lru_cache(maxsize=1)(super().view)  # type: ignore[method-assign]


_files: Recent[_File] = Recent(1)
_examined: Recent[Examined] = Recent(2)


def examined(data: Data) -> Examined:
    if (path := data.file) is None:
        raise InputError("The lesson has no table.")
    stamps = path, stamp(path), data.samples and stamp(data.samples)

    def examine() -> Examined:
        file, found = _files.get(stamps, lambda: _File(path)), Examined()
        try:
            found.view = file.view(data.options)
            found.result = file.read(data.options)
        except InputError as error:
            found.result = error
        return found

    return _examined.get((stamps, ascii(data)), examine)
