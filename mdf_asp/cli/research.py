"""The commands for those who make problems and compare encodings."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from mdf_asp.cli import interrupts
from mdf_asp.cli.options import Text, Texts, option
from mdf_asp.output.text import printable


def encodings() -> None:
    """List the encodings."""
    from mdf_asp.search.methods import ENCODINGS

    for name, encoding in ENCODINGS.items():
        print(name)
        for line in encoding.how, f"Covers {encoding.covers}.":
            print(textwrap.fill(line, 96, initial_indent="    ", subsequent_indent="    "))
    print("FILE.lp\n    Your own rules, on the facts that `mdf-asp export --only facts` prints.")
    print("\nPass an option to clingo with, for example, --clingo=--opt-strategy=bb")


def generate(
    out: Annotated[Path, option("DIR", "Where to write a folder per problem.")],
    instances: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE_OR_FOLDER...", help="ICCMA instances.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="One seed gives the same bytes.")] = 1,
    random: Annotated[
        Texts, option("KIND:N", "Also draw a graph: er, ba or ws, of N nodes.")
    ] = None,
    query: Annotated[Texts, option("NAME", "Only this query. [default: all three]")] = None,
    semantics: Annotated[Text, option("NAME", "[default: co for extension, else gr]")] = None,
    reasoning: Annotated[Text, option("NAME", "credulous (default) or skeptical.")] = None,
    change: Annotated[Text, option("KIND", "arguments (default) or attacks.")] = None,
    cx: Annotated[Text, option("PAIR", "The strength. [default: forall-forall]")] = None,
    k: Annotated[Texts, option("K,K|all", "Or a problem file for each k.", "--k")] = None,
    flips: Annotated[Text, option("N", "Or how many must flip: 3, 90% or all.")] = None,
    target: Annotated[Text, option("OUTPUT", "Or the output to reach: true or false.")] = None,
    reach: Annotated[Text, option("N", "How many must give the target.")] = None,
    models: Annotated[int, typer.Option(metavar="N", min=2, help="Variants to list.")] = 5,
    uncertain: Annotated[
        int | None, option("N", "Write one incomplete framework with N uncertain parts.", min=1)
    ] = None,
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="Give each of those parts a probability.")
    ] = False,
    spread: Annotated[
        float, typer.Option(metavar="SHARE", help="How far the models differ on the question.")
    ] = 0.5,
    doubt: Annotated[
        float, typer.Option(metavar="SHARE", help="Share of the other attacks that vary.")
    ] = 0.05,
) -> None:
    """Turn instances into problems.

    \b
    mdf-asp generate instances/ --out problems --seed 1
    mdf-asp generate --random ba:1000 --uncertain 100 --query accepted --out problems
    mdf-asp generate instances/ --models 8 --k all --out problems
    """
    interrupts.release()
    from mdf_asp.bench.generator.generate import generate_all
    from mdf_asp.bench.generator.recipe import Recipe, Variation, read_settings, read_strengths

    variation = Variation(models, uncertain, probabilities, spread, doubt)
    strengths = read_strengths(k or [], variation, cx=cx, flips=flips, target=target, reach=reach)
    recipe = Recipe(seed, variation, read_settings(semantics, reasoning, change), strengths)
    for line in generate_all(instances or [], random or [], query, recipe, out):
        print(printable(line), flush=True)
