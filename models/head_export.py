"""One side of a fitted work head as an int8 ONNX graph, of ONNX Runtime's quick, fused operators."""

import hashlib
from typing import Any

import numpy as np
from head_network import ATTENTION_HEADS, KIND_BIAS, WORK_SCALE, Layer, Side
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

MICROSOFT = "com.microsoft"
LARGEST_WEIGHT = 63  # processors without VNNI would overflow on the full range of int8


class Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, operator: str, *inputs: str | Tensor, outputs: int = 1, **attributes: Any) -> list[str]:
        """A node, given its inputs' names or values. Returns its outputs' names."""
        names = [f"n{len(self.nodes)}.{number}" for number in range(outputs)]
        named = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(operator, named, names, **attributes))
        return names

    def linear(self, values: str, weight: Tensor, bias: Tensor) -> str:
        scale = weight.abs().amax(dim=1) / LARGEST_WEIGHT
        whole = (weight.T / scale).round().char()
        return self.add("DynamicQuantizeMatMul", values, whole, scale, "", bias, domain=MICROSOFT)[0]

    def layer(self, states: str, layer: Layer) -> str:
        parts = self.add("Split", self._through(states, layer.attend), outputs=3, axis=2)
        [attended] = self.add("MultiHeadAttention", *parts, num_heads=ATTENTION_HEADS, domain=MICROSOFT)
        states = self._added(states, self._through(attended, layer.mix), layer.mixed)
        [widened] = self.add("Gelu", self._through(states, layer.widen), domain=MICROSOFT)
        return self._added(states, self._through(widened, layer.narrow), layer.narrowed)

    def side(self, pooled: str, side: Side) -> None:
        """The work vector, and after it the chance of each kind being asked for, or offered in general."""
        [hidden] = self.add("Gelu", self._through(pooled, side.hidden), domain=MICROSOFT)
        [work] = self.add(
            "Gemm", hidden, side.work.weight * WORK_SCALE, side.work.bias * WORK_SCALE, transB=1
        )
        count = len(side.kinds.bias) // 2
        kinds = self.linear(hidden, side.kinds.weight[:count], side.kinds.bias[:count] + KIND_BIAS)
        self.nodes.append(helper.make_node("Concat", [work, *self.add("Sigmoid", kinds)], ["work"], axis=1))

    def _through(self, values: str, linear: nn.Linear) -> str:
        return self.linear(values, linear.weight, linear.bias)

    def _added(self, states: str, change: str, norm: nn.LayerNorm) -> str:
        inputs = states, change, norm.weight, norm.bias
        return self.add("SkipLayerNormalization", *inputs, epsilon=norm.eps, domain=MICROSOFT)[0]

    def _constant(self, values: Tensor) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.array(values.detach().cpu().numpy()), name))
        return name


def export(side: Side) -> bytes:
    graph, states = Graph(), "states"
    for layer in side.layers.children():
        assert isinstance(layer, Layer)
        states = graph.layer(states, layer)
    [pooled] = graph.add("ReduceMean", states, axes=[1], keepdims=0)
    [pooled] = graph.add("Div", *graph.add("Sub", pooled, side.centre), side.spread)
    graph.side(pooled, side)

    inputs = [helper.make_tensor_value_info("states", TensorProto.FLOAT, [1, "tokens", len(side.centre)])]
    outputs = [helper.make_tensor_value_info("work", TensorProto.FLOAT, None)]
    whole = helper.make_graph(graph.nodes, "work", inputs, outputs, graph.constants)
    opsets = [helper.make_opsetid("", 13), helper.make_opsetid(MICROSOFT, 1)]
    checksum = hashlib.sha256(whole.SerializeToString()).hexdigest()[:8]
    return bytes(
        helper.make_model(whole, opset_imports=opsets, ir_version=8, doc_string=checksum).SerializeToString()
    )
