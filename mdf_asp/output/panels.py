"""The models' graphs side by side, before and after. Models that look alike share a row."""

import textwrap
from collections.abc import Sequence
from itertools import chain
from typing import Any, cast

from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.core.errors import listing
from mdf_asp.core.evidence import Evidence, Pair, Picture, Scene, completion_text
from mdf_asp.core.outputs import output_text
from mdf_asp.output.placing import HEIGHT, Placing, Spot, place, width_of

FONT = {"fontname": "Helvetica", "fontsize": "11"}
_MOST_ROWS, _SPARE_PLACES = 5, 8
_LEAST_WIDTH, _MARGIN, _LINE = 330, 14, 14  # points
_RING = 0.11  # inches that the second line of an ellipse adds
_LETTER = 6.2  # points that a letter takes, at most, on average

# Shape and line tell the labels apart; colour only repeats them.
_STYLES = {
    "accepted": {"shape": "ellipse", "peripheries": "2", "fillcolor": "#d9f0d3"},
    "rejected": {"shape": "box", "fillcolor": "#f6d5d0"},
    "undecided": {"shape": "hexagon", "fillcolor": "#fff3c4"},
    "absent": {"shape": "plaintext", "fillcolor": "transparent", "fontcolor": "#666666"},
    "chosen": {"shape": "octagon", "fillcolor": "#d6e4f5"},
    "left out": {"shape": "ellipse", "fillcolor": "transparent"},
}
_LEGEND = {
    "accepted": "double ellipse: accepted",
    "rejected": "box: rejected",
    "undecided": "hexagon: undecided",
    "absent": "bare name: absent",
    "chosen": "octagon: in the set",
    "left out": "ellipse: not in the set",
}


def panels(graphviz: Any, cx: Counterfactual) -> Any:
    rows = _alike(cx.why)
    scenes = [cast(Scene, row[0].scene) for row in rows[:_MOST_ROWS]]
    placings = _placings(graphviz, scenes)
    width = max(_LEAST_WIDTH, *(placing.size.real for placing in placings)) + 2 * _MARGIN
    heading = [f"Counterfactual at distance {cx.distance}: {cx.change}", *_legend(scenes)]
    if left_out := sum(map(len, rows[_MOST_ROWS:])):
        heading.append(f"{left_out:,} of the {len(cx.why):,} models are not shown")
    label = _text(_wrapped(heading, 2 * width))
    # The layout nop2 keeps every position as it is given.
    graph = graphviz.Digraph(
        graph_attr={**FONT, "label": label, "labelloc": "t", "layout": "nop2", "pad": "0.15"},
        node_attr={**FONT, "fixedsize": "true"},
        edge_attr={"arrowsize": "0.7"},
    )
    top = 0.0
    for number, (row, scene, placing) in enumerate(zip(rows, scenes, placings)):
        titles = [_wrapped(_title(row, side), width - _MARGIN) for side in (0, 1)]
        height = placing.size.imag + 2 * _MARGIN + _LINE * (1 + max(map(len, titles)))
        for side, title in enumerate(titles):
            corner, prefix = complex(side * (width + _MARGIN), top - height), f"m{number}_{side}"
            frame = {"shape": "box", "style": "rounded", "color": "#999999", "labelloc": "t"}
            size = {"width": f"{width / 72:.2f}", "height": f"{height / 72:.2f}"}
            middle = _position(corner + complex(width, height) / 2)
            graph.node(prefix, _text([" ", *title]), pos=middle, **frame, **size)
            origin = corner + complex((width - placing.size.real) / 2, _MARGIN)
            _draw(graph, prefix, scene, side, placing, origin)
        top -= height + _MARGIN
    return graph


def _alike(why: Sequence[Evidence]) -> list[list[Evidence]]:
    """Groups with the same verdicts and pictures. Those that flip come first, and the largest."""
    rows: list[list[Evidence]] = []

    def looks(evidence: Evidence) -> object:
        return evidence.before, evidence.after, evidence.completion, cast(Scene, evidence.scene)[:3]

    for evidence in why:
        if row := next((row for row in rows if looks(row[0]) == looks(evidence)), None):
            row.append(evidence)
        else:
            rows.append([evidence])
    return sorted(rows, key=lambda row: (row[0].before == row[0].after, -len(row)))


