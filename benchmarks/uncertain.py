"""Time against the number of uncertain parts, on 20,000 arguments.  Usage: uncertain.py FOLDER"""

import sys
from pathlib import Path

from timing import generate, header, row, timed

STRENGTHS = ["--cx=forall-forall", "--cx=exists-exists", "--k=2^64", "--flips=90%"]


def main(folder: Path) -> None:
    header("query", "parts", *(strength.split("=")[1] for strength in STRENGTHS))
    for query in "accepted", "contained", "extension":
        for parts in 10, 100, 1000, 10_000:
            options = f"--random=ba:20000 --query={query} --uncertain={parts}".split()
            generate(folder, *options)
            problem = folder / f"{query}-u{parts}-ba-20000/problem.toml"
            row(query, f"{parts:,}", *(timed("solve", problem, s, limit=5) for s in STRENGTHS))
    header("uncertain attackers of the goal", "90%", "50%", "10%")
    for parts in 10, 16:
        facts = "".join(f"?arg({n}). att({n},g).\n" for n in range(parts))
        (file := folder / f"attackers-{parts}.apx").write_text(
            f"arg(g). arg(c). att(c,g).\n{facts}"
        )
        shares = (f"--flips={share}%" for share in (90, 50, 10))
        row(parts, *(timed("solve", file, "--goal=g", share, limit=5) for share in shares))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
