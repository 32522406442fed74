"""The PyTorch twin of models.encoder and models.head, and the file that they share."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from models import weights
from models.encoder import HEADS, LAYERS, WIDTH
from models.head import DILATIONS, KERNEL, PHONES
from models.sound import Floats

_RANK = 16
_HIDDEN = 192
_DROPOUT = 0.1
_TUNED = (*(f"self_attn.{part}_proj" for part in ("q", "k", "v", "out")), "fc1", "fc2")


class Network:
    """Whisper's own weights stay frozen. Each of its matrices gains a trained `up @ down`."""

    def __init__(self, whisper_file: Path, start: Path | None) -> None:
        with safe_open(str(whisper_file), framework="pt") as source:
            names = (name for name in list(source.keys()) if name.startswith("model.encoder."))
            self._whisper = {n.removeprefix("model.encoder."): source.get_tensor(n) for n in names}
        self.parts = {"encoder": self._no_changes(), "head": _blank_head()}
        for part, tensors in self.parts.items():
            stored = weights.read(part, start) if start else {}
            tensors |= {name: torch.from_numpy(array) for name, array in stored.items()}
            for tensor in tensors.values():
                tensor.requires_grad_()

    def __call__(self, mels: Sequence[Floats]) -> list[Tensor]:
        """Each example's log-probabilities. They are laid end to end, so none needs padding."""
        stems = [self._stem(torch.from_numpy(mel)) for mel in mels]
        lengths, hidden = [len(stem) for stem in stems], torch.cat(stems)
        for index in range(LAYERS):
            hidden = self._layer(f"layers.{index}", hidden, lengths)
        return [self._head(each) for each in functional.layer_norm(hidden, [WIDTH]).split(lengths)]

    def save(self, words: Iterable[str], path: Path) -> None:
        arrays: dict[str, Any] = {
            f"{part}.{name}": tensor.detach().half().numpy()
            for part, tensors in self.parts.items()
            for name, tensor in tensors.items()
        }
        partial = path.with_suffix(".partial.npz")
        np.savez_compressed(partial, words=np.array(sorted(words)), **arrays)
        partial.replace(path)

    def _no_changes(self) -> dict[str, Tensor]:
        changes = {}
        for name in (f"layers.{index}.{part}" for index in range(LAYERS) for part in _TUNED):
            rows, columns = self._whisper[f"{name}.weight"].shape
            changes[f"{name}.up"] = torch.zeros(rows, _RANK)
            changes[f"{name}.down"] = torch.randn(_RANK, columns) / (3 * columns) ** 0.5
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
            down, up = (self.parts["encoder"][f"{layer}.{name}.{end}"] for end in ("down", "up"))
            return torch.addmm(functional.linear(values, weight, bias), values @ down.T, up.T)

        normed = norm("self_attn_layer_norm", hidden)
        projected = (linear(f"self_attn.{part}_proj", normed) for part in "qkv")
        by_head = (each.view(1, len(each), HEADS, -1).transpose(1, 2) for each in projected)
        by_example = zip(*(each.split(lengths, dim=2) for each in by_head), strict=True)
        attended = [functional.scaled_dot_product_attention(*each) for each in by_example]
        joined = torch.cat([each[0].transpose(0, 1).flatten(1) for each in attended])
        hidden = hidden + linear("self_attn.out_proj", joined)
        widened = functional.gelu(linear("fc1", norm("final_layer_norm", hidden)))
        return hidden + linear("fc2", widened)

    def _head(self, features: Tensor) -> Tensor:
        head = self.parts["head"]

        def linear(name: str, values: Tensor) -> Tensor:
            return torch.addmm(head[f"{name}.bias"], values, head[f"{name}.weight"])

        def dropped(values: Tensor) -> Tensor:
            return values * functional.dropout(torch.ones(values.shape[1]), _DROPOUT)

        hidden = linear("entry", dropped(features)).relu()
        for index, dilation in enumerate(DILATIONS):
            reach = dilation * (KERNEL // 2)
            padded = functional.pad(dropped(hidden), (0, 0, reach, reach))
            taps = [padded[tap * dilation :][: len(hidden)] for tap in range(KERNEL)]
            hidden = hidden + linear(f"block{index}", torch.hstack(taps)).relu()
        return linear("exit", hidden).log_softmax(-1)


def _blank_head() -> dict[str, Tensor]:
    blocks = {f"block{index}": (KERNEL * _HIDDEN, _HIDDEN) for index in range(len(DILATIONS))}
    shapes = {"entry": (WIDTH, _HIDDEN), **blocks, "exit": (_HIDDEN, len(PHONES))}
    head = {}
    for name, (rows, columns) in shapes.items():
        head[f"{name}.weight"] = torch.randn(rows, columns) / (3 * rows) ** 0.5
        head[f"{name}.bias"] = torch.zeros(columns)
    return head
