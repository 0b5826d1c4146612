import subprocess
import sys

import numpy
import pytest
import torch
from PIL import Image

import ads


def tensor(picture):
    return torch.tensor(numpy.array(picture)).permute(2, 0, 1) / 255


def test_it_equals_a(dino, sample):
    source, target = (tensor(Image.open(path)) for path in sample)
    assert dino.loss(source, target).item() == pytest.approx(dino.compare(*sample).a, abs=1e-5)


# The source is enlarged, blurred, averaged, and halved too; the last target exceeds the grid.
@pytest.mark.parametrize("widths", [(160, 240), (400, 200), (700, 200), (1400, 200), (800, 1400)])
def test_it_equals_a_where_fine_detail_is_filtered(classical, texture, widths):
    generator = torch.Generator().manual_seed(1)
    source, target = (tensor(texture(width, width * 3 // 4).rotate(width % 7)) for width in widths)
    for image in (source, target):
        image += 0.2 * (torch.rand(image.shape, generator=generator) - 0.5)
        image.clamp_(0, 1)
    result = classical.compare(source, target)
    assert result.s == pytest.approx(1, rel=0.05)  # Scale is relative to the frame.
    assert result.loss(source, target).item() == pytest.approx(result.a, abs=1e-5)


def test_transparency_and_grey_count_as_in_a(classical, pair):
    source, target = map(tensor, pair)
    alpha = torch.nn.functional.pad(torch.full((1, 70, 120), 0.8), [40] * 4)
    source, target = torch.cat([source, alpha]), target.mean(0, keepdim=True)
    result = classical.compare(source, target)
    assert result.loss(source, target).item() == pytest.approx(result.a, abs=3e-5)


def test_the_gradient_is_the_slope_and_stays_on_the_object(classical, pair):
    mask = numpy.pad(numpy.ones((70, 120), bool), 40)
    images = [
        (0.2 + scale * tensor(it)).double() for scale, it in zip((0.6, 0.5), pair, strict=True)
    ]
    result = classical.compare(*images, source_mask=mask)
    source, target = (image.requires_grad_() for image in images)
    assert torch.autograd.gradcheck(result.loss, (source, target), fast_mode=True)
    result.loss(source, target).backward()
    assert source.grad[:, mask].abs().mean() > 0 and not source.grad[:, :35].any()


def test_pose_and_shape_go_unpunished(dino, sample):
    source = tensor(Image.open(sample[0]).reduce(2))
    grid = torch.nn.functional.affine_grid(
        torch.tensor([[[1.1, 0.25, 0.1], [-0.35, 1.1, -0.1]]]), [1, *source.shape], False
    )
    bent = grid + 0.04 * torch.sin(4 * grid.flip(-1))
    target = torch.nn.functional.grid_sample(source[None], bent, "bicubic", "border", False)[0]
    target.clamp_(0, 1)
    assert dino.compare(source, target).d > 0.01
    assert dino.loss(source, target) < 0.05 * torch.nn.functional.mse_loss(source, target)
    assert dino.loss(source, target) < 0.05 * dino.loss(source.flip(0), target)


def test_a_batch_gives_the_mean(classical, pair):
    source, target = map(tensor, pair)
    sources, targets = torch.stack([source, 0.8 * source]), torch.stack([target, target])
    boxes = [(40, 30, 120, 90), None]
    each = [classical.compare(sources[i], target, source_box=boxes[i]).a for i in (0, 1)]
    loss = classical.loss(sources, targets, source_box=boxes)
    assert loss.item() == pytest.approx(numpy.mean(each), abs=1e-5)
    with pytest.raises(ads.InputError, match="every source"):
        classical.loss(sources, targets[:1])


def test_what_it_cannot_take_is_named(classical, pair):
    source, target = map(tensor, pair)
    result = classical.compare(*pair)
    with pytest.raises(ads.InputError, match="float tensors, not ndarray"):
        result.loss(pair[0], target)
    with pytest.raises(ads.InputError, match="100×150 pixels, but .* 200×150"):
        result.loss(source[..., :100], target)
    with pytest.warns(RuntimeWarning, match="unreliable"):
        classical.loss(source, torch.full_like(target, 0.5))


@pytest.mark.parametrize(
    "form", [lambda x: 255 * x, lambda x: 2 * x - 1, lambda x: x / 0, lambda x: (x - 0.5).sqrt()]
)
def test_it_refuses_what_compare_refuses(classical, pair, form):
    source, target = map(tensor, pair)
    with pytest.raises(ads.InputError) as of_compare:
        classical.compare(source, form(target))
    with pytest.raises(ads.InputError) as of_loss:
        classical.compare(source, target).loss(source, form(target))
    assert str(of_loss.value) == str(of_compare.value)


def test_it_takes_what_compare_takes(classical, pair):
    source, target = map(tensor, pair)
    target = 0.8 * target
    target[:, 70, 100] = 40
    result = classical.compare(source, target)
    assert result.loss(source, target).item() == pytest.approx(result.a, abs=1e-5)
    with ads.Comparer(engine="classical", white=255) as comparer:
        assert comparer.loss(255 * source, 255 * target).item() == pytest.approx(result.a, abs=2e-5)


def test_the_example_recovers_a_colour_where_mse_fails(root):
    lines = subprocess.check_output([sys.executable, root / "docs/example/recover_colour.py"])
    off_by = {line.split()[0]: float(line.split()[-1]) for line in lines.decode().splitlines()}
    assert off_by["ADS"] < 0.04 and off_by["MSE"] > 0.3
