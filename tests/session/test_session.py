import os
import signal
import subprocess
import sys
from itertools import islice

import networkx as nx
import psutil
import pytest

from mdf_asp import (
    Framework,
    FrameworkModel,
    MdfError,
    Problem,
    ProgramModel,
    Session,
    load,
    optima,
    solve,
    verify,
)
from mdf_asp.session import link


def survivors(processes):
    psutil.wait_procs(processes, timeout=0.2)
    for _ in range(100):
        alive = [p for p in processes if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]
        if not psutil.wait_procs(alive, timeout=0.1)[1]:
            return []
    return alive


def searching(hard):
    """A command whose worker has forked both its searches, and those processes."""
    command = [sys.executable, "-m", "mdf_asp", "solve", str(hard)]
    process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    while len(children := process.children(recursive=True)) < 3:
        assert process.poll() is None
    return process, children


def test_a_stopped_search_returns_a_checked_cx_and_a_bound(hard):
    class Enough(Exception):
        pass

    def stop_once_there_is_a_cx(progress):
        if progress.distance is not None:
            raise Enough

    session = Session(load(hard), progress=stop_once_there_is_a_cx, time_limit=100)
    session.stop_on = (Enough,)
    answer = session.solve()
    assert answer.status == "stopped" and 0 < answer.lower_bound < answer.distance
    assert verify(load(hard), remove=answer.counterfactuals[0].remove).valid


def test_the_time_limit_stops_an_endless_grounding():
    endless = ProgramModel("n(0). n(X+1) :- n(X). output(0).")
    answer = solve(Problem([endless], input=[], elements=["a"]), time_limit=0.5)
    assert (answer.status, answer.distance, answer.lower_bound) == ("stopped", None, 0)


def test_a_session_outlives_a_time_limit(hard):
    session = Session(load(hard), time_limit=0.3)
    assert session.solve().status == "stopped"
    session.time_limit = None
    assert session.solve(delta=3).status == "none"


def test_optima_are_lazy():
    pairs = [edge for n in range(40) for edge in ((n, n + 40), (n + 40, n))]
    model = FrameworkModel(Framework.from_networkx(nx.DiGraph(pairs)))
    found = optima(Problem([model], input=[], query="extension", semantics="st"))  # 2^40 of them
    assert len({tuple(cx.add) for cx in islice(found, 50)}) == 50


def test_one_thread_gives_the_same_cx_every_time(cli, examples):
    command = "solve", examples / "cover/problem.toml", "--threads", 1, "-n", 2
    assert len({cli(*command).stdout for _ in range(3)}) == 1


def test_calls_share_one_worker_and_print_nothing(examples, capfd):
    link.close_idle()
    problem, before = load(examples / "loan/problem.toml"), set(psutil.Process().children())
    assert {solve(problem).distance for _ in range(20)} == {1}
    assert len(set(psutil.Process().children()) - before) == 1
    assert capfd.readouterr() == ("", "")


def test_ctrl_c_prints_the_state_and_leaves_nothing(hard):
    process, children = searching(hard)
    process.send_signal(signal.SIGINT)
    output, errors = process.communicate()
    assert (process.returncode, errors) == (3, "") and output.startswith("Stopped")
    assert not survivors(children)


def test_a_killed_command_leaves_nothing(hard):
    process, children = searching(hard)
    process.kill()
    process.communicate()
    assert not survivors(children)


def test_a_killed_worker_is_reported(hard):
    process, children = searching(hard)
    process.children()[0].kill()
    assert "the solver was killed" in process.communicate()[1] and process.returncode == 1
    assert not survivors(children)


def test_killed_searches_are_reported(hard):
    def kill_the_searches(progress):
        for worker in psutil.Process().children():
            for search in worker.children():
                os.kill(search.pid, signal.SIGKILL)

    with pytest.raises(MdfError, match="the solver was killed"):
        solve(load(hard), progress=kill_the_searches)


@pytest.mark.skipif(sys.platform != "linux", reason="needs an address-space limit")
def test_running_out_of_memory_is_one_message(write):
    write("f.lp", "n(1..2000000000). output(0).")
    problem = write("p.toml", 'input = []\nelements = ["a"]\n[[model]]\nprogram = "f.lp"')
    command = [
        "sh",
        "-c",
        'ulimit -v 800000; exec "$0" -m mdf_asp solve "$1"',
        sys.executable,
        problem,
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "memory" in done.stderr