def _placings(graphviz: Any, scenes: list[Scene]) -> list[Placing]:
    """One for all rows where they have much in common, so that their differences stand out."""
    own = [list(scene.pictures[0].labels) for scene in scenes]
    names = list(dict.fromkeys(chain(*own)))
    if len(names) > _SPARE_PLACES + max(map(len, own)):
        return [place(graphviz, some, _attacks(scene)) for some, scene in zip(own, scenes)]
    return [place(graphviz, names, list(dict.fromkeys(chain(*map(_attacks, scenes)))))] * len(own)


def _attacks(scene: Scene) -> list[Pair]:
    return list(scene.pictures[0].attacks | scene.pictures[1].attacks)


def _title(row: list[Evidence], side: int) -> list[str]:
    first, scenes = row[0], [cast(Scene, evidence.scene) for evidence in row]
    verdict = output_text(first.after if side and first.after is not None else first.before)
    lines = [f"{listing((e.model for e in row), 6)}, {('before', 'after')[side]}: {verdict}"]
    lines.append(scenes[0].pictures[side].caption)
    if first.completion is not None:
        lines[-1] += f", in {completion_text(first.completion, 6)}"
    counted = {
        "change{}": [scene.hidden_changes for scene in scenes],
        "other argument{}": [scene.hidden_arguments for scene in scenes],
        "attack{} among these": [scene.hidden_attacks for scene in scenes],
    }
    hidden = [
        f"{'up to ' * (min(counts) < most)}{most:,} {what.format('s' * (most > 1))}"
        for what, counts in counted.items()
        if (most := max(counts))
    ]
    return lines + [f"not shown: {', '.join(hidden)}"] * bool(hidden)


def _legend(scenes: list[Scene]) -> list[str]:
    """Only what the picture uses."""
    pictures = [picture for scene in scenes for picture in scene.pictures]
    used = {label for picture in pictures for label in picture.labels.values()}
    entries = [entry for label, entry in _LEGEND.items() if label in used]
    marks = ["grey arrow: not in force"]
    if any(picture.uncertain or any(picture.attacks.values()) for picture in pictures):
        marks.append("dashed: uncertain")
    is_patch = any(isinstance(part, tuple) for scene in scenes for part in scene.changes)
    marks.append("thick arrow: added or removed" if is_patch else "+ added;  - removed")
    return [";  ".join(entries), ";  ".join(marks)]


def _draw(graph: Any, prefix: str, scene: Scene, side: int, placing: Placing, origin: Spot) -> None:
    picture = scene.pictures[side]
    ids = {name: f"{prefix}_{number}" for number, name in enumerate(picture.labels)}
    for name, label in picture.labels.items():
        mark = scene.changes.get(name, "") if side else ""
        looks = _STYLES[label] | {
            "style": "filled,dashed" if name in picture.uncertain else "filled"
        }
        if label == "absent" and name in picture.uncertain:
            looks |= {"shape": "ellipse", "color": "#999999"}
        if mark:
            looks |= {"fontname": "Helvetica-Bold", "penwidth": "2"}
        ring = _RING * ("peripheries" in looks)
        looks |= {"width": f"{width_of(name) - ring:.2f}", "height": f"{HEIGHT - ring:.2f}"}
        spot = _position(origin + placing.spots[name])
        graph.node(ids[name], _text([f"{mark} {name}".strip()]), pos=spot, **looks)
    for attack in _attacks(scene):
        if not (attack in picture.attacks or (side and attack in scene.changes)):
            continue
        looks = _attack_style(picture, attack)
        if attack in scene.changes:
            looks["penwidth"] = "2.5"
        if route := placing.routes.get(attack):
            looks["pos"] = "e," + " ".join(_position(origin + spot) for spot in route)
        graph.edge(*map(ids.__getitem__, attack), **looks)


def _attack_style(picture: Picture, attack: Pair) -> dict[str, str]:
    is_uncertain, is_gone = picture.attacks.get(attack), attack not in picture.attacks
    if is_gone or attack in picture.dormant or "absent" in map(picture.labels.get, attack):
        return {"style": "dashed" if is_uncertain else "dotted", "color": "#999999"}
    return {"style": "dashed" if is_uncertain else "solid"}


def _position(spot: Spot) -> str:
    return f"{spot.real:.1f},{spot.imag:.1f}"


def _wrapped(lines: Sequence[str], points: float) -> list[str]:
    return [part for line in lines for part in textwrap.wrap(line, int(points / _LETTER))]


def _text(lines: Sequence[str]) -> str:
    """Graphviz reads backslashes, entities and <...> in a label."""
    escaped = (line.replace("\\", "\\\\").replace("&", "&amp;") for line in lines)
    return "\\n".join(line.replace("<", "&lt;") for line in escaped)
