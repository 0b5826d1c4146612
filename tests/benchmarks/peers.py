"""Times a peer once for each line of its input, as engine.cpp does the product.

peers.py export MODEL.safetensors WORK SIDE
peers.py paper
peers.py pytorch|onnxruntime|openvino fp32|bf16 WORK SIDE
"""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy
import torch
from numpy.typing import NDArray

CORES = len(os.sched_getaffinity(0))
Work = Callable[[], object]


def pixels(side: int) -> NDArray[numpy.float32]:
    return numpy.random.default_rng(1).standard_normal((1, 3, side, side), numpy.float32)


def dinov2(work: Path) -> torch.nn.Module:
    import transformers

    transformers.logging.disable_progress_bar()
    return transformers.Dinov2Model.from_pretrained(work).eval()


def export(weights: Path, work: Path, side: int) -> None:
    """The product's own model file, for transformers and as ONNX."""
    import transformers

    config = transformers.Dinov2Config(hidden_size=384, num_attention_heads=6, image_size=518)
    config.save_pretrained(work)
    shutil.copyfile(weights, work / "model.safetensors")
    torch.onnx.export(dinov2(work), (torch.from_numpy(pixels(side)),), work / "model.onnx")


def paper() -> Work:
    """Its four passes through ResNet-101, without the little that follows them."""
    sys.path.append(str(Path(__file__).parents[1] / "import"))
    from cnngeo_reference import resnet101

    torch.set_num_threads(CORES)
    torch.set_grad_enabled(False)
    backbone = resnet101().eval()
    picture = torch.from_numpy(pixels(240))
    return lambda: [backbone(picture) for _ in range(4)]


def pytorch(precision: str, work: Path, side: int) -> Work:
    torch.set_num_threads(CORES)
    kind = torch.bfloat16 if precision == "bf16" else torch.float32
    model = torch.inference_mode()(dinov2(work).to(kind).forward)
    picture = torch.from_numpy(pixels(side)).to(kind)
    return lambda: model(picture)


def onnxruntime(precision: str, work: Path, side: int) -> Work:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    if precision != "fp32":
        sys.exit("ONNX Runtime has no bf16 kernels for x86 processors.")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = CORES
    session = onnxruntime.InferenceSession(work / "model.onnx", options)
    inputs = {session.get_inputs()[0].name: pixels(side)}
    return lambda: session.run(None, inputs)


def openvino(precision: str, work: Path, side: int) -> Work:
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]  # It would report home.
    import openvino

    settings = {
        "PERFORMANCE_HINT": "LATENCY",
        "INFERENCE_NUM_THREADS": CORES,
        "INFERENCE_PRECISION_HINT": "bf16" if precision == "bf16" else "f32",
    }
    model = openvino.Core().compile_model(work / "model.onnx", "CPU", settings)
    picture = pixels(side)
    return lambda: model(picture)


def answer_requests(work: Work) -> None:
    for _ in sys.stdin:
        start = time.perf_counter()
        work()
        print(json.dumps({"whole": 1000 * (time.perf_counter() - start)}), flush=True)


def main() -> None:
    match sys.argv[1:]:
        case ["export", weights, work, side]:
            export(Path(weights), Path(work), int(side))
        case ["paper"]:
            answer_requests(paper())
        case [name, precision, work, side]:
            peers = {peer.__name__: peer for peer in (pytorch, onnxruntime, openvino)}
            answer_requests(peers[name](precision, Path(work), int(side)))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
