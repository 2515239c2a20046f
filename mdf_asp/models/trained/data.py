"""The data that models were trained on: its features, and rows as the models take them."""

import math
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from mdf_asp.changes.features.domain import assignment
from mdf_asp.changes.features.feature import Feature, Floats, Kind
from mdf_asp.core.errors import NoRowError, quoted, unknown
from mdf_asp.core.origin import Origin
from mdf_asp.core.plain import plain
from mdf_asp.core.problem import Problem
from mdf_asp.core.sheet import cell_text
from mdf_asp.core.spelling import yes_no


class Data:
    """`columns` are those that some model reads, named as text."""

    def __init__(
        self, frame: Any, columns: list[str], one_hot: Mapping[str, list[str]], origin: Origin
    ) -> None:
        self.frame, self.columns, self.origin = frame, columns, origin
        group_of = {column: name for name, group in one_hot.items() for column in group}
        for column in (column for column in group_of if column not in columns):
            raise origin.error("one_hot", unknown("column", column, columns))
        if len(group_of) < sum(map(len, one_hot.values())) or one_hot.keys() & {*columns} - {
            *group_of
        }:
            raise origin.error(
                "one_hot", "groups must not share a column, or take another column's name"
            )
        self.features = [
            self._group(name, one_hot[name]) if name in one_hot else self._feature(name)
            for name in dict.fromkeys(group_of.get(column, column) for column in columns)
        ]
        self.feature_of = {c: n for n, feature in enumerate(self.features) for c in feature.columns}

    def row(self, problem: Problem) -> Mapping[str, Any]:
        """The input: a row, its id, its values in order, or a list such as ["age=30", ...]."""
        given, error = problem.input, partial(problem.origin.error, "input")
        if given is None:
            cause = "there is no input; give a row of values, or the id of a row of the data"
            raise NoRowError(str(error(cause)))
        if isinstance(given, dict):
            return given
        if isinstance(given, list) and len(given) == 1 and isinstance(given[0], list):
            given = given[0]
        if isinstance(given, list) and all(isinstance(item, str) and "=" in item for item in given):
            return dict(assignment(item, error) for item in given)
        if isinstance(given, list) and len(given) > 1:
            if len(given) != len(self.columns):
                raise error(
                    f"the input has {len(given)} values, and the models read {len(self.columns)}"
                )
            return dict(zip((column for column in self.frame if column in self.feature_of), given))
        id = str(given[0] if isinstance(given, list) else given)
        if len(places := np.flatnonzero(self.frame.index.astype(str) == id)) != 1:
            raise error(f"{len(places) or 'no'} rows of the data have the id {quoted(id)}")
        return plain(self.frame.iloc[places])

    def points(self, count: int) -> Floats:
        """Up to so many rows, spread over the data."""
        some = self.frame.iloc[:: -(-len(self.frame) // count)]
        return np.column_stack([self._numbers(feature, some) for feature in self.features])

    def rows(self, points: Floats) -> Any:
        """A frame with the data's own types, which is what a model's `predict` expects."""
        if self._are_all_numbers:
            return pd.DataFrame(
                np.column_stack([self._cells(c, points) for c in self.columns]),
                columns=self.columns,
            )
        return pd.DataFrame({column: self._cells(column, points) for column in self.columns})

    def _cells(self, column: str, points: Floats) -> Any:
        number = self.feature_of[column]
        feature, values, kind = self.features[number], points[:, number], self._types[column]
        if feature.is_one_hot:
            return (values == feature.labels.index(column)).astype(
                bool if kind == "bool" else float
            )
        if not feature.labels or (self._are_all_numbers and feature.kind is Kind.YES_NO):
            return values
        cells = list(map(feature.value, values))
        if isinstance(kind, pd.CategoricalDtype):
            return pd.Categorical(cells, dtype=kind)
        cells = [math.nan if cell is None else cell for cell in cells]
        return pd.Series(cells, dtype=object if pd.api.types.is_string_dtype(kind) else None)

    @cached_property
    def _types(self) -> dict[str, Any]:
        return {column: self.frame[column].dtype for column in self.columns}

    @cached_property
    def _are_all_numbers(self) -> bool:
        return all(kind.kind in "iuf" for kind in self._types.values())

    def _numbers(self, feature: Feature, rows: Any) -> Floats:
        if feature.is_one_hot:
            return rows[list(feature.labels)].to_numpy(float).argmax(axis=1).astype(float)
        if feature.labels:
            codes = {label: code for code, label in enumerate(feature.labels)}
            return np.array(
                [codes.get(cell, math.nan) for cell in plain(rows[feature.name].tolist())]
            )
        return rows[feature.name].to_numpy(float, na_value=math.nan)

    def _group(self, name: str, columns: list[str]) -> Feature:
        block = self.frame[columns]
        if not (block.isin([0, 1]).all(axis=None) and (block.astype(int).sum(axis=1) == 1).all()):
            raise self.origin.error(
                "one_hot", f"each row must have exactly one 1 in the group {quoted(name)}"
            )
        return Feature.labelled(name, Kind.CATEGORY, columns, is_one_hot=True)

    def _feature(self, name: str) -> Feature:
        column = self.frame[name]
        kind, values = column.dtype, plain(column.dropna().unique().tolist())
        if isinstance(kind, pd.CategoricalDtype) and kind.ordered:
            return Feature.labelled(name, Kind.INTEGER, plain(kind.categories.tolist()))
        if kind.kind == "b":
            return Feature.labelled(name, Kind.YES_NO, (False, True))
        if not values or kind.kind not in "iufO":
            raise self.origin.error(
                "data", f"column {quoted(name)} is empty, or of the unsupported type {kind}"
            )
        if (
            len(values) == 2
            and (meaning := yes_no(map(cell_text, values)))
            and len({*meaning.values()}) == 2
        ):
            return Feature.labelled(
                name, Kind.YES_NO, sorted(values, key=lambda v: meaning[cell_text(v)])
            )
        if kind.kind == "O":
            return Feature.labelled(name, Kind.CATEGORY, sorted(values, key=str))
        if not all(map(math.isfinite, values)):
            raise self.origin.error("data", f"column {quoted(name)} holds an infinite value")
        return Feature(
            name, Kind.REAL if kind.kind == "f" else Kind.INTEGER, min(values), max(values)
        )
