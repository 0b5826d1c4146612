"""Every form of an image gives its file's numbers, or an error that names the cause."""

import numpy
import pytest
import torch
from PIL import Image, ImageCms

import ads


def tensor(pixels):
    return torch.tensor(pixels).permute(2, 0, 1)


FORMS = {
    "array": lambda a: a,
    "reversed twice": lambda a: a[..., ::-1].copy()[..., ::-1],
    "fortran": numpy.asfortranarray,
    "opaque": lambda a: numpy.dstack([a, numpy.full(a.shape[:2], 255, numpy.uint8)]),
    "16 bits, big-endian": lambda a: (a.astype(numpy.uint16) * 257).astype(">u2"),
    "signed": lambda a: (a.astype(int) - 128).astype(numpy.int8),
    "int64": lambda a: a.astype(int),
    "12 bits": lambda a: numpy.rint(a * (4095 / 255)).astype(numpy.uint16),
    "float": lambda a: a / 255,
    "PIL": Image.fromarray,
    "PIL CMYK": lambda a: Image.fromarray(a).convert("CMYK"),
    "tensor": tensor,
    "tensor in a graph": lambda a: (tensor(a) / 255).requires_grad_() * 1,
    "half batch of one": lambda a: (tensor(a) / 255).half()[None],
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_gives_its_files_numbers(classical, pair, files, form):
    result = classical.compare(*map(FORMS[form], pair))
    assert result.json["measures"] == classical.compare(*files).json["measures"]
    assert result.turn == pytest.approx(10, abs=0.3)


@pytest.mark.parametrize("kind", ["grey", "palette", "cut out", "turned", "profiled", "16 bits"])
def test_a_pil_image_is_read_as_its_file(classical, pair, tmp_path, kind):
    picture, options = Image.fromarray(pair[0]), {}
    if kind in ("grey", "palette"):
        picture = picture.convert({"grey": "L", "palette": "P"}[kind])
    elif kind == "16 bits":
        picture = Image.fromarray(pair[0][..., 0].astype(numpy.uint16) * 257)
    elif kind == "cut out":
        picture.putalpha(Image.fromarray(numpy.pad(numpy.full((70, 120), 255, numpy.uint8), 40)))
    elif kind == "turned":
        picture = picture.transpose(Image.Transpose.ROTATE_90)
        options["exif"] = Image.Exif()
        options["exif"][0x0112] = 6
    else:  # sRGB with its red and blue exchanged.
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ")
        options["icc_profile"] = swapped.replace(b"?XYZ", b"bXYZ")
    path = tmp_path / "picture.png"
    picture.save(path, **options)
    result = classical.compare(Image.open(path), path)
    assert result.mse < 1e-5
    assert (result.json["mask"] == "alpha") == (kind == "cut out")


@pytest.mark.parametrize(
    "form",
    [
        lambda m: m,
        lambda m: m.astype(numpy.int64),
        lambda m: m * 1000,
        lambda m: m.astype(numpy.float32),
        lambda m: torch.tensor(m)[None],
        lambda m: m[::2, ::2],
        Image.fromarray,
    ],
)
def test_a_mask_marks_the_object(classical, pair, form):
    mask = numpy.pad(numpy.ones((70, 120), bool), 40)
    result = classical.compare(*pair, source_mask=form(mask), target_mask=form(mask))
    assert (result.source_mask != mask).sum() <= 4 and (result.target_mask != mask).sum() <= 4


@pytest.mark.parametrize("dtype", ["uint16", "int32"])
def test_deep_arrays_and_their_files_share_one_white(classical, pair, tmp_path, dtype):
    source, target = (
        it[..., 1].astype(dtype) * gain for it, gain in zip(pair, (16, 4), strict=True)
    )
    target[5, 5] = 65535
    paths = [tmp_path / "source.tif", tmp_path / "target.tif"]
    for pixels, path in zip((source, target), paths, strict=True):
        Image.fromarray(pixels).save(path)
    of_files = classical.compare(*paths)
    in_bytes = classical.compare(pair[0][..., 1], pair[1][..., 1] // 4)
    assert of_files.mse == pytest.approx(in_bytes.mse, rel=0.03)
    for given in ((source, target), (paths[0], target), (source, paths[1])):
        result = classical.compare(*given)
        assert result.json["measures"] == of_files.json["measures"]
        assert " ".join(result.warnings).count("4095 as white") == 2


def test_a_saved_array_keeps_the_white_that_it_gave_a_file(classical, pair, tmp_path, command):
    source, target = (
        it[..., 1].astype("u2") * gain for it, gain in zip(pair, (16, 4), strict=True)
    )
    Image.fromarray(target).save(tmp_path / "dark.tif")
    result = classical.compare(source, tmp_path / "dark.tif")
    result.save(tmp_path / "work.ads")
    assert command(tmp_path / "work.ads")["measures"]["mse"] == pytest.approx(result.mse)


def test_white_can_be_given(classical, pair):
    expected = classical.compare(*pair).json["measures"]
    with ads.Comparer(engine="classical", white=2550) as comparer:
        for dtype in (numpy.uint16, numpy.float32):
            result = comparer.compare(*(it.astype(dtype) * 10 for it in pair))
            assert (result.json["measures"], result.warnings) == (expected, [])
    with pytest.raises(ads.InputError, match="white takes a number above 0"):
        ads.Comparer(white=0)


def test_a_label_map_is_read_as_its_file(classical, pair, tmp_path):
    labels = numpy.pad(numpy.ones((70, 120), numpy.uint16), 40)
    labels[38:40, 40:160] = 65535  # Void.
    Image.fromarray(labels).save(tmp_path / "labels.png")
    for mask in (labels, tmp_path / "labels.png"):
        assert numpy.array_equal(
            classical.compare(*pair, source_mask=mask).source_mask, labels == 1
        )


def test_true_is_the_object_even_along_the_border(classical, pair):
    frame = numpy.pad(numpy.zeros((30, 80), bool), 60, constant_values=True)
    assert numpy.array_equal(classical.compare(*pair, source_mask=frame).source_mask, frame)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"source": None}, "source is of type NoneType"),
        ({"source": "gone.png"}, "gone.png.*no such file"),
        ({"source": __file__}, "not an image"),
        ({"source": ""}, "no file's name"),
        ({"source": "\udcff.png"}, "not UTF-8"),
        ({"target": numpy.zeros((3, 40, 50))}, r"target has shape \(3, 40, 50\)"),
        ({"target": torch.zeros(40, 50, 3)}, r"a tensor is \(C, H, W\)"),
        ({"target": torch.zeros(2, 3, 40, 50)}, "compare_many"),
        ({"target": numpy.zeros((0, 5))}, "no pixels"),
        ({"target": numpy.eye(9) * 255}, "from 0 to 255, but they must run from 0 to 1"),
        ({"target": numpy.eye(9) * 2 - 1}, "from -1 to 1"),
        ({"target": numpy.eye(9, dtype=int) * 2**40}, "beyond int32"),
        ({"target": numpy.full((9, 9), numpy.nan)}, "NaN"),
        ({"target": numpy.eye(9, dtype=complex)}, "complex"),
        ({"target": numpy.broadcast_to(0.5, (30_000, 30_000, 3))}, "200 megapixels"),
        ({"source_mask": numpy.zeros((150, 200), bool)}, "empty"),
        ({"source_mask": numpy.ones((50, 200), bool)}, "not the shape of its image"),
        ({"source_box": (1, 2, 3)}, r"source box is \(1, 2, 3\), not \(x, y, width, height\)"),
        ({"source_box": (5, 5, 0, 9)}, "The source box must be at least 2"),
        ({"target_box": (100, 100, 190, 140)}, "target box .* is not within"),
        ({"target_point": (numpy.nan, 1)}, "target point"),
        ({"target_point": (0.4, 0.6)}, "points are in pixels"),
        ({"target_point": (900, 1)}, "900,1 is not within"),
    ],
)
def test_bad_input_names_its_cause_and_keeps_the_process(classical, pair, arguments, cause):
    pid = classical.pid
    with pytest.raises(ads.InputError, match=cause):
        classical.compare(**{"source": pair[0], "target": pair[1]} | arguments)
    assert classical.pid == pid


def test_bad_settings_name_their_cause(pair, tmp_path, monkeypatch):
    with pytest.raises(ads.InputError, match="engine takes dino or .*, not “best”.$"):
        ads.Comparer(engine="best")
    with pytest.raises(ads.ProcessError, match="no program “/no/ads”"):
        ads.Comparer("/no/ads")
    with pytest.raises(ads.ProcessError, match="not ads"):
        ads.Comparer("echo")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with ads.Comparer(models=tmp_path) as comparer, pytest.raises(ads.ModelUnavailable):
        list(comparer.compare_many([pair]))
