"""The options that every question shares."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from mdf_asp.core.answer import Progress
from mdf_asp.core.errors import InputError
from mdf_asp.core.problem import (
    ADDED_SETS,
    DATA_KEYS,
    QUERY_KEYS,
    QUESTION_KEYS,
    Constraint,
    Source,
)
from mdf_asp.formats.sets import read_number, read_sets, read_table
from mdf_asp.formats.text import read_text
from mdf_asp.graphs.semantics import MODULES
from mdf_asp.session.session import Session

Text = str | None
Texts = list[str] | None  # an option that may be given several times

STOPPED = 3  # the exit code

_TABLES = {
    "costs": "a=2,b=3",
    "ranges": "age=18:65",
    "steps": "a=0.5",
    "one_hot": "job=job_a:job_b",
}


def option(metavar: str, help: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, show_default=False, **settings)


@dataclass
class Shared:
    problem: Annotated[
        list[str], typer.Argument(metavar="PROBLEM", help="A problem file, or framework files.")
    ]
    input: Annotated[
        Texts, option("SET", "The input x: a,b or @file, or a row: its id, or a=1,b=2.")
    ] = None
    query: Annotated[Text, option("NAME", "extension, contained or accepted.")] = None
    semantics: Annotated[Texts, option("NAMES", f"{', '.join(MODULES)}; a model for each.")] = None
    reasoning: Annotated[Text, option("NAME", "credulous or skeptical.")] = None
    goal: Annotated[Text, option("NAME", "The argument that `accepted` asks about.")] = None
    cx: Annotated[Text, option("PAIR", "forall-forall (default), forall-exists, exists-...")] = None
    k: Annotated[Text, option("K", "The least F(x,x'), such as 8 or 2^40.", "--k")] = None
    flips: Annotated[Text, option("N", "How many models must flip: 3, 90% or all.")] = None
    target: Annotated[Text, option("OUTPUT", "The output that the models must give.")] = None
    reach: Annotated[Text, option("N", "How many must give the target: 3, 90% or all.")] = None
    delta: Annotated[Text, option("D", "The greatest distance.")] = None
    fixed: Annotated[Texts, option("SET", "Elements that never change, beside the file's.")] = None
    free: Annotated[
        Texts, option("SET", "Elements that may change, though the file fixes them.")
    ] = None
    max_changes: Annotated[int | None, option("N", "The most elements that may change.")] = None
    constraint: Annotated[Texts, option("FILE.lp", "Integrity constraints that x' must pass.")] = (
        None
    )
    costs: Annotated[Texts, option("A=2,B=3", "Costs other than 1.")] = None
    increase: Annotated[Texts, option("SET", "Features that may only rise.")] = None
    decrease: Annotated[Texts, option("SET", "Features that may only fall.")] = None
    ranges: Annotated[Texts, option("A=0:9", "The values that features may take.")] = None
    steps: Annotated[Texts, option("A=0.5", "The steps by which features move.")] = None
    data: Annotated[Text, option("FILE", "The table that models were trained on.")] = None
    one_hot: Annotated[Texts, option("A=B:C", "Groups of 0/1 columns that are one feature.")] = None
    id: Annotated[Text, option("COLUMN", "The column of the data that names its rows.", "--id")] = (
        None
    )
    ignore: Annotated[Texts, option("SET", "Columns of the data that no model reads.")] = None
    trust_pickle: Annotated[
        bool, typer.Option("--trust-pickle", help="Open pickled models, which run code.")
    ] = False
    change: Annotated[Text, option("KIND", "attacks, or features of a case base's new case.")] = (
        None
    )
    elements: Annotated[Texts, option("SET", "The elements, or further arguments.")] = None
    new: Annotated[Text, option("ID", "The row of a case base that is the new case.")] = None
    new_features: Annotated[Texts, option("SET", "The new case, by its features.")] = None
    format: Annotated[Text, option("NAME", "iccma, apx or tgf, whatever the suffix.")] = None
    encoding: Annotated[Text, option("NAME|FILE.lp", "See `mdf-asp encodings`.")] = None
    clingo: Annotated[Texts, option("OPTION", "As in --clingo=--seed=3.")] = None
    threads: Annotated[int | None, option("N", "1 is repeatable; auto takes 2.")] = None
    time_limit: Annotated[float | None, option("SECONDS", "Stop with the best so far.")] = None
    json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False
    stats: Annotated[bool, typer.Option("--stats", help="Add times and sizes.")] = False

    def session(self, progress: Callable[[Progress], None] | None = None) -> Session:
        return Session(
            self.source(),
            encoding=self.encoding or "auto",
            time_limit=self.time_limit,
            threads=self.threads,
            clingo_options=self.clingo or (),
            progress=progress,
        )

    def source(self) -> Source:
        keys = (
            *QUESTION_KEYS,
            *QUERY_KEYS,
            *DATA_KEYS,
            "free",
            "elements",
            "change",
            "new",
            "format",
        )
        given = {key: value for key in keys if (value := getattr(self, key)) is not None}
        for key in given.keys() & {*ADDED_SETS, "input", "free", "elements", "semantics", "ignore"}:
            given[key] = read_sets(given[key])
        if self.constraint:
            texts = {name: read_text(Path(name)) for name in self.constraint}
            given["constraints"] = [Constraint({"program": t}, file=n) for n, t in texts.items()]
        for key in given.keys() & _TABLES:
            given[key] = read_table(key, given[key], _TABLES[key])
        if self.delta is not None:
            given["delta"] = read_number(self.delta)
        if self.new_features is not None:
            if self.new is not None:
                raise InputError("give --new or --new-features, not both")
            given["new"] = read_sets(self.new_features)
        return Source(tuple(self.problem), given, True, self.trust_pickle)


def with_shared(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer the fields of `Shared` in place of the command's first parameter."""
    own = list(inspect.signature(command).parameters.values())[1:]
    problem, *common = inspect.signature(Shared).parameters.values()

    @wraps(command)
    def wrapper(**given: Any) -> None:
        command(Shared(**{field.name: given.pop(field.name) for field in fields(Shared)}), **given)

    wrapper.__signature__ = inspect.Signature([problem, *own, *common])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {p.name: p.annotation for p in (problem, *own, *common)}
    return wrapper
