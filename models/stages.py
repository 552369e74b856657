"""The ranker's four networks, each fitted on what those before it make of the episodes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from episodes import Episode
from networks import fit_network, yes_or_no

from skill_router.routing.candidates import CANDIDATES
from skill_router.routing.clauses import clause_features, clauses
from skill_router.routing.features import softmax
from skill_router.routing.follow_ups import FOLLOWED_TURNS, follow_up_features, followed
from skill_router.routing.ranker import Network, Ranker, gate_features, table
from skill_router.routing.typed import user_turns

# Features of the message alone cannot tell candidates apart, but they can shift what counts.
CHOICE_CONTEXT = ("usual_length", "word_count", "skill_count", "foreign_words")
NOT_FOR_GATE = ("pairs_relative", "excluded_words", "description_telling", "opening_words")
FOLLOW_UP_ROUNDS = 2


def fit_choice(episodes: Sequence[Episode]) -> dict:
    episodes = [e for e in episodes if e.is_single and (e.relevant or e.forbidden)]
    inputs = (*episodes[0].evidence().of_skills, *CHOICE_CONTEXT)
    values = np.full((len(episodes), CANDIDATES, len(inputs)), np.nan, dtype=np.float32)
    right, wrong = torch.zeros(2, len(episodes), CANDIDATES)
    for number, episode in enumerate(episodes):
        found = episode.evidence()
        used = number, slice(len(found.rows))
        values[used] = table({**found.of_skills, **found.of_message}, inputs)
        right[used] = torch.tensor(np.isin(found.rows, episode.relevant))
        wrong[used] = torch.tensor(np.isin(found.rows, episode.forbidden))
    padding = torch.tensor(np.isnan(values[..., 0]))

    def loss(scores, batch):
        shares = scores.masked_fill(padding[batch], -1e4).softmax(dim=1)
        found = right[batch].amax(dim=1) * ((shares * right[batch]).sum(dim=1) + 1e-4).log()
        return -found - (1.1 - (shares * wrong[batch]).sum(dim=1)).log()

    return fit_network(inputs, values, [e.weight for e in episodes], loss, hidden=12, decay=1e-3)


def fit_gate(episodes: Sequence[Episode], choice: Network) -> dict:
    episodes = [e for e in episodes if e.is_single and e.case.relevant is not None]
    examples = []
    for found in (episode.evidence() for episode in episodes):
        examples.append(gate_features(found, softmax(choice.scores({**found.of_skills, **found.of_message}))))
    inputs = tuple(name for name in examples[0] if name not in NOT_FOR_GATE)
    values = np.concatenate([table(example, inputs) for example in examples])
    loss = yes_or_no([bool(episode.relevant) for episode in episodes])
    return fit_network(inputs, values, [e.weight for e in episodes], loss, hidden=16, decay=3e-4)


def fit_clause(episodes: Sequence[Episode], ranker: Ranker) -> dict:
    tables, answers, weights = [], [], []
    for episode in episodes:
        if episode.case.history or episode.foreign or episode.case.relevant is None:
            continue
        index, whole = episode.catalogue.index, ranker.read(episode.evidence())
        for clause in clauses(index, episode.case.query, whole):
            rows, features = clause_features(index, whole, ranker.read(episode.evidence(clause)))
            tables.append(table(features, tuple(features)))
            answers += [row in episode.relevant for row in rows]
            weights += [episode.weight] * len(rows)
    return fit_network(
        tuple(features), np.concatenate(tables), weights, yes_or_no(answers), hidden=8, decay=3e-4
    )


def fit_follow_up(episodes: Sequence[Episode], ranker: Ranker) -> dict:
    episodes = [episode for episode in episodes if episode.case.history]
    dialogues = []
    for episode in episodes:
        earlier = list(user_turns(episode.case.history))[:FOLLOWED_TURNS]
        dialogues.append(
            [ranker.read(episode.evidence(text)) for text in [*reversed(earlier), episode.case.query]]
        )

    # What was believed before a turn depends on the network itself, which starts as an even mix.
    network = Network(("fit",), np.zeros((2, 1)), np.zeros(0))
    for _ in range(FOLLOW_UP_ROUNDS):
        tables, merits = [], []
        for episode, (*turns, newest) in zip(episodes, dialogues, strict=True):
            index = episode.catalogue.index
            before = followed(index, network, turns, turns[-1].belief)
            features = follow_up_features(index, newest, before)
            tables.append(table(features, tuple(features)))
            merits.append([_merit(belief, episode.relevant) for belief in (newest.belief, before)])
        loss = _mixture_loss(torch.tensor(merits))
        weights = [episode.weight for episode in episodes]
        fitted = fit_network(tuple(features), np.concatenate(tables), weights, loss, hidden=8, decay=1e-3)
        network = Network.of(fitted)
    return fitted


def _merit(belief: dict[int, float], relevant: Sequence[int]) -> float:
    """The chance that a belief gives to the right answer."""
    return sum(belief.get(row, 0) for row in relevant) if relevant else 1 - sum(belief.values())


def _mixture_loss(merits: torch.Tensor):
    return lambda scores, batch: -(torch.lerp(*merits[batch].T, scores.sigmoid()) + 0.01).log()
