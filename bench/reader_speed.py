"""One table in each kind of file that has a reader of its own."""

from pathlib import Path

import pandas as pd
import pyreadstat
import rdata


def in_other_formats(csv: Path) -> list[Path]:
    frame = pd.read_csv(csv).astype({"kind": object})
    writers = {
        ".xlsx": lambda path: frame.to_excel(path, index=False),
        ".sav": lambda path: pyreadstat.write_sav(frame, path),
        ".dta": lambda path: pyreadstat.write_dta(frame, path),
        ".rds": lambda path: rdata.write_rds(path, frame.astype({"kind": "category"})),
        ".parquet": frame.to_parquet,
        ".arff": lambda path: path.write_text(_arff(frame)),
    }
    for suffix, write in writers.items():
        write(csv.with_suffix(suffix))
    return [csv.with_suffix(suffix) for suffix in writers]


def _arff(frame: pd.DataFrame) -> str:
    kinds = dict.fromkeys(frame, "numeric") | {"kind": "{a,b,c}"}
    attributes = "".join(f"@attribute {name} {kind}\n" for name, kind in kinds.items())
    return f"@relation table\n{attributes}@data\n{frame.to_csv(index=False, header=False)}"
