"""Time and memory against size and format.  Usage: scale.py FOLDER"""

import random
import sys
from pathlib import Path

import numpy as np
from timing import header, row, timed

WRITERS = {
    "af": ("p af {n}\n", "", "", "%d %d\n"),
    "apx": ("", "arg(a%d).\n", "", "att(a%d,a%d).\n"),
    "tgf": ("", "a%d\n", "#\n", "a%d a%d\n"),
}


def write_variants(folder: Path, n: int, models: int, suffix: str) -> str:
    """Two random attacks per argument, of which 2% vary. Returns the most attacked argument."""
    rng = np.random.default_rng(n)
    attacks = rng.integers(1, n + 1, (2 * n, 2))
    doubtful = rng.random(2 * n) < 0.02
    head, argument, divider, attack = WRITERS[suffix]
    start = head.format(n=n) + (argument and argument * n % tuple(range(1, n + 1))) + divider
    folder.mkdir(parents=True, exist_ok=True)
    for model in range(models):
        kept = attacks[~doubtful | (rng.random(2 * n) < 0.5)]
        text = start + attack * len(kept) % tuple(kept.ravel().tolist())
        (folder / f"m{model}.{suffix}").write_text(text)
    return str(np.bincount(attacks[:, 1]).argmax())


def main(root: Path) -> None:
    header("models", "arguments", "format", "contained (s)", "MB", "accepted (s)", "MB")
    sizes = [(10, 10**4, "af"), *((10, 10**5, s) for s in WRITERS), (10, 10**6, "af")]
    for models, n, suffix in [*sizes, (100, 1000, "af"), (1000, 1000, "af")]:
        folder, prefix = root / f"{models}-{n}-{suffix}", "a" * (suffix != "af")
        goal = write_variants(folder, n, models, suffix)
        x = random.Random(n).sample(range(1, n + 1), n // 50)
        (folder / "input").write_text("".join(f"{prefix}{a}\n" for a in x))
        files, cells = sorted(folder.glob("m*")), []
        for question in (
            ["--query=contained", f"--input=@{folder}/input"],
            [f"--goal={prefix}{goal}"],
        ):
            command = "solve", *files, *question, "--target=true"
            cells += [run := timed(*command, limit=60), f"{run.megabytes:.0f}"]
        row(models, f"{n:,}", suffix, *cells)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
