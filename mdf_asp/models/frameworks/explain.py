"""Why a framework's verdict changed."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from mdf_asp.answer import Evidence
from mdf_asp.arrays import Mask
from mdf_asp.errors import listing
from mdf_asp.models.evidence import Contrast, View
from mdf_asp.models.frameworks.query import Instance, Query
from mdf_asp.models.frameworks.verdict import Verdict, verdict
from mdf_asp.models.graph import Graph
from mdf_asp.models.labelling import grounded
from mdf_asp.names import Names

_MOST_FAULTS = 3


def explain(
    model: str, query: Query, graph: Graph, drawn: Graph, x: Mask, y: Mask, names: Names
) -> Evidence:
    """`graph` is ordinary. `drawn` is the same, or the incomplete framework that it completes."""
    instances = Instance(query, graph, x), Instance(query, graph, y)
    verdicts = [verdict(instance) for instance in instances]
    before, after = (_view(i, v, drawn) for i, v in zip(instances, verdicts))
    focus = [query.goal] if query.kind == "accepted" else np.flatnonzero(x != y).tolist()
    contrast = Contrast(before, after, focus, names.__getitem__)
    lines = contrast.chains() if query.is_grounded_reasoning and query.kind == "accepted" else []
    if not lines or verdicts[0].output == verdicts[1].output:
        lines = [
            f"{when}: {_account(instance, found, view, names)}"
            for when, instance, found, view in zip(
                ("before", "after"), instances, verdicts, (before, after)
            )
        ]
    return contrast.evidence(model, (verdicts[0].output, verdicts[1].output), lines)


def _view(instance: Instance, found: Verdict, drawn: Graph) -> View:
    """Labelled by the set under test, the extension that decides, or else the grounded one."""
    query, graph, x = instance
    labels = grounded(graph, instance.among)
    accepted = labels.accepted if found.extension is None else found.extension
    accepted = x & graph.present if query.kind == "extension" else accepted
    return View(drawn, x, labels.present, accepted, graph.attacked_by(accepted))


def _account(instance: Instance, found: Verdict, view: View, names: Names) -> str:
    query, graph, _ = instance
    if query.kind == "extension":
        faults = list(islice(_faults(instance, found, view, names), _MOST_FAULTS + 1))
        more = "; and more" if len(faults) > _MOST_FAULTS else ""
        return "; ".join(faults[:_MOST_FAULTS]) + more or f"it is a {query.semantics} extension"
    what = names[query.goal] if query.kind == "accepted" else "the set"
    outside = np.flatnonzero(instance.asked & ~view.accepted).tolist()
    if query.semantics == "gr" or not graph.present[outside].all():
        standings = (_standing(a, graph, view, names) for a in outside[:_MOST_FAULTS])
        more = f"; and {len(outside) - _MOST_FAULTS:,} more" if len(outside) > _MOST_FAULTS else ""
        if not found.output or not outside:
            return "; ".join(standings) + more or f"{what} is in the grounded extension"
    if found.extension is None:
        return f"{'every' if found.output else 'no'} {query.semantics} extension holds {what}"
    members = listing(names.of(np.flatnonzero(found.extension)))
    claim = f"holds {what}" if found.output else f"lacks {listing(names.of(outside))}"
    return f"an extension {claim}: {members}"


def _standing(node: int, graph: Graph, view: View, names: Names) -> str:
    label = view.label(node)
    cause = "accepted" if label == "rejected" else "undecided"
    attackers = [a for a in graph.attackers(node) if view.label(a) == cause]
    blame = f", attacked by {names[attackers[0]]} ({cause})" if attackers else ""
    return f"{names[node]} is {label}{blame}"


def _faults(instance: Instance, found: Verdict, view: View, names: Names) -> Iterator[str]:
    query, graph, x = instance
    for a in np.flatnonzero(x & ~graph.present).tolist():
        yield f"{names[a]} is not in the framework"
    inside = x[graph.source] & x[graph.target]
    for a, b in zip(graph.source[inside].tolist(), graph.target[inside].tolist()):
        yield f"{names[a]} attacks {names[b]}, and both are in"
    left_out = np.flatnonzero(graph.present & ~x & ~view.rejected)
    if query.semantics == "st":
        yield from (f"{names[a]} is neither in nor attacked" for a in map(int, left_out))
        return
    unanswered = x[graph.target] & ~view.rejected[graph.source] & ~inside
    for a, b in zip(graph.source[unanswered].tolist(), graph.target[unanswered].tolist()):
        yield f"{names[b]} is not defended against {names[a]}"
    for a in left_out[~graph.attacked_by(~view.rejected)[left_out]].tolist():
        yield f"{names[a]} is defended but not in"
    if query.semantics == "gr":
        for a in np.flatnonzero(x & graph.present & ~grounded(graph).accepted).tolist():
            yield f"{names[a]} is outside the grounded extension"
    if found.extension is not None:
        yield f"it could also take in {listing(names.of(np.flatnonzero(found.extension & ~x)))}"
