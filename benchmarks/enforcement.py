"""Strict enforcement on the MaxSAT Evaluation's instances, against their known optima.

    enforcement.py FOLDER [--semantics pr|gr] [--half tuning|held-out] [--limit SECONDS]

FOLDER has the instances and reference.csv. The solver was tuned on the odd rows of that file.
"""

import argparse
import csv
import json
import subprocess
import sys
import time
from pathlib import Path

OPTIMUM = {"pr": "optimum", "gr": "grounded_optimum"}
HALVES = {"tuning": slice(0, None, 2), "held-out": slice(1, None, 2), "both": slice(None)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--semantics", choices=OPTIMUM, default="pr")
    parser.add_argument("--half", choices=HALVES, default="both")
    parser.add_argument("--limit", type=float, default=30)
    args = parser.parse_args()
    with (args.folder / "reference.csv").open() as file:
        rows = list(csv.DictReader(file))[HALVES[args.half]]
    solved, matched, wrong, seconds = 0, 0, 0, 0.0
    for row in rows:
        command = [sys.executable, "-m", "mdf_asp", "solve", args.folder / row["instance"]]
        command += ["--change=attacks", "--query=extension", "--target=true", "--json"]
        command += [f"--semantics={args.semantics}", f"--time-limit={args.limit}"]
        start = time.perf_counter()
        answer = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)
        took, known = time.perf_counter() - start, row[OPTIMUM[args.semantics]]
        bounds = f"{answer['lower_bound']} to {answer['distance']}"
        print(f"{row['instance']:72} {bounds:>12} {known:>4} {took:6.2f} s", flush=True)
        if answer["status"] == "optimal" and took <= args.limit:
            solved, seconds = solved + 1, seconds + took
            matched += known == str(answer["distance"])
            wrong += known not in ("", str(answer["distance"]))
    print(f"{solved} of {len(rows)} solved, in {seconds:.1f} s together")
    print(f"{matched} known optima matched, {wrong} contradicted")
    return wrong


if __name__ == "__main__":
    sys.exit(main())
