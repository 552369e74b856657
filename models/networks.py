"""Fitting one of the ranker's networks by gradient descent."""

from collections.abc import Callable, Sequence

import numpy as np
import torch

STEPS, BATCH, LEARNING_RATE = 1000, 384, 0.02

Loss = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]  # of a batch's scores and example numbers


def fit_network(
    inputs: Sequence[str],
    values: np.ndarray,
    weights: Sequence[float],
    loss: Loss,
    *,
    hidden: int,
    decay: float,
) -> dict:
    """The data that `Network.of` reads. `values` is indexed [example, ..., input]; NaN pads it."""
    torch.manual_seed(0)
    flat = values.reshape(-1, len(inputs))
    mean, spread = torch.tensor(np.nanmean(flat, axis=0)), torch.tensor(np.nanstd(flat, axis=0) + 1e-6)
    standard = ((torch.tensor(values) - mean) / spread).nan_to_num()
    first, second = torch.nn.Linear(len(inputs), 1 + hidden), torch.nn.Linear(hidden, 1, bias=False)
    optimiser = torch.optim.Adam([*first.parameters(), *second.parameters()], LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, STEPS)
    for batch in torch.multinomial(torch.tensor(weights), STEPS * BATCH, replacement=True).view(STEPS, -1):
        sums = first(standard[batch])
        scores = sums[..., 0] + second(sums[..., 1:].tanh())[..., 0]
        penalty = decay * (first.weight.square().sum() + second.weight.square().sum())
        optimiser.zero_grad()
        (loss(scores, batch).mean() + penalty).backward()
        optimiser.step()
        schedule.step()

    unscaled = first.weight / spread  # so that the router need not standardise
    return {
        "inputs": dict(zip(inputs, map(_rounded, unscaled.T), strict=True)),
        "bias": _rounded(first.bias - unscaled @ mean),
        "output": _rounded(second.weight[0]),
    }


def yes_or_no(answers: Sequence[bool]) -> Loss:
    targets = torch.tensor(answers, dtype=torch.float32)
    return lambda scores, batch: torch.nn.functional.binary_cross_entropy_with_logits(scores, targets[batch])


def _rounded(values: torch.Tensor) -> list[float]:
    return [round(value, 4) for value in values.tolist()]
