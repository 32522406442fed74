"""Fits the phone head to cached features with the CTC loss."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from models.encoder import WIDTH
from models.head import DILATIONS, KERNEL, PHONES
from models.training.corpus import Example

_HIDDEN = 192
_BATCH_FRAMES = 2400


class Network(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self, mean: Tensor, std: Tensor) -> None:
        super().__init__()
        self.mean, self.std = mean, std
        self.entry = nn.Linear(WIDTH, _HIDDEN)
        self.blocks = nn.ModuleList(
            nn.Conv1d(_HIDDEN, _HIDDEN, KERNEL, dilation=step, padding=step * (KERNEL // 2))
            for step in DILATIONS
        )
        self.exit = nn.Linear(_HIDDEN, len(PHONES))
        self.dropout = nn.Dropout1d(0.1)

    def forward(self, features: Tensor) -> Any:
        scaled = self.dropout(((features - self.mean) / self.std).transpose(1, 2))
        hidden = self.entry(scaled.transpose(1, 2)).relu().transpose(1, 2)
        for block in self.blocks:
            hidden = hidden + block(self.dropout(hidden)).relu()
        return self.exit(hidden.transpose(1, 2)).log_softmax(-1)


def fit(
    examples: Sequence[Example], epochs: int, seed: int, report: Callable[[float, float], None]
) -> Network:
    """`report` is given the share of the work done, and the loss."""
    torch.manual_seed(seed)
    random = Random(seed)
    some = random.sample(examples, min(500, len(examples)))
    frames = torch.from_numpy(np.concatenate([features for features, _ in some])).float()
    network = Network(frames.mean(0), frames.std(0))
    batches = [batch for _ in range(epochs) for batch in _batches(examples, random)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 2e-3, total_steps=len(batches), pct_start=0.15
    )
    for done, batch in enumerate(batches, 1):
        features = nn.utils.rnn.pad_sequence([torch.from_numpy(f) for f, _ in batch], True)
        loss: Any = nn.functional.ctc_loss(
            network(features.float()).transpose(0, 1),
            torch.tensor([phone for _, phones in batch for phone in phones], dtype=torch.long),
            torch.tensor([len(features) for features, _ in batch]),
            torch.tensor([len(phones) for _, phones in batch]),
            reduction="sum",
            zero_infinity=True,
        ) / (_BATCH_FRAMES / 8)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        report(done / len(batches), loss.item())
    return network


def save(network: Network, words: Iterable[str], path: Path) -> None:
    """In the layout that models.head.PhoneHead multiplies by."""
    arrays = {"mean": network.mean, "std": network.std}
    layers: dict[str, Any] = {f"block{n}": block for n, block in enumerate(network.blocks)}
    for name, layer in {"entry": network.entry, **layers, "exit": network.exit}.items():
        weight = layer.weight.permute(*reversed(range(layer.weight.dim())))
        arrays |= {f"{name}.weight": weight.flatten(end_dim=-2), f"{name}.bias": layer.bias}
    halves: dict[str, Any] = {name: array.detach().half().numpy() for name, array in arrays.items()}
    np.savez_compressed(path, words=np.array(sorted(words)), **halves)


def _batches(examples: Sequence[Example], random: Random) -> list[list[Example]]:
    """Examples of about one length go together, so that little is padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda each: len(each[0]) * random.uniform(0.95, 1.05)):
        if len(batches[-1]) * len(example[0]) >= _BATCH_FRAMES:
            batches.append([])
        batches[-1].append(example)
    random.shuffle(batches)
    return batches
