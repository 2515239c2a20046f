"""What writers of pictures and reports share."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from mdf_asp.errors import InputError, MdfError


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


@contextmanager
def figure(path: Path, extra: str, size: tuple[float, float] = (6, 4)) -> Iterator[Any]:
    """Axes that are saved on leaving. Names in them stay text."""
    with optional("matplotlib", extra).rc_context({"text.parse_math": False}):
        canvas = optional("matplotlib.figure", extra).Figure(size, layout="constrained")
        if path.suffix.lower()[1:] not in canvas.canvas.get_supported_filetypes():
            raise InputError(f"{path}: the plot's name must end in .svg, .png or .pdf")
        axes = canvas.subplots()
        axes.grid(alpha=0.3)
        yield axes
        with writing(path):
            canvas.savefig(path, dpi=130)
