"""Writes the first 50 PASCAL VOC photographs as a list for `ads train mask`.

    python3 voc_training_list.py VOC_FOLDER OUT_FOLDER

It needs Pillow. The later photographs are left for `ads_accuracy masks`.
"""

import csv
import sys
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter

TRAINING_PHOTOS = 50
VOID = 255


def object_mask(path: Path) -> Image.Image:
    """Every labelled object, with the nearer half of the unlabelled band around it."""
    with Image.open(path) as labels:
        classes = Image.frombytes("L", labels.size, labels.tobytes())
    inner = classes.point(lambda value: 255 * (0 < value < VOID))
    outer = classes.point(lambda value: 255 * (value > 0))
    return ImageChops.darker(inner.filter(ImageFilter.MaxFilter(5)), outer)


def main() -> None:
    voc, out = (Path(word).resolve() for word in sys.argv[1:])
    out.mkdir(parents=True, exist_ok=True)
    with (out / "pairs.csv").open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["source", "target", "source_mask"])
        for photo in sorted((voc / "JPEGImages").glob("*.jpg"))[:TRAINING_PHOTOS]:
            name = f"{photo.stem}.png"
            object_mask(voc / "SegmentationClass" / name).save(out / name)
            rows.writerow([photo, photo, name])


if __name__ == "__main__":
    main()
