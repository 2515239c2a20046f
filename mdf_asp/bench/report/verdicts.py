"""Finds the wrong answers. Every answer brackets the optimum, even one that was stopped or late."""

from collections.abc import Mapping
from typing import NamedTuple

from mdf_asp.bench.distances import NO_CX, is_below, optimum_text
from mdf_asp.bench.report.groups import grouped
from mdf_asp.bench.runs import FINAL, Run


class _Claim(NamedTuple):
    who: str
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.who} says {bracket_text(self.low, self.high)}"


def judge(runs: list[Run], optima: Mapping[str, float]) -> tuple[list[Run], list[str]]:
    """Copies of the runs with their `fault` or `disputed`, and a line about each finding."""
    runs, findings = [dict(run) for run in runs], list[str]()
    for problem, own in grouped(runs, "problem").items():
        if clash := _settle(own, optima.get(problem)):
            findings.append(f"DISAGREEMENT {problem}: {clash}")
        findings += (f"WRONG {problem}, {r['solver']}: {r['fault']}" for r in own if r["fault"])
    return runs, list(dict.fromkeys(findings))


def bracket(run: Run) -> tuple[float, float]:
    """Where the run says that the optimum lies."""
    high = NO_CX if run["distance"] is None else run["distance"]
    return high if (run["late"] or run["status"]) in FINAL else run["lower_bound"] or 0, high


def bracket_text(low: float, high: float) -> str:
    if not is_below(low, high):
        return optimum_text(high)
    return optimum_text(low) + (" or more" if high == NO_CX else f" to {optimum_text(high)}")


def _settle(runs: list[Run], known: float | None) -> str | None:
    """Blames runs on one problem, strongest evidence first. Returns the claims, if they clash."""
    claims = [_claim(run) for run in runs if bracket(run) != (0, NO_CX)]
    reference = [] if known is None else [_Claim("the file of optima", known, known)]
    checked = [_claim(run) for run in runs if run["checked"]]
    if closest := min(checked, key=lambda claim: claim.high, default=None):
        evidence = f"{closest.who} has a checked CX at distance {optimum_text(closest.high)}"
        _blame(runs, _Claim(closest.who, 0, closest.high), evidence)
    if known is not None and not (closest and is_below(closest.high, known)):
        _blame(runs, reference[0], f"the known optimum is {optimum_text(known)}")
    # Whoever claims less than our solver has proved can show the CX, and is then believed above.
    for run in runs:
        is_proof = not run["outside"] and (run["late"] or run["status"]) != "claimed"
        if is_proof and not run["fault"]:
            proof = _Claim(run["solver"], bracket(run)[0], NO_CX)
            _blame(runs, proof, f"no CX of its own was checked, and {_claim(run)}")
    standing = [run for run in runs if not run["fault"]]
    for run in standing:
        run["disputed"] = any(_clash(_claim(run), _claim(other)) for other in standing)
    claims += reference
    if any(_clash(one, other) for one in claims for other in claims):
        return ", ".join(dict.fromkeys(map(str, claims)))
    return None


def _claim(run: Run) -> _Claim:
    return _Claim(run["solver"], *bracket(run))


def _clash(one: _Claim, other: _Claim) -> bool:
    return is_below(min(one.high, other.high), max(one.low, other.low))


def _blame(runs: list[Run], truth: _Claim, evidence: str) -> None:
    for run in runs:
        if not run["fault"] and _clash(_claim(run), truth):
            run["fault"] = f"it says {bracket_text(*bracket(run))}, but {evidence}"
