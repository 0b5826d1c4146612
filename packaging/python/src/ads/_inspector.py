"""Judges parts against good ones, with the reference kept loaded in the program."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy
from numpy.typing import NDArray

from ads._child import Message
from ads._connection import Connection
from ads._errors import InputError
from ads._pair import FilePath, absolute
from ads._pixels import image_array, mask_array
from ads._result import Finding

_Arrays = dict[str, NDArray[Any]]


def _given(image: object, name: str, arrays: _Arrays, *, is_mask: bool = False) -> str | None:
    """A file's path, or the name under which its pixels are put into `arrays`."""
    if image is None:
        return None
    if isinstance(image, str | os.PathLike):
        return absolute(image, name)
    arrays[name] = mask_array(image, name)[0] if is_mask else image_array(image, name)
    return name


def _several(images: Any) -> list[Any]:
    """One image, or a folder, may stand for a list."""
    is_one = isinstance(images, str | os.PathLike) or not isinstance(images, Iterable)
    return [images] if is_one or getattr(images, "ndim", 4) < 4 else list(images)


def _number(value: float | None, name: str) -> float | None:
    if value is not None and not numpy.isfinite(value):
        raise InputError(f"The {name} is {value}, not a number above 0.")
    return None if value is None else float(value)


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """One part's judgement. Names are those of the JSON that `ads inspect --maps` writes."""

    verdict: Literal["pass", "fail", "unsure"]
    score: float | None  # 1 is the limit. None for what cannot be read or seen.
    reason: str
    findings: list[Finding]  # The strongest first.
    map: NDArray[numpy.float32] | None  # The score of each pixel; the highest is `score`.
    nearest: str  # The good part that is most like it.
    mirrored: bool
    limit: float
    reference: str  # Its checksum.
    cues: dict[str, float | None]
    json: dict[str, Any]
    figure: bytes | None  # A PNG, if it was asked for.
    _anomaly: float

    def _repr_png_(self) -> bytes | None:
        return self.figure

    def __repr__(self) -> str:
        score = "" if self.score is None else f" at {self.score:.2f}"
        return f"<ads.Verdict {self.verdict}{score}{': ' if self.reason else ''}{self.reason}>"


@dataclass(frozen=True, eq=False, repr=False)
class Escapes:
    """How a set-up does on parts that are known to be faulty."""

    summary: str
    verdicts: list[Verdict]
    rows: list[dict[str, Any]]  # By limit: `limit`, `escapes`, `good_failed` and `note`.
    plot: bytes  # A PNG.

    def _repr_png_(self) -> bytes:
        return self.plot

    def __repr__(self) -> str:
        return f"<ads.Escapes {self.summary}>"


class Inspector:
    """Judges parts as `ads inspect` does. `Comparer.inspector` makes one."""

    def __init__(self, connection: Connection, learnt: Message) -> None:
        self._connection = connection
        self._file = learnt.arrays["reference"].tobytes()
        self._state = learnt.fields
        for warning in self.warnings:
            warnings.warn(warning, RuntimeWarning, stacklevel=4)

    @classmethod
    def _learn(cls, connection: Connection, good: Any, given: Mapping[str, Any]) -> "Inspector":
        arrays: _Arrays = {}
        parts = [] if good is None else _several(good)
        fields: dict[str, Any] = {
            "good": [_given(it, f"good part {i}", arrays) for i, it in enumerate(parts, 1)],
            "drawn_on": _given(given["drawn_on"], "part drawn on", arrays),
            "reference": given["reference"] and absolute(given["reference"], "reference"),
        }
        for name in ("region", "ignore"):
            fields[name] = _given(given[name], f"{name} mask", arrays, is_mask=True)
        for name in ("limit", "false_alarms"):
            fields[name] = _number(given[name], name)
        with connection.lock:
            for name, array in arrays.items():
                connection.ask(Message({"do": "hold"}, {name: array}), stay_open=True)
            learnt = connection.ask(Message({"do": "learn"} | fields), stay_open=True)
        return cls(connection, learnt)

    @property
    def reference(self) -> str:
        """The checksum of what was learnt."""
        return str(self._state["checksum"])

    @property
    def good_count(self) -> int:
        """How many good parts are used."""
        return int(self._state["good_count"])

    @property
    def warnings(self) -> list[str]:
        """On good parts that were left out, and on how sure the limit is."""
        return list(self._state["warnings"])

    @property
    def limit(self) -> float:
        """It is about 1 unless it is set by hand."""
        return float(self._state["limit"])

    @limit.setter
    def limit(self, limit: float) -> None:
        self._state = self._ask("limit", {"limit": _number(limit, "limit")}).fields

    def _ask(self, task: str, fields: Mapping[str, Any], arrays: _Arrays | None = None) -> Message:
        request = {
            "do": task,
            "checksum": self.reference,
            "false_alarms": self._state["false_alarms"],
            "limit": self.limit if self._state["by_hand"] else None,
            **fields,
        }
        reply = self._connection.ask(Message(request, arrays or {}), stay_open=True)
        if not reply.fields.get("unknown"):
            return reply
        # Another process is serving by now. An array's side is limited, so the file goes in rows.
        width = 1 << 14
        rows = numpy.frombuffer(self._file + b"\n" * (-len(self._file) % width), numpy.uint8)
        arrays = (arrays or {}) | {"reference": rows.reshape(-1, width)}
        return self._connection.ask(Message(request, arrays), stay_open=True)

    def judge(self, image: Any, *, figure: bool = False) -> Verdict:
        """Judges one part, which is any image that `Comparer.compare` takes."""
        arrays: _Arrays = {}
        part = _given(image, "part", arrays)
        reply = self._ask("judge", {"part": part, "figure": figure}, arrays)
        json = reply.fields["verdict"]
        drawn = reply.arrays.get("figure")
        return Verdict(
            **{name: json[name] for name in ("verdict", "reason", "nearest", "mirrored", "cues")},
            score=None if json["score"] is None else float(json["score"]),
            findings=[Finding._of_json(it) for it in json["findings"]],
            map=reply.arrays.get("map"),
            limit=float(json["limit"]),
            reference=json["reference"],
            json=json,
            figure=None if drawn is None else drawn.tobytes(),
            _anomaly=reply.fields["anomaly"],
        )

    def check(self, faulty: Iterable[Any]) -> Escapes:
        """Says how many of these faulty parts would escape, at this limit and at others."""
        parts = _several(faulty)
        if any(isinstance(it, str | os.PathLike) and Path(it).is_dir() for it in parts):
            raise InputError("The faulty parts are images, not a folder. Give its files.")
        verdicts = [self.judge(part) for part in parts]
        anomalies = [None if it.verdict == "unsure" else it._anomaly for it in verdicts]
        reply = self._ask("escapes", {"anomalies": anomalies})
        plot = reply.arrays["plot"].tobytes()
        return Escapes(reply.fields["summary"], verdicts, reply.fields["rows"], plot)

    def save(self, path: FilePath) -> None:
        """Writes the reference with its limit, as `--save-reference` does."""
        self._ask("save_reference", {"path": absolute(path, "output")})
