"""What `./dev package` has built, away from the checkout. See `./dev try-packages`."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SUITE = "trixie"  # Debian 13, one release after the one that builds the archive.
HOME = Path("/home/some one")
USER = 54321


def output(*words, **options):
    return subprocess.check_output([str(word) for word in words], text=True, **options)


@pytest.fixture(scope="module")
def bare_root(tmp_path_factory):
    """glibc, a shell and coreutils, and in a user's home the unpacked archive and the model."""
    root = tmp_path_factory.mktemp("bare") / "root"
    packages = "--include=base-files,coreutils,dash,libc-bin"
    output("mmdebstrap", "--quiet", "--variant=extract", packages, SUITE, root)
    assert not [it for it in root.rglob("lib*.so*") if re.search("Qt|opencv|torch|X11", it.name)]
    home = root / HOME.relative_to("/")
    home.mkdir(parents=True)
    (archive,) = ROOT.glob("build/ads-*.tar.gz")
    output("tar", "-xf", archive, "-C", home)
    next(home.glob("ads-*")).rename(home / "ads")
    model = Path(output(ROOT / "build/release/bin/ads", "models", "fetch", "dinov2-small").strip())
    (home / "models").mkdir()
    shutil.copy(model, home / "models")
    output("chown", "-R", f"{USER}:{USER}", home)
    yield root
    shutil.rmtree(root)


@pytest.fixture(scope="module")
def prefix(bare_root):
    return bare_root / HOME.relative_to("/") / "ads"


def within(root, *arguments, variables=()):
    """The command that runs the archive's ads there, as that user, with no other variable."""
    return [
        *("unshare", "--pid", "--kill-child", "--mount-proc", f"--root={root}", f"--wd={HOME}"),
        *(f"--setuid={USER}", f"--setgid={USER}", "env", "-i", f"HOME={HOME}", "LANG=C.UTF-8"),
        *(*variables, "ads/bin/ads", *arguments),
    ]


@pytest.fixture(scope="module")
def measures():
    sample = [ROOT / f"resources/samples/teapot-{side}.png" for side in ("source", "target")]
    printed = output(ROOT / "build/release/bin/ads", "compare", "--json", *sample)
    return json.loads(printed)["measures"]


def test_the_archive_compares_the_sample(bare_root, prefix, measures):
    output(*within(bare_root, "sample", "."))
    words = "compare teapot-source.png teapot-target.png --models models --json --figure f.pdf"
    done = subprocess.run(within(bare_root, *words.split()), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["measures"] == pytest.approx(measures, abs=1e-4)
    assert b"Inter" in (prefix.parent / "f.pdf").read_bytes()


def test_the_archive_opens_its_window(bare_root):
    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x900x24"]
    with subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as screen:
        display = f"DISPLAY=:{screen.stdout.readline().strip()}"
        command = within(bare_root, "--sample", "--models", "models", variables=[display])
        with subprocess.Popen(command) as window:
            try:
                search = ("xdotool", "search", "--sync", "--onlyvisible", "--name", "teapot")
                assert output("env", display, *search, timeout=120)
            finally:
                window.kill()
                screen.terminate()


def test_the_archive_has_the_licence_of_all_that_it_bundles(prefix):
    folder = prefix / "share/doc/ads/licences"
    rows = list(csv.DictReader((folder / "index.tsv").read_text().splitlines(), delimiter="\t"))
    files = [*prefix.glob("lib/ads/**/*.so*"), *prefix.glob("share/ads/fonts/*")]
    unlisted = {str(file.relative_to(prefix)) for file in files} - {row["file"] for row in rows}
    assert unlisted == {"lib/ads/libads_nn.so"}
    assert all((folder / f"{row['package']}.txt").stat().st_size for row in rows)
    assert (folder / "common-licenses/LGPL-3").exists()


def git_url(folder):
    """Of the sources as they are now, since the tree may have no history, or be ahead of it."""
    repository = folder / "repository"
    for part in ("core", "packaging"):
        shutil.copytree(ROOT / part, repository / part)
    git = ("git", "-C", repository, "-c", "user.name=ads", "-c", "user.email=ads@ads.invalid")
    for words in ("init -q", "add .", "commit -q --no-gpg-sign -m Sources"):
        output(*git, *words.split())
    return f"git+{repository.as_uri()}#subdirectory=packaging/python"


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_readmes_example_runs_in_a_fresh_environment(origin, prefix, measures, tmp_path):
    (wheel,) = ROOT.glob("build/align_deform_subtract-*.whl")
    output(sys.executable, "-m", "venv", "--without-pip", tmp_path / "fresh")
    python = tmp_path / "fresh/bin/python"
    pip = (sys.executable, "-m", "pip", "--disable-pip-version-check", "--python", python)
    output(*pip, "install", "--no-compile", wheel if origin == "wheel" else git_url(tmp_path))
    installed = re.findall(r"(?m)^[\w-]+", output(*pip, "list", "--format=freeze"))
    assert installed == ["align-deform-subtract", "numpy"]

    there = {"cwd": tmp_path, "env": os.environ | {"PATH": f"{prefix}/bin:/usr/bin:/bin"}}
    output("ads", "sample", ".", **there)
    example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    ending = "import json; print(json.dumps(result.json['measures']))"
    printed = output(python, "-I", "-c", example + ending, **there).splitlines()
    assert json.loads(printed[-1]) == pytest.approx(measures, abs=1e-4)
