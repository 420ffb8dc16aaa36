"""Splits a built graph before its output layer, so that the layer can be run for some tokens alone.

This happens in memory, as a graph is loaded. The files stay as they were built.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from predictive_editor.network.graphs import GRAPH, GRAPH_WEIGHTS
from predictive_editor.network.model import Floats


class SplitGraph:
    """A graph whose output layer has a bias, in two halves. See `GraphBuilder.finish` for that layer."""

    def __init__(self, folder: Path) -> None:
        model = onnx.load(folder / GRAPH, load_external_data=False)
        graph, self._versions = model.graph, {"opset_imports": model.opset_import, "ir_version": 8}
        tensors = {tensor.name: tensor for tensor in graph.initializer}
        cut = 1 + max(at for at, node in enumerate(graph.node) if node.op_type == "Squeeze")
        product, *_, biased, _ = graph.node[cut:]
        self._domain = product.domain
        self._attributes = {each.name: helper.get_attribute_value(each) for each in product.attribute}
        self._bias = numpy_helper.to_array(tensors[biased.input[1]])
        scales = tensors[next(node.input[0] for node in graph.node if "tokens" in node.input)]
        offset = next(int(each.value) for each in scales.external_data if each.key == "offset")
        self._scales = np.fromfile(folder / GRAPH_WEIGHTS, np.float32, np.prod(scales.dims), offset=offset)
        self._scales = self._scales.reshape(len(self._bias), -1)

        nodes = graph.node[:cut]
        used = {name for node in nodes for name in node.input}
        outputs = [_floats(nodes[-1].output[0]), *graph.output[1:]]
        kept = [tensor for name, tensor in tensors.items() if name in used]
        # It gives the states of the wanted tokens, shape (rows, width), in place of `probabilities`.
        self.body = self._serialise(helper.make_graph(nodes, "body", graph.input, outputs, kept))

    def output_layer(self, tokens: NDArray[np.intp], levels: NDArray[np.uint8]) -> bytes:
        """A graph from `states` to the `logits` of these tokens, whose vectors are `levels`."""
        arrays: dict[str, NDArray[np.uint8] | Floats] = {
            "levels": levels,
            "scales": self._scales[tokens].ravel(),
            "bias": self._bias[tokens],
        }
        inputs = ["states", "levels", "scales", "", "", "bias"]
        attributes: dict[str, Any] = self._attributes | {"N": len(tokens)}
        node = helper.make_node("MatMulNBits", inputs, ["logits"], domain=self._domain, **attributes)
        tensors = [numpy_helper.from_array(array, name) for name, array in arrays.items()]
        return self._serialise(
            helper.make_graph([node], "output layer", [_floats("states")], [_floats("logits")], tensors)
        )

    def _serialise(self, graph: onnx.GraphProto) -> bytes:
        return bytes(helper.make_model(graph, **self._versions).SerializeToString())


def _floats(name: str) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["rows", None])
