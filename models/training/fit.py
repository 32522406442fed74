"""Fits the network to the examples with the CTC loss."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from models.training.examples import Example, Examples
from models.training.network import Network

_RATES = {"encoder": 6e-4, "head": 2.5e-4}
_WARM_UP = 0.03
_BATCHES_A_STEP = 2
_BATCH_SECONDS = 10
_BATCH_FRAMES = 100 * _BATCH_SECONDS + 50
_CANDIDATES = 10


def steps_in(hours: float) -> int:
    return max(round(hours * 3600 / (_BATCHES_A_STEP * _BATCH_SECONDS)), 1)


def fit(network: Network, examples: Examples, steps: int, seed: int) -> Iterator[float]:
    """Yields the loss for each phone, after each step."""
    groups = [{"params": [*network.parts[part].values()], "lr": _RATES[part]} for part in _RATES]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), 1, 1.5 * (1 - step / steps))
    )
    tensors = [tensor for part in network.parts.values() for tensor in part.values()]

    def gradients(batches: Iterator[list[Example]]) -> tuple[float, tuple[Tensor, ...]]:
        loss = _loss(network, next(batches))
        return loss.item(), torch.autograd.grad(loss, tensors)

    # A thread for each batch keeps its pace on a busy machine, where PyTorch's own threads stall.
    torch.set_num_threads(1)
    sources = [_batches(examples, r) for r in np.random.default_rng(seed).spawn(_BATCHES_A_STEP)]
    with ThreadPoolExecutor(_BATCHES_A_STEP) as pool:
        for _ in range(steps):
            losses, batches = zip(*pool.map(gradients, sources), strict=True)
            for tensor, *each in zip(tensors, *batches, strict=True):
                tensor.grad = torch.stack(each).mean(0)
            # One bad example must not spoil every weight.
            if torch.nn.utils.clip_grad_norm_(tensors, 2.0).isfinite():
                optimiser.step()
            schedule.step()
            yield sum(losses) / len(losses)


def _batches(examples: Examples, rng: Generator) -> Iterator[list[Example]]:
    """Filled to one length, so that no thread waits long for another."""
    waiting: list[Example] = []
    while True:
        drawn = [*waiting, *(examples.draw(rng) for _ in range(_CANDIDATES - len(waiting)))]
        batch, waiting = drawn[:1], []
        for example in drawn[1:]:
            frames = sum(each.mel.shape[1] for each in (*batch, example))
            (batch if frames <= _BATCH_FRAMES else waiting).append(example)
        yield batch


def _loss(network: Network, batch: list[Example]) -> Tensor:
    scores = network([example.mel for example in batch])
    total = torch.nn.functional.ctc_loss(
        torch.nn.utils.rnn.pad_sequence(scores),
        torch.tensor([phone for example in batch for phone in example.phones], dtype=torch.long),
        torch.tensor([len(each) for each in scores]),
        torch.tensor([len(example.phones) for example in batch]),
        reduction="sum",
        zero_infinity=True,
    )
    return total / (6 * _BATCH_SECONDS)
