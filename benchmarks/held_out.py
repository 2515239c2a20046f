"""Explains 50 held-out rows of each table, for three stakeholders.  Usage: held_out.py FOLDER"""

import csv
import json
import random
import sys
from collections import Counter
from pathlib import Path
from statistics import median

from timing import DATA, header, row, timed


def main(folder: Path) -> None:
    header("table", "rows", "disagreed", "proved", "median (s)", "worst (s)", "median distance")
    folder.mkdir(parents=True, exist_ok=True)
    for table in (DATA / f"cases/{name}.csv" for name in ("chess", "spect", "votes")):
        (id, *features, outcome), *rows = csv.reader(table.read_text().splitlines())
        rng, ((default, _), (other, _)) = (
            random.Random(1),
            Counter(r[-1] for r in rows).most_common(),
        )
        keys = {"file": str(table.resolve()), "id": id, "outcome": outcome, "default": default}
        text = "[casebase]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in keys.items())
        for _ in range(3):
            text += f"[[model]]\npriorities = {json.dumps([rng.sample(features, 5)])}\n"
        (problem := folder / f"{table.stem}.toml").write_text(text)
        runs, disagreed = [], 0
        for held in rng.sample(rows, 50):
            run = timed("solve", problem, "--new", held[0])
            if "disagree" in (run.answer["reason"] or ""):
                disagreed += 1
                run = timed("solve", problem, "--new", held[0], "--target", other)
            runs.append(run)
        seconds = [run.seconds for run in runs]
        distances = [run.answer["distance"] for run in runs if run.answer["distance"]]
        everything = timed("evaluate", problem, "--new-features", ",".join(features))
        proved = sum(run.answer["status"] != "stopped" for run in runs)
        row(
            table.stem,
            len(rows),
            disagreed,
            proved,
            f"{median(seconds):.2f}",
            f"{max(seconds):.2f}",
            median(distances),
        )
        print(
            f"evaluate, every case relevant: {everything} s",
            file=sys.stderr,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
