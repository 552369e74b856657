"""ONNX Runtime, on one thread. A second one spins while it waits, which makes busy machines far slower."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from skill_router.index.encoders import Vectors
from skill_router.index.hub import decline_telemetry

MATMUL_GRAPH = Path(__file__).with_name("matmul.onnx")  # written by models/graph.py


def session(graph: Path, weights: Mapping[str, Any]) -> Any:
    decline_telemetry()
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, weights.values()))
    if weights:
        options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(str(graph), options, providers=["CPUExecutionProvider"])


def matmul(left: Vectors, right: Vectors) -> Vectors:
    """`left @ right`, for which numpy would start threads."""
    product: Vectors = _matmul_session().run(None, {"left": left, "right": right})[0]
    return product


@cache
def _matmul_session() -> Any:
    return session(MATMUL_GRAPH, {})
