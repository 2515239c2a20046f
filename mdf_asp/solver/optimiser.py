"""clingo on a relaxation, kept from round to round so that it remembers what it has learnt."""

import math
from collections.abc import Callable, Collection, Generator
from contextlib import suppress
from itertools import count
from typing import Any, cast

import clingo

from mdf_asp.solver import engine, facts, foreign
from mdf_asp.solver.cores import Cores
from mdf_asp.solver.engine import Proposal
from mdf_asp.solver.meter import Meter
from mdf_asp.solver.program import Program
from mdf_asp.solver.relaxation import Relaxation


class Optimiser:
    def __init__(self, relaxation: Relaxation, meter: Meter) -> None:
        self.relaxation, self.method, self.meter = relaxation, relaxation.method, meter
        self._control: clingo.Control | None = None
        self._cores: Cores | None = None
        self._steps, self._patience = count(1), self.method.patience
        self._listing = self._widest = False
        self._counted = 0

    def ground(self, listed: Collection[tuple[int, ...]] | None, widest: bool) -> None:
        """Catches up with the relaxation. With `listed`, the other optima are to be listed."""
        control, relaxation, listing = self._control, self.relaxation, listed is not None
        if control and (listing, widest) == (self._listing, self._widest):
            if not relaxation.is_refined:
                return
            with self.meter.timing("encode"):
                growth = relaxation.growth(stage := next(self._steps))
            if growth:
                with self.meter.timing("ground"):
                    return engine.ground_step(control, growth, "stage", stage)
        self._listing, self._widest, self._cores, self._counted = listing, widest, None, 0
        with self.meter.timing("encode"):
            program = relaxation.program(sorted(listed or ()), widest)
        options = [*self.method.options, *(["--project=project"] if listing else [])]
        with self.meter.timing("ground"):
            if self.method.file:
                self._control = foreign.ground(self.method.file, program, options)
            else:
                self._control = engine.ground(program, options)
        if self.method.branch and relaxation.has_few_choices():
            cast(Any, self._control.configuration.solver).opt_strategy = "bb,lin"

    def demand(self, least: int) -> None:
        """From now on, at least so many models must comply."""
        if self._control:
            program, step = Program(), next(self._steps)
            program.add(facts.Demand, least, step)
            engine.ground_step(self._control, program, "demand", step)

    def proposals(
        self, limit: int | None, on_bound: Callable[[int], None]
    ) -> Generator[Proposal, None, None]:
        """Ever closer ones up to an optimum or, when listing, every optimum. Among cliques clingo's
        own search can stall, and then `Cores` takes over."""
        assert self._control
        objective = self.relaxation.objective
        if not objective.cliques or self._widest or self._patience == math.inf:
            return (yield from self._by_clingo(self._control, limit, on_bound))
        if self._patience:
            settings = cast(Any, self._control.configuration.solve)
            settings.solve_limit = int(self._patience * len(objective.cost))
            with suppress(engine.UnfinishedError):
                return (yield from self._by_clingo(self._control, limit, on_bound))
            self._patience = 0
        # The lanes of a race should draw different cores.
        self._cores = self._cores or Cores(self._control, objective, int(self.method.patience))
        yield from self._cores.proposals(limit, on_bound, every=self._listing)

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
        settings, mode = cast(Any, control.configuration.solve), "optN" if self._listing else "opt"
        settings.opt_mode, settings.models = mode if limit is None else f"{mode},{limit}", 0
        # With several priorities, clingo does not say which one a bound belongs to.
        return engine.proposals(control, None if self._widest or self.method.file else on_bound)
