"""Spares a worker the libraries that Manim imports at once, and that few chapters ever use.

They take a third of its start. Each is stood in for while Manim is imported, and is loaded if a
chapter reaches for it, as one with a Graph or a Code does.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from importlib import import_module
from types import ModuleType
from typing import Any

SELDOM_USED = ("networkx", "bs4", "scipy.spatial.transform")


class _Deferred:
    """A name in a module that has not been imported."""

    def __init__(self, module: str, *names: str) -> None:
        self._module, self._names = module, names

    def __getattr__(self, name: str) -> Any:
        if isinstance(sys.modules.get(self._module), _StandIn):
            return _Deferred(self._module, *self._names, name)
        return getattr(self._real(), name)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self._real()(*arguments, **options)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._real())

    def __or__(self, other: object) -> Any:
        return Any  # in a type alias

    def _real(self) -> Any:
        return reduce(getattr, self._names, import_module(self._module))


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> Any:
        return getattr(_Deferred(self.__name__), name)


@contextmanager
def seldom_used_deferred() -> Iterator[None]:
    sys.modules.update({name: _StandIn(name) for name in SELDOM_USED})
    sys.modules["IPython"] = None  # type: ignore[assignment]  # Manim then offers it no magics
    try:
        yield
    finally:
        for name in (*SELDOM_USED, "IPython"):
            del sys.modules[name]
