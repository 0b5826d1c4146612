"""`ads models import`, on checkpoints made here in the authors' layout. See `./dev crosscheck`."""

import argparse
import json
import os
import subprocess
import sys
from collections import OrderedDict
from pathlib import Path

import cnngeo_reference as reference
import numpy
import pytest
import torch
from PIL import Image

ROOT = Path(__file__).parents[2]
ADS = ROOT / "build/release/bin/ads"
IDENTITY = {6: [1, 0, 0, 0, 1, 0], 18: [-1, -1, -1, 0, 0, 0, 1, 1, 1] + [-1, 0, 1] * 3}
HEIGHT = 120
torch.set_grad_enabled(False)


def ads(folder, *words):
    return subprocess.run([ADS, *words], cwd=folder, capture_output=True, text=True)


def install(folder, *names):
    return ads(folder, "models", "import", *names, "--models", "m", "--python", sys.executable)


@pytest.fixture
def folder(tmp_path):
    """With two pictures of the networks' own size, and the model that finds masks."""
    for side in ("source", "target"):
        with Image.open(ROOT / f"resources/samples/teapot-{side}.png") as picture:
            picture.convert("RGB").resize((240, 240)).save(tmp_path / f"{side}.png")
    model = Path(ads(tmp_path, "models", "fetch", "dinov2-small").stdout.strip())
    (tmp_path / "m").mkdir()
    (tmp_path / "m/model.safetensors").symlink_to(model)
    return tmp_path


def pictures(folder):
    paths = (folder / "source.png", folder / "target.png")
    return [reference.normalised(torch.tensor(numpy.array(Image.open(path)))) for path in paths]


def random_backbone(make, source):
    """Its weights keep the signal's size, so that its features depend on the picture."""
    backbone = make()
    for name, layer in backbone.named_modules():
        if isinstance(layer, torch.nn.Conv2d):
            torch.nn.init.kaiming_normal_(layer.weight)
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1
            layer.weight.uniform_(0.5, 1).mul_(0.2 if name.endswith("bn3") else 1)
            layer.bias.normal_(0, 0.1)
    backbone(source)
    return backbone.eval()


def random_regressor(outputs, correlation):
    """Near the identity, but far enough from it that a wrong input would show."""
    regressor = reference.Regressor(outputs)
    for norm in (regressor.conv[1], regressor.conv[4]):
        norm.momentum = 1
    regressor(correlation)
    regressor.linear.weight.mul_(0.3)
    regressor.linear.bias.copy_(torch.tensor(IDENTITY[outputs]))
    return regressor.eval()


def save(path, parts, old=False):
    state = OrderedDict(
        (f"{prefix}.{name}", value)
        for prefix, module in parts.items()
        for name, value in module.state_dict().items()
        if not (old and name.endswith("num_batches_tracked"))
    )
    extras = {
        "args": argparse.Namespace(lr=1e-3, geometric_model="tps"),
        "best_test_loss": numpy.float64(0.1),
        "train_loss": numpy.zeros(10),
    }
    torch.save({"state_dict": state, **extras}, path, _use_new_zipfile_serialization=False)
    if old:  # As NumPy 1 named itself.
        path.write_bytes(path.read_bytes().replace(b"cnumpy._core.", b"cnumpy.core."))


def compare(folder, target):
    options = ("--engine", "cnngeo", "--models", "m", "--precision", "fp32", "--device", "cpu")
    run = ads(folder, "compare", "source.png", target, "--json", "--save", "out", *options)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def check_flow(folder, affine, spline, height, tolerance):
    flow = numpy.fromfile(folder / "out/flow.flo", numpy.float32)[3:].reshape(height, 240, 2)
    pixels = torch.cartesian_prod(torch.arange(height), torch.arange(240)).flip(1).float()
    bent = reference.spline_at(pixels / torch.tensor([239, height - 1]) * 2 - 1, spline)
    expected = (bent @ affine[:, :2].T + affine[:, 2] + 1) * 119.5
    assert (torch.tensor(flow).view(-1, 2) + pixels - expected).abs().max() < tolerance


