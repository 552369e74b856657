"""The ranker's four networks, each fitted on what those before it make of the episodes."""

import zlib
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
import torch
from catalogues import is_single
from episode import Episode
from networks import Fitted, either, fit_network, likelihood

from skill_router.routing.candidates import BY_SUBJECT, CANDIDATES
from skill_router.routing.clauses import clause_features, clauses
from skill_router.routing.features import softmax
from skill_router.routing.follow_ups import follow_up_features, topic_of
from skill_router.routing.meaning import FOLLOWED_TURNS
from skill_router.routing.ranker import Confidences, Network, Ranker, gate_features, table
from skill_router.routing.tuning import Tuning
from skill_router.text.user_text import user_turns

# On held-out suites, these keep off-topic under 5%, near misses near 18% and full precision near 91%.
THRESHOLDS = Tuning(silence=0.39, pointer=0.15, full=0.48)
# Features of the message alone cannot tell candidates apart, but they can shift what counts.
CHOICE_CONTEXT = ("usual_length", "word_count", "skill_count", "foreign_words", "asks_for_work")
NOT_FOR_GATE = ("pairs_relative", "excluded_words", "description_distinctive", "opening_words")
GATE_WEIGHTS = {"session": 2}  # adds 2 points of recall; at 4, the skill suites lose 2 of served
FOLLOW_UP_ROUNDS = 2
NEED_WEIGHT = 2  # an old topic that hides a new need is the worse mistake
CLAUSE_STEP = 3  # each clause costs an embedding, and so small a network needs only some episodes
ACCEPTABLE = 0.4  # how right it is to send a skill that is not needed, but no annoyance
UNDECIDED = Network(("fit",), np.zeros((2, 1), np.float32), np.zeros(0, np.float32))


def fit_ranker(episodes: Sequence[Episode], effort: float = 1) -> dict[str, Any]:
    """The data that `Ranker.of` reads."""
    choice = fit_choice(episodes, effort=effort)
    gate = fit_gate(episodes, Network.of(choice), effort)
    reader = Ranker(Network.of(choice), Network.of(gate), UNDECIDED, UNDECIDED, THRESHOLDS)
    rest = {
        "clause": fit_clause(episodes, reader, effort),
        "follow_up": fit_follow_up(episodes, reader, effort),
    }
    return {"tuning": asdict(THRESHOLDS), "choice": choice, "gate": gate, **rest}


def fit_choice(episodes: Sequence[Episode], without: Sequence[str] = (), effort: float = 1) -> Fitted:
    episodes = [e for e in episodes if is_single(e.case) and _rightness(e).any()]
    _require(episodes, "a request for one skill")
    inputs = tuple(
        name for name in (*episodes[0].evidence().of_skills, *CHOICE_CONTEXT) if name not in without
    )
    values = np.full((len(episodes), CANDIDATES + BY_SUBJECT, len(inputs)), np.nan, dtype=np.float32)
    rightness = np.zeros(values.shape[:2], np.float32)
    for number, episode in enumerate(episodes):
        found = episode.evidence()
        values[number, : len(found.rows)] = table({**found.of_skills, **found.of_message}, inputs)
        rightness[number, : len(found.rows)] = _rightness(episode)
    padding, right = torch.tensor(np.isnan(values[..., 0])), torch.tensor(rightness)

    def loss(scores: torch.Tensor, batch: torch.Tensor) -> torch.Tensor:
        shares = scores.masked_fill(padding[batch], -1e4).softmax(dim=1)
        return -((shares * right[batch]).sum(dim=1) + 1e-3).log()

    weights = rightness.max(axis=1) * [episode.weight for episode in episodes]
    return fit_network(inputs, values, weights.tolist(), loss, hidden=16, decay=3e-3, effort=effort)


