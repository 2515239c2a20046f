"""Answers as JSON."""

import json
from typing import Any

from mdf_asp.answer import Answer, Counterfactual, Evidence


def as_json(answer: Answer, omit: tuple[str, ...] = ()) -> str:
    fields = {key: value for key, value in vars(answer).items() if key not in omit}
    return json.dumps(fields, default=_plain)


def _plain(value: Counterfactual | Evidence) -> dict[str, Any]:
    fields = {key: item for key, item in vars(value).items() if key not in ("pictures", "changes")}
    return {key: item for key, item in fields.items() if item or key not in ("why", "details")}
