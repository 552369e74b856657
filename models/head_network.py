"""One side of the work head, in torch: tuned copies of an encoder's last layers, then a small network."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from skill_router.index.work import WORK_SIZE

ATTENTION_HEADS = 12
HIDDEN = 384
WORK_SCALE, KIND_BIAS = 0.5, -4  # so that both outputs start out near "no"
DROPPED_TOKENS = 0.1
ROW = 80  # texts are packed into rows of this many tokens, which wastes less than padding each
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # emulated, it is far slower

Checkpoint = Mapping[str, Tensor]


class Layer(nn.Module):
    """A BERT layer, from its tensors in a checkpoint."""

    def __init__(self, tensors: Checkpoint) -> None:
        super().__init__()

        def linear(*names: str) -> nn.Linear:
            weight, bias = (torch.cat([tensors[f"{n}.{part}"] for n in names]) for part in ("weight", "bias"))
            module = nn.Linear(weight.shape[1], weight.shape[0])
            module.load_state_dict({"weight": weight, "bias": bias})
            return module

        def norm(name: str) -> nn.LayerNorm:
            module = nn.LayerNorm(len(tensors[f"{name}.bias"]), eps=1e-12)
            module.load_state_dict({part: tensors[f"{name}.{part}"] for part in ("weight", "bias")})
            return module

        self.attend = linear(*(f"attention.self.{part}" for part in ("query", "key", "value")))
        self.mix, self.mixed = linear("attention.output.dense"), norm("attention.output.LayerNorm")
        self.widen, self.narrow = linear("intermediate.dense"), linear("output.dense")
        self.narrowed = norm("output.LayerNorm")

    def forward(self, states: Tensor, visible: Tensor) -> Tensor:
        parts = self.attend(states).unflatten(2, (3, ATTENTION_HEADS, -1)).permute(2, 0, 3, 1, 4)
        with torch.autocast("cpu", enabled=False):  # quicker than bfloat16, at this size
            queries, keys, values = parts.float()
            attended = functional.scaled_dot_product_attention(queries, keys, values, visible[:, None])
        states = self.mixed(states + self.mix(attended.transpose(1, 2).flatten(2)))
        result: Tensor = self.narrowed(states + self.narrow(functional.gelu(self.widen(states))))
        return result


class Side(nn.Module):
    """From texts' states to their work vectors and, as a second task in the fit, their kinds of work."""

    def __init__(self, layers: Sequence[Checkpoint], sample: Tensor, kinds: int, dropout: float) -> None:
        """Without layers, a text has one state, and `sample` is there to standardise it."""
        super().__init__()
        self.layers = nn.ModuleList(map(Layer, layers))
        self.centre = nn.Buffer(sample.mean(0) * (not layers))
        self.spread = nn.Buffer(torch.tensor(1.0) if layers else 2 * sample.std(0).mean())
        self.hidden, self.dropout = nn.Linear(sample.shape[1], HIDDEN), nn.Dropout(dropout)
        self.work, self.kinds = nn.Linear(HIDDEN, WORK_SIZE), nn.Linear(HIDDEN, 2 * kinds)

    def forward(self, texts: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        pooled = self._pooled(texts) if self.layers else torch.cat(list(texts)).float()
        hidden = functional.gelu(self.hidden(self.dropout((pooled - self.centre) / self.spread)))
        return self.work(hidden) * WORK_SCALE, self.kinds(hidden) + KIND_BIAS

    def _pooled(self, texts: Sequence[Tensor]) -> Tensor:
        states, owners = _packed([_thinned(text) for text in texts] if self.training else texts)
        visible = owners[:, :, None] == owners[:, None]
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            for layer in self.layers:
                states = layer(states, visible)
        owned = (torch.arange(len(texts))[:, None] == owners.flatten()).float()
        return owned @ states.flatten(0, 1).float() / owned.sum(1, keepdim=True)


def _thinned(text: Tensor) -> Tensor:
    return text[torch.rand(len(text)) >= DROPPED_TOKENS] if len(text) > 9 else text


def _packed(texts: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """Indexed [row, place]: states, and the number of the text that each belongs to."""
    states = torch.zeros(len(texts), ROW, texts[0].shape[1])
    owners = torch.full(states.shape[:2], -1)
    filled = [0] * len(texts)
    for number, text in sorted(enumerate(texts), key=lambda each: -len(each[1])):
        row = next(row for row, used in enumerate(filled) if used + len(text) <= ROW)
        places = slice(filled[row], filled[row] + len(text))
        states[row, places], owners[row, places], filled[row] = text, number, places.stop
    rows = sum(map(bool, filled))
    return states[:rows], owners[:rows]
