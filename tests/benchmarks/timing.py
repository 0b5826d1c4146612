"""Runs programs, alone or in turns, and prints what they took."""

import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

ROOT = Path(__file__).parents[2]
BIN = ROOT / "build/release/bin"
Timings = dict[str, list[float]]  # Milliseconds, by stage.


@dataclass
class Run:
    out: str
    milliseconds: float
    megabytes: float


def run(*command: object) -> Run:
    words = [str(word) for word in command]
    # Through GNU time, since a child of this process would inherit its peak memory.
    with tempfile.NamedTemporaryFile("r") as kilobytes:
        timed = ["time", "--format=%M", f"--output={kilobytes.name}", *words]
        start = time.perf_counter()
        done = subprocess.run(timed, stdout=subprocess.PIPE, text=True, check=False)
        if done.returncode != 0:
            sys.exit(f"This failed: {' '.join(words)}")
        return Run(done.stdout, 1000 * (time.perf_counter() - start), int(kilobytes.read()) / 1024)


def take_turns(commands: dict[str, tuple[object, ...]], turns: int) -> dict[str, Timings]:
    """A machine's speed drifts within seconds, so all stay loaded and each does one job in turn."""
    timings: dict[str, Timings] = {name: defaultdict(list) for name in commands}
    with ExitStack() as stack:
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 1}
        processes = {
            name: stack.enter_context(subprocess.Popen(list(map(str, words)), text=True, **pipes))
            for name, words in commands.items()
        }
        for turn in range(-2, turns):  # Two to warm up.
            for name, process in processes.items():
                assert process.stdin is not None and process.stdout is not None
                time.sleep(0.1)  # For the last one's threads to stop spinning.
                process.stdin.write(f"{abs(turn + 0.5) / turns % 1}\n")
                answer = process.stdout.readline() or sys.exit(f"{name} failed.")
                for stage, milliseconds in json.loads(answer).items():
                    timings[name][stage] += [milliseconds] * (turn >= 0)
    return timings


def ratio(ours: Timings, theirs: Timings) -> float:
    return median(a / b for a, b in zip(ours["whole"], theirs["whole"], strict=True))


def show(label: str, value: float, unit: str, remark: str = "") -> None:
    print(f"  {label:<44}{value:>8.{1 if value < 100 else 0}f} {unit}  {remark}", flush=True)


def show_ratio(label: str, value: float, remark: str = "") -> None:
    print(f"  {label:<44}{value:>8.2f} ×   {remark}", flush=True)
