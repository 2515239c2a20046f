"""What each shortcut on frameworks claims, against brute force."""

from itertools import product

import numpy as np
import pytest
from graphs_drawn import Drawn, members, seeds
from reference import extensions, framework_model, subsets

from mdf_asp.graphs.semantics import MODULES, semantics_named
from mdf_asp.models.frameworks.learning import reasons_for
from mdf_asp.models.frameworks.member import Member
from mdf_asp.models.frameworks.prepaid import violations
from mdf_asp.models.frameworks.query import Query, Trial
from mdf_asp.models.frameworks.residual import bearing, residual
from mdf_asp.models.frameworks.verdict import holds

QUESTIONS = [("extension", False), *product(["contained", "accepted"], [False, True])]


def inputs(drawn, kind):
    return [x for x in subsets(range(drawn.size)) if kind != "accepted" or 0 in x]


def model(arguments, attacks, kind, name, skeptical):
    reasoning = "skeptical" if skeptical else "credulous"
    return framework_model(frozenset(arguments), frozenset(attacks), kind, name, reasoning, 0)


@pytest.mark.parametrize("name", MODULES)
def test_a_learnt_reason_covers_its_input_and_only_inputs_that_fail_too(name):
    for seed, (kind, skeptical) in product(seeds(40), QUESTIONS):
        drawn, query = Drawn(seed), Query(kind, semantics_named(name), skeptical, 0).normal()
        graph = drawn.graph if seed % 10 else drawn.graph.only(~drawn.mask([0]))
        there = members(graph.present)
        output = model(there, (p for p in drawn.attacks if {*p} <= there), kind, name, skeptical)
        every = inputs(drawn, kind)
        for y in drawn.rng.sample(every, min(len(every), 5)) + list(drawn.extensions("co"))[:2]:
            if y in every:
                reasons = reasons_for(Trial(query, graph, drawn.mask(y)), not output(y))
                covered = {
                    z for z in every for r in reasons if z >= {*r.keeps} and not z & {*r.omits}
                }
                assert y in covered and {output(z) for z in covered} == {output(y)}, (seed, query)


@pytest.mark.parametrize("name", MODULES)
def test_a_residual_gives_the_same_output_in_every_completion(name):
    for seed, (kind, skeptical) in product(seeds(60), QUESTIONS):
        drawn, query = Drawn(seed, doubts=3), Query(kind, semantics_named(name), skeptical, 0)
        completions = list(drawn.completions())
        likely = extensions(*drawn.rng.choice(completions)[1:], "co")
        for x in drawn.rng.choice(inputs(drawn, kind)), drawn.rng.choice(likely):
            x |= {0} if kind == "accepted" else set()
            rest = residual(Trial(query.normal(), drawn.graph, drawn.mask(x)))
            for included, *completion in completions:
                output = rest
                if not isinstance(rest, bool):
                    output = holds(rest.trial.on(rest.trial.graph.completion(included)))
                assert output == model(*completion, kind, name, skeptical)(x), (seed, query)


@pytest.mark.parametrize("name", MODULES)
def test_what_does_not_bear_on_a_goal_leaves_its_acceptance_alone(name):
    for seed, skeptical in product(seeds(150), (False, True)):
        drawn, query = Drawn(seed, size=6), Query("accepted", semantics_named(name), skeptical, 0)
        graph = drawn.graph.only(
            drawn.graph.present, np.array([drawn.rng.random() < 0.7 for _ in drawn.attacks])
        )
        simpler, rank = bearing(query, graph, drawn.mask([0]))
        attacks = frozenset(zip(graph.source.tolist(), graph.target.tolist()))
        whole = model(frozenset(drawn.arguments), attacks, "accepted", name, skeptical)
        for x in drawn.rng.choices(inputs(drawn, "accepted"), k=3):
            assert holds(Trial(simpler, graph.only(rank > 0), drawn.mask(x))) == whole(x), seed


@pytest.mark.parametrize("name", [name for name in MODULES if semantics_named(name).complete])
def test_every_extension_changes_a_member_of_each_violation(name):
    checked = 0
    for seed in seeds(400):
        drawn = Drawn(seed, doubts=seed % 3, size=6)
        each = (set(extensions(*completion, name)) for _, *completion in drawn.completions())
        common, member = (
            set.intersection(*each),
            Member(0, drawn.graph, False, True, every=seed % 3),
        )
        for x in subsets(range(drawn.size)) if common else ():
            for core in violations(member, semantics_named(name), drawn.mask(x)):
                assert all(core & (x ^ extension) for extension in common), seed
                checked += 1
    assert checked or semantics_named(name).only
