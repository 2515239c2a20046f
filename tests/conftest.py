import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def examples():
    return Path(__file__).parent.parent / "examples"


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def cli(tmp_path):
    """Runs the command in the test's folder. With --json, returns what it printed."""

    def cli(*words, code=0):
        command = [sys.executable, "-m", "mdf_asp", *map(str, words)]
        done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=120)
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        return json.loads(done.stdout) if "--json" in words and code in (0, 3) else done

    return cli


@pytest.fixture
def hard(write):
    """Finding a CX is easy, and proving it optimal is not: the largest independent set."""
    import random

    rng, size = random.Random(1), 400
    pairs = {tuple(rng.sample(range(1, size + 1), 2)) for _ in range(10 * size)}
    write("hard.af", f"p af {size}\n" + "".join(f"{a} {b}\n{b} {a}\n" for a, b in sorted(pairs)))
    keys = f'query = "extension"\nsemantics = "st"\ninput = {list(range(1, size + 1))}\n'
    return write("hard.toml", keys + '[[model]]\nfile = "hard.af"\n')
