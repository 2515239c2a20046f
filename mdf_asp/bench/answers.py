"""Reads what a solver printed."""

import json
import re
from contextlib import suppress
from typing import Any

from mdf_asp.bench.distances import is_amount
from mdf_asp.bench.runs import FINAL, UNREADABLE, Run

# Ours after an answer and after a stop; then those of SAT, MaxSAT and ASP solvers.
EXIT_CODES = (0, 3, 10, 11, 20, 30)

_REFUSAL = 2


def read_answer(code: int, output: bytes, errors: bytes) -> tuple[Run, list[dict[str, Any]]]:
    """Some fields of the run, and the CXs that the solver gave."""
    if code not in EXIT_CODES:
        message = errors.decode(errors="replace").strip()[-400:]
        failure = "refused" if code == _REFUSAL else "crash"
        status = "memout" if _is_out_of_memory(message) else failure
        return {"status": status, "error": message or f"exit code {code}"}, []
    answer = _last_answer(output.decode(errors="replace"))
    if mistake := _mistake(answer):
        return {"status": "error", "error": mistake}, []
    stats = answer["stats"] if isinstance(answer.get("stats"), dict) else {}
    figures = {key: value for key, value in stats.items() if is_amount(value)}
    fields = {
        "status": answer["status"],
        "distance": answer["distance"],
        "lower_bound": bound if is_amount(bound := answer.get("lower_bound")) else None,
        "phases": {k[:-8]: round(v, 4) for k, v in figures.items() if k.endswith("_seconds")},
        **{key: figures.get(key) for key in ("rules", "atoms", "conflicts")},
    }
    return fields, answer.get("counterfactuals") or []


def _is_out_of_memory(message: str) -> bool:
    return any(sign in message for sign in ("out of memory", "MemoryError", "bad_alloc"))


def _last_answer(text: str) -> dict[str, Any]:
    """Solvers print banners before their answer, and statistics after it."""
    answer, end = dict[str, Any](), 0
    for start in (match.start() for match in re.finditer(r'\{\s*"', text)):
        if start >= end:
            with suppress(ValueError, RecursionError):
                found, end = json.JSONDecoder().raw_decode(text, start)
                answer = found if "status" in found else answer
    return answer


def _mistake(answer: dict[str, Any]) -> str | None:
    if not answer.keys() >= {"status", "distance"}:
        return UNREADABLE
    status, distance = answer["status"], answer["distance"]
    if status not in (*FINAL, "stopped"):
        return '"status" must be optimal, none or stopped'
    if distance is not None and not is_amount(distance):
        return '"distance" must be a number, 0 or more, or null'
    if status in ("optimal", "none") and (distance is None) != (status == "none"):
        return 'the status optimal needs a "distance", and none needs null'
    listed = answer.get("counterfactuals") or []
    if not isinstance(listed, list) or not all(isinstance(cx, dict) for cx in listed):
        return '"counterfactuals" must be a list of objects'
    return None
