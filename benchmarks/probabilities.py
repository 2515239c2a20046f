"""Time against the number of uncertain parts in a probabilistic framework.

    probabilities.py FOLDER [SEED]

Every attack has a probability. A `near-tree` is a `tree` with five further attacks between random
arguments. A `core` is a random graph of 12 arguments and 20 attacks, beside other parts that do not
bear on its goal. The goal's own attackers are fixed. The frontier goes up to distance 6, and
`solve` asks for the probability of its last point.
"""

import os
import random
import sys
from itertools import product
from pathlib import Path

from timing import header, row, timed, timed_in_python

LIMIT = float(os.environ.get("LIMIT", 20))


def attacks_of(shape: str, parts: int, rng: random.Random) -> list[tuple[int, int]]:
    if shape == "core":
        ring = [(n + 1, n) for n in range(11)]
        more = sorted({*product(range(1, 12), range(12))} - {*ring} - {(n, n) for n in range(12)})
        outside = [(rng.randrange(n), n) for n in range(12, parts - 8)]
        return ring + rng.sample(more, 9) + outside
    extra = 5 * (shape == "near-tree")
    tree = [(n, rng.randint(n // 4, n // 3)) for n in range(1, parts + 1 - extra)]
    return tree + [tuple(rng.sample(range(1, len(tree)), 2)) for _ in range(extra)]


def main(folder: Path, seed: int = 1) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    header(
        "shape", "parts", "semantics", "evaluate: command / Python", "solve", "distance", "frontier"
    )
    sizes = {"tree": (30, 100, 300, 1000), "near-tree": (30, 100, 300), "core": (20, 2000, 20_000)}
    for shape, semantics in product(sizes, ("gr", "pr")):
        for parts in sizes[shape]:
            rng = random.Random(f"{seed} {shape} {parts}")
            attacks = dict.fromkeys(attacks_of(shape, parts, rng))
            facts = [f"arg({a})." for a in sorted({end for attack in attacks for end in attack})]
            facts += [f"0.{rng.randint(30, 95)}::att({a},{b})." for a, b in attacks]
            (file := folder / f"{shape}-{parts}.apx").write_text("\n".join(facts))
            row(shape, f"{parts:,}", semantics, *measured(file, attacks, semantics))


def measured(file: Path, attacks: dict, semantics: str) -> list[str]:
    fixed = [a for a, b in attacks if b == 0]
    keys = {"goal": 0, "semantics": semantics, "target": True, "fixed": fixed}
    ask = [file, "--goal=0", f"--semantics={semantics}", "--target=true"]
    ask += [f"--fixed={a}" for a in fixed]
    cells = [f"{timed('evaluate', *ask)} / {timed_in_python(file, LIMIT, 'evaluate', **keys)}"]
    charted = timed("frontier", *ask, "--delta=6", limit=LIMIT)
    last = charted.answer["frontier"][-1]
    reach = f"{100 * last['reached_share'] - 1e-9:.10f}%"
    solved = timed("solve", *ask, f"--reach={reach}", limit=LIMIT)
    again = timed_in_python(file, LIMIT, reach=reach, **keys)
    return [*cells, f"{solved} / {again}", last["distance"], charted]


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
