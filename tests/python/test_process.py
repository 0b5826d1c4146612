"""The child process: beside other libraries, under signals, threads and forks."""

import gc
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import torch

import ads


def has_ended(pid):
    """Waits for that. An orphan stays a zombie until the system's first process collects it."""
    for _ in range(600):
        try:
            if Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z":
                return True
        except (FileNotFoundError, ProcessLookupError):
            return True
        time.sleep(0.05)
    return False


def script(text, *arguments, **options):
    words = [sys.executable, "-c", text, *arguments]
    return subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **options)


@pytest.fixture
def comparer():
    with ads.Comparer(engine="classical") as comparer:
        yield comparer


def test_it_works_beside_torch_cv2_and_pyqt(sample):
    text = """
import os, sys, torch, cv2, PyQt6.QtCore, ads
qt = os.path.dirname(PyQt6.__file__) + "/Qt6"
os.environ.update(LD_LIBRARY_PATH=qt + "/lib", QT_PLUGIN_PATH=qt + "/plugins")
result = ads.Comparer().compare(*(cv2.imread(path)[..., ::-1] for path in sys.argv[1:]))
print(result.turn if result._repr_png_() else "")
"""
    assert float(script(text, *sample).communicate()[0]) == pytest.approx(14, abs=4)


def test_it_imports_only_numpy():
    text = "import sys, ads; print({'torch', 'PIL', 'cv2', 'pandas'} & set(sys.modules))"
    assert script(text).communicate()[0] == "set()\n"


def test_one_process_serves_until_it_is_closed_or_dropped(pair):
    comparer = ads.Comparer(engine="classical")
    first = comparer.pid
    comparer.compare(*pair)
    assert comparer.pid == first
    comparer.close()
    assert not Path(f"/proc/{first}").exists()
    comparer.compare(*pair)
    second = comparer.pid
    del comparer
    gc.collect()
    assert not Path(f"/proc/{second}").exists()


def test_a_child_that_dies_at_rest_is_reported_and_replaced(comparer, pair):
    os.kill(comparer.pid, signal.SIGKILL)
    os.waitid(os.P_PID, comparer.pid, os.WEXITED | os.WNOWAIT)
    with pytest.warns(RuntimeWarning, match="signal 9"):
        assert comparer.compare(*pair).reliable


def signal_while_it_works(comparer, pid, number):
    """The child is stopped, so its work lasts until the signal."""
    os.kill(comparer.pid, signal.SIGSTOP)
    threading.Timer(0.5, os.kill, (pid, number)).start()


def test_a_child_that_dies_at_work_is_reported_and_replaced(comparer, pair):
    signal_while_it_works(comparer, comparer.pid, signal.SIGKILL)
    with pytest.raises(ads.ProcessError, match="signal 9"):
        comparer.compare(*pair)
    assert comparer.compare(*pair).reliable
    signal_while_it_works(comparer, comparer.pid, signal.SIGKILL)
    with pytest.warns(RuntimeWarning, match="Pair 1.*signal 9"):
        assert [row["status"] for row in comparer.compare_many([pair, pair])] == ["error", "ok"]


def test_ctrl_c_stops_the_work_and_the_next_pair_gets_its_own_result(comparer, pair, files):
    pid = comparer.pid
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    signal_while_it_works(comparer, os.getpid(), signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        comparer.compare(*files)
    signal.signal(signal.SIGINT, before)
    assert not Path(f"/proc/{pid}").exists()
    assert comparer.compare(*pair[::-1]).turn == pytest.approx(-10, abs=0.3)


def test_none_is_left_by_a_killed_python_whose_fork_lives_on():
    text = """
import os, sys, ads
comparer = ads.Comparer(engine="classical")
pid = comparer.pid
if os.fork() == 0:
    print(pid, flush=True)
sys.stdin.read()
"""
    with script(text, stdin=subprocess.PIPE) as python:
        pid = int(python.stdout.readline())
        python.kill()
        assert has_ended(pid)


def serve(**options):
    words = ["ads", "serve", "--protocol=1", "--engine=classical"]
    return subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)


def test_the_program_ends_with_its_reader_whatever_it_waits_for():
    with serve() as program:
        program.stdout.readline()
        program.stdout.close()
        assert program.wait(30) == 0


@pytest.mark.parametrize(
    ("request_bytes", "cause"),
    [
        (b"hello\n", "not a JSON object"),
        (b'{"arrays": [{"name": "source", "type": "uint8", "shape": [9, 9]}]}\nabc', "cut short"),
        (b'{"arrays": [{"name": "source", "type": "uint8", "shape": [1, 32001]}]}\n', "the limit"),
    ],
)
def test_a_broken_request_ends_the_program_with_its_cause(request_bytes, cause):
    program = serve(stderr=subprocess.PIPE)
    replies, message = program.communicate(b'{"do": "dance"}\n' + request_bytes)
    assert "“do” is not valid" in json.loads(replies.splitlines()[1])["error"]
    assert program.returncode == 2 and cause in message.decode()


def test_threads_each_get_their_own_result(comparer, pair):
    def turn(i):
        result = comparer.compare(*pair[:: (-1) ** i])
        return result.turn * (-1) ** i if result.flow.any() else None

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(turn, range(12))) == pytest.approx([10] * 12, abs=0.3)


class Turns(torch.utils.data.Dataset):
    def __init__(self, comparer, pair):
        self.comparer, self.pair = comparer, pair

    def __len__(self):
        return 4

    def __getitem__(self, i):
        return self.comparer.compare(*self.pair[:: (-1) ** i]).turn, self.comparer.pid


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forked_loaders_get_their_own_process_while_a_thread_is_at_work(comparer, pair):
    pid = comparer.pid
    os.kill(pid, signal.SIGSTOP)
    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(comparer.compare, *pair)
        time.sleep(0.2)
        try:
            loader = torch.utils.data.DataLoader(
                Turns(comparer, pair),
                None,
                num_workers=2,
                multiprocessing_context="fork",
                timeout=60,
            )
            turns, pids = zip(*loader, strict=True)
        finally:
            os.kill(pid, signal.SIGCONT)
        assert busy.result().turn == pytest.approx(10, abs=0.3)
    assert turns == pytest.approx([10, -10, 10, -10], abs=0.3)
    assert len({pid, *pids}) == 3 and comparer.pid == pid
    assert all(map(has_ended, pids))


def test_a_pickled_comparer_keeps_its_options(comparer, pair):
    with pickle.loads(pickle.dumps(comparer)) as copy:
        assert copy.compare(*pair).json["engine"] == "classical"
        assert copy.pid != comparer.pid
