"""A generated problem as the files of its folder."""

import json
import random
import re

from mdf_asp.bench.generator.recipe import Keys, Recipe
from mdf_asp.formats.problem_file import FORMAT_VERSION
from mdf_asp.graphs.framework import Framework
from mdf_asp.graphs.graph import CERTAIN


def files_of(
    frameworks: list[Framework], keys: Keys, recipe: Recipe, rng: random.Random
) -> dict[str, bytes]:
    files, models = {}, []
    for number, framework in enumerate(frameworks, 1):
        marks = [
            f"0.{rng.randint(1, 9)}::" if recipe.variation.probabilities else "?"
            for _ in framework.graph.parts
        ]
        suffix, text = _framework_text(framework, marks)
        files[f"m{number}{suffix}"] = text
        models += ["", "[[model]]", f'file = "m{number}{suffix}"']
    for name, strength in recipe.problem_files().items():
        top = {"version": FORMAT_VERSION, **strength, **keys}
        lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in top.items()]
        files[name] = "\n".join([*lines, *models, ""])
    return {name: text.encode() for name, text in files.items()}


def _framework_text(framework: Framework, marks: list[str]) -> tuple[str, str]:
    """Its suffix and its text. `marks` has what stands before each uncertain part."""

    def mark(part: int) -> str:
        return "" if part == CERTAIN else marks[part]

    graph, names = framework.graph, list(framework.names)
    attacks = zip(graph.source.tolist(), graph.target.tolist(), graph.attack_part.tolist())
    if not marks and all(name == str(n) for n, name in enumerate(names, 1)):
        return ".af", f"p af {graph.size}\n" + "".join(f"{a + 1} {b + 1}\n" for a, b, _ in attacks)
    names = [n if re.fullmatch(r"\w+", n) else json.dumps(n, ensure_ascii=False) for n in names]
    lines = [f"{mark(p)}arg({name}).\n" for name, p in zip(names, graph.argument_part.tolist())]
    lines += [f"{mark(p)}att({names[a]},{names[b]}).\n" for a, b, p in attacks]
    return ".apx", "".join(lines)
