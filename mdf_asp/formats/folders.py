"""Finds the files in a folder, and tells when files have changed."""

import hashlib
import os
from collections.abc import Iterable, Iterator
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


def digest(paths: Iterable[Path]) -> str:
    """Changes whenever the name or the content of one of these files does."""
    total = hashlib.sha256()
    for path in filter(Path.is_file, paths):
        with path.open("rb") as file:
            total.update(os.fsencode(path.name) + hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()
