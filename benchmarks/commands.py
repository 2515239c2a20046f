"""Times every command, and other strengths.  Usage: commands.py PROBLEM.toml..."""

import sys
import tempfile
from pathlib import Path

from timing import header, row, timed

LIMIT = 5


def main(scratch: Path) -> None:
    questions = {
        "solve -n 100": ["solve", "-n", 100],
        "exists": ["exists"],
        "verify": ["verify", f"--add=@{scratch}/add", f"--remove=@{scratch}/remove"],
        "--optimal": [
            "verify",
            f"--add=@{scratch}/add",
            f"--remove=@{scratch}/remove",
            "--optimal",
        ],
        "evaluate": ["evaluate"],
        "frontier": ["frontier"],
        "draw": ["draw", f"--out={scratch}/picture.svg"],
        "flips 1": ["solve", "--flips=1"],
        "flips 50%": ["solve", "--flips=50%"],
        "k 2^3": ["solve", "--k=2^3"],
    }
    header("problem", "solve", *questions, "export")
    for problem in map(Path, sys.argv[1:]):
        solved = timed("solve", problem, limit=LIMIT)
        cx = (solved.answer["counterfactuals"] or [{"add": [], "remove": []}])[0]
        for key in "add", "remove":
            (scratch / key).write_text("\n".join(cx[key]))
        times = [timed(*words, problem, limit=LIMIT) for words in questions.values()]
        try:
            exported = timed("export", problem, limit=LIMIT)
        except RuntimeError:
            exported = "refused"
        row(problem.parent.name, solved, *times, exported)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
