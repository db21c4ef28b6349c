"""The credit that CC BY 4.0 asks for, for each built-in table under that licence."""

from typing import NamedTuple

_UCI = "UCI Machine Learning Repository"


class Credit(NamedTuple):
    work: str
    address: str


LICENCE = Credit("CC BY 4.0", "https://creativecommons.org/licenses/by/4.0/")
CREDITS = {
    "iris": Credit(f"R. A. Fisher, Iris, {_UCI}", "https://doi.org/10.24432/C56C76"),
    "wine": Credit(f"S. Aeberhard, M. Forina, Wine, {_UCI}", "https://doi.org/10.24432/C5PC7J"),
    "digits": Credit(
        f"E. Alpaydin, C. Kaynak, Optical Recognition of Handwritten Digits, {_UCI}",
        "https://doi.org/10.24432/C50P49",
    ),
}
