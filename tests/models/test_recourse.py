"""Ordered columns, learnt features, ties and changes to the new case, against the definitions."""

import random
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
import pytest
from graphs_drawn import seeds
from inline import Inline
from problems import question
from pytest import approx
from reference import Reference, case_model

from mdf_asp import CaseBase, InputError, Problem, Stakeholder, solve_each

SIZES = ["small", "medium", "large"]
VALUES = {"p": [0, 1], "kind": ["aaa", "bbb"], "n": [2, 3, 4], "size": SIZES}
ROWS = [dict(zip(VALUES, values)) for values in product(*VALUES.values())]


def features(row, direction):
    """An ordered column gives one feature for each value that the row has reached."""
    reached = (
        [n for n in (3, 4) if row["n"] >= n]
        if direction == "up"
        else [n for n in (2, 3) if row["n"] <= n]
    )
    sizes = range(SIZES.index(row["size"]))
    own = [("kind", row["kind"]), *[("p", 1)] * row["p"], *(("n", n) for n in reached)]
    return frozenset(own + [("size", size) for size in sizes])


def drawn(seed):
    """Stakeholders, and for each a function from the cases that count and a new row to a
    verdict."""
    rng = random.Random(seed)
    rows = [ROWS[0], ROWS[-1], ROWS[4], *rng.choices(rng.sample(ROWS, 3) + ROWS[:1], k=4)]
    outcomes = ["good", "poor", *rng.choices(["good", "poor"], k=5)]
    direction, ties = rng.choice(["up", "down"]), rng.choice(["attack", "majority", "drop"])
    cases = {
        str(n): (features(row, direction), outcome)
        for n, (row, outcome) in enumerate(zip(rows, outcomes))
    }

    def counts(held, outcome):
        own, other = (
            list(cases.values()).count((held, o)) for o in sorted({*outcomes}, key=outcome.__ne__)
        )
        return {"attack": True, "majority": own > other, "drop": not other}[ties]

    kept, x = {id: case for id, case in cases.items() if counts(*case)}, rng.choice(ROWS[18:])
    settings = {
        "ordered": {"n": direction, "size": SIZES},
        "ties": ties,
        "default": "poor",
        "new": x,
    }
    base = CaseBase.from_frame(pd.DataFrame(rows).assign(out=outcomes), outcome="out", **settings)
    orders = [
        [[column] for column in rng.sample(list(VALUES), rng.randint(0, 2))] for _ in range(3)
    ]

    def verdict(order, there, row):
        new = features(row, direction)
        tiers = [[f for f in new if f[0] == column] for (column,) in order]
        return case_model(kept, new, tiers, "poor", "good")(there)

    return (
        rng,
        [Stakeholder(base, order) for order in orders],
        [partial(verdict, o) for o in orders],
        list(cases),
        x,
    )


@pytest.mark.parametrize("encoding", ["auto", "direct"])
def test_setting_cases_aside_under_ordered_columns_and_ties(encoding):
    from agreement import check

    for seed in seeds(25):
        rng, models, verdicts, ids, x = drawn(seed)
        keys = question(rng, ids, ids, 3, ["good", "poor"])
        truth = Reference(ids, [partial(verdict, row=x) for verdict in verdicts], keys)
        check(Inline(Problem(models, **keys), encoding), truth, rng)


@pytest.mark.parametrize("encoding", ["auto", "whole", "direct"])
def test_changing_the_new_case(encoding):
    for seed in seeds(60):
        rng, models, verdicts, ids, x = drawn(seed)
        target, reach, fixed = (
            rng.choice(["good", "poor"]),
            rng.randint(1, 3),
            rng.sample(list(VALUES), seed % 2),
        )

        def distance(row, x=x):
            steps = {
                c: abs(values.index(row[c]) - values.index(x[c])) / (len(values) - 1)
                for c, values in VALUES.items()
            }
            return sum(steps.values())

        allowed = [row for row in ROWS if all(row[column] == x[column] for column in fixed)]
        cxs = [row for row in allowed if sum(v(ids, row) == target for v in verdicts) >= reach]
        least = min(map(distance, cxs), default=None)
        problem = Problem(models, change="features", target=target, reach=reach, fixed=fixed)
        answer = Inline(problem, encoding).solve(n=None, why=True)
        assert answer.distance == approx(least), seed
        found = sorted((cx.row for cx in answer.counterfactuals), key=ROWS.index)
        assert found == [row for row in cxs if distance(row) == least], seed


def test_learnt_features_make_sense_of_measurements():
    numbers = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"weight": numbers.normal(70, 10, 300).round(1), "age": numbers.integers(20, 80, 300)}
    )
    frame["out"] = np.where((frame.weight > 80) | (frame.age > 65), "poor", "good")
    new = {"weight": 91.25, "age": 40}

    def session(**keys):
        base = CaseBase.from_frame(frame, outcome="out", default="good", new=new, **keys)
        return Inline(
            Problem(
                [Stakeholder(base), Stakeholder(base, [["age"]])],
                change="features" if keys else None,
            )
        )

    assert "learn = 3" in session().evaluate().notes[0]
    answer = session(learn=2, ties="majority").solve()
    assert not answer.warnings and set(answer.outputs.values()) == {"poor"}
    assert answer.counterfactuals[0].changes == {"weight": (91.25, approx(80, abs=0.5))}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"ordered": ["size"]}, "holds text, so list its values"),
        ({"ordered": {"size": ["small", "large"]}}, "unknown value of 'size': 'medium'"),
        ({"ordered": ["m"]}, "unknown column 'm'"),
        ({"ties": "most"}, "unknown ties"),
        ({"learn": "deep"}, "learn must be a whole number"),
    ],
)
def test_bad_settings_are_refused(keys, message):
    frame = pd.DataFrame(ROWS).assign(out=["good", "poor"] * 18)
    with pytest.raises(InputError, match=message):
        Inline(
            Problem(
                [
                    Stakeholder(
                        CaseBase.from_frame(frame, outcome="out", default="good", new=0, **keys)
                    )
                ]
            )
        )


def test_a_row_with_an_unseen_value_is_told_so():
    frame = pd.DataFrame({"job": ["cook", "nurse"], "granted": ["no", "yes"]})
    base = CaseBase.from_frame(frame, outcome="granted", default="no")
    problem = Problem([Stakeholder(base)], change="features")
    seen, unseen = solve_each(problem, pd.DataFrame({"job": ["cook", "pilot"]})).answer
    assert not any("pilot" in warning for warning in seen.warnings)
    assert any("job=pilot" in warning for warning in unseen.warnings)
