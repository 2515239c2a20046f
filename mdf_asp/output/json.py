"""Answers as JSON."""

import json
from collections.abc import Sequence
from typing import Any

from mdf_asp.core.answer import Answer
from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.core.evidence import Evidence

# These are left out if they are empty.
_OPTIONAL = ("why", "needed_by", "bounds", "probabilities", "probabilistic")
_OPTIONAL_IN_CX = (*_OPTIONAL, "details", "caveats", "row", "changes", "scores", "attacks")


def as_json(
    answer: Answer, omit: tuple[str, ...] = (), listed: Sequence[str] = (), **first: object
) -> str:
    """`listed` has the counterfactuals, if they have been through `value_json` already."""
    fields = {
        key: value_json(value)
        for key, value in (first | vars(answer)).items()
        if key not in omit and (value or key not in _OPTIONAL)
    }
    if listed:
        fields["counterfactuals"] = f"[{', '.join(listed)}]"
    return "{" + ", ".join(f'"{key}": {text}' for key, text in fields.items()) + "}"


def value_json(value: object) -> str:
    return json.dumps(value, default=_plain)


def _plain(value: Counterfactual | Evidence) -> dict[str, Any]:
    if isinstance(value, Evidence):
        return {key: item for key, item in vars(value).items() if key != "scene"}
    fields = {key: item for key, item in vars(value).items() if item or key not in _OPTIONAL_IN_CX}
    if value.row:  # JSON has no NaN
        fields["row"] = {key: None if cell != cell else cell for key, cell in value.row.items()}
        fields["changes"] = value.changes
    if value.scores:
        fields["scores"] = {name: score._asdict() for name, score in value.scores.items()}
    return fields
