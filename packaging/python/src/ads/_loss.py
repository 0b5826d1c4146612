"""The appearance error in torch. The program says how to filter and where to sample."""

from typing import Any

import numpy
import torch
from numpy.typing import NDArray
from torch import Tensor

from ads._child import Message
from ads._connection import Connection
from ads._errors import InputError
from ads._pixels import channels_first, image_array, is_tensor

BACKDROP = 224 / 255  # What shows through a transparent pixel.
SUBPIXELS = 32  # OpenCV interpolates at this many places between two pixels.
X, Y = -1, -2


def _filtered(image: Tensor, axis: int, at: NDArray[Any], weights: NDArray[Any]) -> Tensor:
    """Pixel i along `axis` becomes the sum of the pixels `at[i]`, times `weights[i]`."""
    index = torch.as_tensor(at.clip(0, image.shape[axis] - 1), device=image.device)
    factors = torch.as_tensor(weights / weights.sum(1, keepdims=True)).to(image)
    image = image.transpose(axis, X)
    taps = (image[..., index[:, k]] * factors[:, k] for k in range(at.shape[1]))
    return sum(taps, image.new_zeros(())).transpose(axis, X)


def _averaged(image: Tensor, axis: int, used: int, smaller: int) -> Tensor:
    width = used / smaller
    start = numpy.arange(smaller)[:, None] * width
    at = start.astype(int) + numpy.arange(int(width) + 2)
    overlap = numpy.minimum(at + 1, start + width) - numpy.maximum(at, start)
    return _filtered(image, axis, at, overlap.clip(0))


def _blurred(image: Tensor, axis: int, sigma: float) -> Tensor:
    reach = round(6 * sigma + 1) // 2
    offsets = numpy.arange(-reach, reach + 1)[None]
    at = numpy.arange(image.shape[axis])[:, None] + offsets
    sums = numpy.exp(-0.5 * (offsets / sigma) ** 2).cumsum(1)
    # OpenCV blurs bytes with weights that are whole 256ths.
    return _filtered(image, axis, at, numpy.diff(numpy.rint(256 * sums / sums.max()), prepend=0))


def _clipped(image: Tensor) -> Tensor:
    """The gradient passes, or a pixel that had overshot could never come back."""
    return image + (image.clamp(0, 1) - image).detach()


class AppearanceLoss:
    def __init__(
        self,
        sampling: Message,
        mask: NDArray[numpy.bool_],
        json: dict[str, Any],
        connection: Connection,
    ) -> None:
        if not mask.any():
            raise InputError("None of the source's object lands in the target, so it has no loss.")
        self._connection = connection
        self._filters = sampling.fields
        self._points = {
            side: torch.as_tensor(numpy.rint(points[mask] * SUBPIXELS) / SUBPIXELS)
            for side, points in sampling.arrays.items()
        }
        self._mask = torch.tensor(mask)
        self._sizes = {side: json[f"{side}_size"] for side in ("source", "target")}

    def _check_values(self, image: Tensor, side: str) -> None:
        """The program judges those that leave its range, as it does for `compare`."""
        low, high = self._filters["range"]
        lowest, highest = image.detach().aminmax()
        if not (lowest >= low and highest <= high):
            self._connection.ask(Message({"do": "check"}, {side: image_array(image, side)}))

    def _colours(self, image: Tensor, side: str) -> Tensor:
        if not is_tensor(image) or not image.is_floating_point():
            kind = getattr(image, "dtype", "")
            raise InputError(f"The loss takes float tensors, not {type(image).__name__} {kind}.")
        image = channels_first(image, side)
        size = self._sizes[side]
        if [image.shape[X], image.shape[Y]] != size:
            raise InputError(
                f"The {side} is {image.shape[X]}×{image.shape[Y]} pixels, but the one that was "
                f"aligned is {size[0]}×{size[1]}."
            )
        # Half precision cannot tell neighbouring places apart.
        image = image.to(torch.promote_types(image.dtype, torch.float32))
        self._check_values(image, side)
        image = _clipped(image / self._filters["white"])
        if len(image) == 4:
            return image[:3] * image[3] + BACKDROP * (1 - image[3])
        return image.expand(3, -1, -1)

    def _on_object(self, image: Tensor, side: str) -> Tensor:
        """(3, N), for the N pixels of the measuring grid that the warped mask holds."""
        image = self._colours(image, side)
        if side not in self._points:
            return image[:, self._mask.to(image.device)]
        steps = self._filters[side]
        left, top, width, height = steps["part"]
        image = image[:, top : top + height, left : left + width]
        for used_x, used_y, smaller_x, smaller_y in steps["averages"]:
            image = _averaged(_averaged(image, Y, used_y, smaller_y), X, used_x, smaller_x)
        if steps["sigma"]:
            image = _blurred(_blurred(image, X, steps["sigma"][0]), Y, steps["sigma"][1])
        size = image.new_tensor([image.shape[X], image.shape[Y]])
        grid = (2 * self._points[side].to(image) + 1) / size - 1
        sampled = torch.nn.functional.grid_sample(
            image[None], grid[None, None], "bicubic", "border", align_corners=False
        )
        return _clipped(sampled[0, :, 0])

    def __call__(self, source: Tensor, target: Tensor) -> Tensor:
        difference = self._on_object(source, "source") - self._on_object(target, "target")
        return difference.square().mean()
