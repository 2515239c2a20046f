"""Where a problem is to be read from. Light, so that the worker can do the reading."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from mdf_asp.problem import Problem


@dataclass(frozen=True)
class Source:
    """One problem file or some framework files, and keys that override them."""

    paths: tuple[str, ...]
    overrides: Mapping[str, Any] = field(default_factory=dict)
    from_options: bool = False  # errors in the overrides name an option

    def load(self) -> Problem:
        from mdf_asp.formats.problem_file import read_problem

        return read_problem(self)
