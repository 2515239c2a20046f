"""A counterfactual as a Graphviz picture: the models' graphs before and after, or else tables."""

from os import PathLike
from pathlib import Path
from typing import Any

from mdf_asp.core.counterfactual import Counterfactual, distance_text
from mdf_asp.core.errors import InputError, MdfError, optional
from mdf_asp.output.files import writing
from mdf_asp.output.panels import FONT, panels

SUFFIXES = (".svg", ".png", ".pdf", ".dot")


def check(path: Path) -> None:
    """Finds out before the search what would stop the drawing after it."""
    optional("graphviz", "draw")
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: the picture's name must end in {', '.join(SUFFIXES)}")


def draw(cx: Counterfactual, file: str | PathLike[str]) -> None:
    """Takes a counterfactual from `solve(why=True)`."""
    check(path := Path(file))
    if not (cx.why or cx.row):
        raise InputError("this CX has no evidence to draw; solve with why=True")
    graphviz, format = optional("graphviz", "draw"), path.suffix.lower()[1:]
    graph = panels(graphviz, cx) if any(e.scene for e in cx.why) else _tables(graphviz, cx)
    try:
        picture = (
            graph.source.encode() if format == "dot" else graph.pipe(format=format, quiet=True)
        )
    except graphviz.ExecutableNotFound:
        raise MdfError("Graphviz's `dot` is not installed; install it, or draw to .dot") from None
    with writing(path):
        path.write_bytes(picture)


def _tables(graphviz: Any, cx: Counterfactual) -> Any:
    """For models that are no graphs: the changes, and what each model then says."""
    title = {"label": f"Counterfactual at distance {distance_text(cx.distance)}", "labelloc": "t"}
    graph = graphviz.Digraph(graph_attr=FONT | title, node_attr=FONT | {"shape": "plaintext"})
    for number, table in enumerate(cx.html_tables()):
        graph.node(str(number), f"<{table}>")
    return graph
