"""Models given as a full table: one row for each possible input."""

from collections.abc import Sequence

import numpy as np

from mdf_asp.asp.program import Fact, Program
from mdf_asp.core.arrays import Ints, Mask, pair_keys, unpair
from mdf_asp.core.errors import listing, quoted
from mdf_asp.core.sheet import Sheet
from mdf_asp.core.spelling import yes_no

ROOT = Fact("root", "model node")
BRANCH = Fact("branch", "model node element without within")


class Table:
    """Row r is the input whose element i is bit i of r."""

    def __init__(self, sheet: Sheet, output: str, elements: Sequence[str]) -> None:
        cells = sheet.values(sheet.column(output))
        inputs = _inputs(sheet, elements)
        if "" in cells:
            raise sheet.error(cells.index(""), f"the output {quoted(output)} is empty; fill it in")
        number = {value: n for n, value in enumerate(dict.fromkeys(cells))}
        self.values, self._sheet, self._cells = list(number), sheet, cells
        self.rows = np.empty(len(cells), np.int64)
        self.rows[inputs] = [number[cell] for cell in cells]

    def place_of(self, value: str) -> tuple[str, int | None]:
        return self._sheet.file, self._sheet.lines[self._cells.index(value) + 1]

    def output(self, x: Mask) -> str:
        return self.values[self.rows[sum(1 << i for i in np.flatnonzero(x).tolist())]]

    def write(self, program: Program, model: int, good: Sequence[bool]) -> None:
        """As a reduced decision diagram, which is seldom more than a fraction of the rows."""
        program.use("models/functions/table")
        nodes, fresh, element = np.array(good, np.int64)[self.rows], 2, 0
        while len(nodes) > 1:
            without, within = nodes[0::2], nodes[1::2]
            differ = without != within
            keys, index = np.unique(pair_keys(without, within)[differ], return_inverse=True)
            program.add(BRANCH, model, fresh + np.arange(len(keys)), element, *unpair(keys))
            nodes = without.copy()
            nodes[differ] = fresh + index
            fresh, element = fresh + len(keys), element + 1
        program.add(ROOT, model, nodes)


def _inputs(sheet: Sheet, elements: Sequence[str]) -> Ints:
    """Each row's input, which must be new, until all are there."""
    inputs = [0] * len(sheet.rows)
    for bit, element in enumerate(elements):
        cells = sheet.cells(sheet.column(element))
        meaning = yes_no(cells) or yes_no(cells[:1]) or {}
        for row, cell in enumerate(cells):
            if cell not in meaning and cell not in (meaning := yes_no([*meaning, cell]) or {}):
                cause = f"{quoted(element)} must be yes or no (such as 1 or 0), not {quoted(cell)}"
                raise sheet.error(row, cause)
            inputs[row] |= meaning[cell] << bit
    first: dict[int, int] = {}
    for row, value in enumerate(inputs):
        if first.setdefault(value, row) != row:
            line = sheet.lines[first[value] + 1]
            raise sheet.error(row, f"this row repeats the input of line {line}; keep one")
    missing = next(value for value in range(len(inputs) + 1) if value not in first)
    if missing < 1 << len(elements):
        held = listing(name for bit, name in enumerate(elements) if missing >> bit & 1)
        cause = f"there is no row for the input with {held}; each subset of the elements needs one"
        raise sheet.error(-1, f"{cause} (the elements are {listing(elements)})")
    return np.array(inputs, np.int64)
