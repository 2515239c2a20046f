"""Probabilistic frameworks against the definitions, and how probabilities are read."""

import random
from fractions import Fraction
from functools import partial

import networkx as nx
import numpy as np
import pytest
from agreement import check_seeds
from graphs_drawn import seeds
from inline import LOWERED, Inline, lower, posed
from probabilities import draw
from reference import subsets

from mdf_asp import Framework, FrameworkModel, InputError, Problem, Session, evaluate, load
from mdf_asp.models.frameworks.query import Trial
from mdf_asp.models.incomplete.diagram import diagram_of
from mdf_asp.models.incomplete.measure import Budget, TooSlow
from mdf_asp.models.incomplete.shares import by_diagram, narrowing
from mdf_asp.models.incomplete.tradeoff import best_plans
from mdf_asp.models.incomplete.witness import Test as Passing


@pytest.mark.parametrize("encoding", ["direct", "lazy"])
def test_each_encoding_matches_the_definitions(encoding):
    check_seeds(draw, "any", partial(Inline, encoding=encoding), 30)


@pytest.mark.parametrize("session_of", [partial(Inline, encoding="auto"), Inline])
def test_decision_diagrams_match_them(session_of, monkeypatch):
    lower(monkeypatch, LOWERED)
    check_seeds(draw, "shares", session_of, 30)


@pytest.mark.parametrize("few", [0, 99], ids=["covered", "guessed"])
def test_a_diagram_gives_the_probability(few, monkeypatch):
    lower(monkeypatch, {"models.incomplete.diagram._FEW_ARGUMENTS": few})
    for seed in seeds(120):
        problem, truth = draw("any", seed)
        mdf, question = posed(problem)
        worlds = mdf.families[0].worlds
        whole = Passing(Trial(worlds.query, worlds.graph, question.input), True)
        share = by_diagram([whole], worlds.probability)
        assert share == truth.probability(truth.x, True) or worlds.query.semantics.name == "id", (
            seed
        )


def test_every_bound_on_the_way_holds_the_probability():
    for seed in seeds(60):
        problem, truth = draw("any", seed)
        mdf, question = posed(problem)
        worlds, exact = mdf.families[0].worlds, truth.probability(truth.x, True)
        bounds = list(narrowing(worlds.giving(question.input, True), worlds.probability, Budget()))
        assert all(low <= exact <= high for low, high in bounds) and bounds[-1] == (exact, exact)
        assert Inline(problem).evaluate().probabilities["true"] == float(exact)


def test_dropping_matched_plans_loses_no_best_change():
    for seed in seeds(150):
        problem, truth = draw("shares", seed)
        mdf, question = posed(problem)
        worlds, space = mdf.families[0].worlds, question.space
        try:
            diagram = diagram_of(
                [[Passing(Trial(worlds.query, worlds.graph, space.x), True)]], space.free
            )
        except TooSlow:
            assert worlds.query.semantics.name == "id"
            continue
        free = np.flatnonzero(space.free & worlds.graph.present).tolist()
        every = {
            change: (
                space.cost[list(change)].sum(),
                truth.probability(truth.x ^ {f"a{a}" for a in change}, True),
            )
            for change in subsets(free)
        }
        best = {
            c
            for c, (cost, p) in every.items()
            if not any(d < cost and q >= p for d, q in every.values())
        }
        best = {
            c for c in best if every[c][1] == max(q for d, q in every.values() if d == every[c][0])
        }
        plans = partial(
            best_plans,
            diagram,
            worlds.probability.chances(worlds.graph.parts.tolist()),
            space,
            2**40,
        )
        assert sorted(every[frozenset(change)] for _, change in plans(False)) == sorted(
            {every[c] for c in best}
        )
        assert best <= {frozenset(change) for _, change in plans(True)}, seed


def tree(size, rng):
    attacks = [
        (n, rng.randrange(n // 4, n // 2 + 1), Fraction(rng.randint(1, 9), 10))
        for n in range(2, size)
    ]
    return [(1, 0, Fraction(9, 10)), *attacks]


@pytest.mark.parametrize("semantics", ["gr", "st", "pr"])
def test_a_tree_of_many_parts_has_the_probability_of_its_recursion(semantics):
    attacks, chance = tree(150, random.Random(1)), [Fraction(1)] * 150
    for a, b, p in reversed(attacks):
        chance[b] *= 1 - p * chance[a]
    model = FrameworkModel(Framework.from_edges(attacks))
    with Session(Problem([model], goal=0, semantics=semantics, fixed=[1])) as session:
        assert session.evaluate().probabilities["true"] == float(chance[0])
        first, *_, last = session.frontier(target=True, delta=2).frontier
        assert last.reached_share > first.reached_share == float(chance[0])
        reach = f"{100 * last.reached_share - 1e-9:.10f}%"
        assert session.solve(target=True, reach=reach).distance == 2


def test_a_probability_that_is_too_hard_has_bounds_and_no_value(monkeypatch):
    lower(monkeypatch, {"models.incomplete.shares._MOST_ARGUMENTS": 0})
    lower(monkeypatch, {"models.incomplete.probabilistic.THOROUGH": 0})
    attacks = [*((n, "g", 0.1) for n in range(30)), *((n + 30, n, 0.5) for n in range(30))]
    answer = Inline(Problem([FrameworkModel(Framework.from_edges(attacks))], goal="g")).evaluate()
    low, high = answer.bounds["true"]
    assert answer.probabilities["true"] is None and low < 0.95**30 < high


def test_files_graphs_and_edges_say_the_same(write):
    path = write(
        "f.apx",
        "arg(g). 0.7 :: arg(a). 1::arg(b). 0::arg(c). .4::att(a,g). 1/2::att(b,g). att(c,g).",
    )
    graph = nx.DiGraph()
    graph.add_nodes_from([("a", {"probability": 0.7}), ("c", {"probability": 0})])
    graph.add_edges_from([("a", "g", {"probability": "0.4"}), ("b", "g", {"probability": 0.5})])
    graph.add_edge("c", "g", probability=float("nan"))
    edges = Framework.from_edges(
        [("a", "g", 0.4), "bg", "cg"], probability={"a": 0.7, "c": 0, ("b", "g"): 0.5}
    )
    built = [
        Problem([FrameworkModel(f)], goal="g") for f in (edges, Framework.from_networkx(graph))
    ]
    for problem in load(path, goal="g"), *built:
        assert evaluate(problem).probabilities == {"true": 0.36, "false": 0.64}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1.5::arg(b).", "from 0 to 1"),
        ("-0.2::att(a,a).", "from 0 to 1"),
        ("0,5::arg(b).", "from 0 to 1"),
        ("?arg(b).", "uncertain though others have probabilities"),
        ("?0.5::arg(b).", "uncertain though others have probabilities"),
        ("0.6::arg(a).", "two probabilities"),
        ("0.6::arg(g).", "both certain and uncertain"),
    ],
)
def test_a_bad_probability_is_an_error_with_its_line(write, line, cause):
    with pytest.raises(InputError, match=f"f.apx:2: .*{cause}"):
        load(write("f.apx", f"arg(g). 0.5::arg(a).\n{line}"), goal="g")


def test_it_is_the_only_model(write):
    with pytest.raises(InputError, match="must be the only model"):
        load(write("f.apx", "0.5::arg(g)."), write("g.apx", "arg(g)."), goal="g")
