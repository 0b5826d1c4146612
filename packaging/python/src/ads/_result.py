import os
import subprocess
import tempfile
import threading
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy
from numpy.typing import NDArray

from ads._child import Message, environment
from ads._connection import Connection
from ads._errors import Error
from ads._pair import FilePath, Pair, absolute

if TYPE_CHECKING:
    from torch import Tensor

    from ads._loss import AppearanceLoss

_MEASURES = (
    *("s", "sx", "sy", "shear", "theta", "t", "tx", "ty", "d", "a", "mse"),
    *("turn", "d_full", "a_light", "a_surface", "worst", "d_view", "d_shape"),
)
_UNCERTAIN = ("turn", "s", "d", "a")
_ORIGINS = ("engine", "quality", "pose", "convention", "mask", "target_mask", "object")
_FLAGS = ("reliable", "mirrored", "same_object", "no_mirror")


def row_of(outcome: dict[str, Any] | Error) -> dict[str, Any]:
    """The columns of a JSON result, or of an error. Each has one type, with NaN for no number."""
    json = {} if isinstance(outcome, Error) else outcome
    numbers = {"confidence": json.get("confidence")}
    numbers |= {name: json.get("measures", {}).get(name) for name in _MEASURES}
    numbers |= {f"{name}_pm": json.get("uncertainty", {}).get(name) for name in _UNCERTAIN}
    return {
        "status": "ok" if json else "error",
        "message": " ".join(json["warnings"]) if json else str(outcome),
        **{name: json.get(name, False) for name in _FLAGS},
        **{name: float("nan" if value is None else value) for name, value in numbers.items()},
        **{name: json.get(name, "") for name in _ORIGINS},
        "finding": json["findings"][0]["text"] if json.get("findings") else "",
        "summary": json.get("summary", ""),
    }


