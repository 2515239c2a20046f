import csv
import getpass
import json
import shlex
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest


@pytest.fixture
def problems(examples, tmp_path):
    for name in "cover", "witness":
        shutil.copytree(examples / name, tmp_path / "problems" / name)
    return tmp_path / "problems"


def script(name, code):
    return "--solver", f"{name}={shlex.join([sys.executable, '-c', code])} {{problem}}"


def rows(tmp_path):
    path = tmp_path / "out/runs.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def start(tmp_path, *words):
    command = [sys.executable, "-m", "mdf_asp", "bench", "problems", "--out", "out", *words]
    return subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL)


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")


def test_a_campaign_records_reports_and_reruns_only_what_changed(cli, problems, tmp_path):
    command = "bench", problems, "--encoding", "auto", "--encoding", "direct --opt-strategy=bb"
    command += "--jobs", 2, "--out", "out"
    assert "PAR-2" in cli(*command).stdout
    assert sorted(run["distance"] for run in rows(tmp_path)) == [1, 1, 2, 2]
    direct = next(run for run in rows(tmp_path) if run["solver"] != "auto")
    assert direct["format"] == 2 and direct["rules"] > 0 and direct["peak_memory_mb"] > 0
    assert {"read", "ground", "solve"} <= direct["phases"].keys() and "clingo" in direct["versions"]
    assert direct["cpu_seconds"] > 0 and direct["machine"]["cores"] > 0 and direct["checked"]
    words = {word for value in direct["machine"].values() for word in str(value).split()}
    assert not words & {socket.gethostname(), getpass.getuser()}
    for name in "summary.csv", "instances.tex", "cactus-solving.png", "scatter-1.pdf":
        assert (tmp_path / "out" / name).stat().st_size
    with (problems / "cover/one.apx").open("a") as file:
        file.write("att(c,c).")
    assert "6 runs to do, 2 kept\n2 are done again" in cli(*command, "--repeat", 2).stderr
    with (tmp_path / "out/instances.csv").open() as file:
        assert [row["runs"] for row in csv.DictReader(file)] == ["2"] * 4


def test_failures_are_rows_and_a_wrong_optimum_is_flagged(cli, problems, tmp_path):
    solvers = [
        *script("crash", "import os; os.abort()"),
        *script("timeout", "import time; time.sleep(99)"),
        *script("memout", "import time; a = b'x' * 2**29; time.sleep(99)"),
        *script("error", "print('hello')"),
        *script("refused", "raise SystemExit(2)"),
        *script("+a_b%", """print('{"status": "optimal", "distance": 7}')"""),
    ]
    limits = "--time-limit", 3, "--memory-limit", 300, "--jobs", 2
    done = cli(
        "bench", problems / "cover", "--encoding", "auto", *solvers, *limits, "--out", "out", code=1
    )
    assert "DISAGREEMENT cover: auto says 2, +a_b% says 7" in done.stdout
    assert {run["solver"] for run in rows(tmp_path) if run["status"] == run["solver"]} == {
        "crash", "timeout", "memout", "error", "refused",
    }  # fmt: skip
    summary = {row[1]: row for row in csv.reader((tmp_path / "out/summary.csv").open())}
    assert summary["timeout"][2:5] == ["1", "0", "6.00"] and "'+a_b%" in summary
    assert r"+a\_b\% (WRONG)" in (tmp_path / "out/summary.tex").read_text()
    columns = {"crash": "crashed", "timeout": "time-out", "memout": "memory-out", "'+a_b%": "wrong"}
    for solver, column in (columns | {"refused": "refused"}).items():
        counted = [name for name, cell in zip(summary["solver"], summary[solver]) if cell == "1"]
        assert counted == ["problems", column, "threads"]


def test_a_killed_campaign_keeps_what_finished(cli, problems, tmp_path):
    encodings = [f"--encoding={name}" for name in ("auto", "direct", "lazy")]
    with start(tmp_path, *encodings) as process:
        wait_until(lambda: rows(tmp_path))
        process.kill()
    kept = len(rows(tmp_path))
    with (tmp_path / "out/runs.jsonl").open("a") as file:
        file.write('{"format": 1, "prob')
    assert (
        f"{6 - kept} runs to do, {kept} kept"
        in cli("bench", "problems", *encodings, "--out", "out").stderr
    )
    assert "0 runs to do, 6 kept" in cli("bench", "problems", *encodings, "--out", "out").stderr


