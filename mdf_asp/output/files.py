"""What writers of pictures and reports share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mdf_asp.core.errors import InputError


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError.at(path, None, f"cannot write there: {error.strerror}") from None
