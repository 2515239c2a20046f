"""A limit that the user set is never dropped."""

from dataclasses import replace

import pytest

from mdf_asp import InputError, Session, load, solve

ANY_ONE = 'query = "extension"\nsemantics = "st"\ninput = ["a", "b", "c"]\n'
MODEL = '[[model]]\nfile = "f.apx"\n'


@pytest.fixture
def problem(write):
    """Removing any one of a, b and c is a CX."""
    write("f.apx", "arg(a). arg(b). arg(c).")
    return lambda keys="", tables="": write("p.toml", ANY_ONE + keys + "\n" + MODEL + tables)


def removals(answer):
    found = (
        answer["counterfactuals"] if isinstance(answer, dict) else map(vars, answer.counterfactuals)
    )
    return sorted("".join(cx["remove"]) for cx in found)


def test_options_add_to_each_other_and_to_the_file(cli, problem):
    def optima(path, *options):
        return removals(cli("solve", path, "--all", "--json", *options))

    assert optima(problem(), "--fixed", "a", "--fixed", "c") == ["b"]
    assert optima(problem('fixed = ["a"]'), "--fixed", "c") == ["b"]
    assert optima(problem('fixed = ["a", "b"]'), "--free", "a") == ["a", "c"]
    assert optima(problem("costs = {a = 5, b = 5}"), "--costs", "c=3", "--costs", "b=3") == [
        "b",
        "c",
    ]
    assert optima(problem(), "--max-changes", 0) == []
    assert cli("verify", problem(), "--remove", "a", "--remove", "b", "--json")["distance"] == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--delta", 1, "--delta", 2], "--delta takes one value, and is given 2 times"),
        (["-n", 1, "-n", 2], "-n takes one value"),
        (["--costs", "a=2", "--costs", "a=3"], "one value for each name"),
        (["--fixed", "a", "--free", "a"], "both fixed and free"),
        (["--free", "z"], "--free: unknown element 'z'"),
    ],
)
def test_options_that_contradict_each_other_are_refused(cli, problem, options, message):
    assert message in cli("solve", problem(), *options, code=2).stderr


def test_keywords_add_to_the_problem_for_one_question(problem):
    session = Session(load(problem('fixed = ["a"]'), costs={"c": 2}))
    assert removals(session.solve(n=None, fixed=["b"])) == ["c"]
    assert removals(session.solve(n=None, costs={"b": 2})) == ["b", "c"]
    assert removals(session.solve(n=None, free=["a"])) == ["a", "b"]
    assert removals(
        Session(load(problem('fixed = ["a"]'), free=["a"])).solve(n=None, fixed=["a"])
    ) == ["b", "c"]


def test_an_iterator_holds_for_every_question(problem):
    session = Session(replace(load(problem()), fixed=map(str, "ab")))
    assert [removals(session.solve(n=None)) for _ in range(2)] == [["c"], ["c"]]


def test_constraints_from_a_file_an_option_and_python(cli, problem, write):
    write(
        "rules.lp",
        'gone(A) :- pair(A), not input(A). pair("a"; "b").\n:- #count { A : gone(A) } = 1.',
    )
    path = problem(tables='[[constraint]]\nprogram = "rules.lp"')
    assert removals(solve(load(path), n=None)) == ["c"]
    keep_c = {"among": ["c"], "at_least": 1}
    assert removals(solve(load(path, constraints=[keep_c]), n=None)) == ["ab"]
    reason = cli("verify", problem(), "--constraint", "rules.lp", "--remove", "a", "--json")[
        "reason"
    ]
    assert reason == "the candidate breaks the constraints in rules.lp"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('among = ["a"]', "toml:8: among needs at_least"),
        ('among = ["z"]\nat_most = 1', "toml:8: unknown element 'z'"),
        ('among = ["a"]\nat_least = 2\nat_most = 1', "toml:9: at_least is 2"),
        ('among = ["a"]\nat_mots = 1', "toml:9: unknown key 'at_mots'; did you mean 'at_most'"),
        ('among = ["a"]\nthen = ["b"]', "toml:9: then does not go with among"),
        ('if = ["a"]', "toml:8: if needs then"),
        ("", "toml:7: a constraint needs among, if or program"),
        ('program = "f.lp"', "f.lp:1: .*a choice"),
    ],
)
def test_a_bad_constraint_names_its_line(problem, write, keys, message):
    write("f.lp", "{ p }.")
    with pytest.raises(InputError, match=message):
        load(problem(tables=f"[[constraint]]\n{keys}"))
