"""One trained model: what its last step reads of the data, and its own predictions."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any

import numpy as np

from mdf_asp.changes.features.feature import Floats
from mdf_asp.core.errors import InputError, unknown
from mdf_asp.core.outputs import output_text
from mdf_asp.core.plain import plain
from mdf_asp.core.spelling import by_value
from mdf_asp.models.trained.boosters import read_lightgbm, read_xgboost
from mdf_asp.models.trained.pipeline import Lane, split_pipeline, through
from mdf_asp.models.trained.scikit import read_scikit

_UNNAMED = re.compile(r"Column_\d+")  # LightGBM's names for the columns of an array


def output_of(label: Any) -> str:
    label = plain(label)
    return output_text(label) if isinstance(label, bool) else by_value(str(label).strip())


class Classifier:
    """`columns` are those of the data that it takes, in its own order."""

    def __init__(self, estimator: Any, data_columns: list[str]) -> None:
        self.steps, last = split_pipeline(estimator)
        library = type(last).__module__.partition(".")[0]
        read = {"xgboost": read_xgboost, "lightgbm": read_lightgbm}.get(library, read_scikit)
        self.reading, self._has_native_categories = (
            read(last),
            read is not read_scikit and not self.steps,
        )
        self.classes = list(map(output_of, self.reading.classes))
        self.columns, self._has_names = _columns_of([*self.steps, last][0], data_columns)
        lanes = reduce(
            lambda before, step: through(step, before), self.steps, list(map(Lane, self.columns))
        )
        self.lanes = [lanes[place] for place in self.reading.order or range(len(lanes))]

    def predict(self, rows: Any) -> list[str]:
        """What a pipeline's own `predict` does: each step's `transform`, then the last
        `predict`."""
        with self._library():
            return list(map(output_of, self.reading.predict(self._transformed(rows))))

    def scores(self, rows: Any) -> Floats:
        with self._library():
            return self.reading.scores(self._transformed(rows))

    def inputs(self, rows: Any) -> tuple[Floats, bool]:
        """The numbers in each lane, and whether the last step takes a 0 among them for missing."""
        with self._library():
            values, encode = self._transformed(rows), self.reading.encode
            is_sparse = hasattr(values, "toarray")
            values = values.toarray() if is_sparse else values
            values = np.array(encode(values) if encode else values, float)
        return values, is_sparse and self.reading.sparse_zero_is_missing

    def _transformed(self, rows: Any) -> Any:
        rows = rows if list(rows.columns) == self.columns else rows[self.columns]
        if self._has_native_categories:
            rows = rows.astype(
                dict.fromkeys((c for c in rows if rows[c].dtype == object), "category")
            )
        rows = (
            rows
            if self._has_names or any(t == "category" for t in rows.dtypes)
            else rows.to_numpy()
        )
        return reduce(lambda values, step: step.transform(values), self.steps, rows)

    @contextmanager
    def _library(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError) as error:
            raise InputError(
                f"a model cannot take this row: {str(error).splitlines()[0]}"
            ) from None


def _columns_of(first: Any, data_columns: list[str]) -> tuple[list[str], bool]:
    """The columns that the first step was fitted on, and whether it knows them by name."""
    names = (
        first.feature_name()
        if hasattr(first, "feature_name")
        else getattr(first, "feature_names_in_", None)
    )
    if (
        names is None
        or all(map(_UNNAMED.fullmatch, names))
        or list(names) == list(map(str, range(len(names))))
    ):
        count = getattr(first, "n_features_in_", len(data_columns)) if names is None else len(names)
        if count != len(data_columns):
            cause = f"it reads {count} unnamed columns, and the data has {len(data_columns)}"
            raise InputError(f"{cause}; leave the others out, or list them in ignore")
        return data_columns, False
    # LightGBM writes the spaces in a name as underscores.
    known = {column.replace(" ", "_"): column for column in data_columns} | dict(
        zip(data_columns, data_columns)
    )
    for name in (name for name in names if name not in known):
        raise InputError(
            f"it reads a column that the data lacks: {unknown('column', name, data_columns)}"
        )
    return [known[name] for name in names], True
