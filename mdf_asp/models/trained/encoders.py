"""Trained models before the search: every tree as it stands, or only the leaves within reach.

Scores are rounded up to whole numbers, so no CX is lost. A change that passes only through
rounding fails the model's own `predict`, and is then ruled out.
"""

import math
from collections.abc import Callable
from functools import cached_property
from typing import cast

import numpy as np

from mdf_asp.asp.engine import Proposal
from mdf_asp.asp.program import Fact, Program
from mdf_asp.changes.features.feature import Floats
from mdf_asp.changes.features.space import FeatureSpace
from mdf_asp.core.arrays import Ints, Mask, mask_of, run_starts
from mdf_asp.core.outputs import Output
from mdf_asp.models.encoder import Context, Encoder, Seat
from mdf_asp.models.trained.ensemble import Ensemble
from mdf_asp.models.trained.outlook import Contest, Outlook, Wish, shortfalls

PIECE = Fact("piece", "edge on off")
WINS_ALL = Fact("wins_all", "model contest")
WINS_ANY = Fact("wins_any", "model contest")
CLASSIFIER = Fact("classifier", "model")
LEAD = Fact("lead", "contest least")
SLOPE = Fact("slope", "contest element gain")
TREE = Fact("tree", "node")
CHILD = Fact("child", "node parent edge")
GAIN = Fact("gain", "contest leaf gain")
RUNG = Fact("rung", "contest rung gain")
LIFTS = Fact("lifts", "leaf rung")
FAILS = Fact("fails", "reason model")
FAILS_AT = Fact("fails_at", "reason leaf")
FAILS_EXACTLY = Fact("fails_exactly", "reason")
FAILS_WITH = Fact("fails_with", "reason element")

_MOST_GUESSED = 100_000  # changes times trees
_ROOM = 2**29  # for the sum of a contest's weights


class TrainedEncoder(Encoder):
    """`failing` says which of the models do not comply on a changed row."""

    def __init__(
        self,
        outlook: Outlook,
        wishes: list[Wish],
        errors: list[float],
        context: Context,
        failing: Callable[[Mask], list[bool]],
    ) -> None:
        self.outlook, self.wishes, self.errors, self.failing = outlook, wishes, errors, failing
        self.space, self.ids = cast(FeatureSpace, context.question.space), context.ids
        self._seats = [
            Seat(next(context.ids), before, 1) for before in context.question.before.values()
        ]
        self._failures, self.spare = Program(), context.question.need.spare

    def seats(self) -> list[Seat]:
        return self._seats

    def write(self, program: Program) -> Mask:
        program.use("models/trained/contests")
        program.add(CLASSIFIER, [seat.id for seat in self._seats])
        program.extend(self._failures)
        self._write_trees(program)
        for seat, wish in zip(self._seats, self.wishes):
            for contest in wish.contests:
                program.add(
                    WINS_ALL if wish.needs_all else WINS_ANY, seat.id, number := next(self.ids)
                )
                self._write_contest(program, contest, number)
        return self.space.free

    def refine(self, proposal: Proposal, y: Mask) -> bool:
        """The same leaves and linear terms give the same output."""
        ensemble, program = self.outlook.ensemble, self._failures
        wrong = [
            n
            for n, fails in enumerate(self.failing(y))
            if fails and self._seats[n].id in proposal.counted
        ]
        for model in wrong:
            program.add(FAILS, reason := next(self.ids), self._seats[model].id)
            program.add(
                FAILS_AT,
                reason,
                self._names(
                    ensemble.leaves(self.space.point(y)[None])[ensemble.model_of == model, 0]
                ),
            )
            if model in ensemble.linear:
                program.add(FAILS_EXACTLY, reason)
                program.add(FAILS_WITH, reason, np.flatnonzero(y != self.space.x))
        return bool(wrong)

    def _write_contest(self, program: Program, contest: Contest, number: int) -> None:
        outlook, free = self.outlook, np.flatnonzero(self.space.free)
        leaves = self._leaves(contest.model)
        gains, slopes = outlook.gains(contest, leaves), outlook.choice_gains(contest)[free]
        base = outlook.base(contest) + self.errors[contest.model]
        # A power of two keeps the votes of pure leaves exact, so that a tie can be told.
        scale = 2.0 ** math.floor(
            math.log2(_ROOM / (self._weight(leaves, gains) + abs(slopes).sum() + abs(base) + 1e-30))
        )
        least = math.floor(-base * scale) + 1 if contest.is_strict else math.ceil(-base * scale)
        least -= self._write_gains(program, number, leaves, np.ceil(gains * scale).astype(np.int64))
        program.add(
            SLOPE, number, free[slopes != 0], np.ceil(slopes[slopes != 0] * scale).astype(np.int64)
        )
        program.add(LEAD, number, least)

    def _write_pieces(self, program: Program, chosen: Mask) -> None:
        outlook, literals = self.outlook, self.space.literals
        program.add(
            PIECE,
            outlook.ensemble.pieces.edge[chosen],
            literals(outlook.on[chosen]),
            literals(outlook.off[chosen]),
        )

    def _write_trees(self, program: Program) -> None:
        ensemble = self.outlook.ensemble
        nodes = np.arange(len(ensemble.model_of), len(ensemble.parent))
        program.use("models/trained/leaves")
        program.add(TREE, range(len(ensemble.model_of)))
        program.add(CHILD, nodes, ensemble.parent[nodes], ensemble.edge[nodes])
        self._write_pieces(program, ensemble.pieces.edge % 2 == 1)

    def _names(self, nodes: Ints) -> Ints:
        """The numbers by which the program knows these nodes."""
        return nodes

    def _leaves(self, model: int) -> Ints:
        return self.outlook.ensemble.leaves_by_model[model]

    def _weight(self, leaves: Ints, gains: Floats) -> float:
        """At most what the weights of these leaves add up to."""
        return float(abs(gains).sum())

    def _write_gains(self, program: Program, contest: int, leaves: Ints, gains: Ints) -> int:
        """Returns what is gained in any case, and so left out of the program."""
        program.add(GAIN, contest, leaves, gains)
        return 0


