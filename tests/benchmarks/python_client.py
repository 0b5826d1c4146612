"""Prints what the Python package adds to the program's own time, for a pair of 512 pixels."""

import sys
import time
from pathlib import Path
from statistics import median

import numpy
import torch
from PIL import Image

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "packaging/python/src"))

import ads  # noqa: E402


def main(turns: int) -> None:
    paths = [ROOT / f"resources/samples/teapot-{side}.png" for side in ("source", "target")]
    pictures = [Image.open(path).convert("RGB").resize((512, 512)) for path in paths]
    arrays = [numpy.array(picture) for picture in pictures]
    tensors = [torch.tensor(array).permute(2, 0, 1).contiguous() / 255 for array in arrays]
    with ads.Comparer(ROOT / "build/release/bin/ads") as comparer:
        result = comparer.compare(arrays[0], arrays[1])
        for name, pair in (("arrays", arrays), ("PIL images", pictures), ("tensors", tensors)):
            added = []
            for _ in range(turns):
                start = time.perf_counter()
                result = comparer.compare(pair[0], pair[1])
                added.append(time.perf_counter() - start - sum(result.json["seconds"].values()))
            print(
                f"{name:<12}{1000 * median(added):5.1f} ms added, {1000 * min(added):.1f} at least"
            )
        start = time.perf_counter()
        shape = result.flow.shape
        print(f"flow {shape}, once it is read: {1000 * (time.perf_counter() - start):.1f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]))
