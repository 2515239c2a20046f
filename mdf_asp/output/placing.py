"""Lays a graph out once, so that it can be drawn twice with everything in the same place."""

import cmath
import json
import math
import shutil
from collections.abc import Sequence
from typing import Any, NamedTuple

from mdf_asp.core.evidence import Pair

Spot = complex  # x and y, in points

HEIGHT = 0.38  # of a node, in inches
_WIDEST_ROW = 6  # nodes


class Placing(NamedTuple):
    """A route is the tip of its arrow, and then the control points of its curve."""

    size: Spot
    spots: dict[str, Spot]
    routes: dict[Pair, list[Spot]]


def width_of(name: str) -> float:
    """In inches, with room for a sign and for any shape around the name."""
    return 0.5 + 0.095 * len(name)


def place(graphviz: Any, names: Sequence[str], attacks: Sequence[Pair]) -> Placing:
    """Without Graphviz's programs, which a .dot file does not need, the nodes go on a circle."""
    if shutil.which("dot") is None:
        radius = 12 * max(3, len(names)) * max(map(width_of, names), default=1)
        turns = (cmath.rect(radius, math.tau * n / len(names)) for n in range(len(names)))
        middle = radius * 1.5 * (1 + 1j)
        return Placing(2 * middle, {name: middle + turn for name, turn in zip(names, turns)}, {})
    graph = graphviz.Digraph(
        graph_attr={"ranksep": "0.4", "nodesep": "0.2"},
        node_attr={"shape": "box", "fixedsize": "true", "height": str(HEIGHT), "label": ""},
        edge_attr={"arrowsize": "0.7"},
    )
    for number, name in enumerate(names):
        graph.node(str(number), width=str(width_of(name)))
    graph.edges((str(names.index(a)), str(names.index(b))) for a, b in attacks)
    # Many attackers of one argument, or many lone arguments, would make one very long row.
    graph = graph.unflatten(stagger=1 + len(names) // _WIDEST_ROW, fanout=True, chain=4)
    laid = json.loads(graph.pipe(format="json0", quiet=True))
    name_of = {node["_gvid"]: names[int(node["name"])] for node in laid.get("objects", [])}
    edges = (edge for edge in laid.get("edges", []) if edge.get("style") != "invis")
    return Placing(
        _spot(laid["bb"]),
        {name_of[node["_gvid"]]: _spot(node["pos"]) for node in laid.get("objects", [])},
        {(name_of[e["tail"]], name_of[e["head"]]): [*map(_spot, e["pos"].split())] for e in edges},
    )


def _spot(text: str) -> Spot:
    """From the last two numbers of such a text as `e,27,36.1`."""
    return complex(*map(float, text.split(",")[-2:]))
