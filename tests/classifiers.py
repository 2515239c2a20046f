"""Small trained models of every kind, and brute force over every row of a small grid."""

import math
from itertools import product

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier
from sklearn import ensemble, linear_model, preprocessing, svm, tree
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from xgboost import XGBClassifier

from mdf_asp import Problem

LEVELS = pd.CategoricalDtype(["low", "mid", "high"], ordered=True)
GRID = pd.DataFrame(
    product(range(-1, 4), [0.0, 0.25, 0.5, 0.75, 1.0], [0, 1], ["a", "b", "c"], LEVELS.categories),
    columns=["n", "real", "flag", "kind", "level"],
).astype({"kind": "category", "level": LEVELS})
NUMBERS = ["n", "real", "flag"]

_BOOSTED = {"n_estimators": 4, "max_depth": 3, "learning_rate": 0.6, "n_jobs": 1}
ESTIMATORS = {
    "tree": lambda: tree.DecisionTreeClassifier(max_depth=5),
    "forest": lambda: ensemble.RandomForestClassifier(4),
    "extra": lambda: ensemble.ExtraTreesClassifier(3, max_depth=4),
    "boosting": lambda: ensemble.GradientBoostingClassifier(n_estimators=4, learning_rate=0.6),
    "histogram": lambda: ensemble.HistGradientBoostingClassifier(
        max_iter=4, learning_rate=0.6, min_samples_leaf=4
    ),
    "adaboost": lambda: ensemble.AdaBoostClassifier(
        tree.DecisionTreeClassifier(max_depth=2), n_estimators=4
    ),
    "logistic": lambda: linear_model.LogisticRegression(max_iter=500),
    "svm": lambda: svm.LinearSVC(),
    "xgboost": lambda: XGBClassifier(**_BOOSTED, enable_categorical=True),
    "lightgbm": lambda: LGBMClassifier(
        **_BOOSTED, min_child_samples=3, min_data_per_group=3, cat_smooth=1, verbose=-1
    ),
}


def wrapped(rng, name, estimator):
    """Bare on the numbers, bare with native categories, or behind encoders and scalers."""
    form = rng.choice(["numbers", "pipeline", "pipeline", "native"])
    if form == "native" and name in ("histogram", "xgboost", "lightgbm"):
        return estimator, rng.sample(list(GRID), len(GRID.columns))
    if form == "numbers":
        return estimator, rng.sample(NUMBERS, 3)
    scalers = [preprocessing.StandardScaler, preprocessing.MinMaxScaler, preprocessing.RobustScaler]
    hot = preprocessing.OneHotEncoder(drop=rng.choice([None, "first"]))
    columns = make_column_transformer(
        (rng.choice(scalers)(), ["real"]),
        (hot, rng.choice([["kind"], ["kind", "n"]])),
        (preprocessing.OrdinalEncoder(), ["level"]),
        remainder="passthrough",
        sparse_threshold=rng.choice([0, 1]) if name in ("xgboost", "logistic") else 0,
    )
    return make_pipeline(columns, estimator), list(GRID)


def trained(rng, names, classes, gaps=False):
    """The data, and each model with the columns that it takes."""
    numbers = np.random.default_rng(rng.randrange(2**30))
    data = pd.concat(
        [GRID.iloc[[0, -1]], GRID.sample(120, random_state=numbers)], ignore_index=True
    )
    codes = data.assign(kind=data.kind.cat.codes, level=data.level.cat.codes).to_numpy(float)
    score = (codes / codes.std(0)) @ numbers.normal(size=5)
    if gaps:
        data.loc[2::7, "real"] = math.nan
    models = []
    for name in names:
        labels = pd.qcut(score + numbers.normal(size=len(data)), classes, labels=False)
        estimator = ESTIMATORS[name]()
        if "random_state" in estimator.get_params():
            estimator.set_params(random_state=rng.randrange(99))
        model, columns = wrapped(rng, name, estimator)
        models.append((model.fit(data[columns], labels), columns))
    return data, models


