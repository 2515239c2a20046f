import random
from fractions import Fraction

import problems
import pytest
import reference
from agreement import check
from inline import LOWERED, Inline, lower

from mdf_asp import Framework, FrameworkModel, InputError, Problem, Session, solve, verify
from mdf_asp.models.incomplete.completions import Completions
from mdf_asp.models.incomplete.measure import Budget


def tangle(rng, size, attacks):
    pairs = {(rng.randrange(size), rng.randrange(size)) for _ in range(attacks)}
    return [f"u{n}" for n in range(size)], [(f"u{a}", f"u{b}") for a, b in sorted(pairs)]


def guarded(irrelevant=([], [])):
    """g is out in every completion: b1 certainly attacks it, b2 and b3 perhaps."""
    framework = Framework.from_edges(
        [("b1", "g"), ("b2", "g")],
        uncertain_arguments=["b2", *irrelevant[0]],
        uncertain_attacks=[("b3", "g"), *irrelevant[1]],
    )
    return Problem([FrameworkModel(framework, "f")], goal="g")


@pytest.mark.parametrize("seed", range(30))
def test_distinct_completions_are_counted(seed):
    arguments, attacks = tangle(random.Random(seed), 5, 7)
    graph = Framework.from_edges(
        [], uncertain_arguments=arguments[1:], uncertain_attacks=attacks
    ).graph
    count = len(reference.completions(arguments[:1], [], arguments[1:], attacks))
    counted = Completions(graph)
    assert (
        counted.bounds() == (count, count)
        and len(list(counted.each(graph.parts.tolist()))) == count
    )
    halves = [counted.decide({}, seed % len(graph.parts), value) for value in (False, True)]
    assert sum(counted.count(half, Budget()) for half in halves) == count
    assert counted.share(halves[0], Budget()) == Fraction(counted.count(halves[0], Budget()), count)


@pytest.mark.parametrize(
    ("strength", "distance"),
    [
        ({}, 3),
        ({"flips": "25%"}, 1),
        ({"flips": "26%"}, 2),
        ({"flips": "51%"}, 3),
        ({"k": "2^64"}, 1),
    ],
)
def test_parts_that_are_too_hard_to_count_delay_nothing(strength, distance):
    answer = Session(guarded(tangle(random.Random(0), 600, 2400))).solve(**strength)
    assert (answer.status, answer.distance) == ("optimal", distance)
    assert answer.models.startswith("between") and answer.counterfactuals[0].flips is None
    assert answer.counterfactuals[0].share == 2.0 ** (distance - 3)


def test_the_frontier_of_uncountably_many_completions():
    points = Session(guarded(tangle(random.Random(0), 600, 2400))).frontier().frontier
    assert [(cx.distance, cx.share) for cx in points] == [(1, 0.25), (2, 0.5), (3, 1)]


@pytest.mark.parametrize(("parts", "share", "left"), [(16, "90%", 0), (8, "50%", 1), (8, "10%", 3)])
def test_shares_where_every_part_matters(parts, share, left):
    attackers = [f"b{n}" for n in range(parts)]
    attacks = [(attacker, "g") for attacker in ["c", *attackers]]
    model = FrameworkModel(Framework.from_edges(attacks, uncertain_arguments=attackers))
    assert solve(Problem([model], goal="g", flips=share)).distance == 1 + parts - left


def test_a_size_with_thousands_of_digits_is_readable():
    assert solve(guarded(([f"u{n}" for n in range(20_000)], []))).models == "about 1.59e6021"


def test_direct_refuses_to_list_many_completions():
    with pytest.raises(InputError, match=r"more than 4,096 completions.*--encoding auto"):
        solve(guarded(([f"u{n}" for n in range(11)], [])), encoding="direct")


def test_a_no_names_completions():
    assert "the completion with only b3->g" in verify(guarded(), remove=["b1", "b2"]).reason
    reason = Session(guarded()).solve(input=["g", "b2"]).reason
    assert (
        "true in the completion with no uncertain part, but false in the completion with only b2"
        in reason
    )


def nearly_all(seed):
    """All but one or two completions must have x' as an extension."""
    rng, arguments = random.Random(seed), list("abcde")
    attacks = sorted({tuple(rng.sample(arguments, 2)) for _ in range(9)})
    rng.shuffle(attacks)
    sure, unsure, semantics = attacks[2:], attacks[:2], rng.choice(["co", "st"])
    keys = {"input": rng.sample(arguments, 2), "target": True, "reach": rng.choice([2, 3, 3])}
    graphs = reference.completions(arguments, sure, [], unsure)
    functions = [reference.framework_model(*graph, "extension", semantics) for graph in graphs]
    framework = Framework.from_edges(sure, arguments, uncertain_attacks=unsure)
    problem = Problem([FrameworkModel(framework, None, "extension", semantics)], **keys)
    return problem, reference.Reference(arguments, functions, keys)


def test_extensions_of_nearly_all_completions():
    for seed in range(150):
        problem, truth = nearly_all(seed)
        answer = solve(problem, n=None, encoding="lazy")
        assert (answer.distance, len(answer.counterfactuals)) == (truth.distance, len(truth.optima))


@pytest.mark.parametrize("semantics", ["co", "pr"])
def test_an_uncertain_argument_that_attacks_itself_is_never_defended(semantics):
    pairs = [("d1", "f1"), ("f1", "d1"), ("d2", "f2"), ("f2", "d2")]
    attacks = [*pairs, ("f1", "u"), ("f2", "u"), ("u", "u")]
    model = FrameworkModel(Framework.from_edges(attacks, ["z"], uncertain_arguments=["u"]))
    problem = Problem([model], query="extension", semantics=semantics, input=["d1", "d2"])
    for delta in None, 1:
        answer = Session(problem).solve(delta=delta)
        assert (answer.distance, answer.counterfactuals[0].add) == (1, ["z"])


@pytest.mark.parametrize("seed", [6033, 6090, 6103, 6163])
def test_acyclic_residuals_and_candidates_without_the_goal(seed, monkeypatch):
    """These problems reach the grounded shortcuts from another semantics, or a vacuous yes."""
    lower(monkeypatch, LOWERED)
    problem, truth = problems.draw("incomplete-reasoning", seed)
    check(Inline(problem, "auto"), truth, random.Random(seed))
