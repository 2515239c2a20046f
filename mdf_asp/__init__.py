"""Proven-optimal counterfactual explanations under model multiplicity.

mdf_asp.solve(mdf_asp.load("problem.toml")).distance
"""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` for it would delay the start of the worker
if TYPE_CHECKING:
    from typing import Any

    from mdf_asp.api.public import *  # noqa: F403


def __getattr__(name: str) -> "Any":
    # Loaded on first use: the command line starts its worker before it imports anything heavy.
    public = import_module("mdf_asp.api.public") if name == "__all__" or name[0] != "_" else None
    if public is None or name not in (*public.__all__, "__all__"):
        raise AttributeError(f"module 'mdf_asp' has no attribute {name!r}")
    return getattr(public, name)


def __dir__() -> list[str]:
    return list(__getattr__("__all__"))
