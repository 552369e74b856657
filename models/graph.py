"""Rewrite the package's ONNX graphs: python models/graph.py

One is Granite's network (ModernBERT). Its weights are left out, for `Granite` to supply.
"""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from skill_router.index.granite import FIRST_TOKENS, GRANITE, GRAPH, LAST_TOKENS, mapped, read_tensors
from skill_router.index.runtime import MATMUL_GRAPH

# From the pinned model's config.json.
LAYERS, WIDTH, HEADS = 12, 384, 12
GLOBAL_EVERY, WINDOW = 3, 64  # the other layers see this many tokens to each side
GLOBAL_THETA, LOCAL_THETA = 150_000, 160_000

FUSED = ("DynamicQuantizeMatMul", "MultiHeadAttention", "QuickGelu", "RotaryEmbedding")
PLACES = np.arange(FIRST_TOKENS + LAST_TOKENS)


def write_graph() -> None:
    graph = _Graph()
    hidden = graph.norm("embeddings", "embeddings.norm")
    length = graph.op("Shape", "embeddings", start=1, end=2)
    far = graph.constant(abs(PLACES[:, None] - PLACES)[None, None] > WINDOW)
    ends = graph.op("Concat", length, length, axis=0)
    far = graph.op("Slice", far, graph.constant([0, 0]), ends, graph.constant([2, 3]))
    mask = graph.op("Where", far, graph.constant(np.float32(-1e9)), graph.constant(np.float32(0)))
    angles = {theta: graph.rotations(theta) for theta in (GLOBAL_THETA, LOCAL_THETA)}

    kept = []
    for number in range(LAYERS):
        layer, is_global = f"layers.{number}", number % GLOBAL_EVERY == 0
        normed = graph.norm(hidden, f"{layer}.attn_norm") if number else hidden
        query, key, value = graph.split(graph.linear(normed, f"{layer}.attn.Wqkv"), 3)
        rotation = angles[GLOBAL_THETA if is_global else LOCAL_THETA]
        query, key = (graph.op("RotaryEmbedding", each, *rotation) for each in (query, key))
        masking = () if is_global else ("", "", mask)
        attended = graph.op("MultiHeadAttention", query, key, value, *masking, num_heads=HEADS)
        hidden = graph.op("Add", hidden, graph.linear(attended, f"{layer}.attn.Wo"))

        value, gate = graph.split(graph.linear(graph.norm(hidden, f"{layer}.mlp_norm"), f"{layer}.mlp.Wi"), 2)
        gated = graph.op("Mul", graph.op("QuickGelu", value, alpha=1.0), gate)
        # A few tokens have huge values here. With one int8 scale for all, the others would round to zero.
        scale = graph.op("ReduceL2", gated, axes=[-1])
        narrowed = graph.linear(graph.op("Div", gated, scale), f"{layer}.mlp.Wo")
        hidden = graph.op("Add", hidden, graph.op("Mul", narrowed, scale))
        if number % 3 == 2:
            state = graph.norm(hidden, "final_norm" if number == LAYERS - 1 else None)
            kept.append(graph.op("Unsqueeze", state, graph.constant([2])))
    GRAPH.write_bytes(graph.model(graph.op("Concat", *kept, axis=2)).SerializeToString())


class _Graph:
    def __init__(self) -> None:
        self._shapes = {
            name: each.shape for name, each in read_tensors(mapped(GRANITE.files(True)[1])).items()
        }
        self._nodes: list[onnx.NodeProto] = []
        self._tensors: list[TensorProto] = []

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output, domain = f"n{len(self._nodes)}", "com.microsoft" if kind in FUSED else ""
        self._nodes.append(helper.make_node(kind, inputs, [output], domain=domain, **attributes))
        return output

    def split(self, values: str, parts: int) -> list[str]:
        outputs = [f"{values}.{part}" for part in range(parts)]
        self._nodes.append(helper.make_node("Split", [values], outputs, axis=-1))
        return outputs

    def constant(self, value: Any) -> str:
        self._tensors.append(numpy_helper.from_array(np.asarray(value), f"c{len(self._tensors)}"))
        return self._tensors[-1].name

    def rotations(self, theta: int) -> list[str]:
        """The first position, and the cosines and sines of rotary position embedding."""
        size = WIDTH // HEADS
        angles = PLACES[:, None] * theta ** -(np.arange(0, size, 2) / size)
        return [
            self.constant([0]),
            *(self.constant(each(angles).astype(np.float32)) for each in (np.cos, np.sin)),
        ]

    def norm(self, values: str, name: str | None = None) -> str:
        ones = np.ones(WIDTH, np.float32)
        gain = self._supplied(f"{name}.weight", TensorProto.FLOAT, [WIDTH]) if name else self.constant(ones)
        return self.op("LayerNormalization", values, gain, epsilon=1e-5)

    def linear(self, values: str, name: str) -> str:
        outputs, inputs = self._shapes[f"{name}.weight"]
        weights = self._supplied(f"{name}.weight", TensorProto.INT8, [inputs, outputs])
        scales = self._supplied(f"{name}.weight.scales", TensorProto.FLOAT, [outputs])
        return self.op("DynamicQuantizeMatMul", values, weights, scales)

    def model(self, output: str) -> onnx.ModelProto:
        inputs = [helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, [1, "tokens", WIDTH])]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "granite", inputs, outputs, self._tensors)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8)

    def _supplied(self, name: str, kind: int, shape: list[int]) -> str:
        tensor = TensorProto(name=name, data_type=kind, dims=shape, data_location=TensorProto.EXTERNAL)
        tensor.external_data.add(key="location", value="supplied")
        self._tensors.append(tensor)
        return name


def write_matmul_graph() -> None:
    left, right, product = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in ("left", "right", "product")
    )
    node = helper.make_node("MatMul", ["left", "right"], ["product"])
    graph = helper.make_graph([node], "matmul", [left, right], [product])
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), MATMUL_GRAPH
    )


if __name__ == "__main__":
    write_graph()
    write_matmul_graph()
