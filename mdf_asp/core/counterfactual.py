"""A checked change, and the evidence for it."""

from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from mdf_asp.core.errors import listing
from mdf_asp.core.evidence import Evidence
from mdf_asp.core.outputs import Output, output_text

Status = Literal["optimal", "none", "claimed", "answered", "stopped", "error"]
Distance = int | float


class Score(NamedTuple):
    """A model's score on x and on x'. `of` says which, such as "P(good)"."""

    of: str
    before: float
    after: float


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
    reached: int | None = None  # with a target: how many models give it
    reached_share: float | None = None
    # Where `share` or `reached_share` is a probability too hard to compute: bounds on it.
    bounds: dict[str, tuple[float, float]] = field(default_factory=dict)
    outputs: dict[str, Output] = field(default_factory=dict)
    details: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    why: list[Evidence] = field(default_factory=list)
    needed_by: dict[str, list[str]] = field(default_factory=dict)  # with `why`: models, by part
    # Where features change: all of x' by column, each old and new value, and the models' scores.
    row: dict[str, Any] = field(default_factory=dict)
    changes: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    scores: dict[str, Score] = field(default_factory=dict)
    # Where attacks change: "add" and "remove" again as pairs, since a name may hold an arrow.
    attacks: dict[str, list[tuple[str, str]]] = field(default_factory=dict)

    @property
    def change(self) -> str:
        """In short, as in "+a, -b" or "age 30 → 31"."""
        return listing(self.parts)

    @property
    def whole_change(self) -> str:
        return "; ".join(self.parts)

    @property
    def parts(self) -> list[str]:
        moves = [f"{name} {old} → {new}" for name, (old, new) in self.changes.items()]
        return moves or [*(f"+{name}" for name in self.add), *(f"-{name}" for name in self.remove)]

    def html_tables(self) -> list[str]:
        """What changes, and what each model then says."""
        from mdf_asp.core.html import html_table

        changes = [(name, *pair) for name, pair in self.changes.items()] or [
            *((name, "out", "in") for name in self.add),
            *((name, "in", "out") for name in self.remove),
        ]
        needs = [[listing(names, 6) if names else "none"] for names in self.needed_by.values()]
        rows = ((*change, *need) for change, need in zip_longest(changes, needs, fillvalue=()))
        was = {evidence.model: [output_text(evidence.before)] for evidence in self.why}
        scores = {name: (of, f"{a:.3f}", f"{b:.3f}") for name, (of, a, b) in self.scores.items()}
        models = (
            (name, *was.get(name, ()), output_text(out), *scores.get(name, ()))
            for name, out in self.outputs.items()
        )
        header = [
            "model",
            *(["was", "is"] if was else ["output"]),
            *(["score", "before", "after"] if scores else []),
        ]
        return [
            html_table(["change", "from", "to", *["needed by"] * bool(needs)], rows),
            html_table(header, models),
        ]

    def _repr_html_(self) -> str:
        return "".join(self.html_tables())


def distance_text(distance: Distance | None) -> str:
    return f"{distance:.6g}" if isinstance(distance, float) else str(distance)
