"""Why a framework gives its output, and why that changed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from mdf_asp.core.arrays import Mask, mask_of, pair_keys, unpair
from mdf_asp.core.evidence import Evidence, contrasted
from mdf_asp.core.names import Names
from mdf_asp.graphs.contrast import Contrast, Edit, View
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import grounded
from mdf_asp.graphs.semantics.conditions import defended_by
from mdf_asp.graphs.semantics.finder import Finder
from mdf_asp.models.frameworks.query import Point, Query, Trial
from mdf_asp.models.frameworks.verdict import accepted_set, holds, verdict


class _Finding(NamedTuple):
    """A framework on one input. `view` is labelled by an extension, if `has_extension`."""

    trial: Trial
    output: bool
    view: View
    has_extension: bool


def explain(
    model: str, query: Query, graph: Graph, drawn: Graph, points: Sequence[Point], names: Names
) -> Evidence:
    """`query` is the user's own, and `points` are x and perhaps x'. `drawn` is the ordinary
    `graph`, or the incomplete framework that it completes."""

    def finding(point: Point) -> _Finding:
        return _finding(query.on(graph, point), query.on(drawn, point).graph)

    findings = dict(zip(("before", "after"), map(finding, points)))
    accounts = [_account(found, names) for found in findings.values()]
    extensions = {
        when: names.of(np.flatnonzero(found.view.accepted))
        for when, found in findings.items()
        if found.has_extension
    }
    before, after = findings["before"], findings.get("after")
    if after is None:
        return Evidence(model, before.output, None, accounts[0], extensions=extensions)
    (x, y), chains = (before.trial.x, after.trial.x), []
    edits = _attack_edits(points[1])
    changed = [*np.flatnonzero(x != y).tolist(), *(edit.node for edit in edits)]
    turned = np.flatnonzero(x & y & (before.view.accepted != after.view.accepted)).tolist()
    focus = [query.goal] if query.kind == "accepted" else (turned if edits else []) or changed
    contrast = Contrast((before.view, after.view), focus, names.__getitem__, edits)
    if query.normal().is_grounded_reasoning and (edits or query.kind == "accepted"):
        chains = contrast.chains(lambda edit: finding(_after_only(edit, points[0])).view)
    lines = contrasted(accounts, chains)
    return Evidence(
        model, before.output, after.output, lines, [], extensions, None, contrast.scene()
    )


def _attack_edits(point: Point) -> list[Edit]:
    if isinstance(point, np.ndarray):
        return []
    return [
        Edit(is_added, int(target), int(source))
        for is_added, keys in ((True, point.added), (False, point.removed))
        for source, target in zip(*unpair(keys))
    ]


def _after_only(edit: Edit, x: Point) -> Point:
    if isinstance(x, np.ndarray):
        return x ^ mask_of(len(x), [edit.node])
    key = pair_keys(np.array([edit.source]), np.array([edit.node]))
    return x._replace(added=key) if edit.is_added else x._replace(removed=key)


def _finding(trial: Trial, drawn: Graph) -> _Finding:
    """Labels by the set under test, by an extension that decides, or else by any extension."""
    query, graph, x = trial
    semantics, output = query.semantics, holds(trial._replace(query=query.normal()))
    if query.kind == "extension":
        extension = x if output else None
    elif query.normal().semantics.grounded:
        semantics, extension = query.normal().semantics, grounded(graph, trial.among).accepted
    else:
        finder = Finder(graph, trial.among, semantics)
        find = finder.lacking if query.skeptical else finder.holding
        extension = find(trial.asked) if output != query.skeptical else None
        extension = finder.holding(np.zeros_like(x)) if extension is None else extension
    view = partial(View, drawn, graph, x, trial.there)
    if extension is not None:
        labelled = view(extension, graph.attacked_by(extension), semantics.an_extension)
    elif query.kind == "extension":
        labelled = view(x, None, f"not {semantics.an_extension}")
    else:
        labelled = view(x & False, None, f"no {semantics.title} extension")
    return _Finding(trial, output, labelled, extension is not None)


def _account(finding: _Finding, names: Names) -> list[str]:
    trial, output, view, has_extension = finding
    query, graph, semantics = trial.query, trial.graph, trial.query.semantics
    if query.kind == "extension":
        faults = [] if output else list(_faults(trial, names))
        return faults or [f"the set is {view.caption}"]
    what = names[query.goal] if query.kind == "accepted" else "the set"
    lacked = np.flatnonzero(trial.asked & ~graph.present)
    if len(lacked) and not output:
        return [f"the framework lacks {_joined(names, lacked)}"]
    if not has_extension:
        return [f"there is {view.caption}"]
    outside = np.flatnonzero(trial.asked & ~view.accepted).tolist()
    if query.normal().semantics.only:
        return [_standing(a, view, names) for a in outside] or [f"{what} is in {view.caption}"]
    if output == query.skeptical:
        return [f"{'every' if output else 'no'} {semantics.title} extension holds {what}"]
    claim = f"holds {what}" if output else f"lacks {_joined(names, outside)}"
    return [f"{view.caption} {claim}: {_joined(names, np.flatnonzero(view.accepted))}"]


def _joined(names: Names, numbers: Iterable[int]) -> str:
    return ", ".join(names.of(numbers)) or "nothing"


def _standing(node: int, view: View, names: Names) -> str:
    blamed = view.blamed(node)
    blame = f", attacked by {_joined(names, blamed)} ({view.label(blamed[0])})" if blamed else ""
    return f"{names[node]} is {view.label(node)}{blame}"


def _faults(trial: Trial, names: Names) -> Iterator[str]:
    """What keeps the input from being an extension, as far as the semantics' properties tell."""
    (_, semantics, *_), graph, x = trial

    def each(arguments: Mask, fault: str) -> Iterator[str]:
        return (f"{names[a]} {fault}" for a in np.flatnonzero(arguments).tolist())

    def attacks(chosen: Mask) -> Iterator[tuple[str, str]]:
        return ((names[a], names[b]) for a, b in zip(graph.source[chosen], graph.target[chosen]))

    yield from each(x & ~graph.present, "is not in the framework")
    inside, defeated = x[graph.source] & x[graph.target], graph.attacked_by(x)
    yield from (f"{a} attacks {b}, and both are in" for a, b in attacks(inside))
    left_out = graph.present & ~x & ~defeated
    if semantics.stable:
        yield from each(left_out, "is neither in nor attacked")
        return
    if semantics.admissible:
        unanswered = x[graph.target] & ~defeated[graph.source] & ~inside
        yield from (f"{b} is not defended against {a}" for a, b in attacks(unanswered))
    defended = left_out & defended_by(graph, x) & semantics.complete
    yield from each(defended, "is defended but not in")
    if semantics.only:
        only = accepted_set(graph, semantics)
        yield from each(x & graph.present & ~only, f"is outside {semantics.an_extension}")
        yield from each(only & ~x & ~defended, f"of {semantics.an_extension} is not in")
    elif semantics.maximises and (better := verdict(trial).extension) is not None:
        if better[x].all():
            yield f"the set could also take in {_joined(names, np.flatnonzero(better & ~x))}"
        else:
            reached = semantics.maximises.of(graph, better)
            gain = _joined(names, np.flatnonzero(reached & left_out))
            yield f"another set holds or attacks all that this one does, and also {gain}"
