"""All that an explanation says must be true."""

import re
from itertools import product

import pytest
from graphs_drawn import Drawn, seeds
from inline import Inline
from reference import extensions, within

from mdf_asp import CaseBase, Framework, FrameworkModel, Problem, Stakeholder
from mdf_asp.graphs.semantics import MODULES, semantics_named

TITLES = {semantics_named(name).title: name for name in MODULES}


@pytest.mark.parametrize("name", MODULES)
def test_whatever_is_shown_as_an_extension_is_one(name):
    shown = 0
    kinds = product(["extension", "contained", "accepted"], ["credulous", "skeptical"])
    for seed, (kind, reasoning) in product(seeds(12), kinds):
        drawn = Drawn(seed)
        model = FrameworkModel(Framework.from_edges(drawn.attacks, drawn.arguments))
        x = {
            a for a in drawn.arguments if drawn.rng.random() < (0.9 if kind == "accepted" else 0.3)
        }
        keys = {"goal": 0, "input": x | {0}} if kind == "accepted" else {"input": x}
        problem = Problem([model], query=kind, semantics=name, reasoning=reasoning, **keys)
        for cx in Inline(problem).solve(why=True).counterfactuals:
            for picture in cx.why[0].pictures:
                labels = {int(a): label for a, label in picture.labels.items()}
                there = frozenset(a for a in labels if labels[a] != "absent")
                article, *_, title, _ = picture.caption.split()
                truth = extensions(there, within(there, drawn.attacks), TITLES[title])
                inside = {a for a in labels if labels[a] in ("accepted", "chosen")}
                assert TITLES[title] == name or (name, reasoning) == ("co", "skeptical")
                if article in ("no", "not"):
                    assert "accepted" not in labels.values()
                    assert not truth if article == "no" else inside not in truth
                    continue
                rejected = {a for a in labels if labels[a] == "rejected"}
                assert (
                    inside in truth
                    and rejected == {b for a, b in drawn.attacks if a in inside} & there
                )
                shown += 1
            for title, names in re.findall(
                r"an? (\S+) extension [^:]*: (.*)", "\n".join(cx.why[0].lines)
            ):
                listed = {"nothing"} if names == "nothing" else set(names.split(", "))
                accepted = (
                    {a for a, s in p.labels.items() if s == "accepted"} for p in cx.why[0].pictures
                )
                assert TITLES[title] == name and listed - {"nothing"} in accepted
    assert shown


@pytest.mark.parametrize("doubt", ["", "?arg(z)."])
def test_a_yes_for_lack_of_any_extension_says_so(cli, write, doubt):
    write("f.apx", f"arg(g). arg(a). arg(b). arg(c). att(a,g). att(b,c). att(c,c). {doubt}")
    ask = "f.apx", "--goal", "g", "--semantics", "st", "--reasoning", "skeptical", "--fixed", "a"
    for command in ["solve"], ["exists"], ["frontier"], ["verify", "--remove", "b"]:
        assert "no stable extension" in cli(*command, *ask).stdout
    assert "no stable extension" in cli("evaluate", *ask, "--input", "g,a,c").stdout
    assert "no stable extension" not in cli("verify", *ask, "--remove", "c").stdout


def test_the_completion_shown_flips_where_one_does():
    framework = Framework.from_edges(["bc", "ab"], uncertain_arguments="a")
    problem = Problem([FrameworkModel(framework)], goal="c", target=False)
    (evidence,) = Inline(problem).solve(why=True).counterfactuals[0].why
    assert (evidence.before, evidence.after) == (True, False) and "only a" in evidence.lines[0]


def test_a_chain_names_the_other_changes_that_it_needs():
    model = FrameworkModel(Framework.from_edges(["ag", "bg"]))
    (evidence,) = Inline(Problem([model], goal="g")).solve(why=True).counterfactuals[0].why
    assert evidence.lines[0] == "remove a, together with the change to b -> g accepted"
    base = CaseBase.from_cases(
        [(1, ["p"], "no"), (2, ["q"], "no"), (3, ["r"], "yes")], new=["p", "q"]
    )
    problem = Problem([Stakeholder(base, default="yes")])
    (evidence,) = Inline(problem).solve(why=True).counterfactuals[0].why
    assert evidence.lines[0].startswith("remove 1 (no), together with the change to 2 (no) ->")
