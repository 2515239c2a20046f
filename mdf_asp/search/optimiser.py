"""clingo on a relaxation, kept from round to round so that it remembers what it has learnt."""

import math
from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import suppress
from enum import Enum
from functools import partial
from itertools import count
from typing import Any, cast

import clingo

from mdf_asp.asp import engine
from mdf_asp.asp.engine import Proposal
from mdf_asp.asp.program import LARGEST_INTEGER, Program
from mdf_asp.search.facts import DEMAND
from mdf_asp.search.foreign import ground_foreign, vetted
from mdf_asp.search.meter import Meter
from mdf_asp.search.relaxation import Relaxation


class Mode(Enum):
    CLOSEST = "ever closer proposals, up to an optimum"
    EVERY = "every proposal at the least distance"
    WIDEST = "like CLOSEST, and then ever more models"


class Optimiser:
    def __init__(self, relaxation: Relaxation, meter: Meter) -> None:
        self.relaxation, self.method, self.meter = relaxation, relaxation.method, meter
        self._control: clingo.Control | None = None
        self._cores: Any = None
        self._steps, self._patience = count(1), self.method.patience
        self._mode, self._counted = Mode.CLOSEST, 0

    def ground(self, mode: Mode, listed: Collection[Sequence[int]]) -> None:
        """Catches up with the relaxation. The `listed` changes need not be proposed again."""
        control, relaxation = self._control, self.relaxation
        if control and mode is self._mode:
            if not relaxation.is_refined:
                return
            with self.meter.timing("encode"):
                growth = relaxation.growth(stage := next(self._steps))
            if growth:
                with self.meter.timing("ground"):
                    return engine.ground_step(control, growth, "stage", stage)
        self._mode, self._cores, self._counted = mode, None, 0
        if mode is Mode.EVERY:
            relaxation.keep_ties()
        with self.meter.timing("encode"):
            program = relaxation.program(listed, mode is Mode.WIDEST)
        options = [*self.method.options, *(["--project=project"] if mode is Mode.EVERY else [])]
        with self.meter.timing("ground"):
            if self.method.file:
                self._control = ground_foreign(self.method.file, program, options)
            else:
                self._control = engine.ground(program, options)
        if self.method.branch and relaxation.has_few_choices():
            cast(Any, self._control.configuration.solver).opt_strategy = "bb,lin"

    def demand(self, least: int) -> None:
        """From now on, at least so many models must comply."""
        if self._control:
            program, step = Program(), next(self._steps)
            program.add(DEMAND, least, step)
            engine.ground_step(self._control, program, "demand", step)

    def proposals(
        self, limit: int | None, on_bound: Callable[[int], None]
    ) -> Generator[Proposal, None, None]:
        """As the mode says. Among cliques clingo's own search can stall, and `Cores` takes over."""
        assert self._control
        limit = None if limit is None else min(limit, LARGEST_INTEGER)
        objective = self.relaxation.objective
        if not objective.cliques or self._mode is Mode.WIDEST or self._patience == math.inf:
            return (yield from self._by_clingo(self._control, limit, on_bound))
        if self._patience:
            settings = cast(Any, self._control.configuration.solve)
            settings.solve_limit = int(self._patience * len(objective.cost))
            with suppress(engine.UnfinishedError):
                return (yield from self._by_clingo(self._control, limit, on_bound))
            self._patience = 0
        from mdf_asp.search.cores import Cores

        # The searches of a race should draw different cores.
        self._cores = self._cores or Cores(self._control, objective, int(self.method.patience))
        yield from self._cores.proposals(limit, on_bound, every=self._mode is Mode.EVERY)

    def sizes(self) -> dict[str, int]:
        """The conflicts are those since the last call."""
        assert self._control
        sizes = engine.sizes(self._control)
        if self._cores:  # clingo is adding up its many calls
            self._counted, sizes["conflicts"] = (
                sizes["conflicts"],
                sizes["conflicts"] - self._counted,
            )
        return sizes

    def _by_clingo(
        self, control: clingo.Control, limit: int | None, on_bound: Callable[[int], None]
    ) -> Generator[Proposal, None, None]:
        settings, mode = (
            cast(Any, control.configuration.solve),
            "optN" if self._mode is Mode.EVERY else "opt",
        )
        settings.opt_mode, settings.models = mode if limit is None else f"{mode},{limit}", 0
        settings.solve_limit = self.method.budget or settings.solve_limit
        if self.method.file:
            read = partial(vetted, self.method.file, self.relaxation.mdf, self.relaxation.question)
            return engine.proposals(control, read=read)
        # With several priorities, clingo does not say which one a bound belongs to.
        return engine.proposals(control, None if self._mode is Mode.WIDEST else on_bound)
