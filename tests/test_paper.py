"""The paper's examples and propositions, statement by statement."""

from dataclasses import replace

import pytest
from inline import Inline
from problems import KINDS, QUANTIFIERS, draw
from reference import subsets

from mdf_asp import Framework, FrameworkModel, Problem, Session, load

TERM, AMOUNT = "LoanTermOver10Years", "LoanAmountBelow10k"


def changes(answer):
    return sorted(sorted(cx.add + cx.remove) for cx in answer.counterfactuals)


@pytest.fixture(params=["auto", "direct"])
def session(request, examples):
    return lambda name: Session(load(examples / name / "problem.toml"), encoding=request.param)


def test_example_1_all_reject_and_a_smaller_loan_flips_only_the_first(session):
    loan = session("loan")
    assert loan.evaluate().outputs == {"f1": "0", "f2": "0", "f3": "0"}
    assert loan.verify([AMOUNT]).flipped == ["f1"]


def test_example_2_one_is_exists_forall_and_the_other_forall_forall(session):
    loan = session("loan")
    assert loan.verify([AMOUNT], cx="exists-forall").valid
    assert not loan.verify([AMOUNT], cx="forall-forall").valid
    assert loan.verify([TERM], cx="forall-forall").valid


def test_example_3_only_the_closer_forall_forall_cx_is_optimal(session):
    loan = session("loan")
    assert changes(loan.solve(n=None)) == [[TERM]]
    assert changes(loan.solve(n=None, cx="forall-exists")) == [[AMOUNT], [TERM]]


@pytest.mark.parametrize("cx", QUANTIFIERS)
def test_example_4_both_are_valid_and_one_is_optimal(session, cx):
    answers = [session("loan").verify(y, optimal=True, cx=cx) for y in ([TERM], [TERM, AMOUNT])]
    assert [(a.valid, a.optimal) for a in answers] == [(True, True), (True, False)]


def test_example_5_values_of_f(session):
    assert [session("loan").verify(y).k for y in ([AMOUNT], [TERM], [TERM, AMOUNT])] == [2, 8, 8]


def test_example_6_the_8_cxs(session):
    loan = session("loan")
    assert [y for y in subsets([TERM, AMOUNT]) if loan.verify(y, k=8).valid] == [
        {TERM},
        {TERM, AMOUNT},
    ]
    assert changes(loan.solve(n=None, k=8)) == [[TERM]]


@pytest.mark.parametrize(
    ("semantics", "expected"),
    [("co", ["", "a", "b"]), ("pr", ["a", "b"]), ("st", ["b"]), ("gr", [""])],
)
def test_example_7_extensions(semantics, expected):
    model = FrameworkModel(Framework.from_edges(["ab", "ba", "bc", "cc"]), "f")
    session = Session(Problem([model], query="extension", semantics=semantics))
    assert [
        "".join(x) for x in subsets("abc") if session.evaluate(input=x).outputs["f"]
    ] == expected


def test_example_8_three_completions_and_necessary_or_possible_extensions(session):
    witness = session("witness")
    assert witness.evaluate().models == "3"
    outputs = [witness.evaluate(input=list(x)).outputs["trial"] for x in ("a", "b", "ab")]
    assert outputs == [True, "mixed", False]


@pytest.mark.parametrize("cx", QUANTIFIERS)
def test_examples_9_and_11_removing_b_is_optimal_for_every_pair(session, cx):
    witness = session("witness")
    assert witness.exists(cx=cx).exists
    assert witness.verify(["a"], optimal=True, cx=cx).optimal
    assert witness.verify(["b"], optimal=True, cx=cx).optimal == (cx != "forall-forall")


def test_example_10_values_of_f_and_optimal_k_cxs(session):
    witness = session("witness")
    assert [witness.verify(y).k for y in (["b"], ["a"])] == [2, 8]
    assert changes(witness.solve(n=None, k=2)) == [["a"], ["b"]]
    assert changes(witness.solve(n=None, k=8)) == [["b"]]


@pytest.mark.parametrize("k", range(1, 9))
def test_example_11_every_k_up_to_8(session, k):
    witness = session("witness")
    assert witness.exists(k=k).exists and witness.verify(["a"], optimal=True, k=k).optimal
    assert witness.verify(["b"], optimal=True, k=k).optimal == (k <= 2)


def test_example_12_all_three_clinicians_say_poor(session):
    assert list(session("patients").evaluate().outputs.values()) == ["poor"] * 3


def test_example_12_two_ways_to_convince_all(session):
    assert changes(session("patients").solve(n=None)) == [["C2", "C5"], ["C3", "C5"]]


def test_example_12_one_case_convinces_two(session):
    patients = session("patients")
    found = patients.solve(n=None, cx="forall-exists").counterfactuals
    assert {cx.remove[0]: [name[-1] for name in cx.flipped] for cx in found} == {
        "C2": ["1", "2"],
        "C5": ["1", "3"],
    }
    assert [(cx.distance, cx.flips) for cx in patients.frontier().frontier] == [(1, 2), (2, 3)]


def test_without_an_argument_outside_every_extension_the_problem_is_set_cover(session):
    assert changes(session("cover").solve(n=None)) == [["a", "b"], ["a", "c"], ["b", "c"]]


@pytest.mark.parametrize("kind", KINDS)
def test_propositions_1_to_3(kind):
    for seed in range(6):
        problem, truth = draw(kind, seed)
        session = Inline(replace(problem, reach=None))
        strengths = [{"cx": cx} for cx in QUANTIFIERS] + [{"k": 1}, {"k": f"2^{len(truth.models)}"}]
        y = min(truth.cxs or [truth.x], key=sorted)
        exists = [session.exists(**strength).exists for strength in strengths]
        verdicts = [session.verify(y, optimal=True, **strength) for strength in strengths]
        assert exists == [session.solve(**strength).status == "optimal" for strength in strengths]
        assert all(verdict.valid >= verdict.optimal for verdict in verdicts)
        for aa, ae, ea, *_ in exists, [verdict.valid for verdict in verdicts]:
            assert aa <= ae <= ea
        for row in exists, [(verdict.valid, verdict.optimal) for verdict in verdicts]:
            aa, _, ea, ee, k_one, k_all = row
            assert ea == ee == k_one and aa == k_all


def test_the_inverse_implications_fail(session):
    loan = session("loan")
    assert loan.exists(cx="forall-exists", fixed=[TERM]).exists
    assert not loan.exists(cx="forall-forall", fixed=[TERM]).exists
    assert loan.exists(cx="exists-forall", input=[AMOUNT]).exists
    assert "set a target" in loan.exists(cx="forall-exists", input=[AMOUNT]).reason
