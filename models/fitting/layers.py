"""Copies of Granite's upper layers in torch, for tuning. Only a low-rank change to each matrix is learned (LoRA)."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from fitting.granite_graph import GLOBAL_EVERY, GLOBAL_THETA, HEADS, LOCAL_THETA, WIDTH, WINDOW, rotations
from skill_router.index.granite import FIRST_TOKENS, GRANITE, LAST_TOKENS, floats, read_tensors

RANK = 32
ROW = FIRST_TOKENS + LAST_TOKENS
# Three times faster on a processor that has it, and far slower on one that does not.
DTYPE = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


class LowRankLinear(nn.Module):
    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.frozen = weight.to(DTYPE)
        self.down = nn.Parameter(torch.randn(RANK, weight.shape[1]) / weight.shape[1] ** 0.5)
        self.up = nn.Parameter(torch.zeros(len(weight), RANK))

    def forward(self, values: Tensor) -> Tensor:
        values = values.to(DTYPE)
        low = values @ self.down.to(DTYPE).T
        return torch.addmm(values @ self.frozen.T, low, self.up.to(DTYPE).T)


class Layer(nn.Module):
    def __init__(self, number: int, tensors: dict[str, Any]) -> None:
        super().__init__()
        own = {
            name.split(".", 2)[2].removesuffix(".weight"): torch.from_numpy(floats(bits))
            for name, bits in tensors.items()
            if name.startswith(f"layers.{number}.")
        }
        self.is_global = number % GLOBAL_EVERY == 0
        self.rotations = [
            torch.from_numpy(each) for each in rotations(GLOBAL_THETA if self.is_global else LOCAL_THETA)
        ]
        self.gains = own["attn_norm"], own["mlp_norm"]
        self.attn = nn.ModuleDict({name: LowRankLinear(own[f"attn.{name}"]) for name in ("Wqkv", "Wo")})
        self.mlp = nn.ModuleDict({name: LowRankLinear(own[f"mlp.{name}"]) for name in ("Wi", "Wo")})

    def forward(self, hidden: Tensor, positions: Tensor, mask: Tensor) -> Tensor:
        """`hidden` is indexed [token, dimension], in rows of ROW tokens that `mask` divides between texts."""
        projected = self.attn["Wqkv"](functional.layer_norm(hidden, [WIDTH], self.gains[0]))
        query_and_key, value = projected.view(len(hidden), 3 * HEADS, -1).split(2 * HEADS, 1)
        cosines, sines = (each[positions, None] for each in self.rotations)
        halves = query_and_key.chunk(2, -1)
        rotated = query_and_key * torch.cat([cosines, cosines], -1).to(DTYPE)
        rotated = rotated.addcmul(torch.cat(halves[::-1], -1), torch.cat([-sines, sines], -1).to(DTYPE))
        query, key, value = (
            each.view(-1, ROW, *each.shape[1:]).transpose(1, 2) for each in (*rotated.chunk(2, 1), value)
        )
        # Spelled out, as the backward pass of torch's own attention is slow in bfloat16.
        attended = (query * query.shape[-1] ** -0.5 @ key.mT + mask).softmax(-1) @ value
        hidden = hidden + self.attn["Wo"](attended.transpose(1, 2).reshape(hidden.shape))
        value, gate = self.mlp["Wi"](functional.layer_norm(hidden, [WIDTH], self.gains[1])).chunk(2, -1)
        result: Tensor = hidden + self.mlp["Wo"](functional.silu(value) * gate)
        return result


class TunedLayers(nn.Module):
    def __init__(self, numbers: range) -> None:
        super().__init__()
        tensors = read_tensors(GRANITE.files(True)[1])
        self.layers = nn.ModuleDict({str(number): Layer(number, tensors) for number in numbers})

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        """From the states of texts laid end to end, to the same after the layers."""
        starts, rows = _packed(lengths.tolist())
        positions = torch.cat([torch.arange(length) for length in lengths.tolist()])
        places = starts.repeat_interleave(lengths) + positions

        def in_rows(values: Tensor) -> Tensor:
            return values.new_zeros(rows * ROW, *values.shape[1:]).index_copy(0, places, values)

        texts = in_rows(starts.repeat_interleave(lengths) + 1).view(rows, 1, ROW)
        same_text = texts[..., None] == texts[:, :, None]
        near = (torch.arange(ROW)[:, None] - torch.arange(ROW)).abs() <= WINDOW
        masks = [torch.where(seen, 0, -1e4).to(DTYPE) for seen in (same_text & near, same_text)]
        hidden, positions = in_rows(states), in_rows(positions)
        for layer in self.layers.values():
            hidden = layer(hidden, positions, masks[layer.is_global])
        return functional.layer_norm(hidden[places], [WIDTH])


def _packed(lengths: list[int]) -> tuple[Tensor, int]:
    """Where each text starts when they share as few rows as first-fit finds, and the number of rows."""
    starts, filled = [0] * len(lengths), [0]
    for text in sorted(range(len(lengths)), key=lambda text: -lengths[text]):
        if min(filled) + lengths[text] > ROW:
            filled.append(0)
        row = next(row for row, used in enumerate(filled) if used + lengths[text] <= ROW)
        starts[text] = row * ROW + filled[row]
        filled[row] += lengths[text]
    return torch.tensor(starts), len(filled)
