import json
import os
import pty
import subprocess
import sys
from xml.etree import ElementTree

import pytest

NAMES = ['say "hi"', "a,b", "50%", "é<b>&amp;", "=1+1", "back\\N", "$x$"]


@pytest.fixture
def chain(write):
    return write("chain.apx", "arg(a). arg(b). arg(c). att(a,b). att(b,c).")


def test_json_fields(cli, examples):
    problem = examples / "witness/problem.toml"
    answer = cli("solve", problem, "--json")
    assert [answer[key] for key in ("status", "distance", "lower_bound", "reason")] == [
        "optimal",
        1,
        1,
        None,
    ]
    expected = {
        "add": [],
        "remove": ["b"],
        "distance": 1,
        "flips": 3,
        "share": 1,
        "k": 8,
        "flipped": [],
    }
    assert answer["counterfactuals"][0].items() >= expected.items()
    assert "optimal" not in cli("verify", problem, "--remove", "b", "--json")
    assert cli("verify", problem, "--candidate", "a", "--optimal", "--json")["optimal"] is True
    assert cli("evaluate", problem, "--input", "b", "--json")["outputs"] == {"trial": "mixed"}
    assert (
        cli("exists", problem, "--delta", 0, "--json")["reason"]
        == "no change within delta = 0 flips every model"
    )
    assert [cx["flips"] for cx in cli("frontier", problem, "--json")["frontier"]] == [3]
    assert cli("solve", problem, "--k", "2^99999999999", "--json")["status"] == "none"


def test_framework_files_and_options(cli, chain):
    options = "--query", "extension", "--semantics", "gr,st", "--input=", "--costs", "a=5"
    assert cli("solve", chain, *options, "--threads", 4, "--json")["distance"] == 6
    assert "spares the fixed" in cli("solve", chain, *options, "--fixed", "c").stdout


def test_why_follows_the_chain(cli, chain):
    assert (
        "remove a => b accepted => c rejected" in cli("solve", chain, "--goal", "c", "--why").stdout
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["solve", "missing.toml"], "missing.toml: cannot read it"),
        (["solve", "chain.apx", "--goal", "z"], "--goal: unknown argument 'z'"),
        (["solve", "chain.apx", "--goal", "c", "--encoding", "dirct"], "did you mean 'direct'"),
        (["solve", "chain.apx", "--goal", "c", "--costs", "a"], "--costs: expected"),
        (["solve", "chain.apx", "--goal", "c", "--all", "--clingo=--seed=x"], "clingo rejects"),
        (["verify", "chain.apx", "--goal", "c"], "give either --candidate"),
        (["verify", "chain.apx", "--goal", "c", "--add", "a"], "cannot add 'a'"),
        (["draw", "chain.apx", "--goal", "c", "--out", "x.doc"], "must end in .svg"),
        (
            ["export", "chain.apx", "--goal", "b", "--semantics", "pr", "--reasoning", "skeptical"],
            "no one program",
        ),
    ],
)
def test_bad_input_is_one_line_and_exit_2(cli, chain, words, message):
    done = cli(*words, code=2)
    assert done.stdout == "" and done.stderr.count("\n") == 1 and message in done.stderr


def test_the_time_limit_is_exit_3(cli, hard):
    assert cli("frontier", hard, "--time-limit", 0.5, "--json", code=3)["status"] == "stopped"


def test_progress_shows_on_a_terminal_only(cli, hard):
    assert cli("solve", hard, "--time-limit", 1.3, code=3).stderr == ""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "mdf_asp", "solve", hard, "--time-limit", "1.5"]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=theirs)
    assert b"1 s, " in os.read(ours, 10_000)
    os.close(ours), os.close(theirs)


def test_python_started_in_the_checkout_finds_the_rules(examples):
    code = "import mdf_asp as m; print(m.solve(m.load('examples/loan/problem.toml')).distance)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=examples.parent) == b"1\n"


def test_a_closed_pipe_is_quiet(examples):
    command = [sys.executable, "-m", "mdf_asp", "solve", examples / "loan/problem.toml"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 1


def test_names_stay_text(cli, write, tmp_path):
    quoted = [json.dumps(name, ensure_ascii=False) for name in NAMES]
    write("f.apx", "arg(g)." + "".join(f"arg({name}). att({name},g)." for name in quoted))
    ask = "f.apx", "--goal", "g"
    assert cli("solve", *ask, "--json")["counterfactuals"][0]["remove"] == NAMES
    assert cli("verify", *ask, "--remove", '"a,b",50%', "--json")["distance"] == 2
    assert f"remove {', '.join(NAMES)}" in cli("draw", *ask, "--out", "f.dot").stdout
    assert cli("export", *ask).stdout.isascii()
    assert "é&lt;b>&amp;amp;" in (tmp_path / "f.dot").read_text()
    if subprocess.run(["sh", "-c", "command -v dot"], capture_output=True).returncode == 0:
        cli("draw", *ask, "--out", "f.svg")
        assert set(ElementTree.parse(tmp_path / "f.svg").getroot().itertext()) >= set(NAMES)


def test_a_large_framework_is_cut_and_uncertain_parts_are_dashed(cli, write, tmp_path):
    facts = "".join(f"arg({n}). att({n + 1},{n})." for n in range(200))
    write("f.apx", facts + "arg(200). ?att(0,1).")
    cli("draw", "f.apx", "--goal", 0, "--out", "f.dot")
    picture = (tmp_path / "f.dot").read_text()
    assert "other arguments" in picture and "style=dashed" in picture


def test_the_frontier_is_plotted(cli, examples, tmp_path):
    cli("frontier", examples / "patients/problem.toml", "--plot", "plots/f.png")
    assert (tmp_path / "plots/f.png").read_bytes().startswith(b"\x89PNG")
