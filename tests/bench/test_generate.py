import pytest

from mdf_asp import Session, load


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("options", [[], ["--uncertain", 8]])
def test_questions_are_not_trivial_and_one_seed_gives_the_same_bytes(cli, tmp_path, options):
    for out, seed in ("a", 1), ("b", 1), ("c", 2):
        cli(
            "generate",
            "--random",
            "ba:60",
            "--random",
            "ws:40",
            "--out",
            out,
            "--seed",
            seed,
            *options,
        )
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != contents(tmp_path / "c")
    problems = sorted(tmp_path.glob("a/*/problem.toml"))
    assert len(problems) == 6
    for path in problems:
        assert Session(load(path)).solve().distance >= 2
        assert options or len({file.read_bytes() for file in path.parent.glob("m*")}) > 1


def test_a_query_file_gives_the_goal_and_odd_names_survive(cli, write, tmp_path):
    write("in/f.tgf", 'g\na"\nb,\nc\n#\na" g\nb, g\nc c\ng c\n')
    write("in/f.tgf.arg", "g\n")
    cli("generate", "in", "--out", "out", "--query", "accepted")
    problem = load(tmp_path / "out/accepted-f/problem.toml")
    assert Session(problem).solve().counterfactuals[0].remove == ['a"', "b,"]


def test_an_edited_problem_is_kept_and_stale_models_go(cli, tmp_path):
    command = "generate", "--random", "ba:30", "--query", "accepted", "--out", "out"
    cli(*command)
    cli(*command, "--models", 2)
    folder = tmp_path / "out/accepted-ba-30"
    assert sorted(path.name for path in folder.glob("m*")) == ["m1.af", "m2.af"]
    with (folder / "problem.toml").open("a") as file:
        file.write("# mine")
    before = contents(folder)
    assert "problem.toml: this file was edited" in cli(*command, code=2).stderr
    assert contents(folder) == before


def test_its_own_output_is_no_instance_and_linked_folders_are(cli, write, tmp_path):
    write("elsewhere/f.af", "p af 3\n1 3\n2 3\n")
    (tmp_path / "in").mkdir()
    (tmp_path / "in/link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "in/loop").symlink_to(tmp_path / "in")
    for out in "in/a", "in/a", "in/b":
        assert cli("generate", "in", "--query", "accepted", "--out", out).stdout.count("\n") == 1
