"""Fitting the work head: one sigmoid for each pair of a message and a skill."""

import copy
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from head_network import ROW, Checkpoint, Side
from torch import Tensor
from torch.nn import functional

ACCEPTABLE = 0.3  # the target for a skill that is not needed, but no annoyance
# Targets for pairs that were labelled apart: asked and general, nearby and general, asked and tied.
SAME_KIND, NEARBY_KIND, TIED_KIND = 0.6, 0.12, 0.06
COSINE_WEIGHT, BIAS = 8, -6  # the ranker has the cosine too, so the head need only learn what that leaves out
LARGE_CATALOGUE = 150  # a larger one's skills share the weight of this many
WARM_UP_STEPS = 25
IDLE_TOKENS = 30  # of the talk that joins a message; the two must fit in one row


@dataclass(frozen=True)
class Recipe:
    steps: int
    batch: Mapping[str, int]  # how many messages of each origin a step reads
    layer_rate: float = 2e-4
    side_rate: float = 2e-3
    kind_pair_weight: float = 50
    kind_weight: float = 1
    decay: float = 0.05
    joined: float = 0  # the share of short messages that are read amid talk which asks for nothing


class Head(NamedTuple):
    asked: Side
    offered: Side


@dataclass(frozen=True)
class Texts:
    """All messages, or all skills, as the encoder reads them."""

    entries: Sequence[Any]
    states: Sequence[Tensor]
    vectors: Tensor  # centred
    kinds: Tensor  # indexed [text, field, kind]
    has_kinds: Tensor

    @classmethod
    def of(cls, entries: Sequence[Any], read: Sequence[Any], kinds: Sequence[str]) -> Self:
        vectors = torch.tensor(np.array([vector for vector, _ in read]))
        fields = [entry.get("kinds", [(), ()]) for entry in entries]
        marks = np.array(
            [[[kind in field for kind in kinds] for field in both] for both in fields], np.float32
        )
        return cls(
            entries,
            [torch.tensor(states).bfloat16() for _, states in read],
            functional.normalize(vectors - vectors.mean(0)),
            torch.tensor(marks),
            torch.tensor(["kinds" in entry for entry in entries]),
        )

    def visible(self, hiding: Set[str]) -> list[int]:
        return [number for number, entry in enumerate(self.entries) if hiding.isdisjoint(entry["hidden"])]


class Corpus(NamedTuple):
    messages: Texts
    skills: Texts
    catalogues: Mapping[str, list[int]]


def new_head(corpus: Corpus, layers: Sequence[Checkpoint]) -> Head:
    torch.manual_seed(0)
    messages, skills = (torch.cat(list(texts.states[::5])).float() for texts in corpus[:2])
    kinds = corpus.skills.kinds.shape[2]
    return Head(Side(layers, messages, kinds, 0.1 if layers else 0.2), Side((), skills, kinds, 0.3))


def fit_head(start: Head, corpus: Corpus, hiding: Set[str], recipe: Recipe) -> Head:
    """A copy of `start`, fitted on what none of the folds in `hiding` hides."""
    torch.manual_seed(0)
    head, chance = Head(*(copy.deepcopy(side).train() for side in start)), Random(0)
    named = [each for side in head for each in side.named_parameters()]
    layers, rest = (
        [p for name, p in named if name.startswith("layers") == wanted] for wanted in (True, False)
    )
    groups: list[dict[str, Any]] = [{"params": rest, "lr": recipe.side_rate}, {"params": layers}]
    optimiser = torch.optim.AdamW(groups, recipe.layer_rate, weight_decay=recipe.decay, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP_STEPS, 1 - step / recipe.steps)
    )
    visible, skills = corpus.messages.visible(hiding), corpus.skills.visible(hiding)
    streams = [
        _shuffled(
            [n for n in visible if corpus.messages.entries[n]["origin"] == origin],
            recipe.steps * size,
            chance,
        )
        for origin, size in recipe.batch.items()
    ]
    idle = [corpus.messages.states[n] for n in visible if _asks_for_nothing(corpus.messages.entries[n])]

    def amid_talk(states: Tensor) -> Tensor:
        if chance.random() < recipe.joined and len(states) + IDLE_TOKENS < ROW and idle:
            return torch.cat([states, chance.choice(idle)[1:-1][:IDLE_TOKENS]])
        return states

    for step in range(recipe.steps):
        messages = [number for stream in streams for number in stream[step :: recipe.steps]]
        labels, states = _labels(corpus, messages), [amid_talk(corpus.messages.states[n]) for n in messages]
        # Every skill that a message needs, and a third of the others.
        drawn = torch.tensor(skills)
        is_needed = labels[0][:, drawn].amax(0) > 0
        kept = is_needed | (torch.rand(len(drawn)) < 1 / 3)
        if not kept.any():  # among a handful of skills
            continue
        optimiser.zero_grad()
        loss = _loss(head, corpus, messages, states, drawn[kept], 3 - 2 * is_needed[kept], labels, recipe)
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_([*layers, *rest], 1)
        optimiser.step()
        schedule.step()
    return Head(*(side.eval() for side in head))


