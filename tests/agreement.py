"""Asks a session every question, and compares its answers with a reference."""

import random

from graphs_drawn import seeds


def reached(truth, cx):
    y = truth.changed(cx)
    assert cx.distance == truth.distance_to(y)
    assert cx.flips == truth.flipped(y).total()
    assert cx.share == float(truth.share(y))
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
    assert [(cx.distance, getattr(cx, truth.measure)) for cx in points] == truth.frontier()
    ways = [reached(truth, cx) for cx in session.solve(alternatives=3).counterfactuals]
    assert len(set(ways)) == len(ways) and set(ways) <= truth.minimal()
    assert list(map(truth.distance_to, ways)) == sorted(map(truth.distance_to, truth.minimal()))[:3]
    for y in rng.choice(truth.candidates()), rng.choice(truth.cxs or [truth.x]):
        verdict = session.verify(**truth.asked(y), optimal=True)
        assert (verdict.valid, verdict.optimal) == (y in truth.cxs, y in truth.optima)
        assert (verdict.distance, verdict.flips) == (truth.distance_to(y), truth.flipped(y).total())


def check_seeds(draw, kind, session_of, usual):
    for seed in seeds(usual):
        problem, truth = draw(kind, seed)
        with session_of(problem) as session:
            try:
                check(session, truth, random.Random(seed))
            except Exception as error:
                error.add_note(f"seed {seed}: {truth.keys}")
                raise
