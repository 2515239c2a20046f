"""Files to text."""

import os
from importlib import import_module
from pathlib import Path

from mdf_asp.core.errors import InputError

COMPRESSION = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".lzma": "lzma"}
MOST_BYTES = 4 * 2**30


def plain_name(path: Path) -> Path:
    """Without the suffix of its compression."""
    return path.with_suffix("") if path.suffix.lower() in COMPRESSION else path


def read_text(path: Path) -> str:
    """UTF-8, perhaps compressed, with any line ends."""
    try:
        text = _read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError.at(path, line, "this is not UTF-8 text; save the file as UTF-8") from None
    except ImportError as error:
        cause = f"this Python was built without {error.name}; decompress the file first"
        raise InputError.at(path, None, cause) from None
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each kind of compression has an error class of its own
        cause = getattr(error, "strerror", None) or f"the file is damaged or cut off ({error})"
        raise InputError.at(path, None, f"cannot read it: {cause}") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError.at(path, line, "this is not UTF-8 text; save the file as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _read_bytes(path: Path) -> bytes:
    too_large = InputError.at(path, None, "it holds more than 4 GB, the limit")
    is_piped = str(path) in ("-", "/dev/stdin")
    if not is_piped and path.stat().st_size > MOST_BYTES:
        raise too_large
    module = COMPRESSION.get(path.suffix.lower())
    chunks, size = [], 0
    with (import_module(module).open if module else open)(
        os.dup(0) if is_piped else path, "rb"
    ) as file:
        while chunk := file.read(2**26):
            chunks.append(chunk)
            if (size := size + len(chunk)) > MOST_BYTES:
                raise too_large
    return b"".join(chunks)
