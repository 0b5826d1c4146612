"""Runs ads and its peers in turn on the same cores, and prints times, ratios and peak memory."""

import argparse
import json
import os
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

import numpy
from PIL import Image

ROOT = Path(__file__).parents[2]
BIN = ROOT / "build/release/bin"
PEERS = (sys.executable, Path(__file__).with_name("peers.py"))
WILLOW = Path(os.environ.get("ADS_DATA", ROOT / "../shared/data")) / "pf-willow/test_pairs_pf.csv"
SIDE = 280  # 400 patches, about the size of the engine's close looks.
ENGINE = BIN / "ads_engine_benchmark"
PARTS = ("forward", "pairs", "large", "window", "python", "batch")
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


def forward(work: Path, precisions: list[str], turns: int) -> None:
    print(f"DINOv2-small on one {SIDE}×{SIDE} picture; ours includes the mask head")
    run(
        *PEERS,
        "export",
        run(BIN / "ads", "models", "fetch", "dinov2-small").out.strip(),
        work,
        SIDE,
    )
    for precision in precisions:
        peers = ["pytorch", "openvino"] + ["onnxruntime"] * (precision == "fp32")
        commands: dict[str, tuple[object, ...]] = {
            "ads": (ENGINE, precision, "forward", SIDE),
            **{peer: (*PEERS, peer, precision, work, SIDE) for peer in peers},
        }
        times = take_turns(commands, turns)
        for name, each in times.items():
            remark = f"ours takes {ratio(times['ads'], each):.2f}× that" * (name != "ads")
            show(f"{name}, {precision}", median(each["whole"]), "ms", remark)


def pairs(pair_list: Path, precisions: list[str], turns: int) -> None:
    print(f"A comparison of two unseen images: medians over {turns} pairs of {pair_list.name}")
    ours = {precision: (ENGINE, precision, "pairs", pair_list) for precision in precisions}
    times = take_turns({"paper": (*PEERS, "paper"), **ours}, turns)
    show("the paper's pipeline, fp32", median(times["paper"]["whole"]), "ms")
    for precision in precisions:
        remark = f"{ratio(times[precision], times['paper']):.2f}× that"
        whole = times[precision].pop("whole")
        show(
            f"ads, {precision}",
            median(whole),
            "ms",
            f"{remark}; {min(whole):.0f} to {max(whole):.0f}",
        )
        for stage, each in times[precision].items():
            show(f"    {stage}", median(each), "ms")


def photographs(work: Path, width: int) -> list[Path]:
    """The sample pair as JPEGs, with grain enough to be as large as a camera's files."""
    paths = [work / f"{side}-{width}.jpg" for side in ("source", "target")]
    for side, path in zip(("source", "target"), paths, strict=True):
        with Image.open(ROOT / f"resources/samples/teapot-{side}.png") as sample:
            picture = sample.convert("RGB").resize((width, width * 3 // 4))
        grain = numpy.random.default_rng(1).integers(0, 256, (picture.height, width, 3), "uint8")
        Image.blend(picture, Image.fromarray(grain), 0.05).save(path, quality=92)
    return paths


def large(work: Path, precision: str, turns: int) -> None:
    print("A comparison of two JPEGs, with their decoding")
    commands: dict[str, tuple[object, ...]] = {}
    for name, width in (("300 px", 300), ("12 megapixels", 4000)):
        source, target = photographs(work, width)
        (work / f"{width}.csv").write_text(f"source,target\n{source.name},{target.name}\n")
        commands[name] = (ENGINE, precision, "pairs", work / f"{width}.csv")
    small, big = take_turns(commands, max(1, turns // 4)).values()
    show("300 px", median(small["whole"]), "ms")
    show("12 megapixels", median(big["whole"]), "ms", f"{ratio(big, small):.2f}× that")
    peak = run(BIN / "ads", "compare", *photographs(work, 8000)).megabytes
    show("peak memory at 48 megapixels", peak, "MB")


def window() -> None:
    print("The window")
    for name, milliseconds in json.loads(run(BIN / "ads_window_benchmark").out).items():
        show(name.replace("_", " "), milliseconds, "ms")


def batch(pair_list: Path, work: Path) -> None:
    print(f"`ads batch` on {pair_list.name}")
    done = run(BIN / "ads", "batch", pair_list, "--out", work / "batch.csv")
    show("time", done.milliseconds / 1000, "s")
    show("peak memory", done.megabytes, "MB")


def main() -> None:
    parser = argparse.ArgumentParser("./dev bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)} (default: all but batch)")
    parser.add_argument("--cores", type=int, default=2, help="use this many (default: 2)")
    parser.add_argument("--turns", type=int, default=20, help="time this many (default: 20)")
    options = parser.parse_args()
    parts = options.parts or PARTS[:-1]
    if not set(parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: options.cores])
    has_bf16 = "avx512_bf16" in Path("/proc/cpuinfo").read_text()
    precisions = ["bf16", "fp32"] if has_bf16 else ["fp32"]
    print(f"On {len(os.sched_getaffinity(0))} cores, {'with' if has_bf16 else 'without'} bf16")

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        pair_list = WILLOW
        if not WILLOW.exists() and {"pairs", "batch"} & set(parts):
            print("Proposal Flow is not there, so the pairs are teapots.")
            run(BIN / "ads", "teapots", work / "teapots", "--pairs", 900)
            pair_list = work / "teapots/pairs.csv"
        if "forward" in parts:
            forward(work, precisions, options.turns)
        if "pairs" in parts:
            pairs(pair_list, precisions, options.turns)
        if "large" in parts:
            large(work, precisions[0], options.turns)
        if "window" in parts:
            window()
        if "python" in parts:
            client = Path(__file__).with_name("python_client.py")
            print("\nThe Python package\n" + run(sys.executable, client, options.turns).out)
        if "batch" in parts:
            batch(pair_list, work)


if __name__ == "__main__":
    main()
