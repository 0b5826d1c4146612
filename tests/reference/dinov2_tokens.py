"""Writes dinov2-tokens.safetensors: what `transformers` makes of a fixed pattern.

Needs torch, transformers and safetensors. tests/engine/dinov2_test.cpp draws the same pattern.
"""

from pathlib import Path

import torch
from safetensors.torch import save_file
from transformers import Dinov2Model

# Neither square nor the trained size, so that the resized position grid is checked too.
HEIGHT, WIDTH = 56, 84


def pattern() -> torch.Tensor:
    """Channels, rows and columns of values within [0, 1]."""
    channel, y, x = torch.meshgrid(
        torch.arange(3), torch.arange(HEIGHT), torch.arange(WIDTH), indexing="ij"
    )
    return ((x * (3 + channel) + y * y // 4 + (x // 9) * (y // 7) * 40) % 256) / 255


def main() -> None:
    mean = torch.tensor([0.485, 0.456, 0.406]).view(3, 1, 1)
    deviation = torch.tensor([0.229, 0.224, 0.225]).view(3, 1, 1)
    model = Dinov2Model.from_pretrained("facebook/dinov2-small").eval()
    with torch.inference_mode():
        output = model(pixel_values=((pattern() - mean) / deviation)[None])
    tokens = output.last_hidden_state[0, 1:].contiguous()
    save_file({"tokens": tokens}, Path(__file__).with_name("dinov2-tokens.safetensors"))


if __name__ == "__main__":
    main()
