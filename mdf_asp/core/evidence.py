"""Why a model says what it says, in words and as a small picture."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mdf_asp.core.errors import listing
from mdf_asp.core.outputs import Output

Pair = tuple[str, str]

# The last two are for a set that is not an extension, whose members cannot be called accepted.
Label = Literal["accepted", "rejected", "undecided", "absent", "chosen", "left out"]


class Picture(NamedTuple):
    """A small labelled graph. An attack maps to whether it is uncertain."""

    labels: dict[str, Label]
    attacks: dict[Pair, bool]
    uncertain: frozenset[str]
    caption: str  # what the labels are, such as "a stable extension"
    dormant: frozenset[Pair]  # attacks that the completion shown lacks


class Scene(NamedTuple):
    """The same few arguments before and after a change, and what was left out to keep them few."""

    pictures: tuple[Picture, Picture]
    changes: dict[str | Pair, str]  # "+" or "-" for each argument or attack shown that changes
    hidden_changes: int
    hidden_arguments: int
    hidden_attacks: int  # between the arguments shown


@dataclass(frozen=True)
class Evidence:
    """One model's account of x and of x'. Where there is no x', `after` is None.

    Each of the `lines` is true by itself, and may open with "before: ", "change: " or "after: ".
    `extensions` has a whole extension under "before" and "after", wherever the model has one to
    show. For an incomplete framework, all of this is about one `completion`.
    """

    model: str
    before: Output
    after: Output | None
    lines: list[str]
    needs: list[str] = field(default_factory=list)  # parts of the change that it cannot do without
    extensions: dict[str, list[str]] = field(default_factory=dict)
    completion: list[str] | None = None  # its uncertain parts
    scene: Scene | None = field(default=None, repr=False)


def completion_text(parts: list[str], most: int = 30) -> str:
    if not parts:
        return "the completion with no uncertain part"
    return f"the completion with only {listing(parts, most)}"


def contrasted(accounts: Sequence[list[str]], chains: Sequence[str] = ()) -> list[str]:
    """The lines about x and about x', with the chains between them."""
    before, after = accounts
    return [*(f"before: {line}" for line in before), *chains, *(f"after: {line}" for line in after)]
