"""Picks the reader for a framework file."""

import re
from importlib import import_module
from pathlib import Path

from mdf_asp.core.errors import InputError, unknown
from mdf_asp.formats.text import plain_name, read_text
from mdf_asp.graphs.framework import Framework

FORMATS = ("iccma", "apx", "tgf")  # each has a module here, which is imported when needed
SUFFIXES = {".af": "iccma", ".i23": "iccma", ".apx": "apx", ".lp": "apx", ".tgf": "tgf"}


def read_framework(path: Path, format: str | None, warnings: list[str]) -> Framework:
    text = read_text(path)
    if format is None:
        suffix = plain_name(path).suffix.lower()
        format = SUFFIXES.get(suffix) if suffix else _recognised(text)
    format = format and format.lower()
    if format is None:
        cause = f"the suffix is none of {', '.join(SUFFIXES)}; set format to iccma, apx or tgf"
        raise InputError.at(path, None, cause)
    if format not in FORMATS:
        raise InputError.at(path, None, unknown("format", format, FORMATS))
    return getattr(import_module(f"{__package__}.{format}"), f"read_{format}")(text, path, warnings)


def _recognised(text: str) -> str | None:
    """A pipe has no suffix, but each format has a line that the others cannot have."""
    marks = {
        "iccma": r"p[ \t]+af[ \t]+\d",
        "apx": r"(\?|\S+\s*::\s*)?u?arg(ument)?\s*\(",
        "tgf": r"#[ \t]*$",
    }
    found = (name for name, mark in marks.items() if re.search(rf"(?im)^[ \t]*{mark}", text))
    return next(found, None)
