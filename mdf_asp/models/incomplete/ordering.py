"""An order of arguments in which a graph that is close to a tree has a small decision diagram."""

from collections import defaultdict
from collections.abc import Iterable


def tree_order(arguments: Iterable[int], attacks: Iterable[tuple[int, int]]) -> list[int]:
    """Each subtree of a spanning forest stays together, and the largest comes last. Then few
    arguments at a time wait for a neighbour. The first arguments are the roots."""
    neighbours: dict[int, list[int]] = defaultdict(list)
    for a, b in attacks:
        neighbours[a].append(b)
        neighbours[b].append(a)
    order, seen = list[int](), set[int]()
    for root in (a for a in arguments if a not in seen):
        seen.add(root)
        queue, children, size = [root], dict[int, list[int]](), dict[int, int]()
        for a in queue:
            children[a] = [b for b in dict.fromkeys(neighbours[a]) if b not in seen]
            seen.update(children[a])
            queue += children[a]
        for a in reversed(queue):
            size[a] = 1 + sum(map(size.__getitem__, children[a]))
        stack = [root]
        while stack:
            order.append(a := stack.pop())
            stack += sorted(children[a], key=size.__getitem__, reverse=True)
    return order
