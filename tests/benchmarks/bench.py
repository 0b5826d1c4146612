"""Runs ads and its peers in turn on the same cores, and prints times, ratios and peak memory."""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path
from statistics import median

import many
import numpy
from PIL import Image
from timing import BIN, ROOT, ratio, run, show, show_ratio, take_turns

PEERS = (sys.executable, Path(__file__).with_name("peers.py"))
WILLOW = Path(os.environ.get("ADS_DATA", ROOT / "../shared/data")) / "pf-willow/test_pairs_pf.csv"
SIDE = 280  # 400 patches, about the size of the engine's close looks.
WINDOW_RUNS = 7
ENGINE = BIN / "ads_engine_benchmark"
USUAL = ("forward", "pairs", "large", "window", "python", "batch")
PARTS = (*USUAL, "search", "long", "cuda")


def forward(work: Path, precisions: list[str], turns: int) -> None:
    print(f"DINOv2-small on one {SIDE}×{SIDE} picture; ours includes the mask head")
    run(
        *PEERS,
        "export",
        run(BIN / "ads", "models", "fetch", "dinov2-small").out.strip(),
        work,
        SIDE,
    )
    commands: dict[str, tuple[object, ...]] = {}
    for precision in precisions:
        commands[f"ads, {precision}"] = (ENGINE, precision, "forward", SIDE)
        peers = {"fp32": ["pytorch", "openvino", "onnxruntime"], "bf16": ["pytorch", "openvino"]}
        for peer in peers.get(precision, []):
            commands[f"{peer}, {precision}"] = (*PEERS, peer, precision, work, SIDE)
    times = take_turns(commands, turns)
    for name, each in times.items():
        show(name, median(each["whole"]), "ms")
    for precision in precisions:
        # The peers have no int16, so it is held against their fastest of any precision.
        like = precision.replace("int16", "")
        rivals = [name for name in times if name.endswith(like) and not name.startswith("ads")]
        best = min(rivals, key=lambda name: median(times[name]["whole"]))
        show_ratio(
            f"ads, {precision} against {best}", ratio(times[f"ads, {precision}"], times[best])
        )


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
    for name, width in (("300 px", 300), ("1.2 megapixels", 1265), ("12 megapixels", 4000)):
        source, target = photographs(work, width)
        (work / f"{width}.csv").write_text(f"source,target\n{source.name},{target.name}\n")
        commands[name] = (ENGINE, precision, "pairs", work / f"{width}.csv")
    times = take_turns(commands, max(1, turns // 4))
    for name, each in times.items():
        show(name, median(each["whole"]), "ms", f"{ratio(each, times['300 px']):.2f}× the first")
    for width in (1265, 4000, 12650):
        done = run(BIN / "ads", "compare", *photographs(work, width))
        label = f"`ads compare` at {width * width * 0.75 / 1e6:.3g} megapixels"
        show(label, done.milliseconds, "ms", f"{done.megabytes:.0f} MB at most")


def window() -> None:
    print(f"The window: medians over {WINDOW_RUNS} runs")
    # Without a screen, Qt warns at each layout.
    command = ("env", "QT_LOGGING_RULES=default.warning=false", BIN / "ads_window_benchmark")
    runs = [json.loads(run(*command).out) for _ in range(WINDOW_RUNS)]
    for name in runs[0]:
        times = [each[name] for each in runs]
        show(name.replace("_", " "), median(times), "ms", f"{min(times):.0f} to {max(times):.0f}")


def main() -> None:
    parser = argparse.ArgumentParser("./dev bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)} (default: to batch)")
    parser.add_argument("--folder", type=Path, help="search these (default: 1,000 teapots)")
    parser.add_argument("--query", type=Path, help="search for this (default: the first of them)")
    parser.add_argument("--cores", type=int, default=2, help="use this many (default: 2)")
    parser.add_argument("--turns", type=int, default=20, help="time this many (default: 20)")
    options = parser.parse_args()
    parts = options.parts or USUAL
    if not set(parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: options.cores])
    has_bf16 = "avx512_bf16" in Path("/proc/cpuinfo").read_text()
    precisions = ["int16", "fp32"] + ["bf16"] * has_bf16
    print(f"On {len(os.sched_getaffinity(0))} cores, {'with' if has_bf16 else 'without'} bf16")

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        pair_list = WILLOW
        if not WILLOW.exists() and "pairs" in parts:
            print("Proposal Flow is not there, so the pairs are teapots.")
            run(BIN / "ads", "teapots", work / "teapots", "--pairs", options.turns)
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
            many.batch(work, options.turns)
        if "search" in parts:
            many.search(work, options.folder, options.query)
        if "long" in parts:
            many.long_list(work, 5 * options.turns)
        if "cuda" in parts:
            many.cuda(work, 50 * options.turns)


if __name__ == "__main__":
    main()
