"""What the five questions return. `status` is "stopped" wherever the work was cut short."""

from dataclasses import dataclass, field
from typing import Any, cast

from mdf_asp.core.counterfactual import Counterfactual, Distance, Status, distance_text
from mdf_asp.core.evidence import Evidence
from mdf_asp.core.outputs import Output, output_text

_MOST_SHOWN = 5  # counterfactuals, in a notebook


@dataclass
class Answer:
    status: Status = "stopped"
    reason: str | None = None
    models: str | None = None
    outputs: dict[str, Output] | None = None
    target: Output | None = None
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    stats: dict[str, Any] = field(default_factory=dict)
    probabilistic: bool = False  # the shares are probabilities

    def _repr_html_(self) -> str:
        """For notebooks: the plain fields as one table, and then those of the lists."""
        from mdf_asp.core.html import html_table

        fields: dict[str, Any] = vars(self) | {"note": "; ".join(self.notes) or None}
        plain = {
            k: v for k, v in fields.items() if isinstance(v, str | int | float) and k != "program"
        }
        html = html_table(
            list(plain), [[distance_text(cast(Any, value)) for value in plain.values()]]
        )
        count = "flips" if self.target is None else "reached"
        if points := fields.get("frontier"):
            rows = ((distance_text(cx.distance), getattr(cx, count), cx.change) for cx in points)
            return html + html_table(["distance", count, "change"], rows)
        if found := fields.get("counterfactuals"):
            return html + "".join(cx._repr_html_() for cx in found[:_MOST_SHOWN])
        outputs = ((name, output_text(output)) for name, output in (self.outputs or {}).items())
        return html + html_table(["model", "output"], outputs)


@dataclass
class Solution(Answer):
    distance: Distance | None = None
    lower_bound: Distance | None = 0
    counterfactuals: list[Counterfactual] = field(default_factory=list)
    alternatives: bool = False  # they are different ways out by distance, not all optimal


@dataclass
class Existence(Answer):
    exists: bool | None = None
    counterfactuals: list[Counterfactual] = field(default_factory=list)


@dataclass
class Verification(Answer):
    valid: bool | None = None
    optimal: bool | None = None
    distance: Distance | None = None
    flips: int | None = None
    share: float | None = None
    k: int | None = None
    flipped: list[str] | None = None
    reached: int | None = None
    reached_share: float | None = None
    bounds: dict[str, tuple[float, float]] = field(default_factory=dict)
    caveats: list[str] = field(default_factory=list)
    why: list[Evidence] = field(default_factory=list)
    needed_by: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class Evaluation(Answer):
    agree: bool | None = None
    # For a probabilistic framework, by output. One that is too hard to compute has only `bounds`.
    probabilities: dict[str, float | None] = field(default_factory=dict)
    bounds: dict[str, tuple[float, float]] = field(default_factory=dict)
    why: list[Evidence] = field(default_factory=list)


@dataclass
class Frontier(Answer):
    """When stopped, the last point may not be final; no further one lies below `lower_bound`."""

    frontier: list[Counterfactual] = field(default_factory=list)
    lower_bound: Distance | None = 0


@dataclass
class Loaded(Answer):
    """The columns in which a table of rows would have each row's id and outcome."""

    id_column: str | None = None
    outcome_column: str | None = None


@dataclass
class Multiplicity(Answer):
    """Of the `rows`, some were `asked` for a CX, and on some of those both optima were `compared`.
    `one` and `all` are the median distances there, and on `dearer` rows the second is greater."""

    rows: int = 0
    accuracy: dict[str, float] = field(default_factory=dict)
    disagreeing: int = 0
    asked: int = 0
    compared: int = 0
    dearer: int = 0
    one: Distance | None = None
    all: Distance | None = None
    errors: dict[str, str] = field(default_factory=dict)


@dataclass
class Export(Answer):
    program: str | None = None


@dataclass(frozen=True)
class Progress:
    phase: str
    seconds: float
    lower_bound: Distance | None
    distance: Distance | None
