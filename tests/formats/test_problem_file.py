import random
import shutil

import pytest

from mdf_asp import InputError, evaluate, load, solve
from mdf_asp.formats.sets import read_set

MODEL = '\n[[model]]\nfile = "f.apx"\n'
ASKED = 'query = "contained"\ninput = ["a"]\n'


@pytest.fixture
def problem(write):
    write("f.apx", "arg(a). arg(b). arg(c). att(a,b). att(b,c).")
    return lambda text, **overrides: load(write("p.toml", text), **overrides)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ASKED + "detla = 1" + MODEL, "p.toml:3: unknown key 'detla'; did you mean 'delta'"),
        (ASKED + "delta = -1" + MODEL, "p.toml:3: delta must be a whole number"),
        (ASKED + "delta = " + MODEL, "p.toml:3: this is not valid TOML"),
        (ASKED + "k = 0" + MODEL, "p.toml:3: k must be 1 or more"),
        (ASKED + "flips = 0.9" + MODEL, "p.toml:3: flips must be a count"),
        (ASKED + "k = 2\nflips = 1" + MODEL, "p.toml:4: k and flips are each a strength"),
        (ASKED + "reach = 1" + MODEL, "p.toml:3: reach needs a target"),
        (ASKED + 'target = "yes"' + MODEL, "p.toml:3: unknown output 'yes'"),
        (ASKED + 'fixed = ["z"]' + MODEL, "p.toml:3: unknown element 'z'"),
        (ASKED + 'fixed = "a"' + MODEL, "p.toml:3: fixed must be a list"),
        (ASKED + "[costs]\na = 0" + MODEL, "p.toml:3: the cost of 'a' must be"),
        (ASKED + "[costs]\na = 2147483646" + MODEL, r"p.toml:3: the costs add up to 2\^31"),
        (ASKED + "version = 2" + MODEL, "p.toml:3: this release reads version 1"),
        (ASKED + MODEL + 'semantics = "stable"', "p.toml:6: unknown semantics 'stable'"),
        (ASKED + MODEL + "delta = 1", "p.toml:6: delta belongs at the top"),
        (ASKED + MODEL.replace("f.", "g*."), "p.toml:5: no file matches"),
        (ASKED, "there are no models"),
        ('query = "contained"' + MODEL, "there is no input"),
        ("input = []" + MODEL, "there is no query"),
        ('goal = "c"\ninput = ["a"]' + MODEL, "p.toml:2: the goal 'c' must be in the input"),
        (ASKED + MODEL + '[[model]]\nprogram = "f.apx"', "do not mix"),
    ],
)
def test_errors_name_the_line_and_the_remedy(problem, text, message):
    with pytest.raises(InputError, match=message):
        problem(text)


def test_overrides_replace_the_whole_strength_and_reach_into_models(problem):
    text = ASKED + "target = true\nreach = 1" + MODEL + 'query = "extension"'
    assert solve(problem(text)).counterfactuals[0].add == ["c"]
    assert solve(problem(text, flips=1, query="contained")).counterfactuals[0].add == ["b"]


def test_names_are_made_unique_and_each_semantics_is_a_model(problem):
    names = evaluate(problem(ASKED + MODEL + MODEL + MODEL + 'semantics = "gr,ST"')).outputs
    assert list(names) == ["f", "f#2", "f (gr)", "f (st)"]


def test_the_largest_costs_do_not_overflow(problem):
    text = 'query = "extension"\ninput = ["b"]\n[costs]\na = 2000000000\nb = 147483646' + MODEL
    for encoding in "auto", "direct":
        assert solve(problem(text), encoding=encoding).distance == 2**31 - 1


def test_unrelated_instances_get_a_warning(write):
    rng = random.Random(0)
    texts = [
        "".join(f"{rng.randint(1, 99)} {rng.randint(1, 99)}\n" for _ in range(200)) for _ in "ab"
    ]
    paths = [write(f"{n}.af", f"p af 99\n{t}") for n, t in enumerate([*texts, texts[0] + "1 1\n"])]
    assert "probably unrelated" in evaluate(load(*paths[:2], goal=1)).warnings[0]
    assert evaluate(load(paths[0], paths[2], goal=1)).warnings == []


@pytest.mark.parametrize("content", ["a\r\n\r\nb\r\n", "w a b\n", "YES\nw a b", "[a, b]\n"])
def test_sets_from_files(write, content):
    assert read_set(f"@{write('set', content)}") == ["a", "b"]


@pytest.mark.parametrize("example", ["cover", "loan", "patients", "witness", "other"])
def test_any_bytes_give_a_problem_or_a_clear_error(examples, tmp_path, write, example):
    if example == "other":
        write("f.af", "# c\np af 3\n1 2\n2 3\n"), write("f.tgf", "1\n2 x\n#\n1 2\n")
        write("problem.toml", 'goal = 1\nk = "2^1"\ncosts = {2 = 3}\nmodel = [{file = "f.*"}]')
    else:
        shutil.copytree(examples / example, tmp_path, dirs_exist_ok=True)
    rng, files, outcomes = random.Random(example), sorted(tmp_path.iterdir()), set()
    pieces = [
        b"",
        b"[",
        b"]",
        b'"',
        b"\n",
        b"\0",
        b"\xff",
        b"1",
        b"true",
        b"{}",
        b"[[]]",
        b",",
        b"%*",
        b"=",
    ]
    for _ in range(400):
        path = rng.choice(files)
        data = clean = path.read_bytes()
        for _ in range(rng.randint(1, 3)):
            start, piece = rng.randrange(len(clean)), rng.choice([*pieces, rng.randbytes(2)])
            data = data[:start] + piece + data[start + rng.choice([0, 1, 5, 30]) :]
        path.write_bytes(data)
        try:
            outcomes.add(bool(load(tmp_path / "problem.toml").models))
        except InputError as error:
            assert str(tmp_path) in str(error)
            outcomes.add(False)
        path.write_bytes(clean)
    assert outcomes == {True, False}
