"""A label column's values as groups."""

import re
import unicodedata
from collections import Counter

import numpy as np
import pandas as pd

from pca_explainer.tables.table import Column
from pca_math.dataset import Indices
from pca_math.groups import POOLED, UNLABELLED

# Fewer than for numbers: "None" and "Unknown" are proper groups, and Na is sodium.
NO_LABEL = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?", ".", "-"}
_SHORT_CODE = re.compile("(?!YES|TRUE|MALE)[A-Z]{2,5}")


def groups_of(column: Column, smallest: int) -> tuple[Indices, tuple[str, ...], list[str]]:
    """Each row's code, the names, and the rarer spellings that were counted with the usual one.

    Text is in order of appearance and numbers in order of size, before the pooled and the missing.
    """
    counts = Counter(column.texts.tolist())
    blanks = NO_LABEL & counts.keys()
    if all(_SHORT_CODE.fullmatch(text) for text in counts.keys() - blanks):
        blanks -= {"NA"}  # among EU and APAC it is North America
    usual: dict[str, str] = {}
    name_of = {t: usual.setdefault(_key(t), t) for t, _ in counts.most_common() if t not in blanks}
    respelled = [text for text, name in name_of.items() if text != name]
    for text in respelled:
        counts[name_of[text]] += counts[text]
    name_of = {t: name if counts[name] >= smallest else POOLED for t, name in name_of.items()}
    name_of |= dict.fromkeys(blanks, UNLABELLED)
    order = column.texts if column.unread.any() else column.texts[np.argsort(column.numbers)]
    found = dict.fromkeys(name_of[text] for text in pd.unique(order))
    names = sorted(found, key=lambda name: (name == UNLABELLED, name == POOLED))
    code_of = {name: code for code, name in enumerate(names)}
    codes = np.array([code_of[name_of[text]] for text in column.texts], dtype=np.intp)
    return codes, tuple(names), respelled


def _key(text: str) -> str:
    """Equal for "Adelie" and "adelie.", but not for genotypes such as AA, Aa and aa."""
    key = unicodedata.normalize("NFKC", text).casefold().rstrip(".")
    return key if key == "no" or len(set(filter(str.isalpha, key))) > 2 else text
