"""Writes a list for `ads train mask` from the first 50 photographs of a PASCAL VOC folder.

    python3 voc_training_list.py VOC_FOLDER OUT_FOLDER

It needs NumPy, Pillow and SciPy. The later photographs are left for `ads_accuracy masks`.
"""

import csv
import sys
from pathlib import Path

import numpy
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

TRAINING_PHOTOS = 50
VOID = 255
LEAST_SHARE = 0.6


def main_object(classes: NDArray[numpy.uint8]) -> NDArray[numpy.bool_] | None:
    """The largest region of one class, if it stands out.

    VOC labels every car in the street, and a head that learnt so would join them to the subject.
    """
    void = classes == VOID
    regions = []
    for label in set(numpy.unique(classes)) - {0, VOID}:
        # The unlabelled band around each object cuts off its thin parts.
        pieces, count = ndimage.label(ndimage.binary_dilation(classes == label, iterations=2))
        regions += [(pieces == piece) & (classes == label) for piece in range(1, count + 1)]
    largest = max(regions, key=numpy.count_nonzero)
    if largest.sum() < LEAST_SHARE * sum(region.sum() for region in regions):
        return None
    return largest | (ndimage.binary_dilation(largest, iterations=2) & void)


def main() -> None:
    voc, out = (Path(word).resolve() for word in sys.argv[1:])
    out.mkdir(parents=True, exist_ok=True)
    with (out / "pairs.csv").open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["source", "target", "source_mask"])
        for photo in sorted((voc / "JPEGImages").glob("*.jpg"))[:TRAINING_PHOTOS]:
            name = f"{photo.stem}.png"
            mask = main_object(numpy.array(Image.open(voc / "SegmentationClass" / name)))
            if mask is not None:
                Image.fromarray(mask).save(out / name)
                rows.writerow([photo, photo, name])


if __name__ == "__main__":
    main()
