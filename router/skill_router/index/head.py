"""The head: an ensemble of small networks that read Granite's hidden states for the work in a text.

Granite is the default encoder. The head runs while a text is embedded, before the scorer.

"Ship it to a PR" and "Open a pull request" share no word and little cosine. The head gives a message and a
skill an intent vector each, and their dot product says whether the one needs the other.
`models/fitting/head_network.py` is one such network in torch, for fitting.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from skill_router.index.encoders import Vectors, unit
from skill_router.index.postings import Rows
from skill_router.index.runtime import matmul

# The parts of an intent vector.
KINDS = slice(0, 48)  # the probability of each kind of work
MOVES = slice(48, 52)  # the probability that a message is new, follows up, accepts an offer or ends a task
OVERLAP_WEIGHTS = slice(52, 56)  # how much the cosine and each measure of shared words count
BIAS, MATCH = 56, slice(57, None)
ATTENTION_HEADS = 16


class Head:
    """A network's weights are indexed [network, input, output]."""

    def __init__(self, weights: Mapping[str, Any]) -> None:
        self._weights = {name: values.astype(np.float32) for name, values in weights.items()}

    def subject(self, states: Vectors, *, query: bool) -> Vectors:
        """Granite's own vector for a text, less what all messages, or all skills, have in common."""
        return unit(unit(states[0, -1]) - self._weights["centres"][int(query)])

    def clause_subjects(self, states: Vectors, starts: Rows) -> Vectors:
        """For each clause, an estimate of the `subject` that it would have alone."""
        return unit(self._linear("clause", span_means(states, starts)))

    def message_intents(self, states: Vectors, starts: Rows) -> Vectors:
        """A row for the whole message, then one for each clause. Each pools its tokens by attention."""
        values = np.maximum(self._linear("token", states.reshape(len(states), -1)), 0)
        attention = np.exp(5 * np.tanh(self._linear("attention", values) / 5))
        attention = attention.repeat(values.shape[2] // ATTENTION_HEADS, axis=2)
        clause_of_token = starts.searchsorted(np.arange(len(states)), side="right")
        rows = np.arange(len(starts) + 1)[:, None]
        holds = ((rows == 0) | (rows == clause_of_token)).astype(np.float32)
        pooled = matmul(holds, attention * values) / matmul(holds, attention)
        hidden = self._linear("pooled", pooled) + self._linear("first", states[:1, -1])
        return _combined(self._linear("message", np.maximum(hidden, 0)))

    def skill_intents(self, inputs: Vectors) -> Vectors:
        """From rows of `skill_input`."""
        return _combined(self._linear("skill", np.maximum(self._linear("heading", inputs), 0)))

    def _linear(self, name: str, values: Vectors) -> Any:
        return matmul(values, self._weights[f"{name}.weight"]) + self._weights[f"{name}.bias"]


def skill_input(states: Vectors, name_tokens: int) -> Vectors:
    """Of "name: description": the first token's last state, and the means over the whole and the name."""
    name = states[: name_tokens + 1][-name_tokens:, 1]
    return np.concatenate([states[0, -1], states.mean(axis=0).ravel(), name.mean(axis=0)])


def span_means(states: Vectors, starts: Rows) -> Any:
    lengths = np.diff(starts, append=len(states)).astype(np.float32)
    return np.add.reduceat(states.reshape(len(states), -1), starts) / lengths[:, None]


def _combined(outputs: Vectors) -> Vectors:
    """The networks' mean. Their MATCH parts are laid end to end, so that a dot product is their mean too."""
    outputs[..., : MOVES.stop] = (1 + np.tanh(outputs[..., : MOVES.stop] / 2)) / 2
    matches = outputs[..., MATCH] / len(outputs) ** 0.5
    return np.hstack([outputs[..., : MATCH.start].mean(axis=0), *matches])
