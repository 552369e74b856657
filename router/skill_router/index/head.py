"""The head: a small network of our own, which reads Granite's hidden states for the work that a text is about.

"Ship it to a PR" and "Open a pull request" share no word and little cosine. The head gives a message and a
skill an intent vector each, and their dot product says whether the one needs the other.
`models/fitting/head_network.py` is the same network in torch, for fitting.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from skill_router.index.encoders import Vectors, unit
from skill_router.index.postings import Rows

# The parts of an intent vector. After the first three, a message's and a skill's differ.
MATCH, BIAS, KINDS = slice(0, 64), 64, slice(65, 113)  # KINDS: the probability of each kind of work
MOVES = slice(113, 117)  # the probability that a message is new, follows up, accepts an offer or ends a task
TRUST = slice(113, 117)  # how much a skill's cosine and each measure of shared words count
INTENT_SIZE = 117
ATTENTION_HEADS = 16


class Head:
    def __init__(self, weights: Mapping[str, Any]) -> None:
        self._weights = {name: values.astype(np.float32) for name, values in weights.items()}

    def subject(self, states: Vectors, *, query: bool) -> Vectors:
        """Granite's own vector for a text, less what all messages, or all skills, have in common."""
        return unit(unit(states[0, -1]) - self._weights["centres"][int(query)])

    def clause_subjects(self, states: Vectors, starts: Rows) -> Vectors:
        """For each clause, an estimate of the `subject` that it would have alone."""
        return unit(self._linear("clause", span_means(states, starts)))

    def message_intents(self, states: Vectors, starts: Rows) -> Vectors:
        """A row for the whole message, then one for each clause."""
        tokens = states.reshape(len(states), -1)
        values = np.maximum(self._linear("token", tokens), 0)
        attention = np.exp(5 * np.tanh(self._linear("attention", values) / 5))
        attention = attention.repeat(values.shape[1] // ATTENTION_HEADS, axis=1)
        sums = np.add.reduceat(np.stack([attention * values, attention]), starts, axis=1)
        weighted, total = np.concatenate([sums.sum(axis=1, keepdims=True), sums], axis=1)
        hidden = self._linear("pooled", weighted / total) + self._linear("first", states[0, -1])
        return _with_probabilities(self._linear("message", np.maximum(hidden, 0)), slice(KINDS.start, None))

    def skill_intents(self, inputs: Vectors) -> Vectors:
        """From rows of `skill_input`."""
        hidden = np.maximum(self._linear("heading", inputs), 0)
        return _with_probabilities(self._linear("skill", hidden), KINDS)

    def _linear(self, name: str, values: Vectors) -> Any:
        return values @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]


def skill_input(states: Vectors, name_tokens: int) -> Vectors:
    """Of "name: description": the first token's last state, and the means over the whole and the name."""
    name = states[: name_tokens + 1][-name_tokens:, 1]
    return np.concatenate([states[0, -1], states.mean(axis=0).ravel(), name.mean(axis=0)])


def span_means(states: Vectors, starts: Rows) -> Any:
    lengths = np.diff(starts, append=len(states)).astype(np.float32)
    return np.add.reduceat(states.reshape(len(states), -1), starts) / lengths[:, None]


def _with_probabilities(outputs: Vectors, part: slice) -> Vectors:
    outputs[..., part] = (1 + np.tanh(outputs[..., part] / 2)) / 2
    return outputs
