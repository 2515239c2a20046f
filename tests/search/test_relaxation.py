"""Checking a CX cannot catch a missed optimum, so these test that no CX is ever dropped."""

from itertools import combinations, product

import numpy as np
import pytest
from graphs_drawn import seeds
from inline import LOWERED, lower, posed
from problems import KINDS, draw

from mdf_asp.asp import engine
from mdf_asp.models.encoder import Style
from mdf_asp.search.methods import Method
from mdf_asp.search.reduction import Reduction
from mdf_asp.search.relaxation import Relaxation

_MOST_ROUNDS = 12


def questions(kind, usual):
    """Each with its CXs as masks, where it has any."""
    for seed in seeds(usual):
        problem, truth = draw(kind, 3 * seed + 1)
        mdf, question = posed(problem)
        masks = [np.array([name in y for name in question.space.names()]) for y in truth.cxs]
        if truth.distance:
            yield seed, mdf, question, masks


def cost_in(control, change):
    """The least objective of an answer set with just this change to the choices in scope."""
    atoms = [a for a in control.symbolic_atoms.by_signature("change", 1) if a.literal]
    chosen = {a.literal: a.symbol.arguments[0].number for a in atoms}
    costs = [None]
    assumptions = [atom if change[a] else -atom for atom, a in chosen.items()]
    control.solve(assumptions, on_model=lambda model: costs.append(model.cost[0]))
    return costs[-1], [a for a in chosen.values() if change[a]]


@pytest.mark.parametrize("thresholds", [{}, LOWERED], ids=["usual", "lowered"])
@pytest.mark.parametrize("kind", KINDS)
def test_each_round_admits_every_cx_at_its_distance(kind, thresholds, monkeypatch):
    """This is the claim of the scope, the regions, the learnt reasons and rivals, the cubes, the
    rounded weights, and what is paid in advance. Changes outside the scope are left out."""
    lower(monkeypatch, thresholds)
    for seed, mdf, question, cxs in questions(kind, 30):
        space = question.space
        relaxation = Relaxation(mdf, question, Method(Style(saturate=seed % 4 == 0)))
        for _ in range(_MOST_ROUNDS):
            control = engine.ground(relaxation.program(), ["--models=0"])
            for y in cxs:
                cost, within = cost_in(control, y != space.x)
                assert cost == space.cost[within].sum(), seed
            *_, closest = engine.proposals(control)
            y = space.changed(closest.change)
            assert not space.broken(y)
            if mdf.has_strength(question, y):
                break
            relaxation.refine(closest)


@pytest.mark.parametrize("kind", ["listed", "incomplete", "awkward", "awkward-extension"])
def test_no_cx_holds_a_conflict_or_misses_a_core(kind):
    for seed, mdf, question, cxs in questions(kind, 150):
        relaxation, space = Relaxation(mdf, question, Method()), question.space
        for encoder, y in product(relaxation.encoders, cxs):
            first, second = encoder.conflicts() or ([], [])
            assert not (y[first] & y[second]).any(), seed
            assert all((y != space.x)[list(core)].any() for core in encoder.cores()), seed
            assert relaxation.floor() <= space.distance(y), seed


@pytest.mark.parametrize("kind", ["listed", "awkward", "casebase", "constrained"])
def test_merging_keeps_every_optimum(kind):
    merged = 0
    for seed, mdf, question, cxs in questions(kind, 80):
        reduction, space = Reduction(mdf, question, merge=True), question.space
        least, free = min(map(space.distance, cxs)), np.flatnonzero(reduction.space.free).tolist()
        changes = (c for size in range(len(free) + 1) for c in combinations(free, size))
        at_least = (c for c in changes if reduction.space.cost[list(c)].sum() == least)
        reached = {space.changed(e).tobytes() for c in at_least for e in reduction.expand(c)}
        assert {y.tobytes() for y in cxs if space.distance(y) == least} <= reached, seed
        merged += len(free) < space.free.sum()
    assert bool(merged) == (kind != "constrained")
