"""HTML tables, for notebooks and for pictures."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice

_MOST_ROWS = 40


def html_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """In the part of HTML that Graphviz reads too. Every cell stays text."""
    shown, more = list(islice(rest := iter(rows), _MOST_ROWS)), sum(1 for _ in rest)
    lines = ["".join(f'<td align="left"><b>{escape(name)} </b></td>' for name in header)]
    lines += ["".join(f'<td align="left">{escape(str(c))}</td>' for c in row) for row in shown]
    lines += [f'<td colspan="{len(header)}">and {more:,} more</td>'] * bool(more)
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<table border="0" cellborder="1" cellspacing="0" cellpadding="4">{body}</table>'
