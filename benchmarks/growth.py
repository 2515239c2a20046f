"""Time against size where the input is large but the search is easy.  Usage: growth.py FOLDER"""

import json
import random
import sys
from itertools import islice
from pathlib import Path

from timing import generate, header, row, timed


def cases(folder: Path, count: int) -> Path:
    """Distinct random cases over 24 features, all relevant, for three stakeholders."""
    rng, features = random.Random(count), [f"f{n}" for n in range(24)]
    rows = [
        f"{','.join(f'{bits:024b}')},{rng.choice('ab')}" for bits in rng.sample(range(2**24), count)
    ]
    (folder / "cases.csv").write_text("\n".join([",".join([*features, "outcome"]), *rows]))
    text = '[casebase]\nfile = "cases.csv"\noutcome = "outcome"\ndefault = "a"\n'
    text += f"new = {json.dumps(features)}\n[[model]]\n"
    for _ in range(2):
        text += f"[[model]]\npriorities = {json.dumps([rng.sample(features, 5)])}\n"
    (folder / "problem.toml").write_text(text)
    return folder / "problem.toml"


def program(folder: Path, count: int) -> Path:
    """So many of a decision tree's leaves, written as one rule for each."""
    rng, features, paths = random.Random(count), [f"f{n}" for n in range(60)], [{}]
    while len(paths) < 1.1 * count:
        path = paths.pop(0)
        feature = rng.choice([feature for feature in features if feature not in path])
        paths += [path | {feature: sign} for sign in ("", "not ")]
    bodies = (", ".join(f'{sign}input("{f}")' for f, sign in path.items()) for path in paths)
    rules = (f"good :- {body}.\n" for body in islice(bodies, count))
    (folder / "tree.lp").write_text("".join(rules) + "output(1) :- good. output(0) :- not good.")
    text = f'elements = {json.dumps(features)}\ninput = []\n[[model]]\nprogram = "tree.lp"\n'
    (folder / "problem.toml").write_text(text)
    return folder / "problem.toml"


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    header("input", "command", "size", "seconds", "size", "seconds")
    for what, make, command, size in (
        ("relevant cases", cases, "evaluate", 3_000),
        ("rules of a program", program, "evaluate", 1_700),
        ("rules of a program", program, "solve", 1_700),
    ):
        cells = ((f"{n:,}", timed(command, make(folder, n))) for n in (size, 10 * size))
        row(what, f"`{command}`", *(cell for pair in cells for cell in pair))
    for kind, semantics in ("ba", "co"), ("er", "st"), ("er", "co"):
        cells = []
        for size in 20_000, 200_000:
            shape = f"--random={kind}:{size}", "--query=extension", f"--semantics={semantics}"
            (problem,) = generate(folder / f"{kind}-{semantics}-{size}", *shape)
            cells += [f"{size:,}", timed("solve", problem, limit=60)]
        row(f"arguments, `{kind}`, `extension` under {semantics}", "`solve`", *cells)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
