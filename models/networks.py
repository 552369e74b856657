"""Fitting one of the ranker's networks by gradient descent."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

STEPS, BATCH, LEARNING_RATE = 1000, 384, 0.02
MEMBERS = 3  # one fit alone can be several points off, by its seed, on a kind of catalogue that it never saw

Fitted = dict[str, Any]  # the data that `Network.of` reads
Loss = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]  # of a batch's scores and example numbers


def fit_network(
    inputs: Sequence[str],
    values: Any,
    weights: Sequence[float],
    loss: Loss,
    *,
    hidden: int,
    decay: float,
    effort: float,
) -> Fitted:
    """`values` is indexed [example, ..., input]; NaN pads it. The mean of some networks is one wider one."""
    torch.manual_seed(0)
    torch.set_num_threads(1)  # the same sums in the same order, and no slower at this size
    torch.set_flush_denormal(True)  # decayed weights would otherwise slow every step
    flat = values.reshape(-1, len(inputs))
    mean, spread = torch.tensor(np.nanmean(flat, axis=0)), torch.tensor(np.nanstd(flat, axis=0) + 1e-6)
    standard = ((torch.tensor(values) - mean) / spread).nan_to_num()
    steps = max(round(STEPS * effort), 1)
    members = [_member(standard, torch.tensor(weights), loss, hidden, decay, steps) for _ in range(MEMBERS)]
    firsts, outputs = map(torch.stack, zip(*members, strict=True))
    first = torch.cat([firsts[:, :1].mean(0), firsts[:, 1:].flatten(0, 1)])
    unscaled = first[:, :-1] / spread  # so that the router need not standardise
    return {
        "inputs": dict(zip(inputs, map(_rounded, unscaled.T), strict=True)),
        "bias": _rounded(first[:, -1] - unscaled @ mean),
        "output": _rounded(outputs.flatten() / MEMBERS),
    }


def _member(
    values: torch.Tensor, weights: torch.Tensor, loss: Loss, hidden: int, decay: float, steps: int
) -> tuple[torch.Tensor, torch.Tensor]:
    """The first layer, with the linear model in its first row and the bias in its last column; the output."""
    first, second = torch.nn.Linear(values.shape[-1], 1 + hidden), torch.nn.Linear(hidden, 1, bias=False)
    optimiser = torch.optim.Adam([*first.parameters(), *second.parameters()], LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, steps)
    for batch in torch.multinomial(weights, steps * BATCH, replacement=True).view(steps, -1):
        sums = first(values[batch])
        scores = sums[..., 0] + second(sums[..., 1:].tanh())[..., 0]
        penalty = decay * (first.weight.square().sum() + second.weight.square().sum())
        optimiser.zero_grad()
        (loss(scores, batch).mean() + penalty).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    return torch.cat([first.weight, first.bias[:, None]], dim=1), second.weight[0]


def either(merits: Sequence[Sequence[float]]) -> Loss:
    """For a yes or no: each example has the chance of a right outcome after a no, and after a yes."""
    no, yes = torch.tensor(merits).T
    return lambda scores, batch: -(torch.lerp(no[batch], yes[batch], scores.sigmoid()) + 0.002).log()


def likelihood(targets: Sequence[float]) -> Loss:
    """For a yes or no whose label may lie between."""
    yes = torch.tensor(targets)

    def loss(scores: torch.Tensor, batch: torch.Tensor) -> torch.Tensor:
        if_no, if_yes = ((side.sigmoid() + 0.002).log() for side in (-scores, scores))
        return -torch.lerp(if_no, if_yes, yes[batch])

    return loss


def _rounded(values: torch.Tensor) -> list[float]:
    return [round(value, 4) for value in values.tolist()]
