import json
import sys

import pytest

from mdf_asp.bench import execute as executing
from mdf_asp.bench.answers import read_answer
from mdf_asp.bench.jobs import Limits, Solver, jobs_of
from mdf_asp.bench.process import Outcome, watch
from mdf_asp.bench.scores import outcome_of


@pytest.fixture
def answered(monkeypatch):
    """The run of an outside solver that prints this answer."""

    def answered(problem, seconds=1, **answer):
        outcome = Outcome(0, json.dumps(answer).encode(), b"", seconds, 1, 1)
        monkeypatch.setattr(executing, "watch", lambda *_: outcome)
        (job,) = jobs_of([problem], [Solver("other", ("other",), True)], Limits(5, None, 1))
        return executing.execute(job)

    return answered


@pytest.mark.parametrize("code", [0, 10, 20, 30])
def test_the_usual_exit_codes_a_banner_and_a_float_pass(code):
    printed = b'c {v1} {"seed": 1}\n{"status": "optimal",\n "distance": 0.25}\ns OPTIMUM FOUND\n'
    fields, _ = read_answer(code, printed, b"")
    assert (fields["status"], fields["distance"]) == ("optimal", 0.25)


@pytest.mark.parametrize("distance", ["true", "-1", "NaN", '"2"', "null", "1e999"])
def test_what_is_no_distance_is_an_error(distance):
    fields, _ = read_answer(0, b'{"status": "optimal", "distance": %s}' % distance.encode(), b"")
    assert fields["status"] == "error" and '"distance"' in fields["error"]


@pytest.mark.parametrize(
    ("distance", "add", "fault"),
    [
        (2, ["a", "b"], None),
        (1, ["a"], "its CX is not one: a CX flips every model"),
        (1, ["a", "b"], "its own CX is at distance 2"),
        (1, ["nobody"], "its CX is not one: unknown element 'nobody'"),
    ],
)
def test_a_cx_is_checked(answered, examples, distance, add, fault):
    cxs = [{"add": add, "remove": []}]
    run = answered(examples / "cover", status="optimal", distance=distance, counterfactuals=cxs)
    assert run["checked"] == (fault is None)
    assert run["fault"].startswith(fault) if fault else run["fault"] is None


def test_a_problem_that_we_cannot_read_is_not_the_solvers_fault(answered, write):
    problem = write("p/problem.toml", "surprise = 1")
    run = answered(problem, status="optimal", distance=1, counterfactuals=[{"add": ["a"]}])
    assert outcome_of(run) == "solved" and not run["checked"]


def test_a_late_answer_is_a_time_out(answered, examples):
    run = answered(examples / "cover", seconds=5.01, status="optimal", distance=2)
    assert (run["status"], run["late"], outcome_of(run)) == ("timeout", "optimal", "time-out")


def test_a_child_that_is_left_behind_counts_and_does_not_hold_up_the_run():
    code = """import os, time
read, write = os.pipe()
if not os.fork():
    while time.process_time() < 0.3: pass
    time.sleep(0.3)
    os.write(write, b"x")
    time.sleep(99)
os.read(read, 1)"""
    outcome = watch([sys.executable, "-c", code], 60)
    assert outcome.ending == 0 and outcome.cpu_seconds > 0.2
