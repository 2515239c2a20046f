"""How a run counts, in the log, in tables and in plots alike."""

from mdf_asp.bench.runs import Run

CLOCKS = {"wall": "wall time", "cpu": "CPU time", "solving": "solving time"}

_FAILURES = {
    "stopped": "time-out",
    "timeout": "time-out",
    "memout": "memory-out",
    "refused": "refused",
    "crash": "crashed",
    "error": "crashed",
}
UNSOLVED = ("wrong", "disputed", *dict.fromkeys(_FAILURES.values()))

_TICK = 0.001  # the least time that a run is charged, since ratios and log axes cannot take 0


def outcome_of(run: Run) -> str:
    """One of UNSOLVED, or else "solved"."""
    if run["fault"]:
        return "wrong"
    return "disputed" if run.get("disputed") else _FAILURES.get(run["status"], "solved")


def is_solved(run: Run) -> bool:
    return outcome_of(run) == "solved"


def measured(run: Run, clock: str) -> float | None:
    times = run["seconds"], run["cpu_seconds"], run["phases"].get("total")
    return dict(zip(CLOCKS, times))[clock]


def charged(run: Run, clock: str = "wall", factor: float = 1) -> float:
    """Its time, or so many times the limit if it is unsolved. Where the clock was not read, the
    wall time stands in."""
    if not is_solved(run):
        return factor * run["time_limit"]
    seconds = measured(run, clock)
    return max(run["seconds"] if seconds is None else seconds, _TICK)
