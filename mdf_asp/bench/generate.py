"""Turns instances into problems: listed variants, or one incomplete framework."""

import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mdf_asp.bench.instances import Seedling, seedlings
from mdf_asp.bench.questions import DRAFTS, Draft
from mdf_asp.core.arrays import mask_of
from mdf_asp.core.origin import Origin
from mdf_asp.core.problem import Problem
from mdf_asp.formats.problem_file import FORMAT_VERSION
from mdf_asp.graphs.framework import Framework
from mdf_asp.graphs.graph import CERTAIN, Graph
from mdf_asp.models.framework_model import FrameworkModel, read_semantics
from mdf_asp.output.ledger import Ledger
from mdf_asp.session.session import Session


@dataclass(frozen=True)
class Recipe:
    seed: int
    models: int
    uncertain: int | None
    doubt: float
    semantics: str | None


def generate_all(
    places: Sequence[Path],
    shapes: Sequence[str],
    queries: Sequence[str] | None,
    recipe: Recipe,
    out: Path,
) -> Iterator[str]:
    """Yields a line about each problem."""
    kinds = [Origin().choice("query", query, DRAFTS) for query in queries or DRAFTS]
    given = recipe.semantics and read_semantics(Origin(), recipe.semantics).name
    for seedling in seedlings(places, shapes, recipe.seed, out):
        for kind in kinds:
            semantics = given or ("co" if kind == "extension" else "gr")
            tags = [kind, given, recipe.uncertain and f"u{recipe.uncertain}", seedling.name]
            name = "-".join(str(tag) for tag in tags if tag)
            yield f"{name}: {_generate(seedling, kind, semantics, recipe, out / name)}"


def _generate(seedling: Seedling, kind: str, semantics: str, recipe: Recipe, folder: Path) -> str:
    base = seedling.framework
    if len(base.graph.parts) or not base.graph.size:
        return "skipped, because the instance is incomplete or empty"
    rng, best = random.Random(f"{recipe.seed} {folder.name}"), None
    for draft in DRAFTS[kind](seedling, semantics, rng):
        vary = _incomplete if recipe.uncertain else _variants
        frameworks = [Framework(base.names, g) for g in vary(base.graph, draft, recipe, rng)]
        flaw = _flaw(frameworks, draft)
        if best is None or flaw is None:
            best = frameworks, draft, flaw
        if flaw is None:
            break
    if best is None:
        return "skipped, because the instance has no stable extension"
    Ledger(folder).write(_files(*best[:2]))
    return f"written, but {best[2]}" if best[2] else "written"


def _variants(graph: Graph, draft: Draft, recipe: Recipe, rng: random.Random) -> list[Graph]:
    """Each model drops about half of one pool of attacks. Every other model drops the first attack
    of the pool, so that the models are never all alike."""
    wanted = max(recipe.models, round(recipe.doubt * len(draft.attacks)))
    pool = rng.sample(draft.attacks.tolist(), min(wanted, len(draft.attacks)))
    variants = []
    for number in range(recipe.models):
        dropped = pool[: number % 2] + [attack for attack in pool[1:] if rng.random() < 0.5]
        variants.append(graph.only(graph.present, ~mask_of(len(graph.source), dropped)))
    return variants


def _incomplete(graph: Graph, draft: Draft, recipe: Recipe, rng: random.Random) -> list[Graph]:
    wanted = recipe.uncertain or 0
    arguments = rng.sample(draft.arguments.tolist(), min(wanted // 2, len(draft.arguments)))
    attacks = rng.sample(draft.attacks.tolist(), min(wanted - len(arguments), len(draft.attacks)))
    argument_part, attack_part = np.full(graph.size, CERTAIN), np.full(len(graph.source), CERTAIN)
    argument_part[arguments] = range(len(arguments))
    attack_part[attacks] = range(len(arguments), len(arguments) + len(attacks))
    return [Graph(graph.present, graph.source, graph.target, argument_part, attack_part)]


def _flaw(frameworks: list[Framework], draft: Draft) -> str | None:
    """Asked of the solver with no time limit, so that the answer is the same on any machine."""
    if not len(draft.attacks) and not len(frameworks[0].graph.parts):
        return "the models are all alike"
    with Session(Problem([FrameworkModel(f) for f in frameworks], **draft.keys)) as session:
        if not session.evaluate().agree:
            return "the models disagree on the input"
        return "one change is enough" if session.exists(delta=1).exists else None


def _files(frameworks: list[Framework], draft: Draft) -> dict[str, bytes]:
    files = {}
    keys = {"version": FORMAT_VERSION, "cx": "forall-forall", **draft.keys}
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items()]
    for number, framework in enumerate(frameworks, 1):
        suffix, text = _framework_text(framework)
        files[f"m{number}{suffix}"] = text.encode()
        lines += ["", "[[model]]", f'file = "m{number}{suffix}"']
    return files | {"problem.toml": "\n".join([*lines, ""]).encode()}


def _framework_text(framework: Framework) -> tuple[str, str]:
    graph, names = framework.graph, list(framework.names)
    attacks = zip(graph.source.tolist(), graph.target.tolist(), graph.attack_part.tolist())
    if not len(graph.parts) and all(name == str(n) for n, name in enumerate(names, 1)):
        return ".af", f"p af {graph.size}\n" + "".join(f"{a + 1} {b + 1}\n" for a, b, _ in attacks)
    names = [n if re.fullmatch(r"\w+", n) else json.dumps(n, ensure_ascii=False) for n in names]
    lines = [
        f"{'?' * (p != CERTAIN)}arg({n}).\n" for n, p in zip(names, graph.argument_part.tolist())
    ]
    lines += [f"{'?' * (p != CERTAIN)}att({names[a]},{names[b]}).\n" for a, b, p in attacks]
    return ".apx", "".join(lines)
