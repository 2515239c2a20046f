"""A question about an MDF, as its user states it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from mdf_asp.core.errors import InputError, quoted
from mdf_asp.core.origin import Origin
from mdf_asp.core.plain import make_plain, plain

Name = str | int

STRENGTH_KEYS = ("cx", "k", "flips", "target")
FEATURE_KEYS = ("increase", "decrease", "ranges", "steps")
DATA_KEYS = ("data", "one_hot", "id", "ignore")
# A question adds to these, and replaces the others.
ADDED_SETS, ADDED_TABLES = ("fixed", "increase", "decrease"), ("costs", "ranges", "steps")
QUESTION_KEYS = (
    *STRENGTH_KEYS,
    "reach",
    "input",
    "delta",
    "fixed",
    "costs",
    "max_changes",
    *FEATURE_KEYS,
)
QUERY_KEYS = ("query", "semantics", "reasoning", "goal")
# What a single question may change. The last two are not keys of a problem file.
CHANGEABLE_KEYS = (*QUESTION_KEYS, "free", "constraints")


class Model:
    """One entry in a problem's list of models."""

    @staticmethod
    def assemble(problem: "Problem") -> Any:
        """Builds the problem's `Mdf`. Models mix when they share this function."""
        raise NotImplementedError


class Constraint(NamedTuple):
    """The keys of one [[constraint]]. `program` holds ASP text, which came from `file`."""

    keys: dict[str, Any]
    origin: Origin = Origin()
    file: str = "constraint"


class Candidate(NamedTuple):
    """What `verify` is asked about: the `whole` of x', or else how it differs from x."""

    whole: Any
    add: Any
    remove: Any


@dataclass(frozen=True)
class Problem:
    """Models, an input and a strength. The fields are the top-level keys of a problem file."""

    models: Sequence[Any]
    input: Any = None
    cx: str | None = None
    k: int | str | None = None
    flips: int | str | None = None
    target: str | float | bool | None = None
    reach: int | str | None = None
    delta: float | None = None
    fixed: Iterable[Name] = ()
    costs: Mapping[Any, float] = field(default_factory=dict)
    elements: Iterable[Name] | None = None
    query: str | None = None
    semantics: str | None = None
    reasoning: str | None = None
    goal: Name | None = None
    max_changes: int | None = None
    constraints: Iterable[Any] = ()
    free: Iterable[Name] = ()  # released from `fixed`
    change: str | None = None
    data: Any = field(default=None, repr=False)
    one_hot: Mapping[str, Iterable[str]] = field(default_factory=dict)
    id: str | None = None
    ignore: Iterable[str] = ()
    increase: Iterable[str] = ()
    decrease: Iterable[str] = ()
    ranges: Mapping[str, tuple[Any, Any]] = field(default_factory=dict)
    steps: Mapping[str, float] = field(default_factory=dict)
    origin: Origin = field(default_factory=Origin, repr=False)
    warnings: tuple[str, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        make_plain(self, *QUESTION_KEYS, *QUERY_KEYS, "elements", "free", "change", *DATA_KEYS[1:])
        object.__setattr__(self, "models", _models(self.models))
        object.__setattr__(self, "constraints", _constraints(self.constraints))

    def asking(self, **changes: Any) -> "Problem":
        """The same models with another question.

        A new strength replaces the whole old one. Limits and `costs` add to the
        problem's own, so that no limit is dropped unless `free` asks for it.
        """
        Origin().allow(changes, CHANGEABLE_KEYS)
        changes = plain_changes(changes)
        origin = self.origin.without(changes.keys() - {*ADDED_SETS, *ADDED_TABLES})
        if changes.keys() & STRENGTH_KEYS:
            changes = dict.fromkeys((*STRENGTH_KEYS, "reach")) | changes
        fixed, free = (origin.names(key, changes.get(key, [])) for key in ("fixed", "free"))
        for name in sorted({*fixed} & {*free}):
            raise origin.error("free", f"{quoted(name)} is given as both fixed and free; keep one")
        still_free = {*origin.names("free", self.free)} - {*fixed}
        changes["free"] = [*sorted(still_free), *free]
        changes["constraints"] = [*self.constraints, *changes.get("constraints", ())]
        for key in changes.keys() & ADDED_SETS:
            changes[key] = origin.names(key, getattr(self, key)) + origin.names(key, changes[key])
        for key in changes.keys() & ADDED_TABLES:
            changes[key] = origin.table(key, getattr(self, key)) | origin.table(key, changes[key])
        return replace(self, origin=origin, **changes)


@dataclass(frozen=True)
class Source:
    """One problem file or some framework files, and keys that override them."""

    paths: tuple[str, ...]
    overrides: Mapping[str, Any] = field(default_factory=dict)
    from_options: bool = False  # errors in the overrides name an option
    trust_pickle: bool = False


def plain_changes(changes: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords of one question, as plain values."""
    return {
        key: _constraints(value)
        if key == "constraints"
        else value
        if _is_table(key, value)
        else plain(value)
        for key, value in changes.items()
    }


def _is_table(key: str, value: object) -> bool:
    return key == "data" and hasattr(value, "shape")


def _models(models: object) -> list[Any]:
    if not isinstance(models, Iterable) or isinstance(models, str | Mapping):
        raise InputError(f"expected a list of models, not {type(models).__name__}")
    listed = list(models)
    for model in listed:
        if not isinstance(model, Model) and (
            isinstance(model, type) or not hasattr(model, "predict")
        ):
            kinds = "a FrameworkModel, Stakeholder, TableModel, ProgramModel or trained classifier"
            raise InputError(f"{type(model).__name__} is not a model; expected {kinds}")
    return listed


def _constraints(constraints: object) -> list[Constraint]:
    if isinstance(constraints, Iterable) and not isinstance(constraints, str | Mapping):
        listed = [c if isinstance(c, Constraint) else Constraint(plain(c)) for c in constraints]
        if all(isinstance(constraint.keys, dict) for constraint in listed):
            return listed
    raise InputError('constraints is a list of tables, as in [{"among": ["a", "b"], "at_most": 1}]')
