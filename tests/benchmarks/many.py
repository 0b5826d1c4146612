"""The benchmarks of many pairs at once. Lists are of teapots, so that no image comes twice."""

import json
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from timing import BIN, ROOT, Run, run, show, show_ratio

ADS = BIN / "ads"
ROUNDS = 3


def teapots(work: Path, pairs: int) -> Path:
    """A list without the masks, which would spare the engine a pass."""
    folder = work / f"teapots-{pairs}"
    if not folder.exists():
        run(ADS, "teapots", folder, "--pairs", pairs)
    sources = sorted(folder.glob("images/*-source.png"))
    rows = [f"{it},{it.with_name(it.name.replace('source', 'target'))}" for it in sources]
    (folder / "plain.csv").write_text("\n".join(["source,target", *rows, ""]))
    return folder / "plain.csv"


def run_on_store(store: Path | None, *command: object) -> Run:
    """Without a store, it has an empty one."""
    with tempfile.TemporaryDirectory() as empty:
        return run("env", f"ADS_STORE={store or empty}", *command)


def run_batch(
    pair_list: Path, *options: object, program: Path = ADS, store: Path | None = None
) -> Run:
    return run_on_store(store, program, "batch", pair_list, "--out", "-", *options)


def batch(work: Path, turns: int) -> None:
    cores = len(os.sched_getaffinity(0))
    pairs = turns * cores
    print(f"`ads batch` on {pairs} unseen pairs: medians over {ROUNDS} rounds")
    pair_list = teapots(work, pairs)

    def shard(index: int) -> Run:
        return run_batch(pair_list, "--shard", f"{index + 1}/{cores}", "--threads", 1)

    times, ratios = [], []
    for _ in range(ROUNDS):
        whole = run_batch(pair_list)
        start = time.perf_counter()
        with ThreadPoolExecutor(cores) as pool:
            shards = list(pool.map(shard, range(cores)))
        ratios.append(whole.milliseconds / 1000 / (time.perf_counter() - start))
        times.append(whole.milliseconds / 1000)
        if whole.out.splitlines()[1:] != [row for it in shards for row in it.out.splitlines()[1:]]:
            sys.exit("The shards gave other rows than the whole batch.")
    show("one batch", median(times), "s")
    show_ratio(f"against {cores} shards with a thread each", median(ratios))


def long_list(work: Path, pairs: int) -> None:
    print("`ads batch` on a list and on one ten times as long, and on each again from the store")
    for count in (pairs, 10 * pairs):
        pair_list, store = teapots(work, count), work / f"store-{count}"
        done, again = (run_batch(pair_list, store=store) for _ in range(2))
        if again.out != done.out:
            sys.exit("The store gave other rows than were computed.")
        show(f"{count} pairs", done.milliseconds / 1000, "s", f"{done.megabytes:.0f} MB at most")
        speed = f"{done.milliseconds / again.milliseconds:.0f}× as fast"
        show("again", again.milliseconds / 1000, "s", speed)


def cuda(work: Path, pairs: int) -> None:
    print(f"`ads batch` on {pairs} unseen pairs, from `./dev build-cuda`")
    for device in ("cpu", "cuda"):
        program = ROOT / "build/cuda/bin/ads"
        done = run_batch(teapots(work, pairs), "--device", device, program=program)
        show(device, 1000 * pairs / done.milliseconds, "pairs/s")


def search(work: Path, folder: Path | None, query: Path | None) -> None:
    if folder is None:
        folder = teapots(work, 500).parent / "images"
        for mask in folder.glob("*mask*"):
            mask.unlink()
    images = sorted(path for path in folder.rglob("*") if path.suffix in (".jpg", ".png"))

    def find(image: Path, store: Path | None, by: str, *options: object) -> Run:
        return run_on_store(store, ADS, "find", image, folder, "--json", "--by", by, *options)

    query = query or images[0]
    whole = find(query, None, "shape")
    used = work / "search-store"
    find(images[-1], used, "shape", "--top", 10)
    results = json.loads(whole.out)["results"]
    print(f"`ads find --top 10` among {len(results)} images")
    show("exhaustive", whole.milliseconds / 1000, "s", f"{whole.megabytes:.0f} MB at most")
    for label, store, by in (
        ("first", None, "shape"),
        ("later", used, "shape"),
        ("later", used, "appearance"),
    ):
        done = find(query, store, by, "--top", 10)
        measure = {"shape": "d", "appearance": "a"}[by]
        ranked = sorted(
            (not it["reliable"], it["measures"][measure], it["image"])
            for it in results
            if it["measures"][measure] is not None
        )
        answer = json.loads(done.out)
        found = {it["image"] for it in answer["results"]}
        kept = len(found & {image for _, _, image in ranked[:10]})
        remark = f"{whole.milliseconds / done.milliseconds:.1f}× as fast, with {kept} of the top 10"
        remark += f" from {answer['aligned']} aligned, and {done.megabytes:.0f} MB at most"
        show(f"{label} search, by {by}", done.milliseconds / 1000, "s", remark)
