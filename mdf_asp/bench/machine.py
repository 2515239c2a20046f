"""What a run was timed on. It names no host, user or path, so that results can be published."""

import os
import platform
import re
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mdf_asp.core.errors import optional


@cache
def this_machine() -> dict[str, Any]:
    # What follows a kernel's number is free text, which may name whoever built it.
    release = re.split(r"[^0-9.]", platform.release())[0]
    return {
        "processor": _processor(),
        "cores": os.cpu_count(),
        "memory_gb": round(optional("psutil", "bench").virtual_memory().total / 2**30),
        "system": f"{platform.system()} {release} {platform.machine()}",
    }


@cache
def versions() -> dict[str, str]:
    packages = {package: version(package) for package in ("mdf-asp", "clingo", "numpy")}
    return packages | {"python": platform.python_version()}


def machine_text(machine: dict[str, Any]) -> str:
    get = machine.get
    return f"{get('processor')}, {get('cores')} cores, {get('memory_gb')} GB, {get('system')}"


def _processor() -> str:
    with suppress(OSError):
        if found := re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.M):
            return found[1]
    return platform.processor() or platform.machine()
