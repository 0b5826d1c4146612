"""Writes the first 700 ECSSD photographs as a list for `ads train features` or `ads train mask`.

    python3 ecssd_training_list.py ECSSD_FOLDER OUT_FOLDER

The later photographs are left for `ads_accuracy masks`.
"""

import csv
import sys
from pathlib import Path

TRAINING_PHOTOS = 700


def main() -> None:
    ecssd, out = (Path(word).resolve() for word in sys.argv[1:])
    out.mkdir(parents=True, exist_ok=True)
    with (out / "pairs.csv").open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["source", "target", "source_mask"])
        for photo in sorted((ecssd / "images").glob("*.jpg"))[:TRAINING_PHOTOS]:
            rows.writerow([photo, photo, ecssd / "masks" / f"{photo.stem}.png"])


if __name__ == "__main__":
    main()
