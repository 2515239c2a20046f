"""Reads scikit-learn's classifiers."""

from typing import Any

import numpy as np
from sklearn import discriminant_analysis, ensemble, linear_model, svm, tree
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import check_is_fitted

from mdf_asp.changes.features.feature import Floats
from mdf_asp.core.errors import InputError
from mdf_asp.models.trained.reading import Reading, Tree, for_class, per_class, unsupported

_TREES = (tree.DecisionTreeClassifier, tree.ExtraTreeClassifier)
_FORESTS = (ensemble.RandomForestClassifier, ensemble.ExtraTreesClassifier)
_LOGISTIC = (linear_model.LogisticRegression, linear_model.LogisticRegressionCV)
_LINEAR = (
    *_LOGISTIC,
    linear_model.RidgeClassifier,
    linear_model.RidgeClassifierCV,
    linear_model.SGDClassifier,
    linear_model.Perceptron,
    svm.LinearSVC,
    discriminant_analysis.LinearDiscriminantAnalysis,
)


def read_scikit(model: Any) -> Reading:
    """A subclass may predict in its own way, so only these very classes are read."""
    readers = dict.fromkeys((*_TREES, *_FORESTS), _forest) | dict.fromkeys(_LINEAR, _linear)
    readers[ensemble.AdaBoostClassifier] = _adaboost
    readers[ensemble.GradientBoostingClassifier] = _gradient_boosting
    readers[ensemble.HistGradientBoostingClassifier] = _histogram_boosting
    if type(model) not in readers:
        raise unsupported(model)
    require_fitted(model)
    if getattr(model, "n_outputs_", 1) > 1:
        raise unsupported(model, "with several outputs")
    return readers[type(model)](model)


def require_fitted(model: Any) -> None:
    try:
        check_is_fitted(model)
    except NotFittedError:
        raise InputError(f"{type(model).__name__} is not fitted yet; call fit first") from None


def _tree(estimator: Any, scores: Floats) -> Tree:
    own = estimator.tree_
    ends = own.children_left, own.children_right
    return Tree(*ends, own.feature, own.threshold, own.missing_go_to_left == 0, scores)


def _forest(model: Any) -> Reading:
    """The scores are sums, not means, which keeps the votes of pure leaves exact."""
    members = getattr(model, "estimators_", [model])
    if hasattr(model, "n_jobs"):
        model.n_jobs = None  # threads only slow one row down, and sum in any order
    return Reading(
        list(model.classes_),
        model.predict,
        lambda rows: model.predict_proba(rows) * len(members),
        [_tree(member, member.tree_.value[:, 0]) for member in members],
        precision=np.float32,
        link="identity",
        error=0,
    )


def _adaboost(model: Any) -> Reading:
    """Each member gives its weight to its own class, and takes as much from the others."""
    count, trees = len(model.classes_), []
    for member, weight in zip(model.estimators_, model.estimator_weights_):
        if type(member) not in _TREES:
            raise unsupported(model, f"over {type(member).__name__}")
        is_chosen = member.classes_[member.tree_.value[:, 0].argmax(axis=1), None] == model.classes_
        votes = np.where(is_chosen, 1, -1 / (count - 1)) * weight / model.estimator_weights_.sum()
        trees.append(_tree(member, votes if count > 2 else per_class(votes[:, 1] - votes[:, 0])))
    return _with_margins(model, trees=trees, precision=np.float32)


def _gradient_boosting(model: Any) -> Reading:
    if model.init_ != "zero" and getattr(model.init_, "strategy", None) != "prior":
        raise unsupported(model, "with an init estimator of its own")
    trees = [
        _tree(
            member,
            for_class(member.tree_.value[:, 0, 0] * model.learning_rate, n, model.n_classes_),
        )
        for stage in model.estimators_
        for n, member in enumerate(stage)
    ]
    link = "softmax" if model.loss == "log_loss" else None
    return _with_margins(model, trees=trees, precision=np.float32, link=link)


def _histogram_boosting(model: Any) -> Reading:
    """scikit-learn documents no way to these trees, so this reads its private attributes. Like
    every reading, the result is compared with the model's own scores."""
    trees = []
    for number, member in (pair for stage in model._predictors for pair in enumerate(stage)):
        nodes, bitsets = member.nodes, member.raw_left_cat_bitsets
        codes = np.unpackbits(bitsets.view(np.uint8), axis=1, bitorder="little")
        splits = np.flatnonzero(nodes["is_categorical"] & ~nodes["is_leaf"]).tolist()
        trees.append(
            Tree(
                np.where(nodes["is_leaf"], -1, nodes["left"].astype(int)),
                nodes["right"].astype(int),
                nodes["feature_idx"],
                nodes["num_threshold"],
                nodes["missing_go_to_left"] == 0,
                for_class(nodes["value"], number, len(model.classes_)),
                {
                    n: (frozenset(np.flatnonzero(codes[nodes["bitset_idx"][n]])), False)
                    for n in splits
                },
            )
        )
    reading = _with_margins(model, trees=trees, link="softmax")
    if model.is_categorical_ is None:
        return reading
    order = np.argsort(~model.is_categorical_, kind="stable").tolist()
    return reading._replace(encode=model._preprocessor.transform, order=order)


def _linear(model: Any) -> Reading:
    weights = model.coef_.toarray() if hasattr(model.coef_, "toarray") else model.coef_
    weights = np.atleast_2d(weights)
    is_multinomial = len(weights) == 1 or model.get_params().get("solver") != "liblinear"
    link = "softmax" if type(model) in _LOGISTIC and is_multinomial else None
    error = 1e-9 if weights.dtype == np.float64 else 1e-5
    return _with_margins(model, coefficients=per_class(weights.T), link=link, error=error)


def _with_margins(model: Any, **parts: Any) -> Reading:
    return Reading(
        list(model.classes_),
        model.predict,
        lambda rows: per_class(model.decision_function(rows)),
        **parts,
    )
