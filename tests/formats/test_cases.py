import json
import shutil

import pandas as pd
import pytest

from mdf_asp import CaseBase, InputError, Problem, Session, Stakeholder, load, solve


@pytest.fixture
def patients(examples, tmp_path):
    """Loads the example after editing its table or its problem file."""

    def patients(table=lambda t: t, problem=lambda t: t, **overrides):
        shutil.copytree(examples / "patients", tmp_path, dirs_exist_ok=True)
        for name, edit in ("patients.csv", table), ("problem.toml", problem):
            (tmp_path / name).write_bytes(edit((tmp_path / name).read_text()).encode())
        return load(tmp_path / "problem.toml", **overrides)

    return patients


def removals(problem):
    return sorted(cx.remove for cx in solve(problem, n=None).counterfactuals)


@pytest.mark.parametrize(
    "resave",
    [
        lambda t: t.replace(",", ";"),
        lambda t: t.replace(",", "\t"),
        lambda t: "sep=;\n" + t.replace(",", ";"),
        lambda t: "\ufeff" + t.replace("\n", "\r\n"),
        lambda t: "Patients, ward 3,,,,,\n\n" + t,
        lambda t: "health\n" + t,
        lambda t: t.replace("\n", ",,\n,,,\n"),
        lambda t: t.replace(",1", ",Yes").replace(",0", ",NO"),
        lambda t: t.replace(",1", ",1.0").replace(",0", ",0.0"),
        lambda t: t.replace(",0", ",?"),
        lambda t: t.replace(",1", ",1.00E+00").replace(",0", ",0.00E+00"),
        lambda t: t.replace(",", " , "),
        lambda t: "\n".join('"' + line.replace(",", '","') + '"' for line in t.split()),
        lambda t: t.replace("good", "Good", 1),
        str.upper,
    ],
)
def test_tables_as_spreadsheets_save_them(patients, resave):
    assert removals(patients(resave)) == [["C2", "C5"], ["C3", "C5"]]


@pytest.mark.parametrize(
    ("table", "problem", "message"),
    [
        (("C6,0,1,1,0,1,good", "C6,0,1,1,0,1,fair"), ("", ""), "csv:7: 'fair' is a third outcome"),
        (("C3,1", "C3,n/a"), ("", ""), "csv:4: 'n/a' keeps column 'weight_loss' from being yes/no"),
        (("C6", "C1"), ("", ""), "csv:7: the id 'C1' is repeated"),
        (("good", "poor"), ("", ""), "csv:1: a case base needs two outcomes"),
        (("C3,1", "C3,1,1"), ("", ""), "csv:4: this row has 8 cells"),
        (("1,good\nC3", "1,\nC3"), ("", ""), "csv:3: case 'C2' has no outcome"),
        (("exercise", "weight_loss"), ("", ""), "csv:1: two columns are called"),
        (("", ""), ('"health"', '"helth"'), "unknown column 'helth'; did you mean 'health'"),
        (("", ""), ('[["chronic_', '[["cronic_'), "toml:19: unknown feature .*'chronic_condition'"),
        (
            ("", ""),
            ('[["appetite_loss"]', '[["exercise"], ["exercise"]'),
            "toml:23: .* tiers 1 and 2",
        ),
        (
            ("", ""),
            ('[["appetite_loss"]]', '["appetite_loss"]'),
            "toml:23: priorities is a list of tiers",
        ),
        (("", ""), ('"poor"', '"bad"'), "toml:10: unknown outcome 'bad'"),
    ],
)
def test_errors_name_their_cause(patients, table, problem, message):
    with pytest.raises(InputError, match=message):
        patients(lambda t: t.replace(*table), lambda t: t.replace(*problem))


def test_a_held_out_row_leaves_the_case_base(patients):
    answer = solve(patients(new="C4"))
    assert answer.notes[0] == "2 of 5 cases are relevant: 1 with outcome poor, 1 with outcome good"
    with pytest.raises(InputError, match="unknown case 'C9'"):
        patients(new="C9")


def test_json_gives_the_default(write):
    cases = [("default", [], 1), (0, ["a"], 0), (1, ["a", "b"], 1)]
    write(
        "c.json", json.dumps([dict(zip(("id", "factors", "outcome"), c)) for c in cases], indent=1)
    )
    text = '[[model]]\n[casebase]\nfile = "c.json"\nnew = ["a", "b"]\n'
    assert removals(load(write("p.toml", text))) == [["1"]]
    with pytest.raises(
        InputError, match=r"p\.toml:5: the default case in c\.json has the outcome '1'"
    ):
        load(write("p.toml", text + "default = 0"))
    write("c.json", '[{"id": 1, "factors": [], "outcome": 1},\n {"id": 2}]')
    with pytest.raises(InputError, match=r"c\.json:2: expected cases like"):
        load(write("p.toml", text))


def test_categories_and_columns_that_deserve_a_warning():
    frame = pd.DataFrame({"colour": ["red", "blue", None] * 4, "same": "y", "class": [0, 1] * 6})
    frame = frame.assign(name=[f"n{n}" for n in range(12)], age=[*range(20, 31), 20])
    base = CaseBase.from_frame(frame, outcome="class", default=0, new=["colour=red", "colour=pink"])
    assert base.cases[0].features == ("colour=red", "same", "name=n0", "age=20")
    answer = solve(Problem([Stakeholder(base, [["colour"]])]))
    for text in (
        "'same' is constant",
        "'name' looks like an id",
        "'age' looks like a measurement",
        "pink",
    ):
        assert sum(text in warning for warning in answer.warnings) == 1
    assert answer.notes[0].startswith("no case is relevant")


def test_puzzling_answers_are_explained():
    cases = [("a", [], "bad"), ("b", ["f"], "bad"), ("c", ["f"], "bad"), ("d", ["g"], "good")]
    session = Session(Problem([Stakeholder(CaseBase.from_cases(cases, default="good", new=["f"]))]))
    assert session.solve().counterfactuals[0].details == [
        "set aside a (bad): no features",
        "set aside b, c (bad): f",
        "this sets aside every relevant bad case, so no opposing evidence is left",
    ]
    notes = " ".join(session.evaluate(input=["a"]).notes)
    assert "cases with no features (1 with outcome bad)" in notes and "undecided for 1" in notes
