"""From the publisher's weights to an int8 ONNX model, one tensor at a time, with no PyTorch."""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from models.mel import BANDS
from models.parakeet.network import GRAPH, WIDTH

_WEIGHTS = "weights.bin"
_EXTRAS = "com.microsoft"
_LAYERS = 24
_HEADS = 8
_HEAD_WIDTH = WIDTH // _HEADS
_LARGEST_STEP = 63
"""Seven bits: with eight, the sums overflow on processors that lack VNNI."""
_ALIGNMENT = 1 << 16
"""Windows maps files in blocks of this size."""
_SMALL = 1 << 16
"""Bytes. Such tensors stay in the graph's own file."""


def convert(download: Path, folder: Path) -> None:
    folder.mkdir()
    with (folder / _WEIGHTS).open("wb") as weights:
        (folder / GRAPH).write_bytes(_Conformer(download, weights).model().SerializeToString())


class _Graph:
    """Each step takes the names of tensors, and gives the name of its result."""

    def __init__(self, weights: BinaryIO) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self._weights = weights

    def step(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"step{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def _constant(self, values: NDArray[Any]) -> str:
        tensor = numpy_helper.from_array(values, f"constant{len(self.constants)}")
        if values.nbytes > _SMALL:
            self._weights.write(bytes(-self._weights.tell() % _ALIGNMENT))
            offset = self._weights.tell()
            self._weights.write(tensor.raw_data)
            # A new one, since protobuf keeps the memory of a field that is cleared.
            tensor = TensorProto(name=tensor.name, data_type=tensor.data_type, dims=values.shape)
            tensor.data_location = TensorProto.EXTERNAL
            for key, value in (
                ("location", _WEIGHTS),
                ("offset", offset),
                ("length", values.nbytes),
            ):
                tensor.external_data.add(key=key, value=str(value))
        self.constants.append(tensor)
        return str(tensor.name)


class _Conformer:
    """Between the layers, a tensor has a row for each frame."""

    def __init__(self, download: Path, weights: BinaryIO) -> None:
        self._download, self._graph = download, _Graph(weights)
        self._step = self._graph.step

    def model(self) -> onnx.ModelProto:
        hidden = self._subsampled("mel")
        for index in range(_LAYERS):
            hidden = self._layer(hidden, f"encoder.layers.{index}")
        scores = self._step("LogSoftmax", self._linear(hidden, "ctc_head"))
        declared = helper.make_tensor_value_info
        inputs = [
            declared("mel", TensorProto.FLOAT, [1, 1, "hops", BANDS]),
            declared("distances", TensorProto.FLOAT, ["distances", WIDTH]),
            declared("apart", TensorProto.INT64, [1, "frames", "frames"]),
        ]
        outputs = [declared(scores, TensorProto.FLOAT, ["frames", "pieces"])]
        graph = helper.make_graph(
            self._graph.nodes, "parakeet", inputs, outputs, self._graph.constants
        )
        sets = [helper.make_opsetid("", 17), helper.make_opsetid(_EXTRAS, 1)]
        return helper.make_model(graph, opset_imports=sets, ir_version=8)

    def _read(self, name: str) -> NDArray[np.float32]:
        # Opened anew each time, or all 2.4 GB would end up mapped into memory.
        with safe_open(str(self._download), framework="numpy") as source:
            return np.asarray(source.get_tensor(name))

    def _pair(self, name: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return self._read(f"{name}.weight"), self._read(f"{name}.bias")

    def _subsampled(self, hidden: str) -> str:
        def convolved(hidden: str, index: int, **attributes: Any) -> str:
            weights = self._pair(f"encoder.subsampling.layers.{index}")
            return self._step("Conv", hidden, *weights, **attributes)

        halving = {"strides": [2, 2], "pads": [1] * 4}
        hidden = self._step("Relu", convolved(hidden, 0, **halving))
        for index in (2, 5):
            hidden = convolved(hidden, index, group=256, **halving)
            hidden = self._step("Relu", convolved(hidden, index + 1))
        hidden = self._step("Flatten", self._step("Transpose", hidden, perm=[0, 2, 1, 3]), axis=2)
        return self._linear(hidden, "encoder.subsampling.linear", gain=WIDTH**0.5)

    def _layer(self, hidden: str, name: str) -> str:
        for norm, part, block in (
            ("feed_forward1", "feed_forward1", self._feed_forward),
            ("self_att", "self_attn", self._attention),
            ("conv", "conv", self._convolution),
            ("feed_forward2", "feed_forward2", self._feed_forward),
        ):
            change = block(self._normalised(hidden, f"{name}.norm_{norm}"), f"{name}.{part}")
            hidden = self._step("Add", hidden, change)
        return self._normalised(hidden, f"{name}.norm_out")

    def _feed_forward(self, hidden: str, name: str) -> str:
        wide = self._swish(self._linear(hidden, f"{name}.linear1"))
        return self._linear(wide, f"{name}.linear2", gain=0.5)

    def _attention(self, hidden: str, name: str) -> str:
        def by_head(rows: str, order: tuple[int, ...] = (1, 0, 2)) -> str:
            split = self._step("Reshape", rows, np.array([-1, _HEADS, _HEAD_WIDTH], np.int64))
            return self._step("Transpose", split, perm=order)

        def matched(bias: str, keys: str) -> str:
            biased = self._step("Add", query, self._read(f"{name}.{bias}")[:, np.newaxis] * scale)
            return self._step("MatMul", biased, by_head(keys, (1, 2, 0)))

        scale = _HEAD_WIDTH**-0.5
        query = by_head(self._linear(hidden, f"{name}.q_proj", gain=scale))
        by_content = matched("bias_u", self._linear(hidden, f"{name}.k_proj"))
        distances = self._product("distances", self._read(f"{name}.relative_k_proj.weight"))
        apart = self._step("Expand", "apart", self._step("Shape", by_content))
        by_place = self._step("GatherElements", matched("bias_v", distances), apart, axis=2)
        shares = self._step("Softmax", self._step("Add", by_content, by_place))
        mixed = self._step("MatMul", shares, by_head(self._linear(hidden, f"{name}.v_proj")))
        rows = self._step("Flatten", self._step("Transpose", mixed, perm=[1, 0, 2]))
        return self._linear(rows, f"{name}.o_proj")

    def _convolution(self, hidden: str, name: str) -> str:
        weight, bias = self._pair(f"{name}.pointwise_conv1")
        values = self._product(hidden, weight[:WIDTH], bias[:WIDTH])
        gates = self._step("Sigmoid", self._product(hidden, weight[WIDTH:], bias[WIDTH:]))
        gated = self._step("Transpose", self._step("Mul", values, gates))

        # The batch norm is folded into the convolution before it.
        kernel, bias = self._pair(f"{name}.depthwise_conv")
        gain, shift = self._pair(f"{name}.norm")
        gain = gain / np.sqrt(self._read(f"{name}.norm.running_var") + np.float32(1e-5))
        bias = (bias - self._read(f"{name}.norm.running_mean")) * gain + shift
        kernel = (kernel * gain[:, np.newaxis, np.newaxis])[:, np.newaxis]
        # As a picture one pixel high, for which onnxruntime has a fast kernel.
        picture = self._step("Reshape", gated, np.array([1, WIDTH, 1, -1], np.int64))
        picture = self._step("Conv", picture, kernel, bias, group=WIDTH, pads=[0, 4, 0, 4])
        rows = self._step("Transpose", self._step("Flatten", picture, axis=2))
        return self._linear(self._swish(rows), f"{name}.pointwise_conv2")

    def _swish(self, hidden: str) -> str:
        return self._step("Mul", hidden, self._step("Sigmoid", hidden))

    def _normalised(self, hidden: str, name: str) -> str:
        return self._step("LayerNormalization", hidden, *self._pair(name))

    def _linear(self, hidden: str, name: str, gain: float = 1) -> str:
        weight, bias = self._pair(name)
        return self._product(hidden, weight * gain, bias * gain)

    def _product(self, hidden: str, weight: NDArray[np.float32], *bias: NDArray[np.float32]) -> str:
        columns = weight.reshape(len(weight), -1).T
        scales = np.abs(columns).max(axis=0).clip(1e-12) / _LARGEST_STEP
        steps = np.rint(columns / scales).astype(np.int8)
        no_zero_point = ""
        return self._step(
            "DynamicQuantizeMatMul", hidden, steps, scales, no_zero_point, *bias, domain=_EXTRAS
        )
