"""Writes sam-masks.safetensors: what `transformers` proposes for two prompts on a fixed picture.

Needs torch, transformers and safetensors. tests/engine/sam_test.cpp draws the same picture.
"""

from pathlib import Path

import torch
from safetensors.torch import save_file
from transformers import Sam2Model

SIDE = 1024
STEP = 7  # Every seventh cell meets each of a token's four, and keeps the file small.


def picture() -> torch.Tensor:
    """Channels, rows and columns within [0, 1]: a striped ellipse on a gradient."""
    channel, y, x = torch.meshgrid(
        torch.arange(3), torch.arange(SIDE), torch.arange(SIDE), indexing="ij"
    )
    inside = (x - 400) ** 2 + 2 * (y - 600) ** 2 < 250**2
    return torch.where(inside, 200 - 70 * channel + x // 40 % 2 * 50, (x + channel * y) // 16) / 255


def main() -> None:
    mean = torch.tensor([0.485, 0.456, 0.406]).view(3, 1, 1)
    deviation = torch.tensor([0.229, 0.224, 0.225]).view(3, 1, 1)
    model = Sam2Model.from_pretrained("facebook/sam2.1-hiera-tiny").eval()
    model.mask_decoder.dynamic_multimask_via_stability = False
    prompts = {
        "click": {"input_points": torch.tensor([[[[420.0, 610.0]]]])},
        "box": {
            "input_points": torch.tensor([[[[600.0, 600.0]]]]),
            "input_labels": torch.tensor([[[0]]]),
            "input_boxes": torch.tensor([[[140.0, 410.0, 660.0, 790.0]]]),
        },
    }
    arrays = {}
    with torch.inference_mode():
        image = model.get_image_embeddings(((picture() - mean) / deviation)[None])
        for name, prompt in prompts.items():
            outputs = [
                model(image_embeddings=image, multimask_output=several, **prompt)
                for several in (False, True)
            ]
            logits = torch.cat([output.pred_masks[0, 0] for output in outputs])
            arrays[f"{name}.logits"] = logits[:, ::STEP, ::STEP].contiguous()
            arrays[f"{name}.scores"] = torch.cat([output.iou_scores[0, 0] for output in outputs])
    save_file(arrays, Path(__file__).with_name("sam-masks.safetensors"))


if __name__ == "__main__":
    main()
