"""The ranker's four networks, each fitted on what those before it make of the episodes."""

from collections.abc import Sequence

import numpy as np
import torch
from catalogues import is_single
from episodes import Episode
from networks import either, fit_network

from skill_router.routing.candidates import CANDIDATES
from skill_router.routing.clauses import clause_features, clauses
from skill_router.routing.features import softmax
from skill_router.routing.follow_ups import FOLLOWED_TURNS, follow_up_features, topic_of
from skill_router.routing.ranker import Confidences, Network, Ranker, gate_features, table
from skill_router.text.user_text import user_turns

# Features of the message alone cannot tell candidates apart, but they can shift what counts.
CHOICE_CONTEXT = ("usual_length", "word_count", "skill_count", "foreign_words")
NOT_FOR_GATE = ("pairs_relative", "excluded_words", "description_distinctive", "opening_words")
FOLLOW_UP_ROUNDS = 2


def fit_choice(episodes: Sequence[Episode], without: Sequence[str] = ()) -> dict:
    episodes = [e for e in episodes if is_single(e.case) and np.isin(e.evidence().rows, e.relevant).any()]
    inputs = tuple(
        name for name in (*episodes[0].evidence().of_skills, *CHOICE_CONTEXT) if name not in without
    )
    values = np.full((len(episodes), CANDIDATES, len(inputs)), np.nan, dtype=np.float32)
    right = torch.zeros(len(episodes), CANDIDATES)
    for number, episode in enumerate(episodes):
        found = episode.evidence()
        values[number, : len(found.rows)] = table({**found.of_skills, **found.of_message}, inputs)
        right[number, : len(found.rows)] = torch.tensor(np.isin(found.rows, episode.relevant))
    padding = torch.tensor(np.isnan(values[..., 0]))

    def loss(scores, batch):
        shares = scores.masked_fill(padding[batch], -1e4).softmax(dim=1)
        return -((shares * right[batch]).sum(dim=1) + 1e-3).log()

    return fit_network(inputs, values, [e.weight for e in episodes], loss, hidden=16, decay=1.5e-3)


def fit_gate(episodes: Sequence[Episode], choice: Network) -> dict:
    episodes = [e for e in episodes if is_single(e.case) and e.case.relevant is not None]
    examples = []
    for found in (episode.evidence() for episode in episodes):
        examples.append(gate_features(found, softmax(choice.scores({**found.of_skills, **found.of_message}))))
    inputs = tuple(name for name in examples[0] if name not in NOT_FOR_GATE)
    values = np.concatenate([table(example, inputs) for example in examples])
    loss = either([[0.0, 1.0] if episode.relevant else [1.0, 0.0] for episode in episodes])
    return fit_network(inputs, values, [e.weight for e in episodes], loss, hidden=16, decay=3e-4)


def fit_clause(episodes: Sequence[Episode], ranker: Ranker) -> dict:
    tables, merits, weights = [], [], []
    for episode in episodes:
        if episode.case.history or episode.foreign or episode.case.relevant is None:
            continue
        index, whole = episode.catalogue.index, ranker.assess(episode.evidence())
        for clause in clauses(index, episode.case.query, whole):
            rows, features = clause_features(index, whole, ranker.assess(episode.evidence(clause)))
            tables.append(table(features, tuple(features)))
            for row in rows:
                already = whole.confidences.get(row, 0)
                merits.append([already, 1.0] if row in episode.relevant else [1 - already, 0.0])
                weights.append(episode.weight)
    return fit_network(tuple(features), np.concatenate(tables), weights, either(merits), hidden=8, decay=3e-4)


def fit_follow_up(episodes: Sequence[Episode], ranker: Ranker) -> dict:
    episodes = [episode for episode in episodes if episode.case.history]
    dialogues = []
    for episode in episodes:
        earlier = list(user_turns(episode.case.history))[:FOLLOWED_TURNS]
        texts = [*reversed(earlier), episode.case.query]
        dialogues.append([ranker.assess(episode.evidence(text)) for text in texts])

    # The topic before a turn depends on the network itself, which starts out undecided.
    network = Network(("fit",), np.zeros((2, 1)), np.zeros(0))
    weights = [episode.weight for episode in episodes]
    for _ in range(FOLLOW_UP_ROUNDS):
        tables, merits = [], []
        for episode, turns in zip(episodes, dialogues, strict=True):
            topic = topic_of(episode.catalogue.index, network, turns[:-1])
            features = follow_up_features(episode.catalogue.index, turns, topic)
            tables.append(table(features, tuple(features)))
            merits.append([_merit(each, episode.relevant) for each in (turns[-1].confidences, topic)])
        values = np.concatenate(tables)
        fitted = fit_network(tuple(features), values, weights, either(merits), hidden=8, decay=1e-3)
        network = Network.of(fitted)
    return fitted


def _merit(confidences: Confidences, relevant: Sequence[int]) -> float:
    """The chance given to the right answer."""
    return sum(confidences.get(row, 0) for row in relevant) if relevant else 1 - sum(confidences.values())
