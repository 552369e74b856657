"""Fitting the head: on prompts beside their catalogues, and on pairs made by kinds of work."""

import zlib
from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from fitting.corpus import Corpus, Task
from fitting.head_network import HeadNetwork, log_odds
from skill_router.index.head import KINDS, MOVES

STEPS, RATE, DECAY = 4500, 1e-3, 0.05
TASKS_PER_STEP, PROMPTS_PER_TASK, SKILLS_PER_TASK = 4, 8, 64
KIND_PROMPTS, KIND_SKILLS, REMARKS = 20, 96, 2
# How often each kind of source is drawn. Within a kind, a source counts as the square root of its size.
SHARES = {
    "field": 25,
    "sessions": 25,
    "projects": 20,
    "written": 15,
    "languages": 5,
    "dialogues": 3,
    "suites": 10,
    "tools": 8,
    "catalogues": 4,
    "library": 2,
}
PAIR_WEIGHT, RANK_WEIGHT, KIND_WEIGHT = 0.3, 0.5, 0.5


def fit_head(corpus: Corpus, fit: str, seed: int, effort: float) -> HeadNetwork:
    torch.manual_seed(zlib.crc32(f"{fit}{seed}".encode()))
    messages, skills, tasks = corpus.visible(fit)
    with_kinds = (messages & ~corpus.asked[:, 0].isnan()).float()
    # Few skills are general ones, and only those make pairs, so they are drawn more often.
    offering = (skills & ~corpus.offered[:, 0].isnan()) * (1 + 2 * (corpus.offered == 1).any(1)).float()
    remarks = corpus.remarks[messages[corpus.remarks]]
    network = HeadNetwork(corpus.batch(_drawn(messages.float(), 600)), corpus.skill_inputs[skills])
    steps = max(round(STEPS * effort), 20)
    optimizer = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 50, 1 - step / steps)
    )
    task_weights = _task_weights(tasks)

    for _ in range(steps):
        parts = [_part(corpus, tasks[place]) for place in _drawn(task_weights, TASKS_PER_STEP).tolist()]
        asking = torch.cat(
            [_drawn(with_kinds, KIND_PROMPTS), remarks[torch.randperm(len(remarks))[:REMARKS]]]
        )
        offered = _drawn(offering, KIND_SKILLS)
        parts.append(Task("", asking, offered, _pair_targets(corpus.asked[asking], corpus.offered[offered])))
        loss = _loss(network, corpus, parts)
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimizer.step()
        schedule.step()
    return network.eval()


def _loss(network: HeadNetwork, corpus: Corpus, parts: Sequence[Task]) -> Tensor:
    """The last part holds the pairs by kinds of work."""
    rows, columns = torch.cat([part.messages for part in parts]), torch.cat([part.skills for part in parts])
    batch = corpus.batch(rows)
    (intents, clauses), offers = network.messages(batch), network.skills(corpus.skill_inputs[columns])
    moves = corpus.moves[rows, None]
    loss = _cross_entropy(intents[:, MOVES], (moves == torch.arange(4)).where(moves >= 0, torch.nan)) / 2
    loss += KIND_WEIGHT * _cross_entropy(intents[:, KINDS], corpus.asked[rows])
    loss += KIND_WEIGHT * _cross_entropy(offers[:, KINDS], corpus.offered[columns])
    first = 0
    for part, skills in zip(parts, torch.split(offers, [len(part.skills) for part in parts]), strict=True):
        owners, messages = (
            batch.message_of_clause - first,
            intents[first : (first := first + len(part.messages))],
        )
        is_own = (owners >= 0) & (owners < len(messages))
        overlaps = corpus.overlaps(part.messages, part.skills)
        scores = log_odds(messages, clauses[is_own], owners[is_own], skills, overlaps)
        if part is parts[-1]:
            loss += PAIR_WEIGHT * _cross_entropy(scores, part.targets)
        else:
            own = _cross_entropy(scores, part.targets) + RANK_WEIGHT * _rank_loss(scores, part.targets)
            loss += own / TASKS_PER_STEP
    return loss


def _task_weights(tasks: Sequence[Task]) -> Tensor:
    totals: Counter[str] = Counter()
    sizes = [round(len(task.messages) ** 0.5) for task in tasks]
    for task, size in zip(tasks, sizes, strict=True):
        totals[task.kind] += size
    kinds = (task.kind for task in tasks)
    return torch.tensor([SHARES[kind] * size / totals[kind] for kind, size in zip(kinds, sizes, strict=True)])


def _part(corpus: Corpus, task: Task) -> Task:
    """Some prompts, with a leaning to those that need a skill, and the skills that matter most for them."""
    rows = _drawn(1 + (task.targets == 1).any(1).float(), PROMPTS_PER_TASK)
    messages, skills, targets = task.messages[rows], task.skills, task.targets[rows]
    if len(skills) > SKILLS_PER_TASK:
        interest = 100 * targets.nan_to_num().amax(0) + corpus.overlaps(messages, skills).sum(2).amax(0)
        columns = (interest + 4 * torch.rand(len(skills))).argsort(descending=True)[:SKILLS_PER_TASK]
        skills, targets = skills[columns], targets[:, columns]
    return Task(task.kind, messages, skills, targets)


def _pair_targets(asked: Tensor, offered: Tensor) -> Tensor:
    """A prompt needs a general skill for a kind that it asks for. Whether it needs a tied one is unknown."""
    asked = asked.nan_to_num()  # a remark asks for none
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
