"""The figures of a search, for `--stats`."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager


class Meter:
    def __init__(self) -> None:
        self.seconds, self.counts = defaultdict[str, float](float), Counter[str]()

    @contextmanager
    def timing(self, phase: str) -> Iterator[None]:
        """Time spent in an inner phase does not count for the outer one."""
        start, before = time.perf_counter(), sum(self.seconds.values())
        yield
        inner = sum(self.seconds.values()) - before
        self.seconds[f"{phase}_seconds"] += time.perf_counter() - start - inner
