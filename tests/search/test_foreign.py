import pytest

from mdf_asp import EncodingError, InputError, Session, load, solve


@pytest.fixture
def witness(examples):
    return load(examples / "witness/problem.toml")


def test_a_users_optimum_is_claimed_not_proved(witness, examples):
    answer = solve(witness, encoding=examples / "encodings/stable.lp", n=None)
    assert (answer.status, [cx.remove for cx in answer.counterfactuals]) == ("claimed", [["b"]])


@pytest.mark.parametrize("name", ["cover", "loan", "patients", "witness"])
def test_the_exported_rules_are_a_working_encoding(examples, write, name):
    problem = load(examples / name / "problem.toml")
    rules = write("mine.lp", Session(problem).export("rules").program)
    assert solve(problem, encoding=rules).distance == solve(problem).distance


@pytest.mark.parametrize("rules", ["change(0).", "change(99).", "{ change(0) } = 0."])
def test_a_false_cx_is_the_encodings_fault(witness, write, rules):
    with pytest.raises(EncodingError, match="the encoding is at fault"):
        solve(witness, encoding=write("mine.lp", rules))


def test_a_users_none_is_claimed_too(witness, write):
    assert solve(witness, encoding=write("mine.lp", "change(0). :- change(0).")).status == "claimed"


def test_errors_in_a_users_encoding_have_a_line(witness, write):
    with pytest.raises(InputError, match=r"mine\.lp:2: syntax error"):
        solve(witness, encoding=write("mine.lp", "a.\nb c."))
