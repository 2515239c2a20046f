"""Finds the files in a folder."""

from collections.abc import Iterator
from pathlib import Path

from mdf_asp.core.errors import InputError


def files_under(folder: Path) -> list[Path]:
    """In sorted order. Linked folders are followed, unless the link leads back into itself."""

    def walk(place: Path, above: frozenset[Path]) -> Iterator[Path]:
        if not place.is_dir():
            yield place
        elif (real := place.resolve()) not in above:
            for child in sorted(place.iterdir()):
                yield from walk(child, above | {real})

    try:
        return list(walk(folder, frozenset()))
    except OSError as error:
        raise InputError.at(error.filename, None, f"cannot read it: {error.strerror}") from None
