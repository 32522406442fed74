"""Fits the network with the CTC loss: first the head alone, then both parts, then an average."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

import torch
from numpy.random import default_rng
from torch import Tensor

from models.sound import Floats
from models.training.examples import Drawn, Example, Examples
from models.training.network import Network
from models.training.optimiser import Optimiser
from models.training.schedule import STEP_SECONDS, Schedule

_THREADS = 2
"""Fixed, because the order of a sum changes its last bits."""
_HEAD_BATCHES = 120
_HEAD_PASSES = 4
_HEAD_RATE = 3e-3
_HELD_OUT_BATCHES = 25
_CANDIDATES = 5
_AVERAGED = 3
_USUAL_PHONES_A_STEP = 6 * STEP_SECONDS
_HEAD_STAGE, _JOINT_STAGE, _CHOICE_STAGE = range(3)

Encoded = tuple[list[Tensor], list[Example]]


class Trainer:
    """A step's examples follow from the seed and its number, so a resumed run is the same run."""

    def __init__(self, network: Network, seed: int) -> None:
        self._network, self._seed = network, seed
        # A thread for each half of a batch keeps its pace on a busy machine, where PyTorch's own
        # threads stall.
        torch.set_num_threads(1)
        self._pool = ThreadPoolExecutor(_THREADS)

    def fit(self, early: Examples, late: Examples, schedule: Schedule) -> None:
        """Goes on from the last checkpoint that there is. `late` is for while the rate decays."""
        optimiser, checkpoints = Optimiser(self._network.tensors), schedule.checkpoints
        if not checkpoints[0].exists():
            self._fit_head(early, min(_HEAD_BATCHES, schedule.steps))
            self._save(optimiser, checkpoints[0])
        done = max(step for step, path in checkpoints.items() if path.exists())
        stored = torch.load(checkpoints[done])
        self._network.load(stored["tensors"])
        optimiser.load(stored["optimiser"])
        losses = []
        for step in range(done + 1, schedule.steps + 1):
            examples = late if schedule.is_late(step) else early
            batch = self._batch(examples, _JOINT_STAGE, step)
            losses.append(self._step(examples, batch, optimiser, schedule.rate(step)))
            if step in checkpoints:
                self._save(optimiser, checkpoints[step])
                print(f"Step {step} of {schedule.steps}: loss {fmean(losses):.3f}", flush=True)
                losses.clear()

    def averaged(self, held_out: Examples, schedule: Schedule) -> dict[str, Floats]:
        """The mean of those late checkpoints that do best on the held-out speakers."""
        late = list(schedule.checkpoints.values())[1:][-_CANDIDATES:]
        batches = min(_HELD_OUT_BATCHES, schedule.steps)
        losses = {}
        for path in late:
            self._network.load(torch.load(path)["tensors"])
            losses[path] = self.loss(held_out, batches)
            print(f"Checkpoint {path.stem}: held-out loss {losses[path]:.3f}", flush=True)
        best = [torch.load(p)["tensors"] for p in sorted(late, key=losses.__getitem__)[:_AVERAGED]]
        return {
            name: torch.stack([each[name] for each in best]).mean(0).numpy() for name in best[0]
        }

    def loss(self, examples: Examples, batches: int) -> float:
        with torch.no_grad():
            encoded = self._frozen(examples, _CHOICE_STAGE, batches)
            return fmean(self._loss(each).item() for each in encoded)

    def _fit_head(self, examples: Examples, batches: int) -> None:
        """On frozen features, which can be used again for a tenth of the cost."""
        encoded = self._frozen(examples, _HEAD_STAGE, batches)
        optimiser = Optimiser({n: t for n, t in self._network.tensors.items() if "head." in n})
        order = default_rng(self._seed).permutation(batches * _HEAD_PASSES) % batches
        for step, index in enumerate(order):
            rate = _HEAD_RATE * min((step + 1) / 20, 1 - step / len(order))
            gradients = torch.autograd.grad(self._loss(encoded[index]), optimiser.tensors)
            optimiser.step(list(gradients), rate)

    def _step(
        self, examples: Examples, batch: list[Drawn], optimiser: Optimiser, rate: float
    ) -> float:
        def work(share: list[Drawn]) -> tuple[float, tuple[Tensor, ...]]:
            loss = self._loss(self._encoded(examples, share))
            return loss.item(), torch.autograd.grad(loss, optimiser.tensors)

        losses, gradients = zip(*self._pool.map(work, _shared_out(batch)), strict=True)
        optimiser.step([torch.stack(each).sum(0) for each in zip(*gradients, strict=True)], rate)
        return float(sum(losses))

    def _frozen(self, examples: Examples, stage: int, batches: int) -> list[Encoded]:
        def work(number: int) -> Encoded:
            with torch.no_grad():
                return self._encoded(examples, self._batch(examples, stage, number))

        return list(self._pool.map(work, range(batches)))

    def _batch(self, examples: Examples, stage: int, number: int) -> list[Drawn]:
        return examples.batch(STEP_SECONDS, default_rng([self._seed, stage, number]))

    def _encoded(self, examples: Examples, batch: Sequence[Drawn]) -> Encoded:
        augmented = [examples.augmented(drawn) for drawn in batch]
        return self._network.encode([example.mel for example in augmented]), augmented

    def _loss(self, encoded: Encoded) -> Tensor:
        features, batch = encoded
        scores = self._network.head(features)
        losses = torch.nn.functional.ctc_loss(
            torch.nn.utils.rnn.pad_sequence(scores),
            torch.tensor([phone for each in batch for phone in each.phones], dtype=torch.long),
            torch.tensor([len(each) for each in scores]),
            torch.tensor([len(each.phones) for each in batch]),
            reduction="none",
            zero_infinity=True,
        )
        return (losses * torch.tensor([each.weight for each in batch])).sum() / _USUAL_PHONES_A_STEP

    def _save(self, optimiser: Optimiser, path: Path) -> None:
        tensors = {name: tensor.detach() for name, tensor in self._network.tensors.items()}
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".partial")
        torch.save({"tensors": tensors, "optimiser": optimiser.state()}, unfinished)
        unfinished.replace(path)


def _shared_out(batch: list[Drawn]) -> list[list[Drawn]]:
    """Evenly, so that no thread waits long for another."""
    shares: list[list[Drawn]] = [[] for _ in range(_THREADS)]
    for drawn in sorted(batch, key=lambda each: -each.seconds):
        min(shares, key=lambda share: sum(each.seconds for each in share)).append(drawn)
    return [share for share in shares if share]
