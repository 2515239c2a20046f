"""Files of trained models, and the table that they were trained on."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from mdf_asp.core.errors import InputError, MdfError, listing, optional
from mdf_asp.core.spelling import BLANK, is_number
from mdf_asp.formats.delimited import read_sheet
from mdf_asp.formats.text import read_text

# What skops may build beyond its own list of safe types. None of these runs code of a file's
# choice.
_TRUSTED = {
    "collections.OrderedDict",
    "collections.defaultdict",
    "numpy.dtype",
    "sklearn.tree._tree.Tree",
    "lightgbm.basic.Booster",
    "lightgbm.sklearn.LGBMClassifier",
    "xgboost.core.Booster",
    "xgboost.sklearn.XGBClassifier",
    "xgboost.sklearn.XGBRFClassifier",
}
_TRUSTED_MODULES = (
    "sklearn._loss.",
    "sklearn.ensemble._hist_gradient_boosting.",
    "sklearn.compose._column_transformer.",
)
_PICKLES = (".pkl", ".pickle", ".joblib")


def read_estimator(path: Path, trust_pickle: bool) -> Any:
    suffix = path.suffix.lower()
    if suffix in _PICKLES and not trust_pickle:
        cause = "a pickle runs code when it is opened; save the model with skops, or if you trust"
        raise InputError.at(path, None, f"{cause} this file, pass --trust-pickle")
    readers: dict[str, Callable[[Path], Any]] = {
        ".skops": partial(_skops, trust=trust_pickle),
        ".json": _xgboost,
        ".ubj": _xgboost,
        ".txt": _lightgbm,
    }
    readers |= dict.fromkeys(_PICKLES, lambda file: optional("joblib", "trained").load(file))
    if suffix not in readers:
        raise InputError.at(path, None, f"the suffix is none of {', '.join(readers)}")
    try:
        return readers[suffix](path)
    except (MdfError, MemoryError):
        raise
    except Exception as error:  # each library has errors of its own for a damaged file
        cause = (str(error).splitlines() or [type(error).__name__])[0][:200]
        raise InputError.at(path, None, f"cannot read a model from it: {cause}") from None


def _skops(path: Path, trust: bool) -> Any:
    skops = optional("skops.io", "trained")
    # Listing a file's types takes as long as loading it, so the usual ones are tried first.
    with suppress(skops.exceptions.UntrustedTypesFoundException):
        return skops.load(path, trusted=list(_TRUSTED))
    types = skops.get_untrusted_types(file=path)
    unsafe = [
        name for name in types if name not in _TRUSTED and not name.startswith(_TRUSTED_MODULES)
    ]
    if unsafe and not trust:
        cause = f"it holds {listing(unsafe)}, which could run code"
        raise InputError.at(path, None, f"{cause}; if you trust it, pass --trust-pickle")
    return skops.load(path, trusted=types)


def _xgboost(path: Path) -> Any:
    model = optional("xgboost", "xgboost").XGBClassifier(enable_categorical=True)
    model.load_model(path)
    return model


def _lightgbm(path: Path) -> Any:
    return optional("lightgbm", "lightgbm").Booster(model_str=read_text(path))


def read_data(path: Path) -> Any:
    """A data frame with the types that pandas would give, whose rows are numbered from 1."""
    pandas, sheet = optional("pandas", "trained"), read_sheet(path, None)
    columns: dict[str, Any] = {}
    for number, name in enumerate(sheet.header):
        values, cells = sheet.values(number), sheet.cells(number)
        given = {value for value in values if value not in BLANK}
        if all(map(is_number, given)):
            are_whole = all(
                re.fullmatch(r"[-+]?\d+", cell)
                for cell, value in zip(cells, values)
                if value in given
            )
            numbers = [
                (int if are_whole else float)(value) if value in given else None for value in values
            ]
            columns[name] = (
                pandas.array(numbers, "Int64") if are_whole else np.array(numbers, float)
            )
        elif {value.lower() for value in given} <= {"true", "false"}:
            columns[name] = [
                value.lower() == "true" if value in given else None for value in values
            ]
        else:
            columns[name] = [cell if value else None for cell, value in zip(cells, values)]
    return pandas.DataFrame(columns).set_axis(range(1, len(sheet.rows) + 1))
