import math
import os
import shutil
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from numpy.typing import ArrayLike

from ads._child import Message
from ads._connection import Connection
from ads._errors import InputError, ProcessError
from ads._inspector import Inspector
from ads._pair import CHOICES, SIDES, FilePath, Pair, absolute
from ads._pixels import is_tensor
from ads._progress import ProgressLine, is_watched
from ads._result import Result, row_of

if TYPE_CHECKING:
    from PIL.Image import Image as PilImage
    from torch import Tensor

Image: TypeAlias = "FilePath | ArrayLike | PilImage | Tensor"
Progress: TypeAlias = Callable[[int, int | None], object]


class Comparer:
    """Measures how the objects in two images differ, as `ads compare` does.

    It keeps one `ads` process, so make it once. Threads may share it and take turns; a fork or a
    pickled copy starts a process of its own. `program` is the `ads` on PATH unless it is given,
    and the other arguments are the command line's options of those names.
    """

    def __init__(
        self,
        program: FilePath | None = None,
        *,
        engine: Literal["dino", "cnngeo", "classical"] = "dino",
        quality: Literal["fast", "best"] = "fast",
        pose: Literal["affine", "perspective"] = "affine",
        object: Literal["auto", "whole"] = "auto",
        no_mirror: bool = False,
        convention: Literal["object", "paper"] = "object",
        findings: int | None = None,
        white: float | None = None,
        models: FilePath | None = None,
        threads: int | None = None,
        device: Literal["cpu", "cuda"] | None = None,
        precision: Literal["fp32", "bf16", "int16"] | None = None,
    ) -> None:
        found = shutil.which("ads" if program is None else os.fspath(program))
        if found is None:
            where = "“ads” on PATH" if program is None else f"“{program}”"
            raise ProcessError(
                f"There is no program {where}. Install ADS, or give Comparer() the path of bin/ads."
            )
        options = {
            "engine": engine,
            "quality": quality,
            "pose": pose,
            "object": object,
            "convention": convention,
            "findings": findings,
            "white": white,
            "models": None if models is None else absolute(models, "models' folder"),
            "threads": threads,
            "device": device,
            "precision": precision,
        }
        given = [f"--{name}={value}" for name, value in options.items() if value is not None]
        given += ["--no-mirror"] if no_mirror else []
        self._connection = Connection(absolute(found, "program"), given)
        self._connection.open()

    @property
    def pid(self) -> int | None:
        """That of the `ads` process, while there is one."""
        return self._connection.pid

    def close(self) -> None:
        """Ends the process. Results stay usable, and another comparison starts it again."""
        self._connection.close()

    def __enter__(self) -> "Comparer":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def compare(
        self,
        source: Image,
        target: Image,
        *,
        source_mask: "Image | None" = None,
        target_mask: "Image | None" = None,
        source_box: ArrayLike | None = None,
        target_box: ArrayLike | None = None,
        source_point: ArrayLike | None = None,
        target_point: ArrayLike | None = None,
        source_exclude: ArrayLike | None = None,
        target_exclude: ArrayLike | None = None,
    ) -> Result:
        """Compares one pair.

        An image or a mask is a path, a PIL image, an array (H, W) or (H, W, 3 or 4) in RGB order,
        or a tensor (C, H, W). Integers are read as in a file, and floats run from 0 to 1, or to
        `white`. A box is (x, y, width, height). A point is (x, y) or several of them, on the
        object; those to exclude are on what is no part of it.
        """
        choices = (
            *(source_mask, source_box, source_point, source_exclude),
            *(target_mask, target_box, target_point, target_exclude),
        )
        pair = Pair(source, target, dict(zip(CHOICES, choices, strict=True)))
        reply = self._connection.ask(pair.request("compare", maps=True), stay_open=True)
        return Result._of_reply(reply, pair, self._connection)

    def compare_many(
        self, pairs: Iterable[Any], *, progress: bool | Progress | None = None, strict: bool = False
    ) -> Iterator[dict[str, Any]]:
        """Yields a row for each pair as it is done, in order: `pandas.DataFrame(rows)`.

        A pair is (source, target), or a mapping of `compare`'s arguments or a pair list's columns,
        whose other items are copied to the row; `pairs` may be a DataFrame of those. Bad input or
        the process's death gives a row with the status "error" and a warning, or raises if
        `strict`. `progress` is shown on a terminal and in a notebook; True or False overrides that,
        and a function is given (done, total).
        """
        if hasattr(pairs, "columns") and hasattr(pairs, "to_dict"):
            pairs = pairs.to_dict("records")
        _refuse_two_batches(pairs)
        keys: dict[tuple[Any, ...], dict[str, Any]] = {SIDES: {side: side for side in SIDES}}
        total = _length(pairs)
        line = ProgressLine("Comparing")
        shown = is_watched() if progress is None else progress
        report = shown if callable(shown) else line if shown else lambda *counts: None
        try:
            for number, item in enumerate(pairs, 1):
                given = _named(item, number)
                if (headings := tuple(given)) not in keys:
                    keys[headings] = self._keys_of_arguments(headings, number)
                row = self._row(number, given, keys[headings], strict)
                report(number, total)
                yield row
        finally:
            line.close()

    def _keys_of_arguments(self, headings: tuple[Any, ...], number: int) -> dict[str, Any]:
        """Which of a pair's keys holds what, by the program's rule for a list's columns."""
        request = Message({"do": "columns", "headings": [str(it) for it in headings]})
        try:
            columns = self._connection.ask(request, stay_open=True).fields["columns"]
        except InputError as error:
            raise InputError(
                f"Pair {number} has the keys {headings!r:.200}, and is not (source, target) or a "
                f"mapping with those keys. {error}"
            ) from None
        keys = {name: name for name in CHOICES if name in headings and name not in columns}
        return keys | {name: headings[at] for name, at in columns.items() if at >= 0}

    def _row(
        self, number: int, item: Mapping[Any, Any], keys: Mapping[str, Any], strict: bool
    ) -> dict[str, Any]:
        given = {name: item[key] for name, key in keys.items()}
        choices = {name: value for name, value in given.items() if not _is_blank(value)}
        self._connection.open()  # A program that cannot start is no fault of this pair.
        try:
            request = Pair(given["source"], given["target"], choices).request("compare")
            columns = row_of(self._connection.ask(request, stay_open=True).fields["result"])
        except (InputError, ProcessError) as error:
            if strict:
                raise type(error)(f"Pair {number}: {error}") from error
            warnings.warn(f"Pair {number}: {error}", RuntimeWarning, stacklevel=3)
            columns = row_of(error)
        row: dict[str, Any] = {"row": number}
        for side in SIDES:
            row[side] = os.fspath(given[side]) if isinstance(given[side], str | os.PathLike) else ""
        row |= columns
        used = [key for name, key in keys.items() if name != "flip"]
        return row | {k: v for k, v in item.items() if k not in row and k not in used}

    def inspector(
        self,
        good: "Image | Iterable[Image] | None" = None,
        *,
        reference: FilePath | None = None,
        region: "Image | None" = None,
        ignore: "Image | None" = None,
        drawn_on: "Image | None" = None,
        false_alarms: float | None = None,
        limit: float | None = None,
    ) -> Inspector:
        """Learns from `good`, which is images or a folder, or reads a `reference` file.

        The arguments are the options of `ads inspect` of those names.
        """
        given = {"reference": reference, "region": region, "ignore": ignore, "drawn_on": drawn_on}
        limits = {"false_alarms": false_alarms, "limit": limit}
        return Inspector._learn(self._connection, good, given | limits)

    def loss(self, source: "Tensor", target: "Tensor", **choices: Any) -> "Tensor":
        """Aligns two float tensors, and gives their `a`, differentiable with the warp held fixed.

        `choices` are `compare`'s. Batches (N, C, H, W) give the mean, and each choice then has an
        item for each pair. A doubtful alignment gives a warning.
        """
        if is_tensor(source) and source.ndim == 4:
            counts = {_length(batch) for batch in (source, target, *choices.values())}
            if getattr(target, "ndim", 0) != 4 or counts != {len(source)} or not len(source):
                raise InputError(
                    "A batch needs at least one pair, with a target and each choice for every "
                    f"source. There are {len(source)} sources."
                )
            losses = (
                self.loss(source[i], target[i], **{k: v[i] for k, v in choices.items()})
                for i in range(len(source))
            )
            return sum(losses) / len(source)
        result = self.compare(source, target, **choices)
        if not result.reliable:
            doubts = " ".join(result.warnings)
            warnings.warn(f"The loss is unreliable. {doubts}", RuntimeWarning, stacklevel=2)
        return result.loss(source, target)


