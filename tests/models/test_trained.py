"""Trained models against every row of a small grid."""

import math
import random
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from classifiers import ESTIMATORS, GRID, Grid, problem_of, question, trained
from graphs_drawn import seeds
from inline import Inline, posed
from pytest import approx

from mdf_asp.search.board import Aim, Board
from mdf_asp.search.referee import Referee
from mdf_asp.search.specialists import run_specialist

pytestmark = pytest.mark.filterwarnings("ignore")

KINDS = [*ESTIMATORS, "mixed"]
STEPS = {"steps": {"real": 0.25}}


def cases(kind, usual, gaps=False):
    """A problem, a question about it, and the reference, several for each set of models."""
    for seed in seeds(usual):
        rng, classes = random.Random(f"{kind} {seed}"), 2 + seed % 2
        names = rng.sample(list(ESTIMATORS), 3) if kind == "mixed" else [kind] * rng.randint(1, 3)
        data, models = trained(rng, names, classes, gaps)
        for _ in range(3):
            x, keys = GRID.iloc[rng.randrange(len(GRID))].to_dict(), question(rng, models, classes)
            rows = GRID.assign(real=math.nan) if gaps else GRID
            x |= {"real": math.nan} if gaps else {}
            yield problem_of(data, models, input=x, **keys), models, Grid(models, x, keys, rows)


def check(session, truth):
    assert list(session.evaluate().outputs.values()) == list(map(str, truth.before))
    answer = session.solve(**STEPS)
    assert answer.distance == (None if truth.distance is None else approx(truth.distance)), (
        truth.keys
    )
    for cx in answer.counterfactuals:
        assert truth.is_cx[place := truth.place(cx.row)] and cx.flips == truth.flips[place]
        assert cx.distance * (1 - 1e-5) <= answer.lower_bound <= cx.distance
        assert cx.changes == {
            c: (truth.x[c], v) for c, v in cx.row.items() if v == v and v != truth.x[c]
        }


@pytest.mark.parametrize("kind", KINDS)
def test_every_command_matches_the_grid(kind):
    for number, (problem, _, truth) in enumerate(cases(kind, 3)):
        check(Inline(problem, "auto"), truth)
        check(session := Inline(problem, ["direct", "lazy"][number % 2]), truth)
        optima = np.flatnonzero(truth.is_cx & np.isclose(truth.distances, truth.distance or 0))
        assert session.exists(**STEPS).exists == (truth.distance is not None)
        listed = session.solve(n=None, why=True, **STEPS).counterfactuals
        assert sorted(truth.place(cx.row) for cx in listed) == list(optima), truth.keys
        for place in [7 * number % len(truth.rows), *np.flatnonzero(truth.is_cx)[-1:], *optima[:1]]:
            verdict = session.verify(truth.rows.iloc[place], optimal=True, **STEPS)
            assert (verdict.valid, verdict.optimal) == (truth.is_cx[place], place in optima)
            assert verdict.distance == approx(truth.distances[place])
        ways = [set(cx.changes) for cx in session.solve(alternatives=3, **STEPS).counterfactuals]
        assert not any(a <= b for a, b in combinations(ways, 2))
        if "target" not in truth.keys:
            points, most = [], 0
            for distance, fewer in sorted(
                zip(truth.distances[truth.allowed].round(9), -truth.flips[truth.allowed])
            ):
                points, most = (
                    points + [(approx(distance), -fewer)] * int(-fewer > most),
                    max(most, -fewer),
                )
            assert [(cx.distance, cx.flips) for cx in session.frontier(**STEPS).frontier] == points


@pytest.mark.parametrize("kind", ["forest", "histogram", "xgboost", "lightgbm"])
def test_a_missing_value_takes_its_own_way_through_the_trees(kind):
    for problem, _, truth in cases(kind, 3, gaps=True):
        check(Inline(problem, "auto"), truth)


@pytest.mark.parametrize("kind", KINDS)
def test_each_bound_and_each_specialist(kind):
    """No node is dearer than a row that reaches it, and the linear program finds the optimum."""
    for problem, _, truth in cases(kind, 3):
        mdf, asked = posed(problem.asking(**STEPS))
        (family,), space = mdf.families, asked.space
        scale, rows = space.layout.scale, truth.rows[truth.allowed]
        points = np.array(
            [
                [f.number(row[f.name], None) for f in family.data.features]
                for row in rows.to_dict("records")
            ]
        )
        if len(rows):
            costs = family.outlook(asked).node_cost[family.ensemble.leaves(points)] / scale
            assert (costs <= truth.distances[truth.allowed] + 1e-9).all()
        assert family.least_distance(asked) / scale <= (truth.distance or math.inf) + 1e-9
        for specialist in family.specialists(asked)[::-1] if asked.need.reachable else ():
            run_specialist(
                specialist, Referee(mdf, asked, False), board := Board(Aim(), lambda event: None)
            )
            assert board.lower / scale <= (
                math.inf if truth.distance is None else truth.distance + 1e-6
            )
            if board.done:
                assert (board.best and board.best.cx.distance) == approx(truth.distance), truth.keys
        assert board.done or "k" in truth.keys or kind not in ("logistic", "svm", "xgboost")


@pytest.mark.parametrize("kind", [k for k in ESTIMATORS if k not in ("logistic", "svm")])
def test_a_real_value_goes_just_past_its_threshold(kind):
    fine = pd.concat([GRID[GRID.real == 0].assign(real=real) for real in np.linspace(0, 1, 41)])
    for problem, models, truth in cases(kind, 2):
        answer, near = Inline(problem, "auto").solve(), Grid(models, truth.x, truth.keys, fine)
        assert near.distance is None or answer.distance <= near.distance * (1 + 1e-5)
        for cx in answer.counterfactuals:
            row = pd.DataFrame([truth.x | cx.row]).astype(GRID.dtypes)
            assert [str(model.predict(row[columns])[0]) for model, columns in models] == list(
                cx.outputs.values()
            )
            assert answer.lower_bound >= cx.distance * (1 - 1e-5)
            assert Inline(problem, "auto").verify(cx.row, optimal=True).optimal
            for (model, columns), (of, _, after) in zip(models, cx.scores.values()):
                if of.startswith("P("):
                    assert after == approx(
                        model.predict_proba(row[columns])[0, int(of[2:-1])], abs=1e-5
                    )


def test_scores_that_are_rounded_coarsely_lose_no_cx(monkeypatch):
    monkeypatch.setattr("mdf_asp.models.trained.encoders._ROOM", 64)
    for number, (problem, _, truth) in enumerate(cases("mixed", 3)):
        check(Inline(problem, ["direct", "lazy"][number % 2]), truth)
