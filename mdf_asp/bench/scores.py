"""How a run counts, in tables and plots alike."""

from mdf_asp.bench.runs import Run


def is_solved(run: Run) -> bool:
    return run["status"] in ("optimal", "none", "claimed") and run["seconds"] <= run["time_limit"]


def charged(run: Run) -> float:
    """Its time; the whole limit if it gave no answer."""
    return max(run["seconds"], 0.001) if is_solved(run) else run["time_limit"]
