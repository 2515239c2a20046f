"""One module per semantics. Each holds a `Semantics` record, and is imported when it is named."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mdf_asp.graphs.semantics.record import Semantics

MODULES = {
    "gr": "grounded",
    "co": "complete",
    "st": "stable",
    "pr": "preferred",
    "ad": "admissible",
    "sst": "semi_stable",
    "stg": "stage",
    "id": "ideal",
}


def semantics_named(name: str) -> "Semantics":
    return import_module(f"{__name__}.{MODULES[name]}").SEMANTICS
