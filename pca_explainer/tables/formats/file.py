"""The content decides a file's format, as files are often saved under the wrong extension."""

import re
from functools import partial
from pathlib import Path

from pca_explainer.tables.formats import statistical
from pca_explainer.tables.formats.arrays import read_npy
from pca_explainer.tables.formats.delimited import read_delimited
from pca_explainer.tables.formats.packing import is_packed, open_unpacked
from pca_explainer.tables.formats.r_objects import read_r
from pca_explainer.tables.formats.rows import FindLayout
from pca_explainer.tables.formats.word_vectors import read_word_vectors
from pca_explainer.tables.formats.workbook import read_workbook
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.table import Table
from pca_explainer.tables.wording import clean
from pca_math.errors import InputError

_R = re.compile(rb"(RD[XAB][23]\n)?(X\n\0\0\0[\x02\x03]|A\r?\n[23]\r?\n\d+\r?\n)")
_ARFF = re.compile(rb"(\xef\xbb\xbf)?(\s|%[^\n]*\n)*@relation\s", re.IGNORECASE)
_NOT_A_TABLE = {
    rb"\x89HDF": "HDF5, as an AnnData does. In Python, save a table: adata.to_df().to_csv(path)",
    rb"%%MatrixMarket|PK\x03\x04.{26}\w+\.npy": (
        "a sparse matrix or several arrays. In Python, save one: numpy.save(path, matrix.toarray())"
    ),
    rb"\x80[\x02-\x05]": "Python objects, which are never loaded. Save the table itself as CSV",
}


def read_file(path: Path, options: TableOptions, find_layout: FindLayout) -> Table:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"'{clean(str(path))}' is a folder or a pipe. Give a file's path.")
        return _read(path, options, find_layout)
    except OSError as error:
        raise InputError(
            f"Cannot read '{clean(str(path))}': {error.strerror or error}. Check the path."
        ) from error


def _read(path: Path, options: TableOptions, find_layout: FindLayout) -> Table:
    with open_unpacked(path) as stream:
        start = stream.read(100_000)
    if _R.match(start):
        return read_r(path, options)
    if _ARFF.match(start):
        return statistical.read_arff(path, options)
    for signature, instead in _NOT_A_TABLE.items():
        if re.match(signature, start, re.DOTALL):
            raise InputError(f"The file holds {instead}.")
    labelled = partial(statistical.read_labelled, path, options)
    for signature, read in (
        (rb"\x93NUMPY", lambda: read_npy(path)),
        (rb"PK\x03\x04|\xd0\xcf\x11\xe0", lambda: read_workbook(path, options, find_layout)),
        (rb"\$FL[23]", lambda: labelled("read_sav", "an SPSS file")),
        (rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01", lambda: labelled("read_dta", "a Stata file")),
        (rb"PAR1\x15", lambda: statistical.read_parquet(path)),
    ):
        if re.match(signature, start):
            if is_packed(path):
                raise InputError("Only text and R's files are read compressed. Unpack it first.")
            return read()
    declared_table = options.sep or options.header is not None
    vectors = None if declared_table else read_word_vectors(path, options)
    return vectors or read_delimited(path, options, find_layout)