def _asks_for_nothing(message: Any) -> bool:
    needs_a_skill = any(case["relevant"] for case in message["cases"].values())
    return "kinds" in message and not message["kinds"][0] and not needs_a_skill


def _shuffled(numbers: list[int], length: int, chance: Random) -> list[int]:
    rounds = range(length // len(numbers) + 1 if numbers else 0)
    return [number for _ in rounds for number in chance.sample(numbers, len(numbers))][:length]


def _labels(corpus: Corpus, messages: list[int]) -> tuple[Tensor, Tensor]:
    """Targets and weights, indexed [message, skill], from the catalogues that each was labelled beside."""
    targets, weights = np.zeros((2, len(messages), len(corpus.skills.entries)), np.float32)
    for row, number in enumerate(messages):
        cases = corpus.messages.entries[number]["cases"]
        for name, case in cases.items():
            skills = corpus.catalogues[name]
            weights[row, skills] = case["weight"] * min(1, LARGE_CATALOGUE / len(skills)) / len(cases) ** 0.5
            targets[row, case["acceptable"]] = ACCEPTABLE
            targets[row, case["relevant"]] = 1
            weights[row, case["relevant"]] = case["weight"] / len(cases) ** 0.5
    return torch.from_numpy(targets), torch.from_numpy(weights)


def _loss(
    head: Head,
    corpus: Corpus,
    messages: list[int],
    states: list[Tensor],
    skills: Tensor,
    stands_for: Tensor,
    labels: tuple[Tensor, Tensor],
    recipe: Recipe,
) -> Tensor:
    asked, asked_kinds = head.asked(states)
    offered, offered_kinds = head.offered([corpus.skills.states[number] for number in skills.tolist()])
    cosines = corpus.messages.vectors[messages] @ corpus.skills.vectors[skills].T
    needs = asked @ offered.T + COSINE_WEIGHT * cosines + BIAS
    targets, weights = (each[:, skills] for each in labels)
    loss = (_errors(needs, targets) * weights * stands_for).sum(1).mean()

    asks, offers = corpus.messages.kinds[messages], corpus.skills.kinds[skills]
    (wanted, nearby), (general, tied) = asks.unbind(1), offers.unbind(1)
    matches = [(SAME_KIND, wanted, general), (NEARBY_KIND, nearby, general), (TIED_KIND, wanted, tied)]
    by_kind = torch.stack([target * (one @ other.T > 0) for target, one, other in matches]).amax(0)
    known_messages, known_skills = corpus.messages.has_kinds[messages], corpus.skills.has_kinds[skills]
    shares = (
        known_skills * stands_for * (1 + 3 * general.amax(1))
    )  # general skills are the fewer, and matter more
    loss += recipe.kind_pair_weight * _mean(
        _errors(needs, by_kind), known_messages[:, None] * shares * (weights == 0)
    )

    loss += recipe.kind_weight * _mean(_errors(asked_kinds, asks.flatten(1)).sum(1), known_messages)
    return loss + recipe.kind_weight * _mean(
        _errors(offered_kinds, offers.flatten(1)).sum(1), known_skills * stands_for
    )


def _errors(logits: Tensor, targets: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)
