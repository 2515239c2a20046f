"""All that an explanation says must be true."""

import re
from itertools import product

import patches
import problems
import pytest
from graphs_drawn import Drawn, seeds
from inline import Inline, lower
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
            for picture in cx.why[0].scene.pictures:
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
                    {a for a, s in p.labels.items() if s == "accepted"}
                    for p in cx.why[0].scene.pictures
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
    assert (evidence.before, evidence.after) == (True, False) and evidence.completion == ["a"]


def test_a_chain_says_that_it_needs_other_changes():
    model = FrameworkModel(Framework.from_edges(["ag", "bg"]))
    (evidence,) = Inline(Problem([model], goal="g")).solve(why=True).counterfactuals[0].why
    assert evidence.lines[1] == "change: remove a, b together => g accepted"
    base = CaseBase.from_cases(
        [(1, ["p"], "no"), (2, ["q"], "no"), (3, ["r"], "yes")], new=["p", "q"]
    )
    problem = Problem([Stakeholder(base, default="yes")])
    (evidence,) = Inline(problem).solve(why=True).counterfactuals[0].why
    assert "change: remove 1 (no), 2 (no) together => default (yes) accepted" in evidence.lines


@pytest.mark.parametrize(
    ("draw", "kind"),
    [*((problems.draw, k) for k in ("listed", "casebase", "functions")), (patches.draw, "attacks")],
)
def test_a_model_needs_just_the_parts_without_which_it_fails(draw, kind):
    for seed in seeds(25):
        problem, truth = draw(kind, seed)
        for cx in Inline(problem).solve(why=True).counterfactuals:
            y = truth.changed(cx)
            parts = [(s, p) for s in cx.attacks for p in cx.attacks[s]] or cx.add + cx.remove
            for evidence, model, before in zip(cx.why, truth.models, truth.before, strict=True):
                wanted = truth.keys.get("target")
                complies = [
                    model(z) != before if wanted is None else model(z) == wanted
                    for z in (y, *(y ^ {part} for part in parts))
                ]
                needs = [p for p, still in zip(cx.parts, complies[1:]) if complies[0] and not still]
                assert (evidence.after, evidence.needs) == (model(y), needs), seed


def test_what_is_shown_after_a_patch_is_an_extension_of_the_patched_framework():
    for seed, name in product(seeds(20), ["gr", "st", "pr"]):
        drawn = Drawn(seed)
        model = FrameworkModel(Framework.from_edges(drawn.attacks, drawn.arguments))
        problem = Problem([model], goal=0, semantics=name, change="attacks", fixed=["0->0"])
        for cx in Inline(problem).solve(why=True).counterfactuals:
            (evidence,) = cx.why
            attacks = {(str(a), str(b)) for a, b in drawn.attacks} - {*cx.attacks["remove"]}
            attacks |= {*cx.attacks["add"]}
            truth = extensions(frozenset(map(str, drawn.arguments)), frozenset(attacks), name)
            assert set(evidence.scene.pictures[1].attacks) == attacks
            shown = evidence.extensions.get("after")
            assert not truth if shown is None else set(shown) in truth


def test_an_attack_between_cases_is_told_by_its_features_and_priority():
    cases = [(n, ["p"], "no") for n in range(5)] + [(5, ["q"], "yes"), (6, ["q"], "yes")]
    base = CaseBase.from_cases(cases, new=["p", "q"], default="yes")
    (evidence,) = Inline(Problem([Stakeholder(base, [["q"]])])).evaluate(why=True).why
    assert evidence.lines == [
        "case 0 and 4 like it (no) attacks the default, but 5 = 6 (yes) defeats it: "
        "only 5 has q (priority 1), which outranks the other's p"
    ]
    assert evidence.extensions == {"before": ["5", "6", "default"]}


def test_a_picture_counts_the_cases_that_it_leaves_out(monkeypatch):
    lower(monkeypatch, {"graphs.contrast._MOST_NODES": 2})
    cases = [(f"{feature}{n}", [feature], "no") for feature in "pq" for n in range(5)]
    base = CaseBase.from_cases([*cases, ("r", ["r"], "yes")], new=["p", "q"], default="yes")
    (cx,) = Inline(Problem([Stakeholder(base)])).solve(why=True).counterfactuals
    assert (cx.distance, cx.why[0].scene.hidden_changes) == (10, 5)
