"""`skill_router.index.head.Head` in torch."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from skill_router.index.head import ATTENTION_HEADS, BIAS, KINDS, MATCH, OVERLAP_WEIGHTS

TOKEN_WIDTH, WIDTH, INTENT_SIZE = 192, 384, MATCH.start + 64
NOISE, DROPOUT, TOKEN_DROPOUT = 1.3, 0.3, 0.1
NOISE_POOL = 16_000_000


class Batch(NamedTuple):
    """Messages laid end to end, with no padding."""

    tokens: Tensor  # [token, layer and dimension]
    clause_of_token: Tensor
    message_of_clause: Tensor
    first_states: Tensor  # [message, dimension]


class Standardized(nn.Linear):
    """A linear layer on standardized inputs, to which training adds noise."""

    def __init__(self, sample: Tensor, width: int) -> None:
        super().__init__(sample.shape[1], width)
        self.mean, self.deviation = sample.mean(0), sample.std(0) + 1e-3
        self.noise = NOISE * torch.randn(NOISE_POOL)  # drawing it anew would take a third of each step

    def plain(self) -> tuple[Tensor, Tensor]:
        """The weight and bias for inputs that are not standardized."""
        weight = self.weight / self.deviation
        return weight, self.bias - weight @ self.mean

    def forward(self, input: Tensor) -> Tensor:
        values = (input - self.mean).div_(self.deviation)
        if self.training:
            start = int(torch.randint(NOISE_POOL - values.numel(), ()))
            values += self.noise[start : start + values.numel()].view_as(values)
        return super().forward(values)


class HeadNetwork(nn.Module):
    def __init__(self, messages: Batch, skills: Tensor) -> None:
        """The arguments are samples, which tell each input's mean and deviation."""
        super().__init__()
        self.token = Standardized(messages.tokens, TOKEN_WIDTH)
        self.attention = nn.Linear(TOKEN_WIDTH, ATTENTION_HEADS)
        self.first = Standardized(messages.first_states, WIDTH)
        self.pooled = nn.Linear(TOKEN_WIDTH, WIDTH)
        self.message = nn.Linear(WIDTH, INTENT_SIZE)
        self.heading = Standardized(skills, WIDTH)
        self.skill = nn.Linear(WIDTH, INTENT_SIZE)
        with torch.no_grad():
            self.first.weight *= 0.3
            self.skill.weight[MATCH] *= 0.5
            self.skill.bias[BIAS] = -7
            for layer in (self.message, self.skill):
                layer.weight[OVERLAP_WEIGHTS], layer.bias[OVERLAP_WEIGHTS] = 0, 0.5
                layer.bias[KINDS] = -4

    def messages(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The intents of the messages and of their clauses, with log-odds in place of probabilities."""
        values = self.token(batch.tokens).relu()
        attention = (5 * (self.attention(values) / 5).tanh()).exp()
        attention = attention * (
            functional.dropout(torch.ones(len(values), 1), TOKEN_DROPOUT, self.training) + 1e-4
        )
        weighted = (values.view(len(values), ATTENTION_HEADS, -1) * attention[..., None]).flatten(1)
        of_clauses = _sums(torch.cat([weighted, attention], 1), batch.clause_of_token)
        sums = torch.cat([_sums(of_clauses, batch.message_of_clause), of_clauses])
        pooled = sums[:, :TOKEN_WIDTH].view(len(sums), ATTENTION_HEADS, -1) / sums[:, TOKEN_WIDTH:, None]
        first = self.first(batch.first_states)
        hidden = self.pooled(self._dropped(pooled.flatten(1))) + torch.cat(
            [first, first[batch.message_of_clause]]
        )
        intents = self.message(self._dropped(hidden.relu()))
        return intents[: len(first)], intents[len(first) :]

    def skills(self, inputs: Tensor) -> Tensor:
        intents: Tensor = self.skill(self._dropped(self.heading(inputs).relu()))
        return intents

    def arrays(self) -> dict[str, Any]:
        """As `Head` reads them, once they are stacked with those of the other networks."""
        self.eval()
        found: dict[str, Any] = {}
        for name, layer in self.named_children():
            assert isinstance(layer, nn.Linear)
            weight, bias = layer.plain() if isinstance(layer, Standardized) else (layer.weight, layer.bias)
            found |= {
                f"{name}.weight": weight.T.detach().half().numpy(),
                f"{name}.bias": bias[None].detach().numpy(),
            }
        return found

    def _dropped(self, values: Tensor) -> Tensor:
        return functional.dropout(values, DROPOUT, self.training)


def log_odds(
    messages: Tensor, clauses: Tensor, message_of_clause: Tensor, skills: Tensor, overlaps: Tensor
) -> Tensor:
    """Indexed [message, skill]. `skill_router.routing.features` has the same sum, as the feature `head`."""
    whole, parts = messages[:, MATCH] @ skills[:, MATCH].T, clauses[:, MATCH] @ skills[:, MATCH].T
    best = whole.scatter_reduce(0, message_of_clause[:, None].expand_as(parts), parts, "amax")
    overlap = (overlaps * (messages[:, None, OVERLAP_WEIGHTS] + skills[:, OVERLAP_WEIGHTS])).sum(2)
    return (whole + best) / 2 + overlap + messages[:, BIAS, None] + skills[:, BIAS]


def _sums(values: Tensor, groups: Tensor) -> Tensor:
    return torch.zeros(int(groups[-1]) + 1, values.shape[1]).index_add(0, groups, values)
