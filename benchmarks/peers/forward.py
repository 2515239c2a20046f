"""Peer: branch and bound over proofs, for getting a goal accepted by all.  Usage: forward.py
PROBLEM.toml

A grounded proof accepts one argument after another, and each needs its live attackers removed. So
take a model that still rejects the goal and try each argument as the next one. It is complete: in
an optimum's proof, the first argument not yet accepted has only live attackers that the optimum
removes. In a dense graph each step is dear, so the search is shallow.
"""

import sys
from pathlib import Path

import numpy as np
from maxsat import ancestors, attackers_of
from problem import Problem, read_problem, report

LARGEST = 8_000  # arguments that can reach the goal; each model is a matrix over them


class Forward:
    """The goal is argument 0. A state is: who has fallen, live attackers each, who is accepted."""

    def __init__(self, problem: Problem) -> None:
        union = sorted({attack for f in problem.frameworks for attack in f.attacks})
        self.cone = ancestors(problem.goal, attackers_of(union))
        if len(self.cone) > LARGEST:
            sys.exit(3)
        place, n = {a: i for i, a in enumerate(self.cone)}, len(self.cone)
        self.models = [np.zeros((n, n), bool) for _ in problem.frameworks]
        for attacks, f in zip(self.models, problem.frameworks):
            for a, b in f.attacks:
                if b in place:
                    attacks[place[a], place[b]] = True
        self.nobody = np.zeros(n, bool)
        self.starts = [(self.nobody, m.sum(0, dtype=np.int16), self.nobody) for m in self.models]
        self.useless = [m.diagonal() | m[:, 0] | m[0] for m in self.models]
        self.best = np.any([m[:, 0] for m in self.models], 0)
        self.bound, self.seen = int(self.best.sum()), set()

    def settle(self, model: int, removed, state, falling):
        attacks, (fallen, live, accepted) = self.models[model], state
        while True:
            falling = falling & ~fallen
            fallen, live = fallen | falling, live - attacks[falling].sum(0, dtype=np.int16)
            rising = (live == 0) & ~accepted & ~removed
            if not rising.any():
                return fallen, live, accepted
            accepted, falling = accepted | rising, attacks[rising].any(0)

    def first_rejecting(self, removed):
        states = (
            (m, self.settle(m, removed, start, removed)) for m, start in enumerate(self.starts)
        )
        return next(((m, state) for m, state in states if not state[2][0]), (None, None))

    def search(self, removed, cost: int, model=None, state=None) -> None:
        if state is None or state[2][0]:
            model, state = self.first_rejecting(removed)
            if model is None:
                self.best, self.bound = removed, cost
                return
        fallen, live, accepted = state
        options = np.flatnonzero(
            (live < self.bound - cost) & ~accepted & ~self.useless[model] & ~removed
        )
        for a in options[np.argsort(live[options] * (options != 0), kind="stable")]:
            going = self.models[model][:, a] & ~fallen
            more = removed | going
            if (
                cost + live[a] < self.bound
                and (key := np.packbits(more).tobytes()) not in self.seen
            ):
                self.seen.add(key)
                # Removing an accepted argument undoes what it did, so the labels start afresh.
                after = None if (going & accepted).any() else self.settle(model, more, state, going)
                self.search(more, cost + int(live[a]), model, after)


if __name__ == "__main__":
    problem = read_problem(Path(sys.argv[1]))
    if problem.query != "accepted" or problem.is_incomplete or problem.flips < problem.models:
        sys.exit(3)
    peer = Forward(problem)
    if peer.best[0] or any(
        peer.settle(m, peer.nobody, s, peer.nobody)[2][0] for m, s in enumerate(peer.starts)
    ):
        sys.exit(3)  # the goal attacks itself, or some model accepts it already
    peer.search(peer.nobody, 0)
    report(problem, problem.x - {peer.cone[a] for a in np.flatnonzero(peer.best)})
