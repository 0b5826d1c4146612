"""What a caller has given for a pair, as the program takes it."""

import os
import uuid
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy
from numpy.typing import NDArray

from ads._child import Message
from ads._errors import InputError
from ads._pixels import image_array, is_tensor, mask_array

FilePath: TypeAlias = str | os.PathLike[str]
SIDES = ("source", "target")
CHOICES = tuple(f"{s}_{part}" for s in SIDES for part in ("mask", "box", "point", "exclude"))


def absolute(path: FilePath, name: str) -> str:
    """The program's working folder is the one that ours was when it started."""
    text = os.fsdecode(path)
    if not text or "\0" in text:
        raise InputError(f"The {name} is {text!r}, which is no file's name.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(f"The name of the {name}, {text!r}, is not UTF-8. Rename it.") from None
    return text if os.path.isabs(text) else os.path.join(os.getcwd(), text)


def _numbers(value: Any, name: str, form: str, several: bool = False) -> Any:
    """The program reads a list's cell itself."""
    if isinstance(value, str) and value:
        return value
    count = form.count(",") + 1
    try:
        array = numpy.array(value.tolist() if is_tensor(value) else value, float)
    except (TypeError, ValueError):
        array = numpy.array(numpy.nan)
    fits = array.shape in ((count,), (1, count)) or (
        several and (array.shape[1:] == (count,) or array.shape == (0,))
    )
    if not fits or not (abs(array) < 1e7).all():
        raise InputError(f"The {name} is {value!r:.60}, not ({form}) in pixels.")
    return array.reshape((-1, count) if several else count).tolist()


def _stamp(path: str) -> tuple[int, ...] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


class Pair:
    """It holds its own copy of any pixels, so a result can be drawn or saved later."""

    def __init__(self, source: object, target: object, choices: Mapping[str, object]) -> None:
        self._fields: dict[str, Any] = {"id": uuid.uuid4().hex}
        if "flip" in choices:
            self._fields["flip"] = str(choices["flip"])
        self._arrays: dict[str, NDArray[Any]] = {}
        self._stamps: dict[str, tuple[int, ...] | None] = {}
        for side, image in zip(SIDES, (source, target), strict=True):
            self._fields[side] = self._side(side, image, choices)

    def _file(self, path: FilePath, name: str) -> str:
        text = absolute(path, name)
        self._stamps[text] = _stamp(text)
        return text

    def _side(self, side: str, image: object, choices: Mapping[str, object]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        if isinstance(image, str | os.PathLike):
            fields["path"] = self._file(image, side)
        else:
            self._arrays[side] = image_array(image, side)
        mask = choices.get(f"{side}_mask")
        if isinstance(mask, str | os.PathLike):
            fields["mask"] = self._file(mask, f"{side} mask")
        elif mask is not None:
            self._arrays[f"{side}_mask"], binary = mask_array(mask, f"{side} mask")
            fields["binary_mask"] = binary or None
        if (box := choices.get(f"{side}_box")) is not None:
            fields["box"] = _numbers(box, f"{side} box", "x, y, width, height")
        for key, part in (("points", "point"), ("excluded", "exclude")):
            if (points := choices.get(f"{side}_{part}")) is not None:
                fields[key] = _numbers(points, f"{side} {part}", "x, y", several=True)
        return fields

    def request(self, task: str, **fields: object) -> Message:
        return Message(self._fields | {"do": task} | fields, self._arrays)

    def check_unchanged(self) -> None:
        for path, stamp in self._stamps.items():
            if _stamp(path) != stamp:
                raise InputError(f"“{path}” has changed or gone since it was compared.")