def _length(items: object) -> int | None:
    try:
        return len(items) if isinstance(items, Sized) else None
    except TypeError:  # A data loader over a stream has a length that raises this.
        return None


def _is_blank(cell: object) -> bool:
    """As pandas or csv read an empty cell."""
    if isinstance(cell, float):
        return math.isnan(cell)
    return cell is None or type(cell).__name__ == "NAType" or (isinstance(cell, str) and not cell)


def _refuse_two_batches(pairs: Any) -> None:
    """(sources, targets) with two of each would pass for two pairs."""
    if not isinstance(pairs, tuple | list) or len(pairs) != 2:
        return
    if any(getattr(it, "ndim", 0) > 2 for it in pairs) or (
        isinstance(pairs, tuple)
        and all(isinstance(it, Sized) and not isinstance(it, tuple | Mapping | str) for it in pairs)
    ):
        raise InputError(
            "These seem to be (sources, targets), not two pairs. Give zip(sources, targets), or "
            "make each pair a tuple."
        )


def _named(item: Any, number: int) -> Mapping[Any, Any]:
    if isinstance(item, Mapping):
        return item
    if _length(item) == 2 and not isinstance(item, str):
        return dict(zip(SIDES, item, strict=True))
    raise InputError(
        f"Pair {number} is {item!r:.60}, not (source, target) or a mapping with those keys."
    )
