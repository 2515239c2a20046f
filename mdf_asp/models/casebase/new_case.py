"""The new case as its user gives it: the id of a case, a row, or a list of features."""

from collections.abc import Mapping
from typing import Any

from mdf_asp.core.errors import quoted, unknown
from mdf_asp.core.origin import Origin
from mdf_asp.core.plain import Labelled
from mdf_asp.core.sheet import cell_text
from mdf_asp.core.spelling import BLANK, is_missing, match_name, truth
from mdf_asp.models.casebase.cases import Case, CaseBase


def held_out(base: CaseBase) -> Case | None:
    """The case that `new` names, if it is an id."""
    if not isinstance(base.new, str | int | float):
        return None
    by_id = {case.id: case for case in base.cases}
    if (id := match_name(str(base.new), by_id)) is None:
        raise base.origin.error("new", unknown("case", base.new, by_id))
    return by_id[id]


def names_of(base: CaseBase, new: Any) -> list[str]:
    """Its yes/no features, and its other values as `column=value`."""
    # A Series of feature names has no column among its labels.
    is_row = isinstance(new, dict) and (
        not isinstance(new, Labelled) or any(match_name(str(key), base.columns) for key in new)
    )
    return _row_names(base, new) if is_row else base.origin.names("new", new)


def matching(
    columns: Mapping[str, list[str]], origin: Origin, key: str, name: str, warnings: list[str]
) -> list[str]:
    """The features that a name stands for. In a tier, a column stands for all of its own."""
    known = dict.fromkeys(feature for features in columns.values() for feature in features)
    if feature := match_name(name, known) or match_name(name.replace(",", "."), known):
        return [feature]
    if key == "priorities" and (column := match_name(name, columns)):
        return columns[column]
    column = match_name(name.partition("=")[0], columns) if "=" in name else None
    if column is None or columns[column] == [column]:
        raise origin.error(key, unknown("feature", name, known))
    warnings.append(f"no case has {quoted(name)}, so it changes nothing")
    return []


def _row_names(base: CaseBase, row: dict[Any, Any]) -> list[str]:
    """A row is read as the table's rows were. A column that it leaves out is an empty cell."""
    names, known = [], dict.fromkeys([*base.columns, *base.unused])
    for key, value in row.items():
        column, cell = match_name(str(key), known), cell_text(value)
        if column is None and key != "Unnamed: 0":
            raise base.origin.error("new", unknown("column", key, base.columns))
        if column is None or column in base.unused or cell in BLANK:
            continue
        if is_missing(cell) and f"{column}={cell}" not in base.columns[column]:
            continue
        if base.columns[column] != [column]:
            names.append(f"{column}={cell}")
        elif truth(cell) is None:
            raise base.origin.error("new", f"{quoted(column)} is yes or no, not {quoted(cell)}")
        elif truth(cell):
            names.append(column)
    return names
