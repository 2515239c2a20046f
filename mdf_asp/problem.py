"""A question about an MDF, as its user states it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Protocol

from mdf_asp.errors import InputError, quoted, unknown

if TYPE_CHECKING:
    from mdf_asp.models.family import Mdf

Name = str | int

STRENGTH_KEYS = ("cx", "k", "flips", "target")
QUESTION_KEYS = (*STRENGTH_KEYS, "reach", "input", "delta", "fixed", "costs")
QUERY_KEYS = ("query", "semantics", "reasoning", "goal")


@dataclass(frozen=True)
class Origin:
    """Where values came from, so that an error can point there."""

    file: str | None = None
    lines: Mapping[str, int] = field(default_factory=dict)
    options: frozenset[str] = frozenset()

    def error(self, key: str, cause: str) -> InputError:
        if key in self.options:
            return InputError(f"--{key}: {cause}")
        return InputError.at(self.file, self.lines.get(key, self.lines.get("")), cause)

    def choice(self, key: str, value: object, choices: Collection[str]) -> str:
        text = str(value).strip().lower()
        if text not in choices:
            raise self.error(key, unknown(key, value, choices))
        return text

    def names(self, key: str, values: object) -> list[str]:
        if isinstance(values, str | bytes | Mapping) or not hasattr(values, "__iter__"):
            raise self.error(key, f'{key} must be a list, such as ["a", "b"], not {quoted(values)}')
        names = list(values)
        for name in names:
            if not isinstance(name, str) and (
                isinstance(name, bool) or not hasattr(name, "__index__")
            ):
                raise self.error(key, f"{key} holds {quoted(name)}; names are text or integers")
        return list(map(str, names))


class Model(Protocol):
    """One entry in a problem's list of models."""

    @staticmethod
    def assemble(problem: "Problem") -> "Mdf":
        """Builds the MDF. Models mix when they share this function."""


@dataclass(frozen=True)
class Problem:
    """Models, an input and a strength. The fields are the top-level keys of a problem file."""

    models: Sequence[Model]
    input: Collection[Name] | None = None
    cx: str | None = None
    k: int | str | None = None
    flips: int | str | None = None
    target: str | int | bool | None = None
    reach: int | str | None = None
    delta: int | None = None
    fixed: Collection[Name] = ()
    costs: Mapping[Any, int] = field(default_factory=dict)
    elements: Collection[Name] | None = None
    query: str | None = None
    semantics: str | None = None
    reasoning: str | None = None
    goal: Name | None = None
    origin: Origin = field(default_factory=Origin, repr=False)
    warnings: tuple[str, ...] = field(default=(), repr=False)

    def asking(self, **changes: Any) -> "Problem":
        """The same models with another question. A new strength replaces the whole old one."""
        for key in changes.keys() - QUESTION_KEYS:
            raise InputError(unknown("key", key, QUESTION_KEYS))
        lines = {**self.origin.lines}
        for key in changes:
            lines.pop(key, None)
        origin = replace(self.origin, lines=lines)
        return replace(self, origin=origin, **overriding({}, changes))

    def mdf(self) -> "Mdf":
        if not self.models:
            raise self.origin.error("model", "there are no models; add a [[model]] entry")
        if len({model.assemble for model in self.models}) > 1:
            cause = "frameworks, case bases, and tables with programs do not mix in one problem"
            raise self.origin.error("model", cause)
        return self.models[0].assemble(self)


def overriding(keys: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    cleared = (*STRENGTH_KEYS, "reach") if changes.keys() & STRENGTH_KEYS else ()
    return {**keys, **dict.fromkeys(cleared), **changes}
