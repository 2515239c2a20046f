"""Time against the number of uncertain parts, on 20,000 arguments.  Usage: uncertain.py FOLDER"""

import subprocess
import sys
from pathlib import Path

from timing import header, row, timed

STRENGTHS = ["--cx=forall-forall", "--cx=exists-exists", "--k=2^64", "--flips=90%"]


def main(folder: Path) -> None:
    header("query", "parts", *(strength.split("=")[1] for strength in STRENGTHS))
    for query in "accepted", "contained", "extension":
        for parts in 10, 100, 1000, 10_000:
            options = f"--random=ba:20000 --query={query} --uncertain={parts}".split()
            command = [
                sys.executable,
                "-P",
                "-m",
                "mdf_asp",
                "generate",
                *options,
                f"--out={folder}",
            ]
            subprocess.run(command, check=True, capture_output=True)
            problem = folder / f"{query}-u{parts}-ba-20000/problem.toml"
            row(query, f"{parts:,}", *(timed("solve", problem, s, limit=10) for s in STRENGTHS))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
