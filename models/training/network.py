"""The PyTorch twin of models.encoder and models.head."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from models.encoder import HEADS, LAYERS, WIDTH
from models.head import DILATIONS, KERNEL, PHONES
from models.sound import Floats

_RANK = 32
_HIDDEN = 192
_TUNED_LAYERS = range(2, LAYERS)
"""Leaving out the lowest spares a sixth of the work, since no gradient then passes through them."""
_TUNED = (*(f"self_attn.{part}_proj" for part in ("q", "k", "v", "out")), "fc1", "fc2")


class Network:
    """Whisper's own weights stay frozen. A tuned matrix gains a trained `up @ down`."""

    def __init__(self, whisper_file: Path, seed: int) -> None:
        with safe_open(str(whisper_file), framework="pt") as source:
            names = (name for name in list(source.keys()) if name.startswith("model.encoder."))
            self._whisper = {n.removeprefix("model.encoder."): source.get_tensor(n) for n in names}
        torch.manual_seed(seed)
        self.tensors = self._no_changes() | _blank_head()
        """All that is trained, named as in the weights file."""
        for tensor in self.tensors.values():
            tensor.requires_grad_()

    def encode(self, mels: Sequence[Floats]) -> list[Tensor]:
        """Each example's features. They are laid end to end, so none needs padding."""
        stems = [self._stem(torch.from_numpy(mel)) for mel in mels]
        lengths, hidden = [len(stem) for stem in stems], torch.cat(stems)
        for index in range(LAYERS):
            hidden = self._layer(f"layers.{index}", hidden, lengths)
        return list(functional.layer_norm(hidden, [WIDTH]).split(lengths))

    def head(self, features: Sequence[Tensor]) -> list[Tensor]:
        """Each example's log-probabilities."""

        def linear(name: str, values: Tensor) -> Tensor:
            weight, bias = (self.tensors[f"head.{name}.{end}"] for end in ("weight", "bias"))
            return torch.addmm(bias, values, weight)

        def taps(values: Tensor, dilation: int) -> Tensor:
            reach = dilation * (KERNEL // 2)
            padded = functional.pad(values, (0, 0, reach, reach))
            return torch.hstack(
                [padded.narrow(0, i * dilation, len(values)) for i in range(KERNEL)]
            )

        lengths = [len(each) for each in features]
        hidden = linear("entry", torch.cat(list(features))).relu()
        for index, dilation in enumerate(DILATIONS):
            windows = torch.cat([taps(each, dilation) for each in hidden.split(lengths)])
            hidden = hidden + linear(f"block{index}", windows).relu()
        return list(linear("exit", hidden).log_softmax(-1).split(lengths))

    def load(self, tensors: dict[str, Tensor]) -> None:
        for name, tensor in self.tensors.items():
            tensor.detach().copy_(tensors[name])

    def _no_changes(self) -> dict[str, Tensor]:
        changes = {}
        for name in (f"layers.{index}.{part}" for index in _TUNED_LAYERS for part in _TUNED):
            rows, columns = self._whisper[f"{name}.weight"].shape
            changes[f"encoder.{name}.up"] = torch.zeros(rows, _RANK)
            changes[f"encoder.{name}.down"] = torch.randn(_RANK, columns) / (3 * columns) ** 0.5
        return changes

    def _stem(self, mel: Tensor) -> Tensor:
        for name, stride in (("conv1", 1), ("conv2", 2)):
            weight, bias = self._whisper[f"{name}.weight"], self._whisper[f"{name}.bias"]
            mel = functional.gelu(functional.conv1d(mel, weight, bias, stride, padding=1))
        return mel.T + self._whisper["embed_positions.weight"][: mel.shape[1]]

    def _layer(self, layer: str, hidden: Tensor, lengths: list[int]) -> Tensor:
        def norm(name: str, values: Tensor) -> Tensor:
            scale, shift = (self._whisper[f"{layer}.{name}.{end}"] for end in ("weight", "bias"))
            return functional.layer_norm(values, [WIDTH], scale, shift)

        def linear(name: str, values: Tensor) -> Tensor:
            weight, bias = (self._whisper.get(f"{layer}.{name}.{e}") for e in ("weight", "bias"))
            down, up = (self.tensors.get(f"encoder.{layer}.{name}.{e}") for e in ("down", "up"))
            original = functional.linear(values, weight, bias)
            if down is None or up is None:
                return original
            return original.addmm_(values @ down.T, up.T)

        normed = norm("self_attn_layer_norm", hidden)
        projected = (linear(f"self_attn.{part}_proj", normed) for part in "qkv")
        by_head = (each.view(1, len(each), HEADS, -1).transpose(1, 2) for each in projected)
        by_example = zip(*(each.split(lengths, dim=2) for each in by_head), strict=True)
        attended = [functional.scaled_dot_product_attention(*each) for each in by_example]
        joined = torch.cat([each[0].transpose(0, 1).flatten(1) for each in attended])
        hidden = hidden + linear("self_attn.out_proj", joined)
        widened = functional.gelu(linear("fc1", norm("final_layer_norm", hidden)))
        return hidden + linear("fc2", widened)


def _blank_head() -> dict[str, Tensor]:
    blocks = {f"block{index}": (KERNEL * _HIDDEN, _HIDDEN) for index in range(len(DILATIONS))}
    shapes = {"entry": (WIDTH, _HIDDEN), **blocks, "exit": (_HIDDEN, len(PHONES))}
    head = {}
    for name, (rows, columns) in shapes.items():
        head[f"head.{name}.weight"] = torch.randn(rows, columns) / (3 * rows) ** 0.5
        head[f"head.{name}.bias"] = torch.zeros(columns)
    return head
