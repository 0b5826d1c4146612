"""Runs ads and its peers in turn on the same cores, and prints times, ratios and peak memory."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy
from PIL import Image

ROOT = Path(__file__).parents[2]
BIN = ROOT / "build/release/bin"
PEERS = (sys.executable, Path(__file__).with_name("peers.py"))
WILLOW = Path(os.environ.get("ADS_DATA", ROOT / "../shared/data")) / "pf-willow/test_pairs_pf.csv"
SIDE = 280  # 400 patches, about the size of the engine's close looks.
PAIRS = 12
PARTS = ("forward", "pairs", "large", "window", "batch")


@dataclass
class Run:
    out: str
    milliseconds: float
    megabytes: float


def run(*command: object) -> Run:
    start = time.perf_counter()
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        out = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"This failed: {' '.join(str(word) for word in command)}")
    return Run(out, 1000 * (time.perf_counter() - start), usage.ru_maxrss / 1024)


def show(label: str, value: float, unit: str, remark: str = "") -> None:
    print(f"  {label:<44}{value:>8.{1 if value < 100 else 0}f} {unit}  {remark}", flush=True)


def forward(work: Path, precisions: list[str], rounds: int) -> None:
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
            "ads": (BIN / "ads_engine_benchmark", precision, "forward", SIDE),
            **{peer: (*PEERS, peer, precision, work, SIDE) for peer in peers},
        }
        times: dict[str, list[float]] = defaultdict(list)
        for _ in range(rounds):
            for name, command in commands.items():
                times[name] += json.loads(run(*command).out)
        for name in commands:
            ratio = median(times["ads"]) / median(times[name])
            remark = "" if name == "ads" else f"ours takes {ratio:.2f}× that"
            show(f"{name}, {precision}", median(times[name]), "ms", remark)


def pairs(pair_list: Path, precisions: list[str], rounds: int) -> None:
    print(f"A comparison of two unseen images: medians over {PAIRS} pairs of {pair_list.name}")
    paper: list[float] = []
    ours: dict[str, list[dict[str, float]]] = defaultdict(list)
    for _ in range(rounds):
        paper += json.loads(run(*PEERS, "paper").out)
        for precision in precisions:
            command = (BIN / "ads_engine_benchmark", precision, "pairs", pair_list, PAIRS)
            ours[precision] += json.loads(run(*command).out)
    show("the paper's pipeline, fp32", median(paper), "ms")
    for precision, rows in ours.items():
        whole = [row["whole"] for row in rows]
        remark = f"{median(whole) / median(paper):.2f}× that; {min(whole):.0f} to {max(whole):.0f}"
        show(f"ads, {precision}", median(whole), "ms", remark)
        for stage in ("decode", "network", "match and fit", "warp and measure"):
            show(f"    {stage}", median(row[stage] for row in rows), "ms")


def photographs(work: Path, width: int) -> list[Path]:
    """The sample pair as JPEGs, with grain enough to be as large as a camera's files."""
    paths = [work / f"{side}-{width}.jpg" for side in ("source", "target")]
    for side, path in zip(("source", "target"), paths, strict=True):
        with Image.open(ROOT / f"resources/samples/teapot-{side}.png") as sample:
            picture = sample.convert("RGB").resize((width, width * 3 // 4))
        grain = numpy.random.default_rng(1).integers(0, 256, (picture.height, width, 3), "uint8")
        Image.blend(picture, Image.fromarray(grain), 0.05).save(path, quality=92)
    return paths


def large(work: Path, precision: str, rounds: int) -> None:
    print("Large photographs")
    engine: dict[int, float] = {}
    command: dict[int, float] = {}
    for width in (300, 4000):
        source, target = photographs(work, width)
        (work / "one.csv").write_text(f"source,target\n{source.name},{target.name}\n")
        timed = run(BIN / "ads_engine_benchmark", precision, "pairs", work / "one.csv", 2 * rounds)
        engine[width] = median(row["whole"] for row in json.loads(timed.out))
        runs = (run(BIN / "ads", "compare", source, target) for _ in range(rounds))
        command[width] = median(each.milliseconds for each in runs)
    for label, times in (("a comparison", engine), ("`ads compare`", command)):
        show(f"{label} at 300 px", times[300], "ms")
        show(
            f"{label} at 12 megapixels", times[4000], "ms", f"{times[4000] / times[300]:.2f}× that"
        )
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
    parser.add_argument("--rounds", type=int, default=3, help="take turns this often (default: 3)")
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
            forward(work, precisions, options.rounds)
        if "pairs" in parts:
            pairs(pair_list, precisions, options.rounds)
        if "large" in parts:
            large(work, precisions[0], options.rounds)
        if "window" in parts:
            window()
        if "batch" in parts:
            batch(pair_list, work)


if __name__ == "__main__":
    main()
