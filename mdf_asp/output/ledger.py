"""Keeps a command from overwriting or deleting a file that it did not write, or that was edited."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from mdf_asp.core.errors import InputError
from mdf_asp.output.files import writing

LEDGER = ".mdf-asp.json"


class Ledger:
    """A hidden file in the folder holds a digest of each file as it was written."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.digests = folder, dict[str, str]()
        with suppress(OSError, ValueError, TypeError):  # then no file counts as ours
            recorded = dict(json.loads((folder / LEDGER).read_bytes()))
            self.digests = {name: d for name, d in recorded.items() if name == Path(name).name}

    def adopt(self, names: Iterable[str]) -> None:
        """Counts these files as ours, as they now are."""
        there = (name for name in names if (self.folder / name).is_file())
        self.digests |= {name: _digest((self.folder / name).read_bytes()) for name in there}

    def check(self, names: Iterable[str]) -> None:
        for name in names:
            if os.path.lexists(self.folder / name) and not self._is_ours(name):
                cause = "this file was edited, or is not one that mdf-asp wrote"
                raise InputError.at(
                    self.folder / name, None, f"{cause}; move it, or use another --out"
                )

    def write(self, files: Mapping[str, bytes]) -> None:
        """Also deletes what was written last time and is now stale, unless it was edited."""
        with writing(self.folder / LEDGER):
            self.adopt(
                name for name, content in files.items() if self._holds(name, _digest(content))
            )
            self.check(files)
            for name in filter(self._is_ours, self.digests.keys() - files.keys()):
                (self.folder / name).unlink()
            for name, content in files.items():
                (self.folder / name).write_bytes(content)
            self.digests = {name: _digest(content) for name, content in files.items()}
            (self.folder / LEDGER).write_text(json.dumps(self.digests, indent=0), encoding="utf-8")

    def _is_ours(self, name: str) -> bool:
        return self._holds(name, self.digests.get(name))

    def _holds(self, name: str, digest: str | None) -> bool:
        path = self.folder / name
        return path.is_file() and _digest(path.read_bytes()) == digest


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
