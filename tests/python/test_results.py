"""A result holds what the command gives."""

import io
import json
import pickle
import subprocess

import numpy
import pandas
import pytest
from PIL import Image, ImageDraw

import ads


def same_measures(result, printed):
    measures = printed["measures"]
    return {name: getattr(result, name) for name in measures} == pytest.approx(measures, abs=1e-4)


def flow_in(path):
    width, height = numpy.fromfile(path, "<i4", 2, offset=4)
    return numpy.fromfile(path, "<f4", offset=12).reshape(height, width, 2)


def test_numbers_and_maps_are_the_commands(dino, sample, command, tmp_path):
    printed = command(*sample, "--save", tmp_path)
    assert same_measures(dino.compare(*sample), printed)
    result = dino.compare(*map(Image.open, sample))
    assert same_measures(result, printed)
    assert result.turn == pytest.approx(14, abs=4)
    assert (result.reliable, result.summary) == (True, printed["summary"])
    assert [list(it.box) for it in result.findings] == [it["box"] for it in printed["findings"]]
    colour, shape = result.findings
    assert (colour.kind, colour.to_name, colour.scale) == ("colour", "blue", None)
    assert colour.to_colour == printed["findings"][0]["to"]
    assert list(shape.source_box) == printed["findings"][1]["source_box"]
    assert shape.width > 1.2
    assert len(shape.outline[0][0]) == 2
    assert (result.same_object, result.seen_from, result.d_shape) == (False, None, result.d)
    assert result.row()["summary"] == result.summary

    assert (result.flow.dtype, result.flow.shape) == (numpy.float32, (600, 720, 2))
    assert abs(result.flow - flow_in(tmp_path / "flow.flo")).max() < 1e-4
    inverse = flow_in(tmp_path / "inverse-flow.flo")
    assert abs(result.inverse_flow - inverse)[result.source_mask].max() < 1e-3
    for side in ("source", "target"):
        saved = numpy.asarray(Image.open(tmp_path / f"{side}-mask.png"))
        assert numpy.array_equal(getattr(result, f"{side}_mask"), saved > 0)
    assert numpy.array_equal(result.error, Image.open(tmp_path / "error.tif"))
    assert result.error[result.warped_mask].mean() == pytest.approx(result.a, rel=1e-4)


def test_fewer_findings_can_be_asked_for(sample):
    with ads.Comparer(findings=1) as comparer:
        assert len(comparer.compare(*sample).findings) == 1


def test_options_and_choices_are_the_commands(files, pair, command):
    words = ["--engine=classical", "--pose=perspective", "--convention=paper"]
    printed = command(*files, *words, "--source-box=40,30,120,90", "--target-point=100,75")
    with ads.Comparer(engine="classical", pose="perspective", convention="paper") as comparer:
        result = comparer.compare(*pair, source_box=(40, 30, 120, 90), target_point=(100, 75))
    assert same_measures(result, printed)
    assert [result.json[name] for name in ("mask", "pose")] == ["box", "perspective"]


def test_assumptions_and_intervals_are_the_commands(files, pair, command):
    printed = command(*files, "--engine=classical", "--object=whole", "--no-mirror")
    with ads.Comparer(engine="classical", object="whole", no_mirror=True) as comparer:
        result = comparer.compare(*pair)
    assert result.source_mask.all()
    assert result.json["no_mirror"]
    assert result.uncertainty == pytest.approx(printed["uncertainty"])


def test_a_point_to_exclude_leaves_its_part_out(dino, sample):
    whole = dino.compare(*sample).source_mask
    spout_or_handle = numpy.nonzero(whole.any(0))[0][0] + 12
    tip = (spout_or_handle, numpy.median(numpy.nonzero(whole[:, spout_or_handle])[0]))
    result = dino.compare(*sample, source_point=[(335, 335), (335, 380)], source_exclude=tip)
    assert result.json["mask"] == "point"
    assert whole[int(tip[1]), tip[0]] and not result.source_mask[int(tip[1]), tip[0]]
    assert result.source_mask[335, 335]


def test_a_mark_is_a_finding(classical, texture):
    marked = texture(320, 240)
    ImageDraw.Draw(marked).rectangle((200, 60, 215, 72), "black")
    result = classical.compare(texture(320, 240), marked, source_mask=numpy.ones((240, 320), bool))
    (finding,) = result.findings
    assert (finding.kind, finding.strength) == ("changed", result.worst)
    assert finding.box == pytest.approx((200, 60, 16, 13), abs=6)


def test_an_earlier_result_is_drawn_and_saved_as_it_was(classical, pair, command, tmp_path):
    source = pair[0].copy()
    mask = numpy.zeros((150, 200), bool)
    mask[30:120, 40:160] = True
    result = classical.compare(source, pair[1], source_mask=mask, target_point=(100, 75))
    figure = result._repr_png_()
    assert Image.open(io.BytesIO(figure)).width == 2400
    source[:] = 0
    classical.compare(pair[1], pair[1])
    assert result._repr_png_() == figure

    result.save(tmp_path / "work.ads")
    assert same_measures(result, command(tmp_path / "work.ads"))
    result.save(tmp_path / "all")
    assert same_measures(result, json.loads((tmp_path / "all/result.json").read_text()))
    result.save_figure(tmp_path / "figure.pdf")
    assert (tmp_path / "figure.pdf").read_bytes().startswith(b"%PDF")


