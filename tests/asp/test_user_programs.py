"""Mistakes in a user's program that clingo would pass over."""

import random

import pytest
from clingo import ast

from mdf_asp import InputError, Problem, ProgramModel, load, solve
from mdf_asp.asp.statements import statements

OTHERWISE = "\noutput(1) :- p. output(0) :- not p."


def distance(text):
    model = ProgramModel("\n" + text + OTHERWISE)
    return solve(Problem([model], input=[], elements=["income", "debt", "1"])).distance


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('rich :- input("income"). p :- rihc.', "does not occur in any rule head: rihc"),
        ('p :- inptu("income").', "does not occur in any rule head"),
        ("p :- input(income).", r'write input\("income"\)'),
        ("p :- input(incom).", "unknown element 'incom'"),
        ("w(income). p :- w(A), input(A).", r'write input\("income"\)'),
        ("w(income,2). p :- #sum { W,A : w(A,W), input(A) } > 1.", "in quotes"),
        ("has(A) :- input(A). p :- has(debt).", r'write input\("debt"\)'),
        ("p :- input(A), A = debt.", r'write input\("debt"\)'),
        ("n(1..2). p :- n(N), input(N).", r'write input\("1"\)'),
        ('w("incom"). p :- w(A), input(A).', "did you mean 'income'"),
        ('n(0). p :- n(N), 6 / N > 1, input("debt").', "operation undefined"),
        ('p :- #sum { 3000000000 : input("debt") } > 5.', "'3000000000' is beyond"),
        ('n(100000). p :- n(N), N * N > 5, input("debt").', "arithmetic is beyond"),
        ('p :- 2**40 > 5, input("debt").', "arithmetic is beyond"),
        ('p :- @f = 1, input("debt").', "function 'f' not found"),
        ('p :- @f(1) = 1, input("debt").', "is not allowed"),
    ],
)
def test_a_mistake_is_an_error_with_its_line(text, message):
    with pytest.raises(InputError, match=f"program:2: .*{message}"):
        distance(text)


@pytest.mark.parametrize(
    "text",
    [
        '#defined q/0. p :- input("debt"), not q. #show r/1.',
        'on(A) :- input(A). on("derived") :- on("debt"). p :- on("derived").',
        'n(3). m(X) :- n(X+1). p :- m(X), 1000000 * X = 2000000, input("debt").',
        'f(1). p :- f(X), g(X) < g(X+1), |X| = 1, input("debt"), 1 <= { input(A) : input(A) }.',
        'q("a. b :- not q."). p :- q(_), #count { p : input("debt") } > 0.',
    ],
)
def test_what_only_looks_like_a_mistake_passes(text):
    assert distance(text) == 1


def test_loading_grounds_nothing(write):
    write("f.lp", "n(0). n(X+1) :- n(X). output(0).")
    problem = load(write("p.toml", 'input = []\nelements = ["a"]\n[[model]]\nprogram = "f.lp"'))
    assert solve(problem, time_limit=0.3).status == "stopped"


def atoms_by_clingo(node, is_positive=True):
    """Each body atom, from clingo's own syntax tree."""
    if node.ast_type == ast.ASTType.SymbolicAtom:
        for atom in node.unpool():
            yield atom.symbol.name, len(atom.symbol.arguments), is_positive
    elif node.ast_type == ast.ASTType.Literal:
        yield from atoms_by_clingo(node.atom, is_positive and node.sign == ast.Sign.NoSign)
    else:
        for key in node.child_keys:
            child, is_head = getattr(node, key), is_positive and key == "literal"
            for part in child if isinstance(child, ast.ASTSequence) else filter(None, [child]):
                yield from atoms_by_clingo(part, is_head)


def test_statements_have_the_atoms_that_clingo_parses():
    simple = [
        "p",
        "not q(X)",
        'r("a,b)",f(1,2))',
        "s(1;2,3)",
        "not not t'",
        "X < c",
        "f(X) != f(Y)",
        "c = 1..2",
        "|X| > 1",
        "nota",
        "_u((1,2))",
    ]
    rng = random.Random(0)

    def some():
        return ", ".join(rng.sample(simple, rng.randint(1, 2)))

    def literal():
        forms = [
            f"{rng.choice(simple)} : {some()}",
            f"c < #sum {{ W,c : {some()} ; c : {some()} }}",
            "not #count { c } d",
            f"c {{ p : {some()} ; q(1) }} d",
        ]
        return rng.choice([some(), some(), *forms])

    for _ in range(300):
        text, parsed = f"h :- {'; '.join(literal() for _ in range(3))}.", []
        ast.parse_string(text, parsed.append)
        (statement,) = statements(text)
        found = [(*atom.predicate, atom.is_positive) for atom in statement.body]
        assert found == [atom for part in parsed[1].body for atom in atoms_by_clingo(part)], text
