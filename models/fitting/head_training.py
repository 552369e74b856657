"""Fitting the head: on prompts beside their catalogues, and on prompts and skills paired by their kinds of work."""

from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from fitting.corpus import Corpus, Task
from fitting.head_network import HeadNetwork, matches
from skill_router.index.head import BIAS, KINDS, MOVES, TRUST

STEPS, RATE, DECAY = 1200, 1e-3, 0.05
TASKS_PER_STEP, PROMPTS_PER_TASK, SKILLS_PER_TASK = 4, 8, 64
KIND_PROMPTS, KIND_SKILLS, REMARKS = 16, 96, 2
# How often each kind of source is drawn. Within a kind, a source counts as the square root of its size.
SHARES = {
    "field": 25,
    "sessions": 25,
    "projects": 20,
    "written": 15,
    "languages": 5,
    "suites": 10,
    "tools": 6,
    "catalogues": 4,
    "library": 2,
}
PAIR_WEIGHT, RANK_WEIGHT, KIND_WEIGHT = 0.3, 0.5, 0.5


def fit_head(corpus: Corpus, fit: str, effort: float = 1, seed: int = 0) -> HeadNetwork:
    torch.manual_seed(seed)
    messages, skills, tasks = corpus.visible(fit)
    with_kinds = (messages & ~corpus.asked[:, 0].isnan()).float()
    # Few skills are general ones, and only those make pairs, so they are drawn more often.
    offering = (skills & ~corpus.offered[:, 0].isnan()) * (1 + 2 * (corpus.offered == 1).any(1)).float()
    remarks = corpus.remarks[messages[corpus.remarks]]
    network = HeadNetwork(corpus.batch(_drawn(messages.float(), 600)), corpus.skill_inputs[skills])
    pair_offset = torch.zeros(1, requires_grad=True)  # stands in for the overlaps, which pairs do not have
    steps = max(round(STEPS * effort), 20)
    optimizer = torch.optim.AdamW([*network.parameters(), pair_offset], RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 50, 1 - step / steps)
    )
    task_weights = _task_weights(tasks)

    for _ in range(steps):
        parts = [_part(tasks[place]) for place in _drawn(task_weights, TASKS_PER_STEP).tolist()]
        asking = torch.cat(
            [_drawn(with_kinds, KIND_PROMPTS), remarks[torch.randperm(len(remarks))[:REMARKS]]]
        )
        offered = _drawn(offering, KIND_SKILLS)
        rows = torch.cat([*(part.messages for part in parts), asking])
        columns = torch.cat([*(part.skills for part in parts), offered])
        batch = corpus.batch(rows)
        intents, clauses = network.messages(batch)
        offers = network.skills(corpus.skill_inputs[columns])
        scores = (
            matches(intents, clauses, batch.message_of_clause, offers)
            + intents[:, BIAS, None]
            + offers[:, BIAS]
        )

        loss, row, column = torch.zeros(()), 0, 0
        for part in parts:
            own_rows, own_columns = (
                slice(row, row + len(part.messages)),
                slice(column, column + len(part.skills)),
            )
            logits = scores[own_rows, own_columns] + (part.overlaps * offers[own_columns, TRUST]).sum(2)
            loss += (
                _cross_entropy(logits, part.targets) + RANK_WEIGHT * _rank_loss(logits, part.targets)
            ) / len(parts)
            row, column = own_rows.stop, own_columns.stop
        pairs = _pair_targets(corpus.asked[asking].nan_to_num(), corpus.offered[offered])
        loss += PAIR_WEIGHT * _cross_entropy(scores[row:, column:] + 10 * pair_offset.sum(), pairs)
        loss += KIND_WEIGHT * _cross_entropy(intents[:, KINDS], corpus.asked[rows])
        loss += KIND_WEIGHT * _cross_entropy(offers[:, KINDS], corpus.offered[columns])
        moves = corpus.moves[rows, None]
        loss += _cross_entropy(intents[:, MOVES], (moves == torch.arange(4)).where(moves >= 0, torch.nan)) / 2

        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimizer.step()
        schedule.step()
    return network.eval()


def _task_weights(tasks: Sequence[Task]) -> Tensor:
    totals: Counter[str] = Counter()
    sizes = [round(len(task.messages) ** 0.5) for task in tasks]
    for task, size in zip(tasks, sizes, strict=True):
        totals[task.source.kind] += size
    kinds = (task.source.kind for task in tasks)
    return torch.tensor([SHARES[kind] * size / totals[kind] for kind, size in zip(kinds, sizes, strict=True)])


def _part(task: Task) -> Task:
    """Some prompts, with a leaning to those that need a skill, and the skills that matter most for them."""
    rows = _drawn(1 + (task.targets == 1).any(1).float(), PROMPTS_PER_TASK)
    targets, overlaps = task.targets[rows], task.overlaps[rows].float()
    interest = 100 * targets.nan_to_num().amax(0) + overlaps.sum(2).amax(0) + 4 * torch.rand(len(task.skills))
    columns = interest.argsort(descending=True)[:SKILLS_PER_TASK]
    return Task(
        task.source, task.messages[rows], task.skills[columns], targets[:, columns], overlaps[:, columns]
    )


def _pair_targets(asked: Tensor, offered: Tensor) -> Tensor:
    """A prompt needs a general skill for a kind that it asks for. Whether it needs a tied one is unknown."""
    general = (asked[:, None] * (offered == 1)).amax(2)
    return general.where((general > 0) | ((asked == 1).float() @ offered.T == 0), torch.nan)


def _cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    """Summed over a row's known targets, and averaged over the rows."""
    losses = functional.binary_cross_entropy_with_logits(logits, targets.nan_to_num(), reduction="none")
    return (losses * ~targets.isnan()).sum() / len(logits)


def _rank_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Some relevant skill should come first."""
    is_relevant = targets == 1
    losses = logits.logsumexp(1) - logits.masked_fill(~is_relevant, -1e4).logsumexp(1)
    return (losses * is_relevant.any(1)).sum() / len(logits)


def _drawn(weights: Tensor, count: int) -> Tensor:
    return torch.multinomial(weights, count, replacement=True)