def test_outputs_spare_the_inputs_and_notice_their_change(classical, files):
    result = classical.compare(*files)
    before = files[0].read_bytes()
    with pytest.raises(ads.InputError, match="source.png"):
        result.save_figure(files[0])
    assert files[0].read_bytes() == before
    files[1].write_bytes(before)
    with pytest.raises(ads.InputError, match="target é.png” has changed"):
        result.save_figure(files[0].with_name("figure.png"))
    assert result.flow.shape == (150, 200, 2)


def test_a_result_outlives_its_comparer_and_can_be_pickled(pair):
    with ads.Comparer(engine="classical") as comparer:
        result = comparer.compare(*pair)
    assert numpy.array_equal(pickle.loads(pickle.dumps(result)).flow, result.flow)
    assert comparer.pid is None


def test_it_opens_in_the_window(classical, pair, command, monkeypatch, tmp_path):
    result = classical.compare(*pair)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(ads.Error, match="no display"):
        result.open()
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    window = result.open()
    try:
        assert same_measures(result, command(window.args[-1]))
        with pytest.raises(subprocess.TimeoutExpired):
            window.wait(1)
    finally:
        window.kill()


def test_rows_stream_in_order_into_pandas(classical, pair, files):
    taken, counts = [], []

    def pairs():
        for item in (pair, pair[::-1], (files[0], "gone.png"), files):
            taken.append(item)
            yield item

    rows = classical.compare_many(pairs(), progress=lambda *count: counts.append(count))
    first = next(rows)
    assert len(taken) == 1
    with pytest.warns(RuntimeWarning, match="Pair 3.*gone.png"):
        table = pandas.DataFrame([first, *rows])
    assert counts == [(n, None) for n in (1, 2, 3, 4)]
    assert list(table.status) == ["ok", "ok", "error", "ok"]
    assert list(table.turn) == pytest.approx([10, -10, numpy.nan, 10], abs=0.3, nan_ok=True)
    assert (table.a.dtype, table.reliable.dtype) == (float, bool)
    assert table.source[3] == str(files[0])
    assert first.items() >= classical.compare(*pair).row().items()

    with pytest.raises(ads.InputError, match="Pair 2.*gone.png"):
        list(classical.compare_many([pair, (files[0], "gone.png")], strict=True))
    with pytest.raises(ads.InputError, match=r"Pair 1 is 'a.png', not \(source, target\)"):
        list(classical.compare_many(["a.png", "b.png"]))


def test_a_table_of_pairs_keeps_its_own_columns(classical, files, capsys, monkeypatch):
    monkeypatch.chdir(files[0].parent)  # The process was started elsewhere.
    names = "source.png,target é.png"
    text = f"source,target,source_box,model\n{names},40;30;120;90,old\n{names},,new\n"
    rows = list(classical.compare_many(pandas.read_csv(io.StringIO(text)), progress=True))
    assert [(row["mask"] == "box", row["model"]) for row in rows] == [(True, "old"), (False, "new")]
    assert "2 of 2" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("source,target,mask", "mask.png"),
        ("Source Image,Target Image,Source-Mask", "mask.png"),
        ("source,target,flip,target_mask", "1,mask.png"),
        ("source,target,SourceBox", '"40,5;30;120;90"'),
        ("source,target,status,reliable,mask,list_mask", "ok,true,automatic,mask.png"),
    ],
)
def test_a_lists_columns_count_as_in_a_batch(classical, files, monkeypatch, header, cells):
    monkeypatch.chdir(files[0].parent)
    Image.fromarray(numpy.pad(numpy.ones((70, 90), bool), ((40, 40), (20, 90)))).save("mask.png")
    files[0].with_name("list.csv").write_text(f"{header}\nsource.png,target é.png,{cells}\n")
    printed = subprocess.check_output(["ads", "batch", "list.csv", "--out=-", "--engine=classical"])
    expected = pandas.read_csv(io.BytesIO(printed)).iloc[0]
    (row,) = classical.compare_many(pandas.read_csv("list.csv"), strict=True)
    assert {"file", "box"} & {row["mask"], row["target_mask"]}
    assert (row["mask"], row["target_mask"]) == (expected["mask"], expected.target_mask)
    assert (row["turn"], row["a"]) == pytest.approx((expected.turn, expected.a), rel=1e-3)


def test_two_batches_of_two_are_not_taken_for_pairs(classical, pair):
    lists = ([pair[0]] * 2, [pair[1]] * 2)
    arrays = [numpy.stack(it) for it in lists]
    for batches in (lists, arrays, tuple(arrays)):
        with pytest.raises(ads.InputError, match=r"zip\(sources, targets\)"):
            list(classical.compare_many(batches))
    rows = classical.compare_many(zip(*arrays, strict=True))
    assert [row["turn"] for row in rows] == pytest.approx([10, 10], abs=0.3)
