import csv
import json

import pytest

from mdf_asp import InputError
from mdf_asp.bench.report import write as writing
from mdf_asp.bench.report.folder import report_ledger
from mdf_asp.bench.report.verdicts import judge
from mdf_asp.bench.report.view import Options, View
from mdf_asp.bench.runs import BLANK, latest, read_runs
from mdf_asp.bench.scores import outcome_of

OURS = {"outside": False, "checked": True}


def run(solver, distance=2, seconds=1, problem="p", **fields):
    names = {"problem": problem, "family": problem, "solver": solver, "fingerprint": ""}
    result = {"status": "optimal", "distance": distance, "seconds": seconds, "time_limit": 5}
    return {"format": 2} | BLANK | names | result | fields


@pytest.fixture
def report(tmp_path, monkeypatch):
    """Leaves the plots empty, since drawing them takes most of the time."""
    monkeypatch.setattr(writing, "figure", lambda *_: b"")
    return lambda runs, **view: writing.write_report(runs, View(**view), report_ledger(tmp_path))


def table(path, *columns):
    with path.open() as file:
        return [tuple(row[column] for column in columns) for row in csv.DictReader(file)]


@pytest.mark.parametrize(
    ("runs", "known", "outcomes"),
    [
        ([run("a", **OURS), run("b", 3)], None, "solved wrong"),
        ([run("a", **OURS), run("b", 1)], None, "solved wrong"),
        ([run("a", **OURS), run("b", 1, checked=True)], None, "wrong solved"),
        ([run("a", **OURS), run("b", None, status="none")], None, "solved wrong"),
        ([run("a", **OURS), run("b", 3, status="timeout", late="optimal")], None, "solved wrong"),
        ([run("a", **OURS), run("b", 9, status="stopped", lower_bound=3)], None, "solved wrong"),
        ([run("a", **OURS), run("b", 9, status="stopped", lower_bound=2)], None, "solved time-out"),
        ([run("a", status="claimed", **OURS), run("b", 1)], None, "disputed disputed"),
        ([run("a"), run("b", 3)], None, "disputed disputed"),
        ([run("a"), run("b", 3)], 3, "wrong solved"),
        ([run("a", **OURS)], 1, "wrong"),
        ([run("a", 0.500001, **OURS), run("b", 0.5)], 0.500004, "solved solved"),
        ([run("a", 10**6, **OURS), run("b", 10**6 + 1)], None, "solved wrong"),
    ],
)
def test_who_is_wrong(runs, known, outcomes):
    judged, findings = judge(runs, {} if known is None else {"p": known})
    assert " ".join(map(outcome_of, judged)) == outcomes
    assert bool(findings) == ("wrong" in outcomes or "disputed" in outcomes)


def test_a_checked_cx_refutes_the_file_of_optima():
    (judged,), findings = judge([run("a", **OURS)], {"p": 3})
    assert outcome_of(judged) == "solved"
    assert findings == ["DISAGREEMENT p: a says 2, the file of optima says 3"]


def test_limits_are_never_mixed(report, tmp_path):
    shown = report([run("slow", seconds=4), run("idle", None, status="timeout", time_limit=0.05)])
    assert table(tmp_path / "summary.csv", "solver", "time limit", "speed-up") == [
        ("idle", "0.05", ""),
        ("slow", "5", ""),
    ]
    assert [("idle" in t, "slow" in t) for t in shown.tables.split("\n\n")] == [(1, 0), (0, 1)]
    assert {path.name for path in tmp_path.glob("*.png")} == {"cactus.png", "cactus-5s.png"}


def test_a_wrong_solver_is_marked_everywhere_and_is_not_the_virtual_best(report, tmp_path):
    runs = [run("a", seconds=2, problem=p, **OURS) for p in "pq"]
    shown = report([*runs, run("b", 3), run("b", problem="q")], labels={"b": "B"}, par=10)
    assert table(tmp_path / "summary.csv", "solver", "solved", "PAR-10", "mark")[-3:] == [
        ("a", "2", "2.00", ""),
        ("B", "1", "25.50", "wrong"),
        ("virtual best", "2", "1.50", ""),
    ]
    assert shown.tables.count("B (WRONG)") == 3
    assert (tmp_path / "summary.tex").read_text().count("B (WRONG)") == 3
    assert "B (WRONG)" in (tmp_path / "instances.tex").read_text()
    assert table(tmp_path / "instances.csv", "mark") == [("",), ("wrong",)] * 2


@pytest.mark.parametrize(
    ("clock", "score"), [("wall", "2.00"), ("cpu", "4.00"), ("solving", "1.00")]
)
def test_the_median_run_counts_on_the_chosen_clock(report, tmp_path, clock, score):
    runs = [run("a", seconds=s, cpu_seconds=2 * s, phases={"total": s / 2}) for s in (2, 1)]
    report([*runs, run("a", None, status="crash")], clock=clock)
    assert table(tmp_path / "summary.csv", "problems", "PAR-2") == [("1", score)]
    assert table(tmp_path / "instances.csv", "runs", "solved runs") == [("3", "2")]


def test_the_runs_of_a_replaced_problem_or_solver_are_left_out():
    old = [run("a", content="1"), *(run("b", content="2", repeat=n) for n in (1, 2))]
    new = run("b", content="2", fingerprint="new")
    assert latest([*old, new]) == [new]
    series = [run("a", problem=f"s/k-{k}", series="s", models=f"for {k}") for k in (8, 2)]
    assert latest(series) == series[1:]


def test_stale_plots_go_unless_they_are_not_ours(report, write, tmp_path):
    write("runs.jsonl", "".join(json.dumps(run(solver)) + "\n" for solver in "abc"))
    write("summary.csv", "family,solver,problems,solved,PAR-2,speed-up\r\n")
    for name in "scatter-1.png", "scatter-2.png", "scatter-7.png":
        write(name, "from a release without a ledger")
    assert "scatter-7.png" in report([run("a"), run("b")]).notes[-1]
    assert sorted(p.name for p in tmp_path.glob("s*.png")) == ["scatter-1.png", "scatter-7.png"]
    report([run("a")])
    assert [p.name for p in tmp_path.glob("s*.png")] == ["scatter-7.png"]


def test_the_next_report_keeps_the_options(report, tmp_path):
    name, optima = "direct --opt-strategy=bb", {"p": float("inf")}
    report(runs := [run(name)], par=10, optima=optima)
    options = Options(None, "cpu", [f"{name}=k=1"], None, None)
    view = View.saved_in(report_ledger(tmp_path)).changed(options, runs)
    assert view == View(10, "cpu", {name: "k=1"}, optima)


def test_plots_take_any_name_and_embed_no_type_3_font(tmp_path):
    runs = [run(r"_$\bad{$ 日本"), run("b", None, status="crash")]
    writing.write_report(runs, View(), report_ledger(tmp_path))
    for name in "cactus.pdf", "scatter-1.pdf":
        content = (tmp_path / name).read_bytes()
        assert b"/FontFile2" in content and b"/Type3" not in content


@pytest.mark.parametrize(
    ("fields", "message"),
    [({"seconds": "1"}, '"seconds" is missing or wrong'), ({"format": 3}, "a later release")],
)
def test_a_bad_line_is_named(write, tmp_path, fields, message):
    write("runs.jsonl", f"{json.dumps(run('a'))}\n{json.dumps(run('a') | fields)}\n")
    with pytest.raises(InputError, match=f"runs.jsonl:2: .*{message}"):
        read_runs(tmp_path)
