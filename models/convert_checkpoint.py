"""Converts a CNNGeometric or WeakAlign checkpoint (*.pth.tar) to safetensors.

    python3 convert_checkpoint.py CHECKPOINT OUT.safetensors

It needs PyTorch 2.6 or later, NumPy and safetensors. `ads models import` runs it.
A pickle can name any code to run, so only tensors and the few plain types below are let in.
"""

import argparse
import io
import pickle
import pickletools
import sys
import zipfile
from pathlib import Path
from typing import Any, BinaryIO

NEEDS = "PyTorch 2.6 or later, NumPy and safetensors (pip install torch numpy safetensors)"
OLD_FORMAT = pickle.dumps(0x1950A86A20F9469CFC6C, protocol=2)
ITEM_BYTES = {"Double": 8, "Long": 8, "Float": 4, "Int": 4, "Half": 2, "Byte": 1, "Bool": 1}

try:
    import numpy
    import safetensors.torch
    import torch
except ImportError as missing:
    sys.exit(f"{sys.executable} has no {missing.name}; converting it needs {NEEDS}")


def plain_types() -> list[Any]:
    """Beside the weights, the authors store their options, and their losses as NumPy values."""
    builders: list[Any] = [numpy.zeros(1).__reduce__()[0], numpy.float64().__reduce__()[0]]
    dtypes = [type(numpy.dtype(name)) for name in ("float32", "float64", "int64")]
    old_names = [(builder, f"numpy.core.multiarray.{builder.__name__}") for builder in builders]
    return [argparse.Namespace, numpy.ndarray, numpy.dtype, *dtypes, *builders, *old_names]


def scan_pickle(file: BinaryIO) -> tuple[bytes, dict[str, int]]:
    """The next pickle as the zip format has it, and the item size of each storage that it names.

    Its opcodes are listed and not run. The old format names a storage as ("storage", type, key,
    device, items, None); the new one drops the None.
    """
    start = file.tell()
    memo: dict[object, object] = {}
    pushed: list[tuple[object, int]] = []
    item_bytes: dict[str, int] = {}
    dropped = []
    for opcode, value, position in pickletools.genops(file):
        if opcode.name.endswith("PUT"):
            memo[value] = pushed[-1][0]
        elif opcode.name == "BINPERSID":
            (kind, _), (key, _), _, _, (_, none_at), _ = pushed[-6:]
            item_bytes[str(key)] = ITEM_BYTES[str(kind).split()[-1].removesuffix("Storage")]
            dropped.append(none_at)
        else:
            value = memo[value] if opcode.name.endswith("GET") else value
            pushed.append((value, (position or 0) - start))
    length = file.tell() - start
    file.seek(start)
    data = bytearray(file.read(length))
    for position in reversed(dropped):
        del data[position]
    return bytes(data), item_bytes


def in_zip_format(file: BinaryIO) -> BinaryIO:
    """The authors' files predate that format, which PyTorch 2.16 requires for `weights_only`."""
    if file.read(len(OLD_FORMAT)) != OLD_FORMAT:
        file.seek(0)
        return file
    for _ in ("version", "byte order"):
        scan_pickle(file)
    data, item_bytes = scan_pickle(file)
    keys = [value for _, value, _ in pickletools.genops(file) if isinstance(value, str)]
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as archive:
        archive.writestr("checkpoint/data.pkl", data)
        archive.writestr("checkpoint/version", "3")
        for key in keys:
            length = int.from_bytes(file.read(8), "little") * item_bytes[key]
            values = file.read(length)
            if len(values) < length:
                raise EOFError
            archive.writestr(f"checkpoint/data/{key}", values)
    result.seek(0)
    return result


def read_tensors(path: Path) -> dict[str, torch.Tensor]:
    with path.open("rb") as file, torch.serialization.safe_globals(plain_types()):
        checkpoint = torch.load(
            in_zip_format(file), map_location="cpu", weights_only=True, encoding="latin1"
        )
    state = checkpoint.get("state_dict", checkpoint) if isinstance(checkpoint, dict) else {}
    return {
        name: value.detach().float().contiguous().clone()
        for name, value in state.items()
        if isinstance(value, torch.Tensor) and value.is_floating_point()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    # Before 2.6, a crafted file could get past `weights_only`.
    if torch.__version__ < "2.6":
        sys.exit(f"PyTorch {torch.__version__} is too old to load it safely; it needs {NEEDS}")
    try:
        tensors = read_tensors(arguments.checkpoint)
    except pickle.UnpicklingError:
        sys.exit("it is not a checkpoint, or holds more than weights and plain values")
    except (
        EOFError,
        LookupError,
        MemoryError,
        OSError,
        OverflowError,
        RuntimeError,
        ValueError,
    ) as error:
        sys.exit(f"it is damaged or cut short ({type(error).__name__})")
    safetensors.torch.save_file(tensors, arguments.out)


if __name__ == "__main__":
    main()
