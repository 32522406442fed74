"""Muon for the hidden matrices, and AdamW for the rest."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.95
_WEIGHT_DECAY = 0.1
_LONGEST_GRADIENT = 2.0


class Optimiser:
    def __init__(self, tensors: Mapping[str, Tensor]) -> None:
        self.tensors = list(tensors.values())
        hidden = {n: t for n, t in tensors.items() if t.ndim == 2 and ".exit." not in n}
        self._matrices = list(hidden.values())
        self._momenta = [torch.zeros_like(matrix) for matrix in self._matrices]
        others = [tensor for name, tensor in tensors.items() if name not in hidden]
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True)

    def step(self, gradients: list[Tensor], rate: float) -> None:
        for tensor, gradient in zip(self.tensors, gradients, strict=True):
            tensor.grad = gradient
        # One bad example must not spoil every weight.
        if not torch.nn.utils.clip_grad_norm_(self.tensors, _LONGEST_GRADIENT).isfinite():
            return
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for matrix, momentum in zip(self._matrices, self._momenta, strict=True):
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            direction = _orthogonalised(matrix.grad.lerp(momentum, _MOMENTUM))
            # This makes a step as long as AdamW's usually are, so that one rate serves both.
            length = 0.2 * max(matrix.shape) ** 0.5
            matrix.detach().mul_(1 - rate * _WEIGHT_DECAY).sub_(direction, alpha=rate * length)

    def state(self) -> dict[str, Any]:
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def load(self, state: Mapping[str, Any]) -> None:
        self._momenta = state["momenta"]
        self._adam.load_state_dict(state["adam"])


def _orthogonalised(matrix: Tensor) -> Tensor:
    """With all but its faintest singular values set to 1.

    PyTorch's own Muon iterates in bfloat16, which is slow on most CPUs.
    """
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    squares, axes = torch.linalg.eigh(matrix @ matrix.T)
    return (axes * (squares.clamp(min=0) + 4e-6).rsqrt()) @ axes.T @ matrix
