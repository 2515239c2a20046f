"""Every encoding, kind of model, strength and question against the definitions.

SEEDS=0:5000 runs a longer campaign.
"""

import random

import clingo
import pytest
from graphs_drawn import seeds
from inline import LOWERED, LOWERED_ALONE, Inline, lower
from problems import KINDS, draw
from reference import subsets

from mdf_asp import InputError, Session

ENCODINGS = ["direct", "lazy", "whole", "cores", "saturation"]


def reached(truth, cx):
    y = truth.x - set(cx.remove) | set(cx.add)
    assert cx.distance == truth.distance_to(y)
    assert cx.flips == truth.flipped(y).total()
    assert cx.share == cx.flips / len(truth.models)
    assert cx.reached == (truth.complying(y) if "target" in truth.keys else None)
    assert cx.k == (truth.k(y) if truth.k(y) < 2**53 else None)
    return y


def check(session, truth, rng):
    assert session.evaluate().agree == truth.agree
    one = session.solve(why=True)
    assert (one.status, one.distance) == ("optimal" if truth.optima else "none", truth.distance)
    assert one.lower_bound == truth.distance
    assert [reached(truth, cx) in truth.optima for cx in one.counterfactuals] == [True] * bool(
        truth.optima
    )
    every = [reached(truth, cx) for cx in session.solve(n=None).counterfactuals]
    assert len(every) == len(truth.optima) and set(every) == truth.optima
    existence = session.exists()
    assert existence.exists == bool(truth.cxs) and existence.exists != bool(existence.reason)
    assert all(reached(truth, cx) in truth.cxs for cx in existence.counterfactuals)
    points = session.frontier().frontier
    assert all(reached(truth, cx) in truth.allowed for cx in points)
    count = "reached" if "target" in truth.keys else "flips"
    assert [(cx.distance, getattr(cx, count)) for cx in points] == truth.frontier()
    ways = [reached(truth, cx) for cx in session.solve(alternatives=3).counterfactuals]
    assert len(set(ways)) == len(ways) and set(ways) <= truth.minimal()
    assert list(map(truth.distance_to, ways)) == sorted(map(truth.distance_to, truth.minimal()))[:3]
    for y in rng.choice(list(subsets(truth.elements))), rng.choice(truth.cxs or [truth.x]):
        verdict = session.verify(y, optimal=True)
        assert (verdict.valid, verdict.optimal) == (y in truth.cxs, y in truth.optima)
        assert (verdict.distance, verdict.flips) == (truth.distance_to(y), truth.flipped(y).total())


def check_seeds(kind, session_of, usual):
    for seed in seeds(usual):
        problem, truth = draw(kind, seed)
        with session_of(problem) as session:
            try:
                check(session, truth, random.Random(seed))
            except Exception as error:
                error.add_note(f"seed {seed}: {truth.keys}")
                raise


@pytest.mark.parametrize("kind", KINDS)
def test_the_default_matches_the_definitions(kind):
    check_seeds(kind, lambda problem: Session(problem, time_limit=20), 20)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("kind", KINDS)
def test_each_encoding_matches_the_definitions(kind, encoding):
    check_seeds(kind, lambda problem: Inline(problem, encoding), 24)


@pytest.mark.parametrize("thresholds", [LOWERED, LOWERED_ALONE], ids=["together", "alone"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_paths_for_large_problems_match_them_on_small_ones(kind, thresholds, monkeypatch):
    lower(monkeypatch, thresholds)
    check_seeds(kind, Inline, 20)


@pytest.mark.parametrize("kind", [k for k in KINDS if k not in ("casebase", "functions")])
def test_the_portfolio_on_one_core_matches_them_where_specialists_lead(kind, monkeypatch):
    lower(monkeypatch, LOWERED)
    check_seeds(kind, lambda problem: Inline(problem, "auto"), 20)


@pytest.mark.parametrize("kind", KINDS)
def test_stock_clingo_solves_an_export_to_the_same_optimum(kind):
    for seed in seeds(30):
        problem, truth = draw(kind, seed)
        with Inline(problem) as session:
            try:
                program = session.export().program
            except InputError as refusal:
                assert "beyond what saturation can check" in str(refusal)
                continue
        control, costs = clingo.Control(["--warn=none"]), [None]
        control.add(program)
        control.ground()
        control.solve(on_model=lambda model, costs=costs: costs.append(model.cost[0]))
        assert costs[-1] == truth.distance, seed
