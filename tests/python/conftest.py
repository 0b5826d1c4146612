"""Tests of the Python package, as it is in the tree, with the built program. See `./dev pytest`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy
import pytest
import torch
from PIL import Image

ROOT = Path(__file__).parents[2]
PACKAGE = str(ROOT / "packaging/python/src")
sys.path.insert(0, PACKAGE)
os.environ["PYTHONPATH"] = PACKAGE
os.environ["PATH"] = f"{ROOT / 'build/release/bin'}:{os.environ['PATH']}"

import ads  # noqa: E402

# On a busy machine, its threads spend most of their time waiting for each other.
torch.set_num_threads(1)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def sample():
    return [ROOT / f"resources/samples/teapot-{side}.png" for side in ("source", "target")]


@pytest.fixture(scope="session")
def command():
    """What `ads compare` prints for those arguments."""
    return lambda *words: json.loads(subprocess.check_output(["ads", "compare", "--json", *words]))


@pytest.fixture(scope="session")
def dino():
    with ads.Comparer() as comparer:
        yield comparer


@pytest.fixture(scope="session")
def classical():
    with ads.Comparer(engine="classical") as comparer:
        yield comparer


@pytest.fixture(scope="session")
def texture():
    """Makes a picture of that size that the classical engine can align."""

    def make(width, height):
        cells = numpy.random.default_rng(1).integers(30, 226, (24, 32, 3), numpy.uint8)
        return Image.fromarray(cells).resize((width, height), Image.Resampling.BICUBIC)

    return make


@pytest.fixture(scope="session")
def pair(texture):
    """Small arrays, the second turned clockwise by 10°."""
    picture = texture(200, 150)
    return numpy.array(picture), numpy.array(picture.rotate(-10, Image.Resampling.BICUBIC))


@pytest.fixture
def files(pair, tmp_path):
    paths = [tmp_path / "source.png", tmp_path / "target é.png"]
    for pixels, path in zip(pair, paths, strict=True):
        Image.fromarray(pixels).save(path)
    return paths