def test_a_cluster_that_loses_a_worker_finishes(problems, examples, tmp_path):
    distributed = pytest.importorskip("distributed")
    # Each run reports where it is, then waits until a worker has been lost.
    gate = f"""import os, pathlib, sys, time
folder = pathlib.Path({str(tmp_path)!r})
assert folder not in pathlib.Path(sys.argv[1]).parents and os.path.exists(sys.argv[1])
(folder / f"worker-{{os.getppid()}}").touch()
while not (folder / "lost").exists(): time.sleep(0.02)
print('{{"status": "stopped", "distance": null}}')"""
    settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        shutil.rmtree(problems / "cover")
        own = "--encoding", "auto", "--encoding", examples / "encodings/stable.lp"
        with start(
            tmp_path, *own, *script("gate", gate), "--scheduler", cluster.scheduler_address
        ) as process:
            wait_until(lambda: list(tmp_path.glob("worker-*")))
            subprocess.run(["kill", "-9", next(tmp_path.glob("worker-*")).name[7:]], check=True)
            (tmp_path / "lost").touch()
    assert process.returncode == 0
    assert sorted(run["status"] for run in rows(tmp_path)) == ["claimed", "optimal", "stopped"]


def test_a_summary_that_is_not_ours_stops_the_campaign_before_it_starts(cli, problems, write):
    mine = write("out/summary.csv", "my,notes\n")
    assert "summary.csv: this file" in cli("bench", problems, "--out", "out", code=2).stderr
    assert mine.read_text() == "my,notes\n" and not (mine.parent / "runs.jsonl").exists()
    assert "finite" in cli("bench", problems, "--out", "o", "--time-limit", "inf", code=2).stderr


def test_linked_folders_are_run_and_a_report_without_a_ledger_is_renewed(cli, examples, tmp_path):
    (tmp_path / "problems").mkdir()
    (tmp_path / "problems/cover").symlink_to(examples / "cover")
    cli("bench", "problems", "--out", "out")
    assert [run["distance"] for run in rows(tmp_path)] == [2]
    (tmp_path / "out/.mdf-asp.json").unlink()
    assert "PAR-2" in cli("report", "out").stdout


def test_runs_of_format_1_report_and_resume(cli, write, tmp_path):
    """The first three lines come from release 0.1, and the others from 0.2."""
    folder = Path(__file__).with_name("format-1")
    old, problems = (folder / "runs.jsonl").read_text(), folder / "problems"
    write("out/runs.jsonl", old)
    cli("report", "out")
    with (tmp_path / "out/instances.csv").open() as file:
        outcomes = [(row["solver"], row["outcome"]) for row in csv.DictReader(file)]
    assert len(outcomes) == 7
    assert {("direct", "time-out"), ("sat", "crashed"), ("no", "refused")} < {*outcomes}
    quick = r"""quick=sh -c 'case $0 in *cover*) d=2;; *) d=1;; esac; """
    quick += r"""echo {\"status\": \"optimal\", \"distance\": $d}' {problem}"""
    sat = r"""sat=sh -c 'echo {\"status\": \"stopped\", \"distance\": null}; exit 10' {problem}"""
    solvers = "--solver", quick, "--solver", sat
    done = cli("bench", problems, *solvers, "--time-limit", 5, "--out", "out")
    assert "2 runs to do, 2 kept" in done.stderr
    assert (tmp_path / "out/runs.jsonl").read_text().startswith(old)
    assert [(run["solver"], run["status"]) for run in rows(tmp_path)[7:]] == [
        ("sat", "stopped")
    ] * 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--label", "other=x"], "--label: expected NAME=LABEL for one of 'auto'"),
        (["--par", "nan"], "--par: expected a factor"),
        (["--clock", "sun"], "--clock: unknown clock"),
        (["--optima", "missing.csv"], "missing.csv: cannot read it"),
    ],
)
def test_a_bad_option_of_the_report_costs_no_run(cli, problems, tmp_path, options, message):
    assert message in cli("bench", problems, "--out", "out", *options, code=2).stderr
    assert not (tmp_path / "out").exists()
