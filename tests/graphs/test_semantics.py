"""Each semantics' check, its finder, and every property that it declares."""

import random
from dataclasses import replace

import pytest
import reference
from graphs_drawn import Drawn, members, seeds
from inline import Inline
from reference import extensions, subsets, within

from mdf_asp import Framework, FrameworkModel, InputError, Problem
from mdf_asp.graphs.labelling import ancestors, grounded, optimistic
from mdf_asp.graphs.semantics import MODULES, semantics_named
from mdf_asp.graphs.semantics.finder import Finder
from mdf_asp.graphs.semantics.record import Semantics


@pytest.fixture(params=MODULES)
def semantics(request):
    return semantics_named(request.param)


def bare(semantics):
    """The same semantics, with no property declared."""
    return Semantics(semantics.name, semantics.title, semantics.rules, semantics.judge)


def test_the_check_and_the_finder(semantics):
    for seed in seeds(40):
        drawn = Drawn(seed)
        truth = drawn.extensions(semantics.name)
        for record in [semantics] + [bare(semantics)] * (not semantics.grounded):
            finder = Finder(drawn.graph, None, record)
            for x in subsets(range(drawn.size)):
                assert record.judge(drawn.graph, drawn.mask(x)).output == (x in truth), seed
                for find, suits in (finder.holding, True), (finder.lacking, False):
                    suiting, found = {e for e in truth if (x <= e) == suits}, find(drawn.mask(x))
                    assert not suiting if found is None else members(found) in suiting, seed


def test_the_declared_properties_hold(semantics):
    for seed in seeds(300):
        drawn, name = Drawn(seed), semantics.name
        graph, truth, arguments = drawn.graph, drawn.extensions(name), frozenset(drawn.arguments)
        meeting = drawn.extensions("cf")
        for claimed, other in zip(("admissible", "complete", "stable"), ("ad", "co", "st")):
            meeting &= drawn.extensions(other if getattr(semantics, claimed) else "cf")
        assert truth == meeting if semantics.basic else truth <= meeting
        if measure := semantics.maximises:
            sizes = {x: members(measure.of(graph, drawn.mask(x))) for x in meeting}
            assert truth == {x for x in meeting if not any(sizes[x] < s for s in sizes.values())}
        assert truth or not semantics.always_exists
        assert not semantics.only or truth == {members(semantics.only(graph))}
        assert not semantics.grounded or truth == drawn.extensions("gr")
        if semantics.directional:
            cone = members(ancestors(graph, drawn.mask([0])))
            inner = extensions(cone, within(cone, drawn.attacks), name)
            assert {x & cone for x in truth} == set(inner)
        if semantics.reducible:
            (sure,) = drawn.extensions("gr")
            rest = arguments - sure - {b for a, b in drawn.attacks if a in sure}
            assert truth == {sure | x for x in extensions(rest, within(rest, drawn.attacks), name)}
        if semantics.covers_admissible:
            assert all(any(x <= e for e in truth) for x in drawn.extensions("ad"))
        for quantifier, other in (any, semantics.credulous_as), (all, semantics.skeptical_as):
            alike = drawn.extensions(other or name)
            for x in subsets(arguments):
                assert quantifier(x <= e for e in truth) == quantifier(x <= e for e in alike)


@pytest.mark.parametrize("encoding", ["lazy", "saturation", "direct"])
@pytest.mark.parametrize("copied, declares", [("st", False), ("st", True), ("pr", False)])
def test_a_copy_under_a_new_name_is_right(monkeypatch, copied, declares, encoding):
    """The recipe of docs/design.md: one record, one file of rules, one line of the registry."""
    from agreement import check
    from problems import draw

    from mdf_asp.asp import program
    from mdf_asp.graphs.semantics import record as records

    original, read = semantics_named(copied), program.rules
    copy = replace(original if declares else bare(original), name="xx")
    monkeypatch.setattr(program, "rules", lambda name: read(name).replace(f"M,{copied})", "M,xx)"))
    monkeypatch.setattr(records, "SEMANTICS", copy, raising=False)
    monkeypatch.setitem(MODULES, "xx", "record")
    for seed in seeds(12):
        problem, truth = draw("awkward", seed, semantics=[copied])
        models = [replace(model, semantics="xx") for model in problem.models]
        if not declares and copied == "pr":  # its check finds larger sets under the old name
            monkeypatch.setattr(
                "mdf_asp.graphs.semantics.preferred.SEMANTICS", replace(original, name="xx")
            )
        check(Inline(replace(problem, models=models), encoding), truth, random.Random(seed))


def test_an_unknown_semantics_lists_the_known_ones_and_suggests_none():
    model = FrameworkModel(Framework.from_edges(["ab"]), semantics="sts")
    with pytest.raises(InputError, match=r"expected gr \(grounded\), .*sst \(semi-stable\)"):
        Inline(Problem([model], goal="a"))


def test_the_labellings_of_an_incomplete_graph_bound_every_completion():
    for seed in seeds(400):
        drawn = Drawn(seed, doubts=3)
        sure, hoped = grounded(drawn.graph), optimistic(drawn.graph)
        for _, arguments, attacks in drawn.completions():
            (accepted,) = reference.extensions(arguments, attacks, "gr")
            out = {b for a, b in attacks if a in accepted}
            assert members(sure.accepted) & arguments <= accepted <= members(hoped.accepted)
            assert members(sure.out) & arguments <= out <= members(hoped.out)
