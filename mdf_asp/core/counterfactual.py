"""A checked change, and the evidence for it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mdf_asp.core.errors import listing

Output = bool | str
Status = Literal["optimal", "none", "claimed", "answered", "stopped"]
Distance = int | float
# The last two are for a set that is not an extension, whose members cannot be called accepted.
Label = Literal["accepted", "rejected", "undecided", "absent", "chosen", "left out"]

MIXED = "mixed"


class Picture(NamedTuple):
    """A small labelled graph. An attack maps to whether it is uncertain."""

    labels: dict[str, Label]
    attacks: dict[tuple[str, str], bool]
    uncertain: frozenset[str] = frozenset()
    hidden: int = 0
    caption: str = ""  # what the labels are, such as "a stable extension"
    dormant: frozenset[tuple[str, str]] = frozenset()  # attacks that the completion shown lacks


@dataclass(frozen=True)
class Evidence:
    """Why one model's verdict changed, or did not."""

    model: str
    before: Output
    after: Output
    lines: list[str]
    pictures: tuple[Picture, Picture]
    changes: dict[str, str]  # "+" or "-" for the pictured nodes that the CX changes


@dataclass
class Counterfactual:
    """A checked change. A count is None from 2^53 up, or where it would be slow and unneeded."""

    add: list[str]
    remove: list[str]
    distance: Distance
    flips: int | None = None
    share: float | None = None
    k: int | None = None
    flipped: list[str] = field(default_factory=list)
    outputs: dict[str, Output] = field(default_factory=dict)
    details: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    why: list[Evidence] = field(default_factory=list)

    @property
    def change(self) -> str:
        """In short, as in "+a, -b"."""
        return listing([*(f"+{name}" for name in self.add), *(f"-{name}" for name in self.remove)])


def output_text(output: Output) -> str:
    return str(output).lower() if isinstance(output, bool) else output