class Grid:
    """Brute force with the models' own `predict`. `rows` must hold every allowed x'."""

    def __init__(self, models, x, keys, rows=GRID):
        self.read = [c for c in GRID if any(c in columns for _, columns in models)]
        rows = rows.drop_duplicates(self.read).reset_index(drop=True)
        self.rows, self.keys, self.x = rows, keys, x
        numbers = rows.assign(level=rows.level.cat.codes)
        own = x | {"level": list(LEVELS.categories).index(x["level"])}
        moves = pd.DataFrame(
            {c: (rows[c] != x[c]) * 1 if c == "kind" else numbers[c] - own[c] for c in self.read}
        ).fillna(0)
        spans = {"n": 4, "real": 1, "flag": 1, "kind": 1, "level": 2}
        spans |= {c: high - low for c, (low, high) in keys.get("ranges", {}).items()}
        costs = [keys.get("costs", {}).get(c, 1 / spans[c]) for c in self.read]
        self.distances = moves.abs().to_numpy() @ costs
        allowed = (moves[keys.get("fixed", [])] == 0).all(axis=1) & (
            self.distances <= keys.get("delta", 99) + 1e-9
        )
        allowed &= (moves[keys.get("increase", [])] >= 0).all(axis=1) & (
            moves[keys.get("decrease", [])] <= 0
        ).all(axis=1)
        allowed &= (moves != 0).sum(axis=1) <= keys.get("max_changes", 9)
        for column, (low, high) in keys.get("ranges", {}).items():
            allowed &= rows[column].between(low, high)
        for _ in keys.get("constraints", ()):
            allowed &= (rows.kind == "a") | (rows.flag == 0)
        self.allowed = allowed.to_numpy()
        self.after = np.array([model.predict(rows[columns]) for model, columns in models])
        self.before = self.after[:, self.distances.argmin()]
        self.flips = (self.after != self.before[:, None]).sum(axis=0)
        counts = (self.after == keys["target"]).sum(axis=0) if "target" in keys else self.flips
        if "k" in keys:
            sides = [
                ((self.after != self.before[:, None]) & (self.before == b)[:, None]).sum(0)
                for b in {*self.before}
            ]
            self.is_cx = (
                self.allowed & (counts > 0) & (1 + sum(2**side - 1 for side in sides) >= keys["k"])
            )
        else:
            self.is_cx = self.allowed & (counts >= keys.get("reach", keys.get("flips")))
        self.distance = min(self.distances[self.is_cx], default=None)

    def place(self, row):
        same = [
            self.rows[c].isna() if row[c] != row[c] else self.rows[c] == row[c] for c in self.read
        ]
        (place,) = np.flatnonzero(np.all(same, axis=0))
        return place


def question(rng, models, classes):
    read = [c for c in GRID if any(c in columns for _, columns in models)]
    ordered, count = [c for c in read if c != "kind"], rng.randint(1, len(models))
    keys = rng.choice(
        [
            {"flips": count},
            {"k": rng.randint(1, 2**count)},
            *[{"target": rng.randrange(classes), "reach": count}] * 2,
        ]
    )
    options = {
        "costs": {c: rng.choice([0.3, 1, 2.5]) for c in rng.sample(read, 2)},
        "fixed": rng.sample(read, 1),
        "increase": rng.sample(ordered, 1),
        "decrease": rng.sample(ordered, 1),
        "ranges": {"n": (0, 2)},
        "max_changes": rng.randint(1, 2),
        "delta": rng.choice([0.5, 1, 1.5]),
        **({"constraints": [{"if": ["flag"], "then": ["kind=a"]}]} if "kind" in read else {}),
    }
    return keys | {key: value for key, value in options.items() if rng.random() < 0.25}


def problem_of(data, models, **keys):
    return Problem([model for model, _ in models], data=data, **keys)
