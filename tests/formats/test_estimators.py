"""Trained models from files and from Python, and what is refused."""

import os
import shutil

import joblib
import numpy as np
import pandas as pd
import pytest
import skops.io
from classifiers import ESTIMATORS, GRID, NUMBERS
from inline import Inline
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from mdf_asp import InputError, Problem, Session, TrainedModel, draw, load, solve

pytestmark = pytest.mark.filterwarnings("ignore")

DATA, LABELS = GRID[NUMBERS], (GRID.n >= 2) * 1
ASKED = 'data = "data.csv"\ninput = {n = 0, real = 0.5, flag = 0}\ntarget = 1\n'


def fitted(name, data=DATA, labels=LABELS):
    estimator = ESTIMATORS[name]()
    return estimator.set_params(**{"max_features": None} if name == "forest" else {}).fit(
        data, labels
    )


@pytest.fixture
def problem(write):
    write("data.csv", DATA.assign(label=LABELS).to_csv())
    return lambda pattern: write("p.toml", f'{ASKED}[[model]]\nestimator = "{pattern}"')


def test_each_safe_format_through_the_command_line(cli, problem, tmp_path):
    for name in "forest", "histogram", "boosting":
        skops.io.dump(fitted(name), tmp_path / f"m-{name}.skops")
    fitted("xgboost").save_model(tmp_path / "m-xgboost.json")
    fitted("lightgbm").booster_.save_model(tmp_path / "m-lightgbm.txt")
    (cx,) = cli("solve", problem("m-*"), "--costs", "n=0.25", "--json")["counterfactuals"]
    assert (cx["changes"], cx["distance"], cx["flips"]) == ({"n": [0, 2]}, 0.5, 5)
    assert (
        cx["row"] == {"n": 2, "real": 0.5, "flag": 0} and cx["scores"]["m-forest"]["of"] == "P(1)"
    )
    ask = problem("m-forest.skops"), "--input", 1
    assert "n  -1 → 2" in cli("draw", *ask, "--out", "f.dot").stdout
    assert "<td" in (tmp_path / "f.dot").read_text()
    verdict = cli("verify", *ask, "--candidate", "n=3", "--ranges", "n=-1:2", "--json")
    assert verdict["reason"] == "the candidate breaks the range or the steps of n"


def test_a_file_that_could_run_code_needs_trust(problem, write, tmp_path):
    joblib.dump(fitted("tree"), tmp_path / "m.joblib")
    skops.io.dump(
        make_pipeline(FunctionTransformer(os.getenv), fitted("tree")), tmp_path / "m.skops"
    )
    for name in "m.joblib", "m.skops":
        with pytest.raises(InputError, match="--trust-pickle"):
            load(problem(name))
    assert Inline(load(problem("m.joblib"), trust_pickle=True)).solve().distance == 0.5
    with pytest.raises(InputError, match="unknown key 'trust_pickle'"):
        load(write("q.toml", "trust_pickle = true\n" + problem("m.joblib").read_text()))
    write("m.json", "{}")
    with pytest.raises(InputError, match=r"m\.json: cannot read a model"):
        load(problem("m.json"))


def test_a_row_goes_straight_back_into_predict_and_names_stay_text(tmp_path):
    hot = pd.get_dummies(GRID.kind, prefix="<kind>").astype(int)
    data, labels = pd.concat([hot, DATA], axis=1), np.where(GRID.kind == "c", "good", "bad")
    model = fitted("tree", data, labels)
    problem = Problem(
        [TrainedModel(model, "a&b")], data=data, one_hot={"kind": list(hot)}, target="good"
    )
    with Session(problem) as session:
        for x in data.iloc[0], data.iloc[[0]], data.iloc[0].to_dict(), data.to_numpy()[0], 0:
            (cx,) = (answer := session.solve(input=x)).counterfactuals
            assert cx.changes == {"kind": ("<kind>_a", "<kind>_c")}
    assert model.predict(pd.DataFrame([cx.row]))[0] == "good"
    assert "&lt;kind&gt;_c" in answer._repr_html_() and "a&amp;b" in answer._repr_html_()
    if shutil.which("dot"):
        draw(cx, tmp_path / "f.svg")
        assert "&lt;kind&gt;_c" in (tmp_path / "f.svg").read_text()


def test_models_trained_on_arrays_and_the_default_steps_of_a_linear_one():
    data = DATA.to_numpy(float)
    answer = solve(
        Problem([fitted("logistic", data), fitted("lightgbm", data)], data=data, input=data[0])
    )
    assert list(answer.counterfactuals[0].changes) == ["0"] and "0 by 0.004" in answer.notes[0]


@pytest.mark.parametrize(
    ("model", "keys", "message"),
    [
        (KNeighborsClassifier().fit(DATA, LABELS), {}, "KNeighborsClassifier is not supported"),
        (make_pipeline(PCA(), ESTIMATORS["tree"]()).fit(DATA, LABELS), {}, "PCA is not supported"),
        (ESTIMATORS["tree"](), {}, "is not fitted"),
        (fitted("tree"), {"data": None}, "need data"),
        (fitted("tree"), {"data": DATA[["n", "flag"]]}, "a column that the data lacks"),
        (fitted("tree"), {"input": {"n": 0}}, "the input has no 'real'"),
        (fitted("tree"), {"input": {"n": 0.5, "real": 0, "flag": 0}}, "'n' must be a whole number"),
        (fitted("tree"), {"fixed": ["rael"]}, "did you mean 'real'"),
        (fitted("tree"), {"costs": {"n": 0}}, "a number above 0"),
        (fitted("tree"), {"ranges": {"n": (3, 1)}}, r"must be \[lowest, highest\]"),
        (fitted("tree"), {"one_hot": {"g": ["n", "flag"]}}, "exactly one 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_unsupported_or_wrong_is_refused_by_name(model, keys, message):
    with pytest.raises(InputError, match=message):
        Inline(Problem([model], **{"data": DATA, "input": 0, **keys})).solve()
