import csv
import io
import pickle
import subprocess

import numpy
import pytest
from PIL import Image

import ads

pytestmark = pytest.mark.filterwarnings("ignore:.*(too few|no network)")


@pytest.fixture(scope="module")
def shots(texture):
    picture = texture(200, 150)
    return [numpy.array(picture.rotate(-angle, Image.Resampling.BICUBIC)) for angle in range(5)]


@pytest.fixture(scope="module")
def flawed(shots):
    part = shots[4].copy()
    part[70:82, 90:106] = (255, 0, 255)
    return part


def test_arrays_are_judged_with_a_map_whose_peak_is_the_score(classical, shots, flawed):
    with pytest.warns(RuntimeWarning, match="too few"):
        inspector = classical.inspector(good=shots[:4])
    assert inspector.judge(shots[4]).verdict == "pass"
    verdict = inspector.judge(flawed, figure=True)
    assert verdict.verdict == "fail" and verdict.findings[0].text == verdict.reason
    assert verdict.map.shape == (150, 200) and verdict.map[76, 98] > 1
    assert verdict.map.max() == pytest.approx(verdict.score, rel=1e-4)
    assert Image.open(io.BytesIO(verdict.figure)).width == 2400

    inspector.limit = 1000
    assert inspector.judge(flawed).verdict == "pass"
    assert inspector.check([flawed]).summary.startswith("1 of 1 known faulty")


def test_a_reference_gives_the_commands_scores_also_in_another_process(
    classical, shots, flawed, tmp_path
):
    Image.fromarray(shots[0]).save(tmp_path / "good.png")
    Image.fromarray(flawed).save(tmp_path / "part.png")
    learnt = classical.inspector([tmp_path / "good.png", *shots[1:3]], limit=1.5)
    learnt.save(tmp_path / "line.ads-reference")
    command = ["ads", "inspect", "part.png", "--reference", "line.ads-reference", "--out", "-"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    (row,) = csv.DictReader(printed.splitlines())
    assert (row["reference"], row["limit"]) == (learnt.reference, "1.5")
    loaded = classical.inspector(reference=tmp_path / "line.ads-reference")
    for inspector in (loaded, pickle.loads(pickle.dumps(learnt))):
        assert inspector.judge(flawed).score == pytest.approx(float(row["score"]))


def test_an_ignored_region_and_bad_input(classical, shots, flawed, tmp_path):
    ignore = numpy.zeros((150, 200), bool)
    ignore[55:97, 75:121] = True
    inspector = classical.inspector(shots[:4], ignore=ignore, drawn_on=shots[0])
    assert inspector.good_count == 4 and inspector.judge(flawed).verdict == "pass"
    gone = inspector.judge(tmp_path / "gone.png")
    assert (gone.verdict, gone.score, gone.map) == ("unsure", None, None)
    for arguments in ({}, {"good": shots, "ignore": ignore}, {"good": shots[0], "limit": -1}):
        with pytest.raises(ads.InputError):
            classical.inspector(**arguments)
