"""Colours by role. Marks name a role, so a colour means one thing in every chapter."""

from collections.abc import Mapping, Sequence
from itertools import cycle

Rgb = tuple[float, float, float]
Colour = str | tuple[str, str, float]
"""A role, or two roles and how far from the first to the second."""

GROUP_COLOURS = 6
PC_ROLES = ("pc1", "pc2")

THEMES: dict[str, dict[str, str]] = {
    "dark": {
        "background": "#10151f",
        "ink": "#eef1f6",
        "muted": "#a3adbf",
        "grid": "#1e2635",
        "points": "#6cc3f5",
        "low": "#4668b8",
        "high": "#f4fbff",
        "pc1": "#ffc857",
        "pc2": "#ff7eb0",
        "residual": "#7d889b",
        "negative": "#f26d64",
        "group1": "#43d9a3",
        "group2": "#a794ff",
        "group3": "#ff8552",
        "group4": "#e3e8f0",
        "group5": "#c3d96b",
        "group6": "#b5a07e",
    },
    "light": {
        "background": "#fbfaf7",
        "ink": "#171c26",
        "muted": "#525c6e",
        "grid": "#e9e7e1",
        "points": "#1673b1",
        "low": "#339a9e",
        "high": "#0a1a45",
        "pc1": "#a15c00",
        "pc2": "#b8286a",
        "residual": "#7b8494",
        "negative": "#c0352b",
        "group1": "#00805f",
        "group2": "#6a4be0",
        "group3": "#8a2408",
        "group4": "#20252e",
        "group5": "#647000",
        "group6": "#77683f",
    },
}

MARKERS = ("circle", "triangle", "square", "diamond", "wedge")

HUES = {
    "blue": "points", "green": "group1", "purple": "group2", "violet": "group2",
    "orange": "group3", "red": "negative",
}  # fmt: skip


def group_colours(names: Sequence[str]) -> list[str]:
    """A group that is called "blue" is blue, and the others take the colours that are left."""
    own = [HUES.get(name.casefold()) for name in names]
    left = cycle(role for g in range(GROUP_COLOURS) if (role := group_style(g)[0]) not in own)
    return [role or next(left) for role in own]


def group_style(group: int) -> tuple[str, str]:
    """A colour role and a marker. The two cycles give 30 different pairs."""
    return f"group{group % GROUP_COLOURS + 1}", MARKERS[group % len(MARKERS)]


class Palette:
    def __init__(self, colours: Mapping[str, str]) -> None:
        self._rgb = {role: _parse(code) for role, code in colours.items()}

    def rgb(self, colour: Colour) -> Rgb:
        if isinstance(colour, str):
            return self._rgb[colour]
        first, second, amount = colour
        pairs = zip(self._rgb[first], self._rgb[second], strict=True)
        red, green, blue = (a + (b - a) * amount for a, b in pairs)
        return red, green, blue


def contrast(first: str, second: str) -> float:
    """WCAG's ratio between two #rrggbb colours."""

    def luminance(code: str) -> float:
        r, g, b = (
            v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in _parse(code)
        )
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _parse(code: str) -> Rgb:
    red, green, blue = bytes.fromhex(code[1:])
    return red / 255, green / 255, blue / 255
