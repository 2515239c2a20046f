"""Many rows: a file of answers, resuming, and the report on multiplicity."""

import json

import pandas as pd
import pytest

import mdf_asp

HEADER = "id,weight_loss,healthy_diet,chronic_condition,appetite_loss,exercise,health"


@pytest.fixture
def rows(write):
    """All 32 possible patients, and a bad row among them."""
    lines = [f"p{n},{','.join(f'{n:05b}')},{'good' if n % 2 else 'poor'}" for n in range(32)]
    return write("rows.csv", "\n".join([HEADER, *lines[:9], "=bad,7,0,0,0,0,", *lines[9:]]))


@pytest.fixture
def problem(examples):
    return examples / "patients/problem.toml"


@pytest.mark.parametrize("change", ["cases", "features"])
def test_each_row_gets_the_answer_that_it_would_alone(cli, problem, rows, tmp_path, change):
    done = cli("solve", problem, "--change", change, "--inputs", rows, "--out", "a.jsonl")
    assert "row =bad: " in done.stderr and "1 error" in done.stdout
    answers = [json.loads(line) for line in (tmp_path / "a.jsonl").read_text().splitlines()]
    frame = pd.read_csv(rows)
    table = mdf_asp.solve_each(mdf_asp.load(problem, change=change), frame)
    assert [a["id"] for a in answers] == list(frame.id) == list(table.id)
    assert [a["distance"] for a in answers] == [answer.distance for answer in table.answer]
    for place in 0, 20, 32:
        alone = mdf_asp.solve(mdf_asp.load(problem, change=change, new=frame.iloc[place]))
        assert (answers[place]["status"], answers[place]["distance"]) == (
            alone.status,
            alone.distance,
        )


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv"])
def test_a_cut_off_file_is_resumed_and_another_is_left_alone(cli, problem, rows, tmp_path, name):
    command, path = ("solve", problem, "--inputs", rows, "--out", name), tmp_path / name
    cli(*command)
    whole = path.read_bytes()
    assert b"\n=" not in whole
    path.write_bytes(whole[: len(whole) // 2])
    assert "kept" in cli(*command).stdout and path.read_bytes() == whole
    assert (
        "same question" in cli(*command, "--flips", 1, code=2).stderr and path.read_bytes() == whole
    )


def test_a_cluster_writes_the_same_file(cli, problem, rows, tmp_path):
    distributed = pytest.importorskip("distributed")
    cli("solve", problem, "--inputs", rows, "--out", "here.csv")
    settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **settings) as cluster:
        cli(
            "solve",
            problem,
            "--inputs",
            rows,
            "--out",
            "there.csv",
            "--scheduler",
            cluster.scheduler_address,
        )
    here, there = (
        pd.read_csv(tmp_path / f"{name}.csv").drop(columns="reason") for name in ("here", "there")
    )
    assert here.equals(there)


def test_the_report_on_multiplicity(cli, problem, rows):
    report = cli("multiplicity", problem, "--inputs", rows, "--json")
    frame, loaded = pd.read_csv(rows).drop(index=9), mdf_asp.load(problem)
    one, every = (mdf_asp.Session(loaded).solve_each(frame, flips=flips) for flips in (1, "all"))
    outputs = pd.DataFrame([answer.outputs for answer in one.answer], frame.index)
    agree = outputs.nunique(axis=1) == 1
    assert (report["rows"], report["disagreeing"], list(report["errors"])) == (
        32,
        (~agree).sum(),
        ["=bad"],
    )
    assert report["accuracy"] == outputs.eq(frame.health, axis=0).mean().to_dict()
    assert report["dearer"] == (every.distance > one.distance)[agree].sum() > 0


def test_frameworks_have_no_rows(cli, examples, rows):
    done = cli("solve", examples / "cover/problem.toml", "--inputs", rows, "--out", "a.csv", code=2)
    assert "only trained models and case bases" in done.stderr
