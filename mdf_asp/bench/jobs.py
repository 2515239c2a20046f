"""What a campaign consists of: each solver on each problem."""

import hashlib
import math
import os
import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from mdf_asp.asp.program import PACKAGE, RULES
from mdf_asp.core.errors import InputError, quoted
from mdf_asp.formats.encodings import read_encoding
from mdf_asp.formats.folders import digest, files_under
from mdf_asp.formats.problem_file import files_of
from mdf_asp.formats.toml import Document
from mdf_asp.search.methods import portfolio_of

# Problem files in one folder whose names start like this are a series: they differ only in k.
SERIES_PREFIX = "k-"


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: int | None
    threads: int

    def phrases(self) -> list[str]:
        memory = [f"{self.megabytes} MB"] if self.megabytes else []
        return [f"{self.seconds:g} s", *memory, *[f"{self.threads} threads"] * (self.threads > 1)]


@dataclass(frozen=True)
class Solver:
    """One of our encodings with clingo options, or an outside command."""

    name: str
    words: tuple[str, ...]
    outside: bool = False

    @property
    def encoding_file(self) -> Path | None:
        return Path(self.words[0]) if not self.outside and self.words[0].endswith(".lp") else None

    def command(self, problem: Path, limits: Limits) -> list[str]:
        """A list of words, never seen by a shell."""
        if self.outside:
            words = (word.replace("{time_limit}", f"{limits.seconds:g}") for word in self.words)
            return [word.replace("{problem}", str(problem)) for word in words]
        encoding, *options = self.words
        return [
            *(sys.executable, "-P", "-m", "mdf_asp", "solve", str(problem), "--json", "--stats"),
            f"--encoding={encoding}",
            f"--threads={limits.threads}",
            f"--time-limit={limits.seconds}",
            *(f"--clingo={option}" for option in options),
        ]


@dataclass(frozen=True)
class Job:
    problem: str
    path: Path
    files: tuple[Path, ...]  # the problem file and all that it reads
    solver: Solver
    limits: Limits
    fingerprint: str  # changes whenever the result might
    content: str  # changes whenever the problem does
    k: str | None = None  # only within a series
    models: str | None = None  # likewise; changes whenever the files that the series shares do
    repeat: int = 1

    @property
    def series(self) -> str | None:
        return self.k and (self.problem.rpartition("/")[0] or self.path.parent.name)

    @property
    def family(self) -> str:
        """The folder that the problem's own lies in, or else its name up to the first hyphen."""
        folder, _, name = (self.series or self.problem).rpartition("/")
        return folder or name.partition("-")[0]

    @property
    def description(self) -> dict[str, Any]:
        """The fields of its run that are known beforehand."""
        return {
            "problem": self.problem,
            "family": self.family,
            "solver": self.solver.name,
            "repeat": self.repeat,
            "fingerprint": self.fingerprint,
            "content": self.content,
            "series": self.series,
            "k": self.k,
            "models": self.models,
            "outside": self.solver.outside,
            "time_limit": self.limits.seconds,
            "memory_limit_mb": self.limits.megabytes,
            "threads": self.limits.threads,
        }


def log2_of_k(k: object) -> float | None:
    """None for what is no k. A k itself may be too large for a float."""
    if parsed := re.fullmatch(r"2\^([0-9]{1,300})|0*([1-9][0-9]{0,4000})", str(k)):
        return float(parsed[1]) if parsed[1] else math.log2(int(parsed[2]))
    return None


def solvers_of(encodings: Sequence[str], commands: Sequence[str]) -> list[Solver]:
    solvers = []
    for text in encodings or ([] if commands else ["auto"]):
        words = (text,) if os.path.isfile(text) else _words(text)
        portfolio_of(read_encoding(words[0]), 1, words[1:])  # refuses what no run could use
        solvers.append(Solver(text, words))
    for text in commands:
        name, _, command = text.partition("=")
        if not name or "{problem}" not in command:
            cause = f"expected NAME=COMMAND, with {{problem}} in the command; found {quoted(text)}"
            raise InputError(f"--solver: {cause}")
        solvers.append(Solver(name, _words(command), outside=True))
    if len({solver.name for solver in solvers}) < len(solvers):
        raise InputError("two solvers have the same name; give each once")
    return solvers


def jobs_of(
    folders: Sequence[Path], solvers: Sequence[Solver], limits: Limits, repeats: int = 1
) -> list[Job]:
    """Every pair comes once before any is repeated, so a slow spell does not hit all its runs."""
    jobs = []
    versions = [_solver_digest(solver) for solver in solvers]
    for name, path in _problems(folders).items():
        try:
            read, k = (path, *files_of(path)), _k_in_series(path)
        except InputError:
            read, k = (path,), None  # its runs fail, and record why
        content, models = digest(read), k and digest(read[1:])[:20]
        for solver, version in zip(solvers, versions):
            # Any change to this text, the fields of Limits included, discards users' old runs.
            fingerprint = hashlib.sha256(f"{content} {version} {limits}".encode()).hexdigest()[:20]
            jobs.append(Job(name, path, read, solver, limits, fingerprint, content[:20], k, models))
    return [replace(job, repeat=number + 1) for number in range(repeats) for job in jobs]


def _k_in_series(path: Path) -> str | None:
    if not path.name.startswith(SERIES_PREFIX):
        return None
    k = str(Document(path).top.keys.get("k")).replace(" ", "")
    return None if log2_of_k(k) is None else k


def _problems(folders: Sequence[Path]) -> dict[str, Path]:
    problems: dict[str, Path] = {}
    for folder in (Path(os.path.abspath(folder)) for folder in folders):
        found = [
            p for p in files_under(folder) if p.is_file() and (p == folder or p.suffix == ".toml")
        ]
        if not found:
            raise InputError.at(folder, None, "there are no problem files (*.toml) here")
        for path in found:
            place = path.parent if path.name == "problem.toml" else path.with_suffix("")
            name = place.relative_to(folder).as_posix() if folder in place.parents else place.name
            if problems.setdefault(name, path) != path:
                cause = f"it has the same name as {problems[name]}; give their common folder"
                raise InputError.at(path, None, cause)
    return problems


def _words(text: str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(text)) or ("",)
    except ValueError as error:
        raise InputError(f"cannot split {quoted(text)} into words: {error}") from None


def _solver_digest(solver: Solver) -> str:
    named = digest(Path(word) for word in solver.words if os.path.isfile(word))
    return f"{solver.words} {named} {'' if solver.outside else _product_digest()}"


@cache
def _product_digest() -> str:
    return digest([*sorted(PACKAGE.rglob("*.py")), *sorted(RULES.rglob("*.lp"))])
