"""Where values came from, so that an error can point there."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from mdf_asp.core.errors import InputError, quoted, unknown
from mdf_asp.core.plain import Labelled

if TYPE_CHECKING:
    from mdf_asp.core.names import Names


@dataclass(frozen=True)
class Origin:
    """`lines` has each key's line in the file. `options` are the keys that options have set."""

    file: str | None = None
    lines: Mapping[str, int] = field(default_factory=dict)
    options: frozenset[str] = frozenset()

    def error(self, key: str, cause: str) -> InputError:
        if key in self.options:
            # An option such as --fixed adds to the file's key, so the fault may lie in either.
            also = f"{self.file}:{self.lines[key]} or " if key in self.lines else ""
            return InputError(f"{also}--{key.replace('_', '-')}: {cause}")
        return InputError.at(self.file, self.lines.get(key, self.lines.get("")), cause)

    def without(self, keys: Collection[str]) -> "Origin":
        """For when these keys no longer come from the file."""
        return replace(self, lines={key: n for key, n in self.lines.items() if key not in keys})

    def choice(self, key: str, value: object, choices: Collection[str]) -> str:
        text = str(value).strip().lower()
        if text not in choices:
            raise self.error(key, unknown(key, value, choices))
        return text

    def names(self, key: str, values: object) -> list[str]:
        """`values` must be plain."""
        names = list(values.values()) if isinstance(values, Labelled) else values
        if not isinstance(names, list | tuple):
            raise self.error(key, f'{key} must be a list, such as ["a", "b"], not {quoted(values)}')
        for name in names:
            if type(name) not in (str, int):
                raise self.error(key, f"{key} holds {quoted(name)}; names are text or integers")
        return list(map(str, names))

    def numbers(self, key: str, values: object, elements: "Names") -> list[int]:
        numbers = []
        for name in self.names(key, values):
            if (number := elements.number(name)) is None:
                raise self.error(key, unknown("element", name, elements))
            numbers.append(number)
        return numbers

    def table(self, key: str, values: object) -> dict[str, Any]:
        if not isinstance(values, dict):
            raise self.error(key, f"{key} must map names to values, as in [{key}] a = 2")
        return {str(name): value for name, value in values.items()}

    def count(self, key: str, value: object) -> int | None:
        if value is None or (type(value) is int and value >= 0):
            return value
        raise self.error(key, f"{key} must be a whole number, 0 or more, not {quoted(value)}")

    def allow(self, keys: Iterable[str], known: Collection[str]) -> None:
        for key in keys:
            if key not in known:
                raise self.error(key, unknown("key", key, known))
