"""Outlines the objects of PF-WILLOW with Segment Anything, for `ads_accuracy masks`.

    build/peers/bin/python tests/accuracy/outline_willow.py PF_WILLOW_FOLDER build/willow-masks

`./dev bench` makes that environment. The collection has keypoints but no masks, so the box around
each object's keypoints prompts the model. It takes about 15 minutes of one core.
"""

import csv
import sys
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch.nn import functional
from transformers import SamModel

SIDE = 1024
KEYPOINTS = 10
# Keypoints stop short of the outline, by a share of their box that varies.
MARGINS = (0.03, 0.1, 0.17, 0.24)


def keypoints_by_photo(folder: Path) -> dict[Path, torch.Tensor]:
    with (folder / "test_pairs_pf.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.reader(file))[1:]
    # The (M) folders repeat the others' photographs.
    return {
        folder / row[0]: torch.tensor([float(v) for v in row[2 : 2 + 2 * KEYPOINTS]]).view(2, -1).T
        for row in rows
        if "(M)" not in row[0]
    }


def embedding(model: SamModel, photo: Image.Image) -> torch.Tensor:
    width, height = (round(side * SIDE / max(photo.size)) for side in photo.size)
    pixels = torch.tensor(np.array(photo.resize((width, height), Image.Resampling.BILINEAR))) / 255
    pixels = (pixels - torch.tensor([0.485, 0.456, 0.406])) / torch.tensor([0.229, 0.224, 0.225])
    square = functional.pad(pixels.permute(2, 0, 1), (0, SIDE - width, 0, SIDE - height))
    return model.get_image_embeddings(square[None])


def outline(
    model: SamModel, seen: torch.Tensor, photo: Image.Image, keys: torch.Tensor
) -> Image.Image:
    """The best mask of several boxes, by the model's rating, its edge and the keys on it."""
    longer = max(photo.size)
    low, high = keys.amin(0), keys.amax(0)
    size = high - low
    reach = torch.cat([-size, size]) * 0.5 + torch.tensor([-0.5, -0.5, 0.5, 0.5]) * size.min()
    boxes = torch.stack([torch.cat([low, high]) + margin * reach for margin in MARGINS])
    limits = torch.tensor(photo.size * 2)
    answer = model(
        image_embeddings=seen, input_boxes=boxes.clamp(min=0).minimum(limits)[None] * SIDE / longer
    )
    logits = functional.interpolate(answer.pred_masks[0], (longer, longer), mode="bilinear")
    logits = logits.flatten(0, 1)[:, : photo.height, : photo.width]
    masks = (logits > 0).float()
    crisp = (logits > 1).sum((1, 2)) / (logits > -1).sum((1, 2)).clamp(min=1)
    x, y = keys.long().clamp(min=0).minimum(limits[:2] - 1).T
    held = functional.max_pool2d(masks, 7, 1, 3)[:, y, x].mean(1)
    framed = masks[:, [0, -1]].mean((1, 2))  # The background runs along the picture's edge.
    best = (answer.iou_scores.flatten() + crisp + held - framed).argmax()
    return Image.fromarray(masks[best].bool().numpy())


def main() -> None:
    willow, out = (Path(word).resolve() for word in sys.argv[1:])
    out.mkdir(parents=True, exist_ok=True)
    torch.set_grad_enabled(False)
    model = SamModel.from_pretrained("facebook/sam-vit-base").eval()
    with (out / "pairs.csv").open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["source", "target", "source_mask"])
        for path, keys in keypoints_by_photo(willow).items():
            photo = Image.open(path).convert("RGB")
            name = f"{path.parent.name}-{path.name}"
            outline(model, embedding(model, photo), photo, keys).save(out / name)
            rows.writerow([path, path, name])


if __name__ == "__main__":
    main()
