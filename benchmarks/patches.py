"""Time against size where attacks change, through the command and through Python.

    patches.py FOLDER [SEED] [SIZE...]

Each graph is a random one with two links per argument, of which a fifth attack both ways. Five
models each lack a different 2% of its attacks. All must come to answer true.
"""

import os
import random
import sys
from itertools import product
from pathlib import Path

import networkx as nx
from timing import header, row, timed, timed_in_python

LIMIT = float(os.environ.get("LIMIT", 20))


def write_problems(folder: Path, size: int, models: int, rng: random.Random) -> dict[str, Path]:
    folder.mkdir(parents=True, exist_ok=True)
    graph, attacks = nx.barabasi_albert_graph(size, 2, rng), []
    for a, b in graph.edges:
        draw = rng.random()
        attacks += [(a + 1, b + 1)] * (draw < 0.6) + [(b + 1, a + 1)] * (draw >= 0.4)
    for number in range(models):
        lines = "".join(f"{a} {b}\n" for a, b in attacks if rng.random() > 0.02)
        (folder / f"m{number}.af").write_text(f"p af {size}\n{lines}")
    some = rng.sample(range(1, size + 1), size // 20)
    questions = {"accepted": "goal = 1", "contained": f"input = {some}"}
    questions["extension"] = questions["contained"]
    for query, keys in questions.items():
        text = f'change = "attacks"\ntarget = true\nquery = "{query}"\n{keys}\n'
        (folder / f"{query}.toml").write_text(f'{text}[[model]]\nfile = "*.af"\n')
    return {query: folder / f"{query}.toml" for query in questions}


def main(folder: Path, seed: int = 1, *sizes: int) -> None:
    semantics = "gr", "ad", "st"
    header("arguments", "models", "query", *(f"{name}: command / Python" for name in semantics))
    for size, models in product(sizes or (100, 1000, 10_000), (1, 5)):
        place = folder / f"{size}-{models}"
        for query, file in write_problems(place, size, models, random.Random(seed)).items():
            cells = []
            for name in semantics:
                run = timed("solve", file, f"--semantics={name}", limit=LIMIT)
                if run.answer["status"] == "stopped":
                    cells.append(
                        f"stopped: {run.answer['lower_bound']} to {run.answer['distance']}"
                    )
                else:
                    cells.append(f"{run} / {timed_in_python(file, LIMIT, semantics=name)}")
            row(f"{size:,}", models, query, *cells)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
