"""TOML tables that know the lines of their keys."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from mdf_asp.core.errors import InputError, quoted
from mdf_asp.core.origin import Origin
from mdf_asp.formats.text import read_text

_LINE = re.compile(r"""\s*(?:\[\[?\s*([\w-]+)\s*\]\]?\s*(?:#.*)?$|["']?([\w-]+)["']?\s*[=.])""")


class Section(NamedTuple):
    keys: dict[str, Any]
    origin: Origin

    def allow(self, known: Collection[str]) -> None:
        self.origin.allow(self.keys, known)

    def text(self, key: str) -> str | None:
        value = self.keys.get(key)
        if value is not None and type(value) not in (str, int):
            raise self.origin.error(key, f"{key} must be text in quotes, not {quoted(value)}")
        return None if value is None else str(value)

    def required(self, key: str) -> str:
        value = self.text(key)
        if not value:
            raise self.origin.error(key, f'{key} is missing here; add {key} = "..."')
        return value


class Document:
    def __init__(self, path: Path) -> None:
        text = read_text(path)
        try:
            self._keys = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            place = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
            line = int(place[2]) if place else text.rstrip().count("\n") + 1
            cause = f"this is not valid TOML: {place[1] if place else error}"
            raise InputError.at(path, line, cause) from None
        self._file, self._lines = str(path), _lines(text)

    @property
    def top(self) -> Section:
        return Section(self._keys, Origin(self._file, self._lines["", 0]))

    def sections(self, name: str) -> list[Section]:
        """The tables under one name, be it [name] or [[name]]."""
        tables = self._keys.get(name, [])
        tables = tables if isinstance(tables, list) else [tables]
        if not all(isinstance(table, dict) for table in tables):
            raise self.top.origin.error(name, f"{name} must be a table of keys, under its heading")
        inline = {"": self._lines["", 0].get(name, 1)}
        return [
            Section(table, Origin(self._file, self._lines.get((name, number), inline)))
            for number, table in enumerate(tables)
        ]


def _lines(text: str) -> dict[tuple[str, int], dict[str, int]]:
    """Per table and repetition, each key's line; the key "" is the table's heading."""
    top: dict[str, int] = {}
    lines, current, seen = {("", 0): top}, top, Counter[str]()
    for number, line in enumerate(text.split("\n"), 1):
        if match := _LINE.match(line):
            if table := match[1]:
                top.setdefault(table, number)
                current = lines[table, seen[table]] = {"": number}
                seen[table] += 1
            else:
                current.setdefault(match[2], number)
    return lines
