"""Fitting the scorer, on features from heads that never saw the prompt's source."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from fitting.episodes import Episode
from fitting.rows import Row
from fitting.scorer_network import ScorerNetwork

STEPS, BATCH, RATE, DECAY = 1400, 128, 6e-3, 0.5
RANK_WEIGHT = 1
# How much one episode counts. Real prompts count most, and most of all beside the person's own skills.
SOURCE_WEIGHTS = {
    "field": 3.5,
    "sessions": 1.3,
    "projects": 0.3,
    "written": 0.5,
    "suites": 1,
    "tools": 1.2,
    "languages": 1.2,
    "dialogues": 1.5,
    "catalogues": 0.8,
    "library": 0.5,
    "work": 3,
}
VARIATION_WEIGHTS = {"off topic": 4, "exclusions": 3, "remark": 2, "subset": 0.4}


def fit_scorer(episodes: Sequence[Episode], rows: Sequence[Row], effort: float = 1) -> dict[str, Any]:
    torch.manual_seed(0)
    weights = torch.tensor(
        [SOURCE_WEIGHTS[e.source.kind] * VARIATION_WEIGHTS.get(e.variation, 1) for e in episodes]
    )
    inputs = torch.from_numpy(np.concatenate([row.inputs for row in rows]))
    targets = torch.from_numpy(np.concatenate([row.targets for row in rows]))
    counts = torch.tensor([len(row.targets) for row in rows])
    starts = counts.cumsum(0) - counts
    network = ScorerNetwork(inputs[::11].float())
    steps = max(round(STEPS * effort), 50)
    optimizer = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 30, 1 - step / steps)
    )

    for batch in torch.multinomial(weights, steps * BATCH, replacement=True).view(steps, BATCH):
        places = torch.arange(int(counts[batch].max()))
        is_candidate = places < counts[batch, None]
        cells = (starts[batch, None] + places) * is_candidate
        logits, wanted = (
            network(inputs[cells].float(), is_candidate),
            targets[cells].where(is_candidate, torch.nan),
        )
        is_known, is_relevant = ~wanted.isnan(), wanted == 1
        losses = functional.binary_cross_entropy_with_logits(
            logits, wanted.nan_to_num().expand_as(logits), reduction="none"
        )
        # Some relevant skill should also come first.
        rank = logits.masked_fill(~is_known, -1e4).logsumexp(2) - logits.masked_fill(
            ~is_relevant, -1e4
        ).logsumexp(2)
        loss = (losses * is_known).sum() + RANK_WEIGHT * (rank * is_relevant.any(1)).sum()
        optimizer.zero_grad()
        (loss / BATCH).backward()
        optimizer.step()
        schedule.step()
    return network.arrays() | {"inputs": np.array(rows[0].names), "thresholds": np.ones(3), "checksum": ""}
