"""CNNGeometric in PyTorch, with its authors' names for the arrays: what ads is checked against."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class Bottleneck(nn.Module):
    def __init__(self, inputs: int, width: int, stride: int) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(inputs, width, 1, bias=False)
        self.bn1 = nn.BatchNorm2d(width)
        self.conv2 = nn.Conv2d(width, width, 3, stride, 1, bias=False)
        self.bn2 = nn.BatchNorm2d(width)
        self.conv3 = nn.Conv2d(width, 4 * width, 1, bias=False)
        self.bn3 = nn.BatchNorm2d(4 * width)
        self.downsample = nn.Sequential()
        if inputs != 4 * width:
            self.downsample.append(nn.Conv2d(inputs, 4 * width, 1, stride, bias=False))
            self.downsample.append(nn.BatchNorm2d(4 * width))

    def forward(self, x: Tensor) -> Tensor:
        y = self.bn1(self.conv1(x)).relu()
        y = self.bn2(self.conv2(y)).relu()
        return (self.bn3(self.conv3(y)) + self.downsample(x)).relu()


def resnet101() -> nn.Sequential:
    """Up to layer3."""
    stem = nn.Conv2d(3, 64, 7, 2, 3, bias=False)
    layers = nn.Sequential(stem, nn.BatchNorm2d(64), nn.ReLU(), nn.MaxPool2d(3, 2, 1))
    for inputs, width, stride, depth in ((64, 64, 1, 3), (256, 128, 2, 4), (512, 256, 2, 23)):
        rest = (Bottleneck(4 * width, width, 1) for _ in range(depth - 1))
        layers.append(nn.Sequential(Bottleneck(inputs, width, stride), *rest))
    return layers


def vgg16() -> nn.Sequential:
    """Up to pool4."""
    layers = nn.Sequential()
    inputs = 3
    for width, depth in ((64, 2), (128, 2), (256, 3), (512, 3)):
        for _ in range(depth):
            layers.extend([nn.Conv2d(inputs, width, 3, padding=1), nn.ReLU()])
            inputs = width
        layers.append(nn.MaxPool2d(2))
    return layers


class Regressor(nn.Module):
    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.conv = nn.Sequential()
        for inputs, width, side in ((225, 128, 7), (128, 64, 5)):
            self.conv.extend([nn.Conv2d(inputs, width, side), nn.BatchNorm2d(width), nn.ReLU()])
        self.linear = nn.Linear(1600, outputs)

    def forward(self, correlation: Tensor) -> Tensor:
        return self.linear(self.conv(correlation).flatten(1))


def unit_length(x: Tensor) -> Tensor:
    return x / (x.square().sum(1, keepdim=True) + 1e-6).sqrt()


def correlation(backbone: nn.Module, source: Tensor, target: Tensor) -> Tensor:
    """Channel = source row + 15 × source column, over the target's positions."""
    pairs = torch.einsum(
        "bfrc,bfyx->bcryx", unit_length(backbone(source)), unit_length(backbone(target))
    )
    return unit_length(pairs.flatten(1, 2).relu())


def normalised(rgb: Tensor) -> Tensor:
    """From height × width × 3 bytes."""
    scaled = (rgb / 255 - torch.tensor([0.485, 0.456, 0.406])) / torch.tensor([0.229, 0.224, 0.225])
    return scaled.permute(2, 0, 1)[None].contiguous()


def resized(picture: Tensor) -> Tensor:
    """To the networks' size as the authors do it: an identity warp, so with no filter."""
    grid = functional.affine_grid(torch.eye(2, 3)[None], [1, 3, 240, 240], align_corners=True)
    return functional.grid_sample(picture, grid, align_corners=True)


def warped(source: Tensor, affine: Tensor) -> Tensor:
    grid = functional.affine_grid(affine.view(1, 2, 3), list(source.shape), align_corners=True)
    return functional.grid_sample(source, grid, align_corners=True)


def spline_at(points: Tensor, outputs: Tensor) -> Tensor:
    """The 3×3 thin-plate spline, whose outputs are nine x and then nine y, y varying fastest."""
    line = torch.tensor([-1.0, 0.0, 1.0])
    knots = torch.cartesian_prod(line, line)

    def terms(at: Tensor) -> Tensor:
        squares = (at[:, None] - knots).square().sum(2)
        return torch.cat([torch.xlogy(squares, squares), torch.ones(len(at), 1), at], 1)

    system = torch.cat([terms(knots), functional.pad(terms(knots)[:, 9:].T, (0, 3))])
    moved = functional.pad(outputs.view(2, 9).T, (0, 0, 0, 3))
    return terms(points) @ torch.linalg.solve(system, moved)
