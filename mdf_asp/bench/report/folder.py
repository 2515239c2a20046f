"""Which files in a folder of results belong to its report."""

import re
from contextlib import suppress
from pathlib import Path

from mdf_asp.bench.runs import FILE, read_runs
from mdf_asp.output.ledger import LEDGER, Ledger

_HEADER = b"family,solver,problems,solved,PAR-"
_NAME = re.compile(
    r"(summary|instances|distance-by-k)\.(csv|tex)|report\.json"
    r"|(cactus|cactus-solving|scatter-[0-9]+|distance-by-k)(-[0-9][\w.+-]*)?\.(png|pdf)"
)


def report_ledger(out: Path) -> Ledger:
    """Release 0.1 kept no ledger, and a copy of a folder may lack the hidden file. Such a report
    is known by the header of its summary, beside its runs."""
    ledger = Ledger(out)
    with suppress(OSError):
        header = (out / "summary.csv").read_bytes().partition(b"\n")[0]
        if header.startswith(_HEADER) and (out / FILE).exists() and not (out / LEDGER).exists():
            solvers = len({run["solver"] for run in read_runs(out)})
            ledger.adopt(_usual_files(out, solvers, is_old=header.endswith(b"speed-up\r")))
    return ledger


def check_room(out: Path, solvers: int) -> None:
    """Raises an error if a report on so many solvers may replace a file that is not ours."""
    report_ledger(out).check(_usual_files(out, solvers))


def report_files(out: Path) -> list[str]:
    """Those that are there and have a name that some report might use."""
    return sorted(path.name for path in out.glob("*") if _NAME.fullmatch(path.name))


def _usual_files(out: Path, solvers: int, is_old: bool = False) -> list[str]:
    stems = ["summary", "cactus", *(f"scatter-{number}" for number in range(1, solvers))]
    stems += [] if is_old else ["instances", "report", "cactus-solving", "distance-by-k"]
    return [name for name in report_files(out) if Path(name).stem in stems]
