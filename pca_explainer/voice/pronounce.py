"""Written words as a teacher would say them. Captions keep the written form."""

import re
from collections.abc import Callable, Sequence
from unicodedata import normalize

Rules = Sequence[tuple[str, str | Callable[[re.Match[str]], str]]]

_UNITS = {
    "mm": "millimetres",
    "cm": "centimetres",
    "km": "kilometres",
    "mg": "milligrams",
    "kg": "kilograms",
    "g": "grams",
    "ml": "millilitres",
    "pct": "percent",
}

_MONEY = {"$": "dollars", "£": "pounds", "€": "euros"}
_AMOUNTS = {"k": "thousand", "m": "million", "bn": "billion"}
_BOUNDS = {
    "<": "under",
    ">": "over",
    "≤": "at most",
    "<=": "at most",
    "≥": "at least",
    ">=": "at least",
}
_ONES = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_ROMAN = {"X" * (n // 10) + _ONES[n % 10]: n for n in range(1, 20)}  # XX is a karyotype
_NUMBERED = r"(?i:type|stage|grade|class|phase|level|group|part|factor|complex|zone|tier|tipo)"

_ANY_LANGUAGE: Rules = [
    ("[“”]", ""),
    (r"[\[\]{}<>#\"`*|\\]+", " "),  # Piper reads [[...]] as phonemes; the rest is noise
    (r"(?<=[^\W\d])[._](?=\w)|_", " "),
    (r"(?<=[a-z])(?=[A-Z][a-z])", " "),
]

_IN_NAMES: Rules = [
    (r"(?<=[^\W\d])[._](?=[IVX]+(?![^\W_]))", " "),
    (
        r"(?:US)?([$£€]) ?(\d(?:[\d,.]*\d)?)(?: ?((?i:k|m|bn))\b)?",
        lambda sum_: f"{sum_[2]} {_AMOUNTS.get((sum_[3] or '').lower(), '')} {sum_[1]}",
    ),
    (r"\((?:US)?([$£€])\)", r"in \1"),
    (r"(?<=[$£€]) ?/ ?", " per "),
    ("[$£€]", lambda sign: f" {_MONEY[sign[0]]} "),
    (
        r"([<>]=|[≤≥]) ?|([<>])(?=−?\.?\d)|(?<!\w )([<>]) (?=\d)",
        lambda b: f" {_BOUNDS[b[0].strip()]} ",
    ),
    (r"(?<=\w)([<>])(?=\w)|(?<=\w)([<>]) (?=\d)", lambda sign: f" {sign[0]} "),
    # Alone, I, V and X are letters, and IV may be a drip.
    (rf"\b({_NUMBERED}[ -])([IVX]+)(?=[a-cA-C]?(?![^\W_]))", lambda n: n[1] + _number(n[2])),
    (r"\bIV(?= (?!and|to|lie|stand|overlap)[a-z])", "I-V"),
    (r"\bI(?=(?:,| to| and) [IVX]{2,}\b)", "1"),
    (r"\b[IVX]{2,}\b", lambda numeral: _number(numeral[0])),
]

_SYMBOLS: Rules = [
    (r"(?<=10⁻)[⁰¹²³⁴-⁹]+|[₀-₉]+", lambda digits: " " + normalize("NFKC", digits[0])),
    (rf"(?:_|\s?\()({'|'.join(_UNITS)})\b\)?", lambda unit: f" in {_UNITS[unit[1]]}"),
    (r" × 10⁻ (\d+)", r" times ten to the minus \1"),
    (r"(\d)e−0?(\d+)", r"\1 times ten to the minus \2"),
    (r"(\d)e0?(\d+)", r"\1 times ten to the \2"),
    (r"(?<=\d)\.0+(?!\d)", ""),
    (r"(\d\.\d*[1-9])0+(?!\d)", r"\1"),
    (r"(?:\b[Tt]he )?\bdet ?\(([^()]*)\)", r"the determinant of \1,"),
    (r"\bcos(?=²| ?\()", "cosine"),
    (r"\blog ?(2|10)\b", r"log base \1"),
    (r"(?<=\d) × (?=\d+ (?:picture|image|pixel|grid|matri|table))", " by "),
    ("−", " minus "),
    (" = ", " equals "),
    (" ≈ ", " is about "),
    (" > ", " greater than "),
    (" < ", " less than "),
    (" [×·] ", " times "),
    (" ÷ ", " divided by "),
    ("%", " percent"),
    ("°", " degrees"),
    (r"λI\b", "λ times I"),
    ("λ", " lambda "),
    ("[σΣ]", " sigma "),
    ("ᵀ", " transpose "),
    ("²", " squared "),
    ("√", " root "),
    (r" ?\( ?percent\)", " in percent"),
    (r"(\d)-D\b", r"\1 D"),
    (r"[ ,]+(?=[.,;:?!](?: |$))", ""),
]

# Words that espeak-ng, which both kinds of voice read with, gets wrong as they are spelt.
_RESPELLINGS: Rules = [
    (r"\bPCA\b", "P C eigh"),
    (r"\bPC ?(\d+)\b", r"P C \1"),
    (r"\bPCs\b", "P C's"),
    (r"\bSVD\b", "S V D"),
    (r"\bt-SNE\b", "tee snee"),
    (r"\bUMAP\b", "U map"),
    (r"\bGloVe\b", "glove"),
    (r"(?<=[a-z,] )A\b", "eigh"),  # within a sentence, the letter
    (r"(?i)\beigen(?=decomp)", "eyeguen "),
    (r"(?i)\beigen", "eyeguen"),
    (r"(?i)\bcovarian", "co-varian"),
    (r"(?i)\bdecorrelat", "dee-correlat"),
    (r"(?i)\bproject(?= (?:the|each|every|all|it|them|onto)\b)", "pro-ject"),
    (r"(?i)\bgaussian", "gowsian"),
    (r"(?i)\bsepal", "seepal"),
    (r"(?i)\bvarimax", "vairy-max"),
    (r"(?i)\bbiplot", "bye plot"),
    (r"(?i)\bscree\b", "scree,"),
    (r"(?i)\bproline\b", "pro leen"),
    (r"(?i)\bproanthocyanin", "pro antho cyanin"),
    (r"(?i)\broute", "root"),
    (r"(?i)\bphenol", "feenol"),
    (r"(?i)\bscikit-learn\b", "sigh kit learn"),
]


def pronounce(text: str, english: bool, own: Rules = ()) -> str:
    """A voice that is not English follows its language's `own` rules, from the catalogue."""
    text = " ".join(text.split())
    for rules in ([*_IN_NAMES, *_SYMBOLS], _RESPELLINGS) if english else (own,):
        text = _rewritten(text, rules)
    return _rewritten(text, _ANY_LANGUAGE)


def _number(roman: str) -> str:
    return f"{_ROMAN[roman]} " if roman in _ROMAN else roman


def _rewritten(text: str, rules: Rules) -> str:
    for pattern, spoken in rules:
        text = re.sub(pattern, spoken, text)
    return " ".join(text.split())
