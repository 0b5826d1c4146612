"""Recovers a teapot's colour by gradient descent, from a picture of it in another pose.

The appearance loss finds the colour. Plain MSE paints the teapot like the backdrop behind it.
"""

import math
import subprocess
import tempfile
from collections.abc import Callable

import numpy
import torch
from PIL import Image
from torch import Tensor
from torch.nn.functional import affine_grid, grid_sample, mse_loss

import ads

TRUTH = torch.tensor([0.75, 0.25, 0.15])
ROUNDS = 3  # Each aligns once, and then holds the warp for its steps.
STEPS = 40
Loss = Callable[[Tensor, Tensor], Tensor]


def teapot(comparer: ads.Comparer) -> Callable[[Tensor], Tensor]:
    """A small differentiable renderer, which paints the sample teapot in a colour."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["ads", "sample", folder], check=True, capture_output=True)
        picture = Image.open(f"{folder}/teapot-source.png").convert("RGB").reduce(2)
    mask = torch.tensor(comparer.compare(picture, picture).source_mask)
    photo = torch.tensor(numpy.asarray(picture)).permute(2, 0, 1) / 255
    gloss = photo.amin(0)
    shade = ((photo.amax(0) - gloss) * 2).clamp(max=1 - gloss)
    return lambda colour: torch.where(mask, gloss + shade * colour[:, None, None], photo)


def in_another_pose(image: Tensor) -> Tensor:
    """Smaller, turned by 25° and moved."""
    cos, sin = (1.3 * f(math.radians(25)) for f in (math.cos, math.sin))
    aspect = image.shape[2] / image.shape[1]
    pose = torch.tensor([[[cos, sin / aspect, -0.4], [-sin * aspect, cos, 0.5]]])
    grid = affine_grid(pose, [1, *image.shape], align_corners=False)
    return grid_sample(image[None], grid, padding_mode="border", align_corners=False)[0]


def main() -> None:
    torch.set_num_threads(1)  # These tensors are small, and more threads only wait for each other.
    with ads.Comparer() as comparer:
        render = teapot(comparer)
        target = in_another_pose(render(TRUTH))

        def descend(name: str, loss_for: Callable[[Tensor], Loss]) -> None:
            colour = torch.full((3,), 0.5, requires_grad=True)
            optimiser = torch.optim.Adam([colour], lr=0.05)
            for _ in range(ROUNDS):
                loss = loss_for(render(colour))
                for _ in range(STEPS):
                    optimiser.zero_grad()
                    loss(render(colour), target).backward()
                    optimiser.step()
                    colour.data.clamp_(0, 1)
            found = colour.detach()
            print(f"{name:<6}{text(found)}   off by {(found - TRUTH).abs().max():.3f}")

        print(f"truth {text(TRUTH)}")
        descend("ADS", lambda image: comparer.compare(image, target).loss)
        descend("MSE", lambda image: mse_loss)


def text(colour: Tensor) -> str:
    return " ".join(f"{value:.2f}" for value in colour)


if __name__ == "__main__":
    main()
