"""What writers of pictures and reports share."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from mdf_asp.core.errors import InputError, MdfError


def optional(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        remedy = f'install the extra with `pip install ".[{extra}]"` in the project\'s folder'
        raise MdfError(f"this needs {module.partition('.')[0]}; {remedy}") from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError.at(path, None, f"cannot write there: {error.strerror}") from None
