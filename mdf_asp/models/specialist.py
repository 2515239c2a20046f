"""A search beside clingo, which a family offers for questions of one structure."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from mdf_asp.core.arrays import Mask


class Bounds(Protocol):
    """A specialist's link to the other searches."""

    @property
    def is_listing(self) -> bool:
        """Whether the least distance is proved, and every CX at it is wanted."""

    def floor(self) -> int:
        """The best lower bound that any search has proved."""

    def limit(self) -> float:
        """The greatest distance at which a CX is still wanted. It may drop at any time."""

    def offer(self, y: Mask) -> bool:
        """Has y checked, and says whether it is a CX."""

    def exclude_below(self, distance: int) -> None:
        """Tells the others that every CX closer than this has been offered."""


class Specialist(NamedTuple):
    """`search` returns True once it has offered every optimal CX that is within the limit, and
    False if it gives up. Unless it is listing, one optimal CX is enough. It `leads` where it is
    likely to finish before clingo."""

    search: Callable[[Bounds], bool]
    leads: bool
    proves: bool = True  # False for a local search, which always gives up in the end