def fit_gate(episodes: Sequence[Episode], choice: Network, effort: float) -> Fitted:
    episodes = [e for e in episodes if is_single(e.case) and e.case.relevant is not None]
    examples, targets = [], []
    for episode in episodes:
        found = episode.evidence()
        shares = softmax(choice.scores({**found.of_skills, **found.of_message}))
        examples.append(gate_features(found, shares))
        # A session's prompt asks for so much that a skill may fit, and yet not the one that we would send.
        targets.append(
            float(_rightness(episode)[shares.argmax()] if episode.case.session else bool(episode.relevant))
        )
    inputs = tuple(name for name in examples[0] if name not in NOT_FOR_GATE)
    values = np.concatenate([table(example, inputs) for example in examples])
    return fit_network(
        inputs,
        values,
        [e.weight * GATE_WEIGHTS.get(e.kind, 1) for e in episodes],
        likelihood(targets),
        hidden=16,
        decay=1e-3,
        effort=effort,
    )


def fit_clause(episodes: Sequence[Episode], ranker: Ranker, effort: float) -> Fitted:
    tables, merits, weights = [], [], []
    for episode in episodes:
        case = episode.case
        if episode.kind != "several" and zlib.crc32(case.query.encode(errors="replace")) % CLAUSE_STEP:
            continue
        if (case.history and not case.session) or episode.foreign or case.relevant is None:
            continue
        whole = ranker.assess(episode.evidence())
        weight = episode.weight * (1 if episode.kind == "several" else CLAUSE_STEP)
        for clause in clauses(episode.index, case.query, whole):
            rows, features = clause_features(episode.index, whole, ranker.assess(episode.evidence(clause)))
            tables.append(table(features, tuple(features)))
            for row in rows:
                already = whole.confidences.get(row, 0)
                merits.append([already, 1.0] if row in episode.relevant else [1 - already, 0.0])
                weights.append(weight * (row not in episode.acceptable))
    _require(tables, "a message with several clauses")
    values = np.concatenate(tables)
    return fit_network(tuple(features), values, weights, either(merits), hidden=8, decay=3e-4, effort=effort)


def fit_follow_up(episodes: Sequence[Episode], ranker: Ranker, effort: float) -> Fitted:
    # A session's labels say when a skill is first needed, but not how long it stays of use.
    episodes = [e for e in episodes if e.case.history and (e.is_need or not e.case.session)]
    _require(episodes, "a message with a history")
    dialogues = []
    for episode in episodes:
        earlier = list(user_turns(episode.case.history[-2 * FOLLOWED_TURNS :]))[:FOLLOWED_TURNS]
        texts = [*reversed(earlier), episode.case.query]
        dialogues.append([ranker.assess(episode.evidence(text)) for text in texts])

    network = UNDECIDED  # the topic before a turn depends on the network itself
    weights = [episode.weight * (NEED_WEIGHT if episode.is_need else 1) for episode in episodes]
    for _ in range(FOLLOW_UP_ROUNDS):
        tables, merits = [], []
        for episode, turns in zip(episodes, dialogues, strict=True):
            topic = topic_of(episode.index, network, turns[:-1])
            features = follow_up_features(episode.index, turns, topic)
            tables.append(table(features, tuple(features)))
            merits.append([_merit(each, episode) for each in (turns[-1].confidences, topic)])
        values = np.concatenate(tables)
        fitted = fit_network(
            tuple(features), values, weights, either(merits), hidden=8, decay=1e-3, effort=effort
        )
        network = Network.of(fitted)
    return fitted


def _require(examples: Sequence[object], what: str) -> None:
    if not examples:
        raise SystemExit(f"Too few labels: one fold's fit never sees {what}. Add suites or labels.")


def _rightness(episode: Episode) -> Any:
    """Of each candidate."""
    rows = episode.evidence().rows.tolist()
    return np.array(
        [1 if row in episode.relevant else ACCEPTABLE * (row in episode.acceptable) for row in rows]
    )


def _merit(confidences: Confidences, episode: Episode) -> float:
    """The chance that they give to a right answer."""
    if episode.relevant:
        return sum(confidences.get(row, 0) for row in episode.relevant)
    return max(0, 1 - sum(confidences.values()))
