"""Tries drafts for each instance and query, and writes the best."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from mdf_asp.bench.generator import accepted, contained, extension
from mdf_asp.bench.generator.draft import Draft
from mdf_asp.bench.generator.files import files_of
from mdf_asp.bench.generator.flaws import Flaw, flaw_of
from mdf_asp.bench.generator.instances import Seedling, seedlings
from mdf_asp.bench.generator.models import models_of
from mdf_asp.bench.generator.recipe import Keys, Recipe
from mdf_asp.core.errors import InputError, listing
from mdf_asp.core.names import Names
from mdf_asp.core.origin import Origin
from mdf_asp.graphs.framework import Framework
from mdf_asp.output.ledger import Ledger

_DRAFTS = {
    "accepted": accepted.drafts,
    "contained": contained.drafts,
    "extension": extension.drafts,
}


class _TooFewPartsError(Exception):
    """Holds the most parts that any draft had."""


def generate_all(
    places: Sequence[Path],
    shapes: Sequence[str],
    queries: Sequence[str] | None,
    recipe: Recipe,
    out: Path,
) -> Iterator[str]:
    """Yields a line about each problem. One that cannot be made as asked does not stop the rest."""
    queries, refused = [Origin().choice("query", q, _DRAFTS) for q in queries or _DRAFTS], []
    for seedling in seedlings(places, shapes, recipe.seed, out):
        for query in queries:
            name = recipe.folder(query, seedling.name)
            try:
                yield f"{name}: {_generate(seedling, query, recipe, out / name)}"
            except _TooFewPartsError as most:
                refused.append(name)
                yield f"{name}: refused, because at most {most} parts can be uncertain"
    if refused:
        cause = f"too many parts for {listing(refused, 3)}; ask for fewer, or use larger instances"
        raise InputError(f"--uncertain: {cause}")


def _generate(seedling: Seedling, query: str, recipe: Recipe, folder: Path) -> str:
    names, graph = seedling.framework.names, seedling.framework.graph
    if len(graph.parts) or not graph.size:
        return "skipped, because the instance is incomplete or empty"
    # The strength is no part of the seed, so that the same models can be asked about at another.
    rng, semantics = (
        random.Random(f"{recipe.seed} {query} {seedling.name}"),
        recipe.semantics(query),
    )
    tried, too_few = dict[Flaw | None, tuple[list[Framework], Keys]](), []
    for draft in _DRAFTS[query](seedling, semantics, rng):
        frameworks = [Framework(names, model) for model in models_of(draft, recipe.variation, rng)]
        if (parts := len(frameworks[0].graph.parts)) < (recipe.variation.uncertain or 0):
            too_few.append(parts)
            continue
        keys = _keys(draft, names, query, recipe)
        tried.setdefault(flaw_of(frameworks, draft, keys, semantics), (frameworks, keys))
        if None in tried:
            break
    if too_few and not tried:
        raise _TooFewPartsError(max(too_few))
    if not tried:
        return f"skipped, because the instance has no {semantics.title} extension"
    flaw = max(tried, key=[*Flaw, None].index)
    Ledger(folder).write(files_of(*tried[flaw], recipe, rng))
    return f"written, but {flaw.value}" if flaw else "written"


def _keys(draft: Draft, names: Names, query: str, recipe: Recipe) -> Keys:
    keys: Keys = {"query": query, "semantics": recipe.semantics(query).name} | recipe.settings
    if query == "extension":
        keys.pop("reasoning", None)
    if draft.goal is not None:
        keys["goal"] = names[draft.goal]
    if (x := draft.true_input if recipe.is_rejection else draft.input) is not None:
        keys["input"] = names.of(np.flatnonzero(x))
    return keys
