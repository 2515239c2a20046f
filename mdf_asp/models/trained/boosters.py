"""Reads XGBoost and LightGBM, from the JSON in which each documents its models."""

import json
import math
from functools import partial
from typing import Any

import numpy as np

from mdf_asp.changes.features.feature import Floats
from mdf_asp.models.trained.reading import Reading, Tree, for_class, per_class, unsupported
from mdf_asp.models.trained.scikit import require_fitted


def read_xgboost(model: Any) -> Reading:
    import xgboost

    if type(model) not in (xgboost.XGBClassifier, xgboost.XGBRFClassifier):
        raise unsupported(model)
    require_fitted(model)
    booster = model.get_booster()
    learner = json.loads(booster.save_raw("json"))["learner"]
    kind, objective = learner["gradient_booster"]["name"], learner["objective"]["name"]
    if kind != "gbtree" or objective not in ("binary:logistic", "multi:softprob", "multi:softmax"):
        raise unsupported(model, f"with the booster {kind} and the objective {objective}")
    if (
        not math.isnan(model.missing)
        or learner["learner_model_param"].get("num_target", "1") != "1"
    ):
        raise unsupported(model, "with several outputs, or a `missing` other than NaN")
    content, classes = learner["gradient_booster"]["model"], len(model.classes_)
    if classes == 2 and objective != "binary:logistic":
        raise unsupported(model, f"with two classes under {objective}")
    # After early stopping, `predict` uses only the rounds up to the best.
    last = int(booster.attr("best_iteration") or -2)
    used = content["trees"][: content["iteration_indptr"][last + 1]]
    if any(int(tree["tree_param"]["size_leaf_vector"]) > 1 for tree in used):
        raise unsupported(model, "with multi_output_tree")
    model.set_params(n_jobs=1)  # OpenMP's threads do not survive a fork
    return Reading(
        list(model.classes_),
        model.predict,
        lambda rows: per_class(model.predict(rows, output_margin=True)),
        [_xgboost_tree(tree, number, classes) for tree, number in zip(used, content["tree_info"])],
        precision=np.float32,
        link="softmax",
        error=1e-6 * (10 + len(used) / 10),  # it adds in single precision
        sparse_zero_is_missing=True,
        encode=_category_codes,
    )


def _xgboost_tree(tree: dict[str, Any], number: int, classes: int) -> Tree:
    """XGBoost goes left below the threshold, which is at most the number just before it."""
    conditions = np.array(tree["split_conditions"], np.float32)
    listed = zip(tree["categories_nodes"], tree["categories_segments"], tree["categories_sizes"])
    return Tree(
        np.array(tree["left_children"]),
        np.array(tree["right_children"]),
        np.array(tree["split_indices"]),
        np.nextafter(conditions, np.float32(-math.inf)).astype(float),
        np.array(tree["default_left"]) == 0,
        for_class(conditions, number, classes),
        {node: (frozenset(tree["categories"][at : at + size]), True) for node, at, size in listed},
    )


def read_lightgbm(model: Any) -> Reading:
    """A bare Booster, as a text file gives, predicts probabilities. Its output is their argmax."""
    import lightgbm

    is_bare = type(model) is lightgbm.Booster
    if not is_bare and type(model) is not lightgbm.LGBMClassifier:
        raise unsupported(model)
    if not is_bare:
        require_fitted(model)
    booster = model if is_bare else model.booster_
    dump = booster.dump_model()
    objective = dump.get("objective", "of your own").split()
    if (
        objective[0] not in ("binary", "multiclass")
        or dump["average_output"]
        or booster.params.get("linear_tree")
    ):
        raise unsupported(model, f"with the objective {objective[0]}, linear trees or rf boosting")
    count, rounds = max(2, dump["num_class"]), dump["num_tree_per_iteration"]
    if count == 2 and rounds == 2:
        raise unsupported(model, "with two classes under multiclass")

    def scores(rows: Any) -> Floats:
        return per_class(model.predict(rows, raw_score=True, num_threads=1))

    return Reading(
        list(range(count) if is_bare else model.classes_),
        (lambda rows: scores(rows).argmax(axis=1))
        if is_bare
        else partial(model.predict, num_threads=1),
        scores,
        [
            _lightgbm_tree(t["tree_structure"], n % rounds, count)
            for n, t in enumerate(dump["tree_info"])
        ],
        link="softmax" if count > 2 or "sigmoid:1" in objective else None,
        encode=partial(_category_codes, known=booster.pandas_categorical),
    )


def _lightgbm_tree(root: dict[str, Any], number: int, classes: int) -> Tree:
    nodes, rows, categories = [root], [], {}
    for place, node in enumerate(nodes):
        if "split_feature" not in node:
            rows.append((-1, -1, 0, 0.0, False, node["leaf_value"], False))
            continue
        threshold, goes_right = node["threshold"], not node["default_left"]
        if node["decision_type"] == "==":
            categories[place] = frozenset(map(int, str(threshold).split("||"))), False
            threshold, goes_right = 0.0, True
        elif node["missing_type"] == "None":  # then it reads a missing value as 0
            goes_right = threshold < 0
        is_zero = node["missing_type"] == "Zero"
        rows.append(
            (len(nodes), len(nodes) + 1, node["split_feature"], threshold, goes_right, 0.0, is_zero)
        )
        nodes += [node["left_child"], node["right_child"]]
    left, right, column, thresholds, missing, values, zero = map(np.array, zip(*rows))
    return Tree(
        left,
        right,
        column,
        thresholds,
        missing,
        for_class(values, number, classes),
        categories,
        zero,
    )


def _category_codes(rows: Any, known: list[list[Any]] | None = None) -> Any:
    """Both libraries read a categorical column of a frame as its codes. LightGBM has a list of the
    categories that it was trained with, for each such column."""
    names = list(rows.select_dtypes("category")) if hasattr(rows, "columns") else []
    rows = rows.copy()
    for name, categories in zip(names, known or [rows[name].cat.categories for name in names]):
        rows[name] = rows[name].cat.set_categories(categories).cat.codes.replace(-1, math.nan)
    return rows
