"""Animated, narrated lessons on PCA: `from pca_explainer import render`."""

from typing import TYPE_CHECKING, Any

from pca_math.errors import InputError

if TYPE_CHECKING:
    from pca_explainer.api import Rendered, clip, render

__all__ = ["InputError", "Rendered", "clip", "render"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `--help` does not wait for NumPy.
    if name in __all__:
        from pca_explainer import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
