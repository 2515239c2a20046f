"""What the plots share. Shape and dashes tell lines apart, so that they read without colour."""

from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import Any

from mdf_asp.output.text import printable

MOST_NAMED = 10  # families or problems in a legend

_MARKERS = "os^DvP<X>*h"
_DASHES = ["-", "--", "-.", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2))]
_COLOURS = ["#000000", "#0072b2", "#d55e00", "#009e73", "#882255", "#997700"]
_LONGEST = 40  # characters of a name


def styles() -> Iterator[dict[str, Any]]:
    for marker, dashes, colour in zip(cycle(_MARKERS), cycle(_DASHES), cycle(_COLOURS)):
        yield {"marker": marker, "linestyle": dashes, "color": colour, "markersize": 4.5}


def shortened(name: str) -> str:
    """The end stays, since a mark stands there."""
    name, half = printable(name).encode(errors="backslashreplace").decode(), _LONGEST // 2
    return name if len(name) <= _LONGEST else f"{name[: half - 1]}…{name[-half:]}"


def legend(axes: Any, entries: Iterable[tuple[Any, str]]) -> None:
    """Below the axes, where it hides no point."""
    lines, names = zip(*entries)
    labels = list(map(shortened, names))
    columns = max(1, int(axes.figure.get_figwidth() * 13) // (max(map(len, labels)) + 8))
    settings = {"loc": "outside lower center", "frameon": False, "handlelength": 3, "fontsize": 9}
    axes.figure.legend(lines, labels, ncols=columns, **settings)
