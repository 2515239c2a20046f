"""A framework with names, perhaps incomplete."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from mdf_asp.core.arrays import Ints, Mask, distinct, mask_of, pair_keys
from mdf_asp.core.errors import InputError, quoted
from mdf_asp.core.names import Names
from mdf_asp.core.plain import name_of
from mdf_asp.core.problem import Name
from mdf_asp.core.sheet import cell_text
from mdf_asp.core.spelling import BLANK, is_missing, truth
from mdf_asp.graphs.graph import CERTAIN, Graph

MOST_ARGUMENTS = 20_000_000
MOST_ATTACKS = 200_000_000

Edges = Iterable[tuple[Name, Name]]


@dataclass(frozen=True, eq=False)
class Framework:
    """Build one with `from_edges` or `from_networkx`."""

    names: Names
    graph: Graph
    enforced: frozenset[str] = frozenset()  # the input that its file offers, if any

    @classmethod
    def from_edges(
        cls,
        attacks: Edges,
        arguments: Iterable[Name] = (),
        *,
        uncertain_attacks: Edges = (),
        uncertain_arguments: Iterable[Name] = (),
    ) -> "Framework":
        """The ends of attacks need not be listed: they are certain unless named as uncertain."""
        certain, doubtful = list(map(name_of, arguments)), list(map(name_of, uncertain_arguments))
        try:
            sure = [(name_of(a), name_of(b)) for a, b in attacks]
            edges = sure + [(name_of(a), name_of(b)) for a, b in uncertain_attacks]
        except (TypeError, ValueError):
            raise InputError("each attack must be a pair of names") from None
        ends = [end for edge in edges for end in edge]
        number = {name: n for n, name in enumerate(dict.fromkeys(certain + doubtful + ends))}
        listed = {*certain, *doubtful}
        declared = [*certain, *(name for name in number if name not in listed), *doubtful]
        return declare(
            list(number),
            np.array([number[name] for name in declared], np.int64),
            np.arange(len(declared)) >= len(declared) - len(doubtful),
            np.array([number[end] for end in ends], np.int64).reshape(-1, 2),
            np.arange(len(edges)) >= len(sure),
            lambda is_attack, row, cause: InputError(cause),
        )

    @classmethod
    def from_networkx(cls, graph: Any) -> "Framework":
        """Nodes and edges whose attribute `uncertain` is true are uncertain."""
        if not hasattr(graph, "is_directed"):
            raise InputError(f"expected a networkx graph, not {type(graph).__name__}")
        if not graph.is_directed():
            raise InputError("attacks have a direction; use graph.to_directed() for mutual ones")
        nodes, edges = graph.nodes(data="uncertain"), graph.edges(data="uncertain")
        nodes = [(a, _is_uncertain(mark)) for a, mark in nodes]
        edges = [(a, b, _is_uncertain(mark)) for a, b, mark in edges]
        return cls.from_edges(
            [(a, b) for a, b, doubt in edges if not doubt],
            [a for a, doubt in nodes if not doubt],
            uncertain_attacks=[(a, b) for a, b, doubt in edges if doubt],
            uncertain_arguments=[a for a, doubt in nodes if doubt],
        )


def _is_uncertain(mark: object) -> bool:
    """A graph built from a table has NaN for an empty cell, and one read from a file has text."""
    text = cell_text(mark)
    meaning = False if text in BLANK or is_missing(text) else truth(text)
    if meaning is None:
        raise InputError(f"the attribute `uncertain` must be true or false, not {quoted(mark)}")
    return meaning


def declare(
    words: list[str],
    arguments: Ints,
    uncertain_argument: Mask,
    attacks: Ints,
    uncertain_attack: Mask,
    error: Callable[[bool, int, str], InputError],
) -> Framework:
    """Checks declarations, which give names as places in `words` and may repeat.

    `error(is_attack, row, cause)` says where a bad one stands. Arguments are numbered in the
    order of `words`, and uncertain ones come first among the parts.
    """
    declared = mask_of(len(words), arguments)
    size = int(declared.sum())
    if size > MOST_ARGUMENTS:
        raise error(False, MOST_ARGUMENTS, f"more than {MOST_ARGUMENTS:,} arguments, the limit")
    if len(attacks) > MOST_ATTACKS:
        raise error(True, MOST_ATTACKS, f"more than {MOST_ATTACKS:,} attacks, the limit")
    for place in np.flatnonzero(~declared[attacks.ravel()])[:1]:
        name = quoted(words[attacks.ravel()[place]])
        raise error(True, place // 2, f"{name} is not a declared argument; declare it")
    number = (np.cumsum(declared) - 1).astype(np.int32)
    names = Names(list(compress(words, declared.tobytes())))
    nodes, source, target = number[arguments], number[attacks[:, 0]], number[attacks[:, 1]]
    graph = Graph.certain(np.ones(size, bool), source, target)
    if not (uncertain_argument.any() or uncertain_attack.any()):
        return Framework(names, graph)

    def parts(is_attack: bool, places: Ints, uncertain: Mask, count: int, first: int) -> Ints:
        doubtful = distinct(places[uncertain])
        for row in np.flatnonzero(uncertain & mask_of(count, places[~uncertain])[places])[:1]:
            ends = names.of([source[row], target[row]] if is_attack else [nodes[row]])
            what = " -> ".join(map(quoted, ends))
            raise error(is_attack, row, f"{what} is both certain and uncertain; keep one")
        part = np.full(count, CERTAIN, np.int32)
        part[doubtful] = first + np.arange(len(doubtful))
        return part

    argument_part = parts(False, nodes, uncertain_argument, size, 0)
    places = np.searchsorted(pair_keys(graph.source, graph.target), pair_keys(source, target))
    first = argument_part.max(initial=CERTAIN) + 1
    attack_part = parts(True, places, uncertain_attack, len(graph.source), first)
    return Framework(
        names, Graph(graph.present, graph.source, graph.target, argument_part, attack_part)
    )
