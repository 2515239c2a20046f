"""The evidence as text, as JSON and as a picture."""

import json
import re
import shutil
import subprocess

import pytest

needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


@pytest.fixture
def variants(write):
    """Three alike frameworks, and one in which z attacks the goal too."""
    facts = "arg(g). arg(z). " + "".join(f"arg(a{n}). att(a{n},g). " for n in range(40))
    for name in "one", "two", "three":
        write(f"{name}.apx", facts)
    write("four.apx", facts + "att(z,g).")
    return "one.apx", "two.apx", "three.apx", "four.apx", "--goal", "g"


def test_text_says_once_what_models_share_and_json_says_everything(cli, variants):
    text = cli("solve", *variants, "--why").stdout
    assert text.count("after: g is in the grounded extension") == 1
    assert "and 30 more: needed by every model\n  -z: needed by four\n" in text
    printed = cli("solve", *variants, "--why", "--json")
    (cx,) = printed["counterfactuals"]
    assert cx["needed_by"]["-z"] == ["four"] and len(cx["why"][0]["needs"]) == 40
    assert len(cx["why"][0]["extensions"]["before"]) == 41
    assert cx["why"][3]["lines"][1].count(", ") == 40
    assert "more" not in json.dumps(cx["why"])


def test_verify_and_evaluate_explain_too(cli, variants, examples):
    assert "still false" in cli("verify", *variants, "--remove", "z", "--why").stdout
    assert "why" not in cli("evaluate", *variants, "--json")
    assert cli("evaluate", *variants, "--why", "--json")["why"][3]["after"] is None
    for name, phrase in (
        ("patients", "(priority 1)"),
        ("loan", "would make it"),
        ("witness", "completion"),
    ):
        assert phrase in cli("evaluate", examples / name / "problem.toml", "--why").stdout


@needs_dot
def test_a_picture_merges_models_keeps_places_and_counts_what_it_leaves_out(
    cli, variants, tmp_path
):
    cli("draw", *variants, "--out", "f.dot")
    laid = json.loads(subprocess.check_output(["dot", "-Tjson0", tmp_path / "f.dot"]))
    nodes = {node["name"]: node for node in laid["objects"]}
    assert "one, two, three, before" in nodes["m0_0"]["label"] and "m2_0" not in nodes
    spots = {name: complex(*map(float, node["pos"].split(","))) for name, node in nodes.items()}
    shifts = [spots[name.replace("m0_0", "m0_1")] - spots[name] for name in spots if "m0_0" in name]
    assert max(abs(shift - shifts[0]) for shift in shifts) < 1
    marked = sum(name.startswith("m0_1_") and n["label"][0] == "-" for name, n in nodes.items())
    assert marked + int(re.search(r"(\d+) changes", nodes["m0_1"]["label"])[1]) == 41


def test_a_dot_file_needs_no_graphviz_and_functions_get_a_table(
    cli, examples, tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", "")
    cli("draw", examples / "debate/problem.toml", "--out", "f.dot")
    assert "penwidth=2.5" in (tmp_path / "f.dot").read_text()
    cli("draw", examples / "loan/problem.toml", "--out", "g.dot")
    assert "needed by" in (tmp_path / "g.dot").read_text()
