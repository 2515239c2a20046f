"""Picks the reader for a framework file."""

from pathlib import Path

from mdf_asp.errors import InputError, unknown
from mdf_asp.formats.apx import read_apx
from mdf_asp.formats.iccma import read_iccma
from mdf_asp.formats.text import plain_name, read_text
from mdf_asp.formats.tgf import read_tgf
from mdf_asp.models.frameworks.framework import Framework

READERS = {"iccma": read_iccma, "apx": read_apx, "tgf": read_tgf}
SUFFIXES = {".af": "iccma", ".i23": "iccma", ".apx": "apx", ".lp": "apx", ".tgf": "tgf"}


def read_framework(path: Path, format: str | None, warnings: list[str]) -> Framework:
    text = read_text(path)
    format = SUFFIXES.get(plain_name(path).suffix.lower()) if format is None else format.lower()
    if format is None:
        cause = f"the suffix is none of {', '.join(SUFFIXES)}; set format to iccma, apx or tgf"
        raise InputError.at(path, None, cause)
    if format not in READERS:
        raise InputError.at(path, None, unknown("format", format, READERS))
    return READERS[format](text, path, warnings)