@dataclass(frozen=True)
class Finding:
    """One way in which the objects differ, once pose, viewpoint and light are removed."""

    kind: str  # "colour", "shape", "changed", "missing", "added" or "moved".
    box: tuple[int, int, int, int]  # x, y, width and height in the target's pixels.
    area: float  # As a share of the object.
    strength: float  # At least 1.
    text: str
    source_box: tuple[int, int, int, int]
    outline: tuple[tuple[tuple[float, float], ...], ...]  # Polygons in the target's pixels.
    # Of a "colour" finding, such as "#b3202a" and "red".
    from_colour: str | None = None
    to_colour: str | None = None
    from_name: str | None = None
    to_name: str | None = None
    # Of a "shape" finding, against the rest of the object.
    scale: float | None = None
    length: float | None = None
    width: float | None = None
    turn: float | None = None
    shift: tuple[float, float] | None = None

    @classmethod
    def _of_json(cls, json: dict[str, Any]) -> "Finding":
        def frozen(value: Any) -> Any:
            return tuple(map(frozen, value)) if isinstance(value, list) else value

        in_json = {"from_colour": "from", "to_colour": "to"}
        return cls(*(frozen(json.get(in_json.get(it.name, it.name))) for it in fields(cls)))


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """How the target's object differs from the source's. Names are those of the JSON result.

    The optional measures are None where none of the object lands in the target.
    """

    s: float
    sx: float
    sy: float
    shear: float
    theta: float
    turn: float
    t: float
    tx: float
    ty: float
    d: float | None
    d_view: float | None
    d_shape: float | None
    d_full: float | None
    a: float | None
    a_light: float | None
    a_surface: float | None
    worst: float | None
    mse: float
    # For "turn", "s", "d" and "a": the half-width within which nine retakes in ten fall.
    uncertainty: dict[str, float | None]
    mirrored: bool
    same_object: bool
    seen_from: str | None
    reliable: bool
    confidence: float
    coverage: float
    summary: str
    warnings: list[str]
    findings: list[Finding]  # The strongest first.
    source_mask: NDArray[numpy.bool_]  # Each at its image's size.
    target_mask: NDArray[numpy.bool_]
    # These two are on the measuring grid, and `a` is the mean error within the mask.
    error: NDArray[numpy.float32]
    warped_mask: NDArray[numpy.bool_]
    json: dict[str, Any]  # All that `ads compare --json` prints.
    _pair: Pair
    _connection: Connection
    _fitted_linear: list[float]

    @classmethod
    def _of_reply(cls, reply: Message, pair: Pair, connection: Connection) -> "Result":
        json = reply.fields["result"]
        numbers = {name: json["measures"][name] for name in _MEASURES}
        numbers |= {name: json[name] for name in ("confidence", "coverage")}
        # JSON has no point in a whole number.
        values: dict[str, Any] = {k: v if v is None else float(v) for k, v in numbers.items()}
        for name in ("source_mask", "target_mask", "warped_mask"):
            values[name] = reply.arrays[name] != 0
        return cls(
            **values,
            **{name: json[name] for name in ("mirrored", "reliable", "summary", "warnings")},
            **{name: json[name] for name in ("uncertainty", "same_object", "seen_from")},
            findings=[Finding._of_json(it) for it in json["findings"]],
            error=reply.arrays["error"],
            json=json,
            _pair=pair,
            _connection=connection,
            _fitted_linear=reply.fields["fitted_linear"],
        )

    def _from_warp(self, task: str) -> Message:
        names = ("source_from_target", "source_size", "target_size")
        request = {"do": task, "fitted_linear": self._fitted_linear}
        return self._connection.ask(Message(request | {name: self.json[name] for name in names}))

    @cached_property
    def flow(self) -> NDArray[numpy.float32]:
        """(H, W, 2): x and y from each pixel of the target to its point of the source."""
        return self._from_warp("flow").arrays["flow"]

    @cached_property
    def inverse_flow(self) -> NDArray[numpy.float32]:
        """Likewise from the source to the target; NaN where a fold leaves no such point."""
        return self._from_warp("inverse_flow").arrays["flow"]

    @cached_property
    def _loss(self) -> "AppearanceLoss":
        from ads._loss import AppearanceLoss

        sampling = self._from_warp("sampling")
        return AppearanceLoss(sampling, self.warped_mask, self.json, self._connection)

    def loss(self, source: "Tensor", target: "Tensor") -> "Tensor":
        """`a` of two tensors under this result's warp and mask, differentiable in both."""
        return self._loss(source, target)

    def row(self) -> dict[str, Any]:
        """The measures and the verdict, as `compare_many` gives them."""
        return row_of(self.json)

    def _write(self, task: str, path: FilePath) -> None:
        self._pair.check_unchanged()
        self._connection.ask(self._pair.request(task, path=absolute(path, "output")))

    def save_figure(self, path: FilePath) -> None:
        """Writes the figure, as PNG, SVG or PDF by the extension."""
        self._write("figure", path)

    def save(self, path: FilePath) -> None:
        """Writes a comparison file if `path` ends in .ads, and else the folder of `--save`."""
        self._write("save", path)

    def open(self) -> "subprocess.Popen[bytes]":
        """Shows it in the window, which is the user's to close, and returns at once."""
        variables = environment()
        if not any(map(variables.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
            raise Error("There is no display for the window. Use save() or save_figure().")
        self._pair.check_unchanged()
        # It is left there, since the user may save corrections to it.
        path = os.path.join(tempfile.mkdtemp(prefix="ads-"), "comparison.ads")
        self.save(path)
        window = subprocess.Popen(
            [self._connection.program, *self._connection.options, path],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            env=variables,
            start_new_session=True,
        )
        threading.Thread(target=window.wait, daemon=True).start()
        return window

    def _repr_png_(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "figure.png")
            self.save_figure(path)
            return path.read_bytes()

    def __repr__(self) -> str:
        values = {name: getattr(self, name) for name in ("turn", "s", "t", "d", "a")}
        shown = (f"{name}={v if v is None else format(v, '.4g')}" for name, v in values.items())
        return f"<ads.Result {' '.join(shown)} reliable={self.reliable}>"
