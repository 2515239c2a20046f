"""Turns whatever a Python caller passes into plain values, once.

Plain values can be read more than once, and reach the worker process without the caller's classes.
"""

from collections.abc import Iterable, Mapping, Set
from enum import Enum
from typing import Any

from mdf_asp.core.errors import InputError

_SCALARS = (str, int, float, bool, type(None))


class Labelled(dict[Any, Any]):
    """A pandas Series or a row of a frame. It may stand for its values, or for a mapping."""


def plain(value: Any) -> Any:
    """Text, a number, None, or lists and dicts of those."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, Enum):
        return plain(value.value)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, str):
        return "".join(value)
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if hasattr(value, "to_dict") and hasattr(value, "index"):
        return _from_pandas(value)
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    # The nodes of a networkx graph are both a mapping and a set, and are meant as a set.
    if isinstance(value, Mapping) and not isinstance(value, Set):
        kind = Labelled if isinstance(value, Labelled) else dict
        return kind({_key(key): plain(item) for key, item in value.items()})
    if isinstance(value, Iterable):
        return [item if type(item) is str else plain(item) for item in value]
    return str(value)


def name_of(value: Any) -> str:
    """The name of an argument or a case, whatever object stands for it."""
    return str(plain(value) if isinstance(value, Enum | bytes) else value)


def make_plain(record: Any, *keys: str) -> None:
    """Replaces these fields of a frozen dataclass by their plain values."""
    for key in keys:
        object.__setattr__(record, key, plain(getattr(record, key)))


def _key(key: Any) -> Any:
    return str(key) if isinstance(key, tuple | frozenset) else plain(key)


def _from_pandas(value: Any) -> Any:
    if not hasattr(value, "columns"):
        return plain(Labelled(value.items()) if value.index.is_unique else value.tolist())
    if len(value) != 1:
        raise InputError(f"expected one row, but this data frame has {len(value):,}")
    return plain(Labelled(value.astype(object).iloc[0].items()))
