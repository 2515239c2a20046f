"""Each query under each semantics, on five variants of an instance.

Usage: reasoning.py FOLDER INSTANCE... [--encoding=NAME]
"""

import sys
from itertools import product
from pathlib import Path

from timing import generate, header, row, timed


def main(folder: Path, *words: str) -> None:
    options = [word for word in words if word.startswith("--")]
    instances = [Path(word) for word in words if word not in options]
    generate(folder, *instances, "--query=contained", "--query=accepted")
    columns = list(product(["co", "st", "pr"], ["credulous", "skeptical"]))
    header("instance", "query", "target", *(f"{s} {r[:4]}." for s, r in columns))
    for instance, query, target in product(instances, ["contained", "accepted"], ["true", "false"]):
        problem = folder / f"{query}-{instance.stem}/problem.toml"
        # The generated input is outside every extension, so "false" starts from the empty set.
        start = ["--input="] * (query == "contained" and target == "false")
        runs = (
            timed(
                "solve",
                problem,
                f"--semantics={s}",
                f"--reasoning={r}",
                f"--target={target}",
                *start,
                *options,
                limit=5,
            )
            for s, r in columns
        )
        cells = (
            run if str(run) == "stopped" else f"{run} ({run.answer['distance']})" for run in runs
        )
        row(instance.stem[:14], query, target, *cells)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
