import csv
import hashlib
import re
import tomllib

import pytest
from bench.shares import measure

from mdf_asp import InputError, Session, load
from mdf_asp.bench.generator.generate import generate_all
from mdf_asp.bench.generator.recipe import Recipe, Variation, read_settings, read_strengths
from mdf_asp.graphs.semantics import MODULES


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def generate(tmp_path):
    """Returns the problem files."""

    def generate(*shapes, out="out", seed=1, files=(), queries=None, settings=(None,) * 3, **given):
        usual = {"models": 5, "uncertain": None, "probabilities": False, "spread": 0.5}
        recipe = Recipe(seed, Variation(**usual | given, doubt=0.05), read_settings(*settings), [])
        list(generate_all(files, shapes, queries, recipe, tmp_path / out))
        return sorted((tmp_path / out).glob("*/problem.toml"))

    return generate


@pytest.mark.parametrize("uncertain", [None, 8])
def test_multiplicity_matters_and_the_optimum_is_not_the_goals_attackers(generate, uncertain):
    """The second graph is too large for the generator to choose its draft by solving."""
    answers = [measure(path) for path in generate("ba:60", "ws:400", uncertain=uncertain)]
    assert answers == [{"dearer": True, "indirect": True}] * 2 + [{"dearer": True}] * 4


def test_one_seed_gives_the_same_bytes_everywhere(generate, write, tmp_path):
    attacks = (f"{a} {a * step % 41 + 1}\n" for a in range(1, 42) for step in (3, 7)[a % 2 :])
    files = [write("f.af", "p af 41\n" + "".join(attacks))]
    for seed in 1, 2:
        generate(files=files, out=f"{seed}", seed=seed)
    assert contents(tmp_path / "1") != contents(tmp_path / "2")
    written = b"".join(content for _, content in sorted(contents(tmp_path / "1").items()))
    assert hashlib.sha256(written).hexdigest()[:16] == "e976b55710a42a88"


def test_the_spread_sets_how_far_the_models_differ(generate):
    distances = []
    for spread in 0, 0.5, 1:
        (path,) = generate("er:500", out=f"{spread}", queries=["contained"], spread=spread)
        distances.append(Session(load(path)).solve(flips=1).distance)
    assert distances[0] > distances[1] > distances[2]


@pytest.mark.parametrize(
    "settings",
    [*((name, None, None) for name in MODULES), ("pr", "skeptical", None), (None, None, "attacks")],
)
def test_the_models_agree_under_any_setting(generate, settings):
    paths = generate("ba:20", settings=settings)
    assert len(paths) == 3
    for problem in map(load, paths):
        assert set(Session(problem).evaluate().outputs.values()) == {False}
    problem = load(paths[0])
    assert (problem.semantics, problem.reasoning, problem.change) == (
        settings[0] or "gr",
        *settings[1:],
    )


@pytest.mark.parametrize(("probabilities", "mark"), [(False, r"\?"), (True, r"0\.[1-9]::")])
def test_as_many_parts_are_uncertain_as_were_asked_for(generate, probabilities, mark):
    paths = generate("ba:60", uncertain=100, probabilities=probabilities)
    texts = [path.with_name("m1.apx").read_text() for path in paths]
    assert [len(re.findall(f"^{mark}a", text, re.M)) for text in texts] == [100] * 3


def test_too_many_parts_are_refused_and_the_other_instances_are_written(generate, tmp_path):
    with pytest.raises(InputError, match="too many parts for accepted-u100-er-10;"):
        generate("er:10", "ba:60", uncertain=100, queries=["accepted"])
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["accepted-u100-ba-60"]


@pytest.mark.parametrize(
    ("options", "folder", "keys"),
    [
        (["--flips", "90%"], "flips90pc", {"flips": "90%"}),
        (["--k", "2^3"], "k2pow3", {"k": "2^3"}),
        (["--target", "False", "--reach", 2], "targetfalse-reach2", {"target": False, "reach": 2}),
    ],
)
def test_a_strength_reaches_the_file_and_its_name(cli, tmp_path, options, folder, keys):
    cli("generate", "--random", "ba:20", "--query", "accepted", "--out", "out", *options)
    path = tmp_path / f"out/accepted-{folder}-ba-20/problem.toml"
    assert tomllib.loads(path.read_text()).items() >= keys.items()
    assert Session(load(path)).solve().distance > 0


@pytest.mark.parametrize(
    ("ks", "options", "message"),
    [
        (["4,0"], {}, "--k: k must be 1 or more"),
        (["4"], {"flips": "2"}, "each a strength"),
        ([], {"target": "yes please"}, "--target: unknown output"),
    ],
)
def test_a_bad_strength_is_refused(ks, options, message):
    with pytest.raises(InputError, match=message):
        read_strengths(ks, Variation(5, None, False, 0.5, 0), **options)


def test_two_commands_give_the_distance_against_k(cli, tmp_path):
    options = "--random", "ba:60", "--query", "accepted", "--models", 3, "--k", "all"
    cli("generate", *options, "--out", "problems")
    assert "k=8" in cli("bench", "problems", "--out", "out", "--jobs", 2).stdout
    session = Session(load(tmp_path / "problems/accepted-k-ba-60/k-2.toml"))
    with (tmp_path / "out/distance-by-k.csv").open() as file:
        assert list(csv.reader(file)) == [
            ["problem", "k=2", "k=4", "k=8"],
            ["accepted-k-ba-60", *(str(session.solve(k=k).distance) for k in (2, 4, 8))],
        ]
    assert (tmp_path / "out/distance-by-k.pdf").stat().st_size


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