class LadderEncoder(TrainedEncoder):
    """Leaves out each node whose own path costs more than delta. Each tree's leaves are sorted by
    gain into *rungs*, so that clingo sees the best leaf that is still open."""

    @cached_property
    def _alias(self) -> Ints:
        """A node whose sibling is out of reach is reached whenever its parent is, so it goes by
        its parent's number."""
        ensemble, near = self.outlook.ensemble, self.outlook.node_cost <= self.space.farthest()
        alias = np.arange(len(near))
        for level in ensemble.levels:
            nodes = level.start + np.flatnonzero(near[level])
            alone = nodes[~near[_sibling(nodes, ensemble)]]
            alias[alone] = alias[ensemble.parent[alone]]
        return alias

    def guess(self, y: Mask, before: Output) -> Mask:
        """The cheapest change of one feature after which enough models comply, if there are few."""
        space, layout = self.space, self.space.layout
        choices = np.flatnonzero(space.free & ~(layout.is_category & space.x))
        if not 0 < len(choices) * len(self.outlook.ensemble.model_of) <= _MOST_GUESSED:
            return y
        choices = choices[np.argsort(layout.reach[choices], kind="stable")]
        places = choices - np.array([axis.first for axis in layout.axes])[layout.owner[choices]]
        places += ~(space.x | layout.is_category)[choices]
        points = np.repeat(layout.point[None], len(choices), axis=0)
        for row, (owner, place) in enumerate(zip(layout.owner[choices].tolist(), places.tolist())):
            points[row, owner] = layout.axes[owner].stops[place]
        lacking = shortfalls(self.outlook.ensemble.scores(points), self.wishes)
        for row in np.flatnonzero((lacking > 0).sum(axis=0) <= (self.spare or 0))[:1]:
            axis, y = layout.axes[layout.owner[choices[row]]], space.x.copy()
            y[axis.first : axis.first + axis.size] = axis.mask(places[row])
        return y

    def _write_trees(self, program: Program) -> None:
        ensemble, alias, roots = (
            self.outlook.ensemble,
            self._alias,
            len(self.outlook.ensemble.model_of),
        )
        nodes = roots + np.flatnonzero(self.outlook.node_cost[roots:] <= self.space.farthest())
        nodes = nodes[alias[nodes] == nodes]
        program.use("models/trained/rungs")
        program.add(TREE, range(roots))
        program.add(CHILD, nodes, alias[ensemble.parent[nodes]], ensemble.edge[nodes])
        is_used = mask_of(2 * len(ensemble.tests), ensemble.edge[nodes] | 1)
        self._write_pieces(
            program,
            is_used[ensemble.pieces.edge] & (self.outlook.piece_cost <= self.space.farthest()),
        )

    def _names(self, nodes: Ints) -> Ints:
        return self._alias[nodes]

    def _leaves(self, model: int) -> Ints:
        return self.outlook.leaves(model, self.space.farthest())

    def _weight(self, leaves: Ints, gains: Floats) -> float:
        starts = np.flatnonzero(run_starts(self.outlook.ensemble.tree[leaves]))
        return 2 * float(np.maximum.reduceat(abs(gains), starts).sum()) if len(leaves) else 0

    def _write_gains(self, program: Program, contest: int, leaves: Ints, gains: Ints) -> int:
        trees = self.outlook.ensemble.tree[leaves]
        order = np.lexsort((gains, trees))
        leaves, gains, is_lowest = leaves[order], gains[order], run_starts(trees)
        is_new = is_lowest | run_starts(gains)
        place, heights, is_ground = np.cumsum(is_new) - 1, gains[is_new], is_lowest[is_new]
        first, rungs = self.ids.block(len(heights)), np.flatnonzero(~is_ground)
        program.add(RUNG, contest, first + rungs, heights[rungs] - heights[rungs - 1])
        program.add(LIFTS, self._alias[leaves[~is_ground[place]]], first + place[~is_ground[place]])
        return int(heights[is_ground].sum())


def _sibling(nodes: Ints, ensemble: Ensemble) -> Ints:
    return 2 * ensemble.left[ensemble.parent[nodes]] + 1 - nodes
