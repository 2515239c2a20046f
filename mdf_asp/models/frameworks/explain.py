"""Why a framework's verdict changed."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from mdf_asp.core.arrays import Mask
from mdf_asp.core.counterfactual import Evidence
from mdf_asp.core.errors import listing
from mdf_asp.core.names import Names
from mdf_asp.graphs.contrast import Contrast, View
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import grounded
from mdf_asp.graphs.semantics.conditions import defended_by
from mdf_asp.graphs.semantics.finder import Finder
from mdf_asp.models.frameworks.query import Trial
from mdf_asp.models.frameworks.verdict import accepted_set, holds, verdict

_MOST_FAULTS = 3


class _Finding(NamedTuple):
    """A framework under one input. `view` is labelled by an extension, if `has_extension`."""

    trial: Trial
    output: bool
    view: View
    has_extension: bool


def explain(model: str, first: Trial, y: Mask, drawn: Graph, names: Names) -> Evidence:
    """`first` is the user's own query on x and an ordinary graph. `drawn` is that graph, or the
    incomplete framework that it completes."""
    query, x = first.query, first.x
    before, after = (_finding(first._replace(x=z), drawn) for z in (x, y))
    focus = [query.goal] if query.kind == "accepted" else np.flatnonzero(x != y).tolist()
    contrast, lines = Contrast(before.view, after.view, focus, names.__getitem__), []
    if query.kind == "accepted" and query.normal().semantics.grounded:
        lines = contrast.chains(lambda given: _finding(first._replace(x=given), drawn).view)
    if not lines or before.output == after.output:
        lines = [f"before: {_account(before, names)}", f"after: {_account(after, names)}"]
    return contrast.evidence(model, (before.output, after.output), lines)


def _finding(trial: Trial, drawn: Graph) -> _Finding:
    """Labels by the set under test, by an extension that decides, or else by any extension."""
    query, graph, x = trial
    semantics, output = query.semantics, holds(trial._replace(query=query.normal()))
    present = graph.present if trial.among is None else graph.present & trial.among
    if query.kind == "extension":
        extension = x if output else None
    elif query.normal().semantics.grounded:
        semantics, extension = query.normal().semantics, grounded(graph, trial.among).accepted
    else:
        finder = Finder(graph, trial.among, semantics)
        find = finder.lacking if query.skeptical else finder.holding
        extension = find(trial.asked) if output != query.skeptical else None
        extension = finder.holding(np.zeros_like(x)) if extension is None else extension
    if extension is not None:
        rejected = graph.attacked_by(extension)
        view = View(drawn, graph, x, present, extension, rejected, semantics.an_extension)
    elif query.kind == "extension":
        view = View(drawn, graph, x, present, x, None, f"not {semantics.an_extension}")
    else:
        view = View(drawn, graph, x, present, x & False, None, f"no {semantics.title} extension")
    return _Finding(trial, output, view, extension is not None)


def _account(finding: _Finding, names: Names) -> str:
    trial, output, view, has_extension = finding
    query, graph, semantics = trial.query, trial.graph, trial.query.semantics
    if query.kind == "extension":
        faults = _some(_faults(trial, names))
        return f"it is {semantics.an_extension}" if output else faults or f"it is {view.caption}"
    what = names[query.goal] if query.kind == "accepted" else "the set"
    lacked = np.flatnonzero(trial.asked & ~graph.present)
    if len(lacked) and not output:
        return f"the framework lacks {listing(names.of(lacked))}"
    if not has_extension:
        return f"there is {view.caption}"
    outside = np.flatnonzero(trial.asked & ~view.accepted).tolist()
    if query.normal().semantics.only:
        standings = _some(_standing(a, graph, view, names) for a in outside)
        return standings or f"{what} is in {view.caption}"
    if output == query.skeptical:
        return f"{'every' if output else 'no'} {semantics.title} extension holds {what}"
    claim = f"holds {what}" if output else f"lacks {listing(names.of(outside))}"
    return f"{view.caption} {claim}: {listing(names.of(np.flatnonzero(view.accepted)))}"


def _some(sentences: Iterator[str]) -> str:
    first = list(islice(sentences, _MOST_FAULTS + 1))
    return "; ".join(first[:_MOST_FAULTS]) + "; and more" * (len(first) > _MOST_FAULTS)


def _standing(node: int, graph: Graph, view: View, names: Names) -> str:
    label = view.label(node)
    cause = "accepted" if label == "rejected" else "undecided"
    attackers = [a for a in graph.attackers(node) if view.label(a) == cause]
    blame = f", attacked by {names[attackers[0]]} ({cause})" if attackers else ""
    return f"{names[node]} is {label}{blame}"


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
            yield f"it could also take in {listing(names.of(np.flatnonzero(better & ~x)))}"
        else:
            gain = listing(
                names.of(np.flatnonzero(semantics.maximises.of(graph, better) & left_out))
            )
            yield f"another set holds or attacks all that this one does, and also {gain}"