@pytest.mark.parametrize("layout", ["resnet", "old vgg", "weakalign"])
def test_outputs_match_pytorch(folder, layout):
    torch.manual_seed(1)
    source, target = pictures(folder)
    old = layout == "old vgg"
    first = random_backbone(reference.vgg16 if old else reference.resnet101, source)
    second = random_backbone(reference.resnet101, source) if layout == "resnet" else first
    likeness = reference.correlation(first, source, target)
    pose = random_regressor(6, likeness)
    affine = pose(likeness).view(2, 3)
    likeness = reference.correlation(second, reference.warped(source, affine), target)
    shape = random_regressor(18, likeness)

    features = "FeatureExtraction.vgg" if old else "FeatureExtraction.model"
    if layout == "weakalign":
        both = {features: first, "FeatureRegression": pose, "FeatureRegression2": shape}
        save(folder / "both.pth.tar", both)
        run = install(folder, "both.pth.tar")
    else:
        save(folder / "affine.pth.tar", {features: first, "FeatureRegression": pose}, old)
        save(folder / "tps.pth.tar", {features: second, "FeatureRegression": shape}, old)
        run = install(folder, "tps.pth.tar", "affine.pth.tar")
    assert run.returncode == 0, run.stderr

    result = compare(folder, "target.png")
    assert result["model"]["name"] == ("imported VGG-16" if old else "imported ResNet-101")
    warp = result["source_from_target"]
    found = torch.tensor(warp["affine"], dtype=torch.float64)
    found[:, 2] = found[:, :2].sum(1) + found[:, 2] / 119.5 - 1
    assert torch.allclose(found.float(), affine, atol=1e-4)
    # A random network magnifies the affine's rounding a hundredfold, so both go on from one affine.
    spline = shape(reference.correlation(second, reference.warped(source, found.float()), target))[
        0
    ]
    moved = torch.tensor(warp["tps"]["to"]).T.flatten() / 119.5 - 1
    print(layout, "greatest difference:", (moved - spline).abs().max().item())
    assert torch.allclose(moved, spline, atol=1e-3)
    assert (spline - torch.tensor(IDENTITY[18])).abs().max() > 0.05
    check_flow(folder, affine, spline, 240, 0.25)


def test_pictures_are_resized_as_the_authors_do(folder):
    torch.manual_seed(3)
    sizes = {"source": (700, 500), "target": (333, 180)}
    for side, size in sizes.items():
        with Image.open(ROOT / f"resources/samples/teapot-{side}.png") as picture:
            # Fine grain, which any filter would change.
            grain = Image.effect_noise(size, 60).convert("RGB")
            Image.blend(picture.convert("RGB").resize(size), grain, 0.3).save(
                folder / f"{side}.png"
            )
    source, target = map(reference.resized, pictures(folder))
    backbone = random_backbone(reference.vgg16, source)
    likeness = reference.correlation(backbone, source, target)
    pose = random_regressor(6, likeness)
    parts = {"FeatureExtraction.model": backbone, "FeatureRegression": pose}
    save(folder / "both.pth.tar", {**parts, "FeatureRegression2": constant_regressor(18, 0)})
    assert install(folder, "both.pth.tar").returncode == 0

    def frame_from_pixels(width, height):
        return torch.tensor([[2 / (width - 1), 0, -1], [0, 2 / (height - 1), -1], [0, 0, 1]])

    affine = compare(folder, "target.png")["source_from_target"]["affine"]
    found = frame_from_pixels(*sizes["source"]) @ torch.tensor([*affine, [0.0, 0.0, 1.0]])
    found = found @ frame_from_pixels(*sizes["target"]).inverse()
    difference = (found[:2] - pose(likeness).view(2, 3)).abs().max().item()
    print("greatest difference:", difference)
    assert difference < 1e-3


def constant_regressor(outputs, change):
    regressor = reference.Regressor(outputs)
    regressor.linear.weight.zero_()
    regressor.linear.bias.copy_(torch.tensor(IDENTITY[outputs]) + change * torch.randn(outputs))
    return regressor


@pytest.fixture
def constants(folder):
    """A checkpoint whose outputs ignore the pictures."""
    torch.manual_seed(2)
    pose, shape = constant_regressor(6, 0.1), constant_regressor(18, 0.2)
    parts = {"FeatureExtraction.model": reference.vgg16(), "FeatureRegression": pose}
    save(folder / "affine.pth.tar", parts)
    save(folder / "both.pth.tar", {**parts, "FeatureRegression2": shape})
    return pose.linear.bias.view(2, 3), shape.linear.bias


def test_the_spline_is_stretched_with_the_target(folder, constants):
    Image.open(folder / "target.png").resize((240, HEIGHT)).save(folder / "wide.png")
    assert install(folder, "both.pth.tar").returncode == 0
    compare(folder, "wide.png")
    check_flow(folder, *constants, HEIGHT, 0.25)


def test_mistakes_install_and_lose_nothing(folder, constants):
    whole = (folder / "both.pth.tar").read_bytes()
    (folder / "cut.pth.tar").write_bytes(whole[: len(whole) // 2])
    (folder / "page.pth.tar").write_text("<html>Not found</html>")
    installed = folder / "m/cnngeo.safetensors"
    for name, cause in (
        ("affine.pth.tar", "tps network is missing"),
        ("cut.pth.tar", "cut short"),
        ("page.pth.tar", "not a checkpoint"),
    ):
        run = install(folder, name)
        assert (run.returncode, installed.exists()) == (2, False)
        assert cause in run.stderr

    installed.write_text("trained for hours")
    assert "--replace" in install(folder, "both.pth.tar").stderr
    assert installed.read_text() == "trained for hours"
    assert install(folder, "both.pth.tar", "--replace").returncode == 0


def test_a_checkpoint_never_runs_code(folder):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(folder / "ran"),)

    path = folder / "code.pth.tar"
    torch.save({"state_dict": {}, "x": MakesFolder()}, path, _use_new_zipfile_serialization=False)
    assert "more than weights" in install(folder, path.name).stderr
    assert not (folder / "ran").exists()
    torch.load(path, weights_only=False)
    assert (folder / "ran").exists()
