"""What `--encoding` names: one of ours, or a file of the user's own rules."""

from pathlib import Path

from mdf_asp.formats.text import read_text
from mdf_asp.search.methods import UserRules


def read_encoding(name: str) -> str | UserRules:
    return UserRules(name, read_text(Path(name))) if name.endswith(".lp") else name
