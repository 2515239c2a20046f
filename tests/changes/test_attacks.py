"""How attacks are named, refused and listed. tests/test_patches.py checks the answers."""

import numpy as np
import pytest
from graphs_drawn import seeds
from inline import Inline, lower, posed
from patches import draw

from mdf_asp import Framework, FrameworkModel, InputError, Problem
from mdf_asp.models.frameworks.patches.enforcement import outdone_by_self_attacks
from mdf_asp.models.frameworks.patches.plain import decisive_choices
from mdf_asp.models.frameworks.verdict import holds


def asking(attacks, arguments=(), **keys):
    model = FrameworkModel(Framework.from_edges(attacks, arguments))
    return Inline(Problem([model], change="attacks", **keys))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"add": ["a->g"]}, "cannot add 'a->g': every model has it"),
        ({"remove": ["g->a"]}, "cannot remove 'g->a': no model has it"),
        ({"add": ["g->a"], "remove": ["g->a"]}, "cannot both add and remove"),
        ({"add": ["a"]}, "write 'a' as in a->b"),
        ({"add": ["a->h"]}, "unknown argument 'h'"),
        ({"candidate": ["a"]}, "given by add and remove"),
        ({"add": ["g->a"], "costs": {"a->g": 0}}, "must be a whole number"),
    ],
)
def test_a_bad_attack_is_named(keys, cause):
    with pytest.raises(InputError, match=cause):
        asking(["ag"], goal="g").verify(**keys)


def test_names_may_hold_arrows():
    session = asking([("a->b", "c")], ["a", "b->c"], goal="c")
    (cx,) = session.solve(fixed=['a->"a->b"', '"b->c" -> "a->b"']).counterfactuals
    assert (cx.remove, cx.attacks["remove"]) == (["a->b->c"], [("a->b", "c")])
    assert session.verify(remove=[("a->b", "c")]).valid
    with pytest.raises(InputError, match="several ways"):
        session.verify(remove=["a->b->c"])


def test_enf_facts_are_the_input_unless_one_is_given(cli, write):
    write("f.apx", "arg(a). arg(b). att(a,b).\nenf(b).")
    write("g.apx", "arg(a). arg(b). enf(a).")
    write("h.apx", "arg(a).\nenf(z).")
    ask = "--change", "attacks", "--query", "extension", "--semantics", "st", "--target", "true"
    assert cli("solve", "f.apx", *ask, "--json")["counterfactuals"][0]["add"] == ["b->a"]
    assert cli("solve", "f.apx", *ask, "--input", "a", "--json")["distance"] == 0
    assert "enf facts differ" in cli("solve", "f.apx", "g.apx", *ask, code=2).stderr
    assert "h.apx:2: 'z' must be a declared" in cli("solve", "h.apx", *ask, code=2).stderr
    assert cli("solve", "h.apx", *ask, "--input", "a", "--json")["distance"] == 0


@pytest.mark.parametrize("semantics", ["gr", "ad", "st"])
@pytest.mark.parametrize("target", [True, False])
def test_a_long_chain_needs_few_of_its_possible_attacks(semantics, target, monkeypatch):
    lower(monkeypatch, {"changes.attacks.space.MOST_CHOICES": 50_000})
    attacks = [(n + 1, n) for n in range(2000 + target)]
    answer = asking(attacks, goal=0, semantics=semantics, fixed=["1->0", "0->0"]).solve()
    assert (answer.status, answer.distance) == ("optimal", 1)


def test_a_window_that_cannot_grow_stops_with_its_bounds(monkeypatch):
    lower(monkeypatch, {"changes.attacks.space.MOST_CHOICES": 0})
    answer = asking(["ag", "bg", "cg"], goal="g", semantics="id").solve()
    assert (answer.status, answer.lower_bound, answer.distance) == ("stopped", 1, 3)
    assert "attacks to choose from" in answer.reason


def test_some_optimum_does_without_what_a_self_attack_outdoes():
    dropped = 0
    for seed in seeds(150):
        problem, truth = draw("attacks-strict", seed)
        space = posed(problem)[1].space.in_full()
        outdone = {*np.array(list(space.names()))[outdone_by_self_attacks(space)]}
        needless = [any(f"{sign} {a}->{b}" in outdone for sign, (a, b) in y) for y in truth.optima]
        assert not needless or not all(needless), seed
        dropped += any(needless)
    assert dropped


def test_a_patch_that_agrees_on_the_decisive_choices_gives_the_same_output():
    for seed in seeds(150):
        mdf, question = posed(draw("attacks", seed)[0])
        family, space, numbers = (
            mdf.families[0],
            question.space.in_full(),
            np.random.default_rng(seed),
        )
        graph = family.graphs[family.names[0]]
        # Adding and removing one attack at once is no patch.
        usable = space.x | ~np.isin(space.keys, space.keys[space.x])
        y = space.x ^ (usable & (numbers.random(len(usable)) < 0.1))
        trial = family.query.on(graph, space.point(y))
        idle = usable & ~decisive_choices(trial, space)
        for _ in range(8):
            z = y ^ (idle & (numbers.random(len(idle)) < 0.4))
            assert holds(family.query.on(graph, space.point(z))) == holds(trial), seed
