"""`skill_router.routing.scorer.Scorer` in torch."""

from typing import Any

import torch
from torch import Tensor, nn

from skill_router.routing.scorer import NO_RIVAL

MEMBERS, HIDDEN, COMPARED = 4, 48, 16


class Stacked(nn.Module):
    """A linear layer for each network of the ensemble."""

    def __init__(self, inputs: int, outputs: int, gain: float = 1) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(MEMBERS, inputs, outputs) * gain / inputs**0.5)
        self.bias = nn.Parameter(torch.zeros(MEMBERS, 1, outputs))

    def forward(self, values: Tensor) -> Tensor:
        return values @ self.weight + self.bias


class ScorerNetwork(nn.Module):
    def __init__(self, sample: Tensor) -> None:
        """`sample` tells each input's mean and deviation."""
        super().__init__()
        count = sample.shape[1]
        self.mean, self.deviation = sample.mean(0), sample.std(0).clamp(min=0.1)
        self.hidden, self.direct, self.score = (
            Stacked(count, HIDDEN, 0.5),
            Stacked(count, 1, 0),
            Stacked(HIDDEN, 1),
        )
        self.compared, self.correction = Stacked(HIDDEN + 3, COMPARED), Stacked(COMPARED, 1, 0.1)
        with torch.no_grad():
            self.direct.bias.sub_(4)

    def forward(self, inputs: Tensor, is_candidate: Tensor) -> Tensor:
        """From [episode, candidate, feature] to log-odds, indexed [network, episode, candidate]."""
        shape = (MEMBERS, *is_candidate.shape)
        values = (inputs.flatten(0, 1) - self.mean) / self.deviation
        hidden = self.hidden(values).tanh()
        scores = (self.direct(values) + self.score(hidden)).view(shape)
        rivals = nn.functional.pad(scores.masked_fill(~is_candidate, -1e4), (0, 1), value=NO_RIVAL)
        top, places = rivals.topk(2)
        best = torch.where(torch.arange(shape[2]) == places[..., :1], top[..., 1:], top[..., :1])
        share = scores - rivals.logsumexp(2, keepdim=True)
        standing = torch.stack([scores / 4, ((scores - best) / 3).tanh(), share.clamp(max=0).exp()], 3)
        compared = self.compared(torch.cat([hidden, standing.flatten(1, 2)], 2)).tanh()
        result: Tensor = scores + self.correction(compared).view(shape)
        return result

    def arrays(self) -> dict[str, Any]:
        """As `Scorer` reads them, with the standardization folded into the first layers."""
        weights = {name: values.detach().clone() for name, values in self.named_parameters()}
        for name in ("hidden", "direct"):
            weights[f"{name}.weight"] /= self.deviation[:, None]
            weights[f"{name}.bias"] -= self.mean[None] @ weights[f"{name}.weight"]
        return {name: values.numpy() for name, values in weights.items()}
