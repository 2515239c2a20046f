"""The frameworks that problems are generated from: files, and random graphs."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mdf_asp.core.errors import InputError, optional, quoted, unknown
from mdf_asp.core.names import unique_names
from mdf_asp.formats.folders import files_under
from mdf_asp.formats.frameworks import SUFFIXES, read_framework
from mdf_asp.formats.text import plain_name, read_text
from mdf_asp.graphs.framework import MOST_ARGUMENTS, Framework
from mdf_asp.output.ledger import Ledger


class Seedling(NamedTuple):
    name: str
    framework: Framework
    goal: int | None  # from the instance's .arg file


def seedlings(
    places: Sequence[Path], shapes: Sequence[str], seed: int, out: Path
) -> Iterator[Seedling]:
    paths = [path for place in places for path in _files(place, out)]
    if not paths and not shapes:
        raise InputError("give instance files, folders of them, or --random")
    for name, path in zip(unique_names([plain_name(path).stem for path in paths]), paths):
        framework = read_framework(path, None, [])
        yield Seedling(name, framework, _goal(path, framework))
    for name, shape in zip(unique_names([shape.replace(":", "-") for shape in shapes]), shapes):
        yield Seedling(name, _random(shape, random.Random(f"{seed} {name}")), None)


def _files(place: Path, out: Path) -> list[Path]:
    if not place.is_dir():
        return [place]
    found = [p for p in files_under(place) if plain_name(p).suffix.lower() in SUFFIXES]
    found = [path for path in found if not _is_generated(path, out)]
    if not found:
        raise InputError.at(place, None, f"there are no instances ({', '.join(SUFFIXES)}) here")
    return found


def _is_generated(path: Path, out: Path) -> bool:
    """Release 0.1 kept no ledger, so its problems are known only by where they lie."""
    in_a_problem = (
        path.parent.parent.resolve() == out.resolve() and (path.parent / "problem.toml").exists()
    )
    return path.name in Ledger(path.parent).digests or (in_a_problem and path.stem.startswith("m"))


def _goal(path: Path, framework: Framework) -> int | None:
    plain = plain_name(path)
    for file in Path(f"{plain}.arg"), plain.with_suffix(".arg"):
        if file.is_file():
            name = read_text(file).strip()
            if (goal := framework.names.number(name)) is None:
                raise InputError.at(file, 1, unknown("argument", name, framework.names))
            return goal
    return None


def _random(shape: str, rng: random.Random) -> Framework:
    """Erdős-Rényi, Barabási-Albert or Watts-Strogatz; a fifth of the links attack both ways."""
    parsed = re.fullmatch(r"(er|ba|ws):([0-9]{1,9})", shape)
    if not parsed or not 10 <= (size := int(parsed[2])) <= MOST_ARGUMENTS:
        cause = f"expected er, ba or ws and a size from 10 up, as in ba:1000; found {quoted(shape)}"
        raise InputError(f"--random: {cause}")
    networkx = optional("networkx", "bench")
    graph = {
        "er": lambda: networkx.gnm_random_graph(size, 2 * size, rng),
        "ba": lambda: networkx.barabasi_albert_graph(size, 2, rng),
        "ws": lambda: networkx.watts_strogatz_graph(size, 4, 0.2, rng),
    }[parsed[1]]()
    attacks = []
    for a, b in graph.edges:
        draw = rng.random()
        attacks += [(a + 1, b + 1)] * (draw < 0.6) + [(b + 1, a + 1)] * (draw >= 0.4)
    return Framework.from_edges(attacks, range(1, size + 1))
