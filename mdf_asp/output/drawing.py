"""Each model before and after a counterfactual, as a Graphviz picture."""

from os import PathLike
from pathlib import Path
from typing import Any

from mdf_asp.core.counterfactual import (
    Counterfactual,
    Evidence,
    Picture,
    distance_text,
    output_text,
)
from mdf_asp.core.errors import InputError, MdfError, optional
from mdf_asp.output.files import writing

SUFFIXES = (".svg", ".png", ".pdf", ".dot")

_MOST_MODELS = 6
# Shape and line tell the labels apart; colour only repeats them.
_STYLES = {
    "accepted": {"shape": "ellipse", "peripheries": "2", "fillcolor": "#d9f0d3"},
    "rejected": {"shape": "box", "fillcolor": "#f6d5d0"},
    "undecided": {"shape": "hexagon", "fillcolor": "#fff3c4"},
    "absent": {"shape": "plaintext", "fillcolor": "transparent", "fontcolor": "#666666"},
    "chosen": {"shape": "diamond", "fillcolor": "#d6e4f5"},
    "left out": {"shape": "ellipse", "fillcolor": "transparent"},
}
_LEGEND = (
    "double ellipse: accepted    box: rejected    hexagon: undecided    bare: absent\\n"
    "where there is no extension to show, diamond: in the set    ellipse: not in it\\n"
    "dashed: uncertain    grey: not in force    + added    - removed"
)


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
    graphviz = optional("graphviz", "draw")
    graph = _tables(graphviz, cx) if cx.row else _graph(graphviz, cx)
    try:
        format = path.suffix.lower()[1:]
        picture = (
            graph.source.encode() if format == "dot" else graph.pipe(format=format, quiet=True)
        )
    except graphviz.ExecutableNotFound:
        raise MdfError("Graphviz's `dot` is not installed; install it, or draw to .dot") from None
    with writing(path):
        path.write_bytes(picture)


def _tables(graphviz: Any, cx: Counterfactual) -> Any:
    """A changed row is no graph, so its changes and the models' scores are shown side by side."""
    font = {"fontname": "Helvetica", "fontsize": "11"}
    title = {"label": f"Counterfactual at distance {distance_text(cx.distance)}", "labelloc": "t"}
    graph = graphviz.Digraph(graph_attr=font | title, node_attr=font | {"shape": "plaintext"})
    for number, table in enumerate(cx.html_tables()):
        graph.node(str(number), f"<{table}>")
    return graph


def _graph(graphviz: Any, cx: Counterfactual) -> Any:
    shown = sorted(cx.why, key=lambda evidence: evidence.before == evidence.after)[:_MOST_MODELS]
    title = f"Counterfactual at distance {cx.distance}: {cx.change}"
    if len(cx.why) > len(shown):
        title += f" ({len(shown)} of {len(cx.why)} models shown)"
    font = {"fontname": "Helvetica", "fontsize": "11"}
    graph = graphviz.Digraph(
        graph_attr={**font, "label": f"{_text(title)}\\n{_LEGEND}", "newrank": "true"},
        node_attr={**font, "height": "0.3", "width": "0.4", "margin": "0.06,0.03"},
        edge_attr={"arrowsize": "0.7"},
    )
    graph.attr(rankdir="TB", ranksep="0.3", nodesep="0.2", labelloc="t")
    for number, evidence in enumerate(shown):
        for side in (0, 1):
            with graph.subgraph(name=f"cluster_{number}_{side}") as cluster:
                _panel(cluster, f"m{number}_{side}", evidence, side)
            if number:  # stacks the models
                graph.edge(f"m{number - 1}_{side}_end", f"m{number}_{side}_start", style="invis")
        with graph.subgraph(graph_attr={"rank": "same"}) as row:
            row.edge(f"m{number}_0_start", f"m{number}_1_start", style="invis")
    return graph


def _panel(cluster: Any, prefix: str, evidence: Evidence, side: int) -> None:
    picture, (before, after) = evidence.pictures[side], evidence.pictures
    verdict = output_text(evidence.after if side else evidence.before)
    title = f"{evidence.model}, {'after' if side else 'before'}: {verdict}"
    title += f"\n{picture.caption}" if picture.caption else ""
    title += f" ({picture.hidden:,} more not shown)" if picture.hidden else ""
    cluster.attr(label=_text(title), style="rounded", color="#999999")
    ids = {name: f"{prefix}_{number}" for number, name in enumerate(picture.labels)}
    for end in ("start", "end"):
        cluster.node(f"{prefix}_{end}", "", style="invis", shape="point", height="0", width="0")
    for name, label in picture.labels.items():
        style = "filled,dashed" if name in picture.uncertain else "filled"
        mark = evidence.changes.get(name, "") if side else ""
        looks = _STYLES[label]
        if label == "absent" and name in picture.uncertain:
            looks = looks | {"shape": "ellipse", "color": "#999999"}
        emphasis = {"fontname": "Helvetica-Bold", "penwidth": "2"} if mark else {}
        cluster.node(ids[name], _text(f"{mark} {name}".strip()), style=style, **looks, **emphasis)
        cluster.edge(f"{prefix}_start", ids[name], style="invis", weight="0")
        cluster.edge(ids[name], f"{prefix}_end", style="invis", weight="0")
    # Both sides lay out the same attacks, so that they look alike.
    for attack in {**before.attacks, **after.attacks}:
        cluster.edge(*map(ids.__getitem__, attack), **_attack_style(picture, attack))


def _attack_style(picture: Picture, attack: tuple[str, str]) -> dict[str, str]:
    if attack not in picture.attacks:
        return {"style": "invis"}
    if attack in picture.dormant or "absent" in map(picture.labels.__getitem__, attack):
        return {"style": "dashed" if picture.attacks[attack] else "dotted", "color": "#999999"}
    return {"style": "dashed" if picture.attacks[attack] else "solid"}


def _text(text: str) -> str:
    """Graphviz reads backslashes, entities and <...> in a label."""
    return text.replace("\\", "\\\\").replace("&", "&amp;").replace("<", "&lt;")
