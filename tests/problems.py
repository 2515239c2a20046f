"""Seeded small problems of every kind, each with its brute-force reference."""

import random
from itertools import product

import reference
from graphs_drawn import awkward_attacks
from reference import Reference, subsets

from mdf_asp import (
    CaseBase,
    Framework,
    FrameworkModel,
    Problem,
    ProgramModel,
    Stakeholder,
    TableModel,
)
from mdf_asp.core.sheet import Sheet
from mdf_asp.graphs.semantics import MODULES

QUANTIFIERS = ["forall-forall", "forall-exists", "exists-forall", "exists-exists"]


def some(rng, items, share):
    return [item for item in items if rng.random() < share]


def question(rng, elements, x, count, outputs):
    amount = rng.choice([rng.randint(1, count), rng.randint(1, 3), "all", "50%", "80%"])
    keys = rng.choice(
        [
            {"cx": "forall-forall"},
            {"cx": rng.choice(QUANTIFIERS)},
            {
                "k": rng.choice(
                    [rng.randint(1, 2 ** min(count, 5) + 1), f"2^{rng.randint(0, count)}"]
                )
            },
            {"flips": amount},
            {"flips": "all"},
            {"target": rng.choice(outputs), "reach": amount},
        ]
    )
    if rng.random() < 0.4:
        unit = rng.choice([1, 1, 2**31 // (4 * len(elements) + 1)])
        keys["costs"] = {a: rng.randint(1, 4) * unit for a in some(rng, elements, 0.6)}
    if rng.random() < 0.25:
        keys["fixed"] = some(rng, elements, 0.25)
    if rng.random() < 0.2:
        keys["delta"] = rng.randint(0, 4)
    return {**keys, "input": sorted(x)}


def frameworks(rng, uncertain=0, hard=False, semantics=None, query=None):
    """Given a list of `semantics`, the graphs are awkward ones."""
    awkward, asked = semantics, query
    elements = [f"a{n}" for n in range(rng.randint(2, 6))]
    pairs = list(product(elements, repeat=2))
    base = [
        (a, b) for a, b in some(rng, pairs, rng.uniform(0.1, 0.4)) if a != b or rng.random() < 0.4
    ]
    base += [(b, a) for a, b in some(rng, base, rng.choice([0, 0.6]))]
    base = awkward_attacks(rng, elements) if awkward else base

    def draw_query(query=None):
        if awkward:
            query = asked or query or rng.choice(["extension", "contained", "accepted"])
            return query, rng.choice(awkward), rng.choice(["credulous", "skeptical"])
        query = query or rng.choice(
            ["extension", "contained", "accepted"][hard and not uncertain :]
        )
        easy = not hard and query != "extension"
        semantics = "gr" if easy else rng.choice(["gr", "co", "st", "pr", "pr"][hard:])
        return query, semantics, rng.choice(["credulous", "skeptical"])

    shared, mixed = draw_query(), rng.random() < 0.35
    models, functions, queries = [], [], set()
    for number in range(rng.randint(1, 2 if uncertain else 5)):
        query = draw_query(rng.choice([None, shared[0]])) if mixed else shared
        arguments = some(rng, elements, 0.95)
        attacks = sorted(
            reference.within(arguments, some(rng, base, 0.85) + some(rng, pairs, 0.03))
        )
        parts = arguments + attacks
        doubts = (
            rng.sample(parts, min(len(parts), rng.randint(number == 0 and not awkward, uncertain)))
            if uncertain
            else []
        )
        sure = [a for a in arguments if a not in doubts], [a for a in attacks if a not in doubts]
        unsure = [a for a in arguments if a in doubts], [a for a in attacks if a in doubts]
        framework = Framework.from_edges(
            sure[1], sure[0], uncertain_arguments=unsure[0], uncertain_attacks=unsure[1]
        )
        models.append(FrameworkModel(framework, None, *query))
        for completion in reference.completions(*sure, *unsure):
            functions.append(reference.framework_model(*completion, *query, goal="a0"))
        queries.add(query[0])
    x = set(some(rng, elements, 0.85 if queries == {"accepted"} else 0.4))
    if rng.random() < 0.3:  # random sets are seldom extensions
        x = set(rng.choice([y for y in subsets(elements) if functions[0](y)] or [x]))
    goal = {"goal": "a0"} if "accepted" in queries else {}
    keys = question(rng, elements, x | set(goal.values()), len(functions), [True, False]) | goal
    return Problem(models, elements=elements, **keys), Reference(elements, functions, keys)


def casebase(rng):
    features, outcomes = list("pqrs")[: rng.randint(2, 4)], ["good", "poor"]
    cases = {
        f"c{n}": (
            frozenset(some(rng, features, 0.5)),
            outcomes[n] if n < 2 else rng.choice(outcomes),
        )
        for n in range(rng.randint(3, 7))
    }
    known = sorted({feature for held, _ in cases.values() for feature in held})
    new = some(rng, known, 0.9)
    base = CaseBase.from_cases([(id, *case) for id, case in cases.items()], default="poor", new=new)
    models, functions = [], []
    for _ in range(rng.randint(1, 4)):
        ranks = {feature: rng.randint(0, 3) for feature in known}
        tiers = [[f for f in known if ranks[f] == rank] for rank in range(rng.randint(0, 3))]
        default, other = outcomes if rng.random() < 0.2 else outcomes[::-1]
        models.append(Stakeholder(base, tiers, default))
        functions.append(reference.case_model(cases, new, tiers, default, other))
    x = some(rng, cases, rng.choice([1, 0.7]))
    keys = question(rng, list(cases), x, len(models), outcomes)
    return Problem(models, **keys), Reference(list(cases), functions, keys)


def functions(rng):
    elements, values = list("pqrs")[: rng.randint(1, 4)], list("012")[: rng.randint(2, 3)]
    models, outputs = [], []
    for _ in range(rng.randint(1, 6)):
        table = {x: rng.choice(values) for x in subsets(elements)}
        if rng.random() < 0.6:
            rows = [[*(str(int(a in x)) for a in elements), value] for x, value in table.items()]
            sheet = Sheet([*elements, "f"], rows, list(range(len(rows) + 1)), "table")
            models.append(TableModel(sheet, "f"))
        elif rng.random() < 0.5:
            rules = [
                f"output({value}) :- "
                + ", ".join(f'{"not " * (a not in x)}input("{a}")' for a in elements)
                + "."
                for x, value in table.items()
            ]
            models.append(ProgramModel("\n".join(rules)))
        else:
            weights, bound = {a: rng.randint(-2, 3) for a in elements}, rng.randint(0, 3)
            table = {x: str(int(sum(map(weights.get, x)) >= bound)) for x in table}
            text = "".join(f'w("{a}",{w}).' for a, w in weights.items())
            text += f"high :- #sum {{ W,A : input(A), w(A,W) }} >= {bound}."
            models.append(ProgramModel(text + 'output("1") :- high. output(0) :- not high.'))
        outputs.append(table)
    seen = sorted({value for table in outputs for value in table.values()})
    keys = question(rng, elements, some(rng, elements, 0.5), len(models), seen)
    lookups = [table.__getitem__ for table in outputs]
    return Problem(models, elements=elements, **keys), Reference(elements, lookups, keys)


def constraint(rng, elements):
    """Its keys, and the same as a function of x'."""
    first, second = ({*rng.sample(elements, rng.randint(1, min(3, len(elements))))} for _ in "ab")
    least, most = sorted(rng.choices(range(3), k=2))
    program = "".join(f'some :- input("{a}").' for a in sorted(first))
    program += "".join(f'other("{a}").' for a in sorted(second))
    program += f":- not some, #count {{ A : other(A), input(A) }} <= {least}."
    return rng.choice(
        [
            ({"among": first, "at_least": least}, lambda y: least <= len(y & first)),
            ({"among": first, "at_most": most}, lambda y: len(y & first) <= most),
            ({"among": first, "at_least": 1, "at_most": 1}, lambda y: len(y & first) == 1),
            ({"if": first, "then": second}, lambda y: second <= y or not first <= y),
            ({"program": program}, lambda y: y & first or len(y & second) > least),
        ]
    )


def constrained(rng):
    problem, truth = KINDS[rng.choice([k for k in KINDS if k != "constrained"])](rng)
    drawn = [constraint(rng, truth.elements) for _ in range(rng.randint(0, 2))]
    keys = {"max_changes": rng.randint(1, 3)} if rng.random() < 0.3 or not drawn else {}
    problem = problem.asking(constraints=[given for given, _ in drawn], **keys)
    conditions = [condition for _, condition in drawn]
    return problem, Reference(truth.elements, truth.models, truth.keys | keys, conditions)


def awkward(rng, semantics=(*MODULES,), query=None):
    return frameworks(rng, rng.choice([0, 0, 3]), semantics=semantics, query=query)


KINDS = {
    "awkward": awkward,
    "awkward-extension": lambda rng: awkward(rng, query="extension"),
    "constrained": constrained,
    "listed": frameworks,
    "reasoning": lambda rng: frameworks(rng, hard=True),
    "incomplete": lambda rng: frameworks(rng, uncertain=4),
    "incomplete-reasoning": lambda rng: frameworks(rng, uncertain=3, hard=True),
    "casebase": casebase,
    "functions": functions,
}


def draw(kind, seed, **settings):
    """Two in three have a CX; plain chance would give mostly "none"."""
    rng = random.Random(f"{kind} {seed}")
    while True:
        problem, truth = KINDS[kind](rng, **settings)
        if truth.optima or seed % 3 == 0:
            return problem, truth
