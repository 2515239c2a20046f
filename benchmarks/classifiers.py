"""Times trained models of each kind, through the API and the command line.

Usage: classifiers.py FOLDER [NAME_PREFIX...]
"""

import os
import sys
import time
from pathlib import Path
from statistics import median

import pandas as pd
import skops.io
from lightgbm import LGBMClassifier
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from timing import DATA, header, row, timed
from xgboost import XGBClassifier

import mdf_asp

LIMIT, ROWS = float(os.environ.get("LIMIT", 10)), 5
FOREST, LINEAR = RandomForestClassifier, lambda **seed: LogisticRegression(max_iter=1000, **seed)
BOOSTERS = [XGBClassifier, lambda **seed: LGBMClassifier(verbose=-1, **seed)]
SUITE = {
    "credit, 1 forest": [FOREST],
    "credit, 20 forests": [FOREST] * 20,
    "credit, XGBoost and LightGBM": BOOSTERS,
    "credit, 5 linear": [LINEAR] * 5,
    "credit, one of each": [FOREST, LINEAR, *BOOSTERS],
    "cancer, 1 forest": [FOREST],
    "cancer, 5 linear": [LINEAR] * 5,
}


def table(name: str) -> tuple[pd.DataFrame, pd.Series]:
    if name.startswith("cancer"):  # 30 real features
        return load_breast_cancer(return_X_y=True, as_frame=True)
    frame = pd.read_csv(DATA / "cases/credit.csv")
    return frame.drop(columns="class"), (frame["class"] == "good").astype(int)


def train(kinds: list, data: pd.DataFrame, labels: pd.Series) -> list:
    """Each model sees its own nine tenths of the rows."""
    models = []
    for seed, kind in enumerate(kinds):
        text = make_column_selector(dtype_exclude="number")(data)
        encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        columns = make_column_transformer((encoder, text), remainder=StandardScaler())
        some = data.sample(frac=0.9, random_state=seed)
        models.append(make_pipeline(columns, kind(random_state=seed)).fit(some, labels[some.index]))
    return models


def by_command(folder: Path, models: list, data: pd.DataFrame, place: int) -> object:
    folder.mkdir(parents=True, exist_ok=True)
    data.to_csv(folder / "data.csv", index=False)
    for number, model in enumerate(models):
        skops.io.dump(model, folder / f"m{number}.skops")
    keys = f'data = "data.csv"\ninput = {place + 1}\ntarget = 1\n[[model]]\nestimator = "*.skops"\n'
    (folder / "problem.toml").write_text(keys)
    return timed("solve", folder / "problem.toml", limit=2 * LIMIT)


def main(folder: Path, *prefixes: str) -> None:
    header("models", "load (s)", "proved", "median (s)", "worst gap", "command (s)", "MB")
    for number, (name, kinds) in enumerate(SUITE.items()):
        if not name.startswith(prefixes or ""):
            continue
        data, labels = table(name)
        held_out = data.sample(frac=0.2, random_state=0)
        models = train(kinds, data.drop(held_out.index), labels)
        refused = held_out[sum(model.predict(held_out) for model in models) <= len(models) / 2]
        start, load, seconds, gaps = time.perf_counter(), 0, [], []
        with mdf_asp.Session(mdf_asp.Problem(models, data=data, target=1)) as session:
            for _, applicant in refused.head(ROWS).iterrows():
                session.time_limit = None
                session.evaluate(input=applicant)  # a stopped question unloads the models
                load = load or time.perf_counter() - start
                start, session.time_limit = time.perf_counter(), LIMIT
                answer = session.solve(input=applicant)
                seconds.append(time.perf_counter() - start)
                if answer.status == "stopped":
                    gaps.append(1 - answer.lower_bound / (answer.distance or float("inf")))
        run = by_command(folder / str(number), models, data, refused.index[0])
        proved, gap = f"{ROWS - len(gaps)} of {ROWS}", f"{max(gaps):.0%}" if gaps else ""
        row(name, f"{load:.1f}", proved, f"{median(seconds):.2f}", gap, run, f"{run.megabytes:.0f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
