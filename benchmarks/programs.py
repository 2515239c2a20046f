"""Five decision lists over 200 features, written as programs.  Usage: programs.py FOLDER"""

import json
import random
import sys
from pathlib import Path

from timing import header, row, timed

FEATURES = [f"f{n}" for n in range(200)]
DECIDE = """
fires(R) :- gives(R,_), input(F) : needs(R,F); not input(F) : shuns(R,F).
late(R) :- gives(R,_), fires(Earlier), Earlier < R.
output(V) :- fires(R), not late(R), gives(R,V).
"""


def decision_list(rng: random.Random, length: int = 100) -> str:
    text = f"gives({length},0).\n"
    for rule in range(length):
        text += f"gives({rule},{rng.randint(0, 1)})."
        for feature in rng.sample(FEATURES, 5):
            text += f' {rng.choice(["needs", "shuns"])}({rule},"{feature}").'
        text += "\n"
    return text + DECIDE


def main(folder: Path) -> None:
    header("seed", "solve (s)", "distance")
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(3):
        rng = random.Random(seed)
        for number in range(5):
            (folder / f"list{number}.lp").write_text(decision_list(rng))
        keys = (
            f"elements = {json.dumps(FEATURES)}\ninput = {json.dumps(rng.sample(FEATURES, 100))}\n"
        )
        (folder / "problem.toml").write_text(
            keys + 'flips = "all"\n[[model]]\nprogram = "list*.lp"\n'
        )
        run = timed("solve", folder / "problem.toml")
        row(seed, run, run.answer["distance"])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
