"""Converts a CNNGeometric or WeakAlign checkpoint (*.pth.tar) to safetensors.

    python3 convert_checkpoint.py CHECKPOINT OUT.safetensors

It needs PyTorch 2.6 or later, NumPy and safetensors. `ads models import` runs it.
A pickle can name any code to run, so only tensors and the few plain types below are let in.
"""

import argparse
import pickle
import sys
from pathlib import Path
from typing import Any

NEEDS = "PyTorch 2.6 or later, NumPy and safetensors (pip install torch numpy safetensors)"

try:
    import numpy
    import safetensors.torch
    import torch
except ImportError as missing:
    sys.exit(f"{sys.executable} has no {missing.name}; converting it needs {NEEDS}")


def plain_types() -> list[Any]:
    """Beside the weights, the authors store their options, and their losses as NumPy values."""
    builders = (numpy.zeros(1).__reduce__()[0], numpy.float64().__reduce__()[0])
    dtypes = [type(numpy.dtype(name)) for name in ("float32", "float64", "int64")]
    old_names = [(builder, f"numpy.core.multiarray.{builder.__name__}") for builder in builders]
    return [argparse.Namespace, numpy.ndarray, numpy.dtype, *dtypes, *builders, *old_names]


def read_tensors(path: Path) -> dict[str, torch.Tensor]:
    with torch.serialization.safe_globals(plain_types()):
        checkpoint = torch.load(path, map_location="cpu", weights_only=True, encoding="latin1")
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
    except (EOFError, LookupError, OSError, RuntimeError, ValueError) as error:
        sys.exit(f"it is damaged or cut short ({type(error).__name__})")
    safetensors.torch.save_file(tensors, arguments.out)


if __name__ == "__main__":
    main()
