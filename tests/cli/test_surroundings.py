"""Pipes, signals, and machines that are set up in unusual ways."""

import json
import os
import subprocess
import sys

import pytest

COMMAND = f"{sys.executable} -m mdf_asp"
FRAMEWORKS = {
    "apx": "arg(1). arg(2). att(1,2).",
    "af": "# c\np af 2\n1 2\n",
    "tgf": "1\n2\n#\n1 2\n",
}


@pytest.fixture
def shell(tmp_path, write):
    """Runs a line in bash, in a Python that first runs `site`."""
    for suffix, text in FRAMEWORKS.items():
        write(f"f.{suffix}", text)

    def shell(line, site="", code=0):
        paths = [str(write("site/sitecustomize.py", site).parent), os.environ.get("PYTHONPATH", "")]
        settings = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}}
        done = subprocess.run(
            ["bash", "-c", line], capture_output=True, text=True, timeout=60, **settings
        )
        assert done.returncode == code and "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    return shell


@pytest.mark.parametrize(
    "line",
    ["cat f.apx | {} -", "cat f.af | {} /dev/stdin", "{} <(cat f.tgf) <(cat f.af)", "{} - < f.tgf"],
)
def test_a_piped_framework(shell, line):
    assert "remove 1" in shell(line.format(f"{COMMAND} solve --goal 2"))


def test_the_time_limit_covers_a_pipe_that_stays_silent(shell):
    assert "Stopped" in shell(f"mkfifo p; {COMMAND} solve p --goal 2 --time-limit 0.3", code=3)


@pytest.mark.parametrize(
    "site",
    [
        "print('banner', flush=True)",
        "import sys; sys.stdout.write('banner')",
        "import signal; signal.signal(signal.SIGCHLD, signal.SIG_IGN)",
        "import sys; sys.modules['_lzma'] = sys.modules['lzma'] = None",
        "import os\ndef fork(): raise BlockingIOError(11, 'no')\nos.fork = fork",
    ],
)
def test_the_command_and_the_api_in_an_unusual_python(shell, examples, site):
    path = examples / "patients/problem.toml"
    assert "distance 2, proved" in shell(f"{COMMAND} solve {path} --time-limit inf", site)
    code = f"import mdf_asp as m; print([m.solve(m.load('{path}')).distance for _ in 'abc'])"
    assert "[2, 2, 2]" in shell(f'{sys.executable} -c "{code}"', site)


def test_a_python_without_lzma_says_so(shell, write):
    write("f.af.xz", "")
    site = "import sys; sys.modules['lzma'] = None"
    assert "built without lzma" in shell(f"{COMMAND} solve f.af.xz --goal 2", site, code=2)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("words", ["solve f.af --goal 2", "export f.af --goal 2", "encodings"])
def test_a_full_disk_is_one_message(shell, words):
    assert (
        shell(f"{COMMAND} {words} > /dev/full", code=1)
        == "error: the output: No space left on device\n"
    )


def test_ctrl_c_during_the_start_is_a_stopped_answer(shell):
    site = """import os, signal, sys
def hear(event, arguments):
    if event == "import" and arguments[0] == "typer": os.kill(os.getpid(), signal.SIGINT)
sys.addaudithook(hear)"""
    assert (
        json.loads(shell(f"{COMMAND} solve f.af --goal 2 --json", site, 3))["status"] == "stopped"
    )


def test_plots_ignore_the_users_settings_for_matplotlib(shell, write, tmp_path):
    write("matplotlibrc", "text.usetex: True\n")
    backend = "MPLBACKEND=module://matplotlib_inline.backend_inline"
    for setting in backend, "MPLBACKEND=inline":
        shell(f"{setting} {COMMAND} frontier f.af --goal 2 --plot f.png")
        assert (tmp_path / "f.png").read_bytes().startswith(b"\x89PNG")
