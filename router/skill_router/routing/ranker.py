"""The fitted model: four small networks, as plain data. `models/` has its card and its script."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from skill_router.index.encoders import Vectors
from skill_router.routing.features import Evidence, Features, softmax
from skill_router.routing.tuning import Tuning

NETWORKS = ("choice", "gate", "clause", "follow_up")
LIKELY = 0.5

Confidences = dict[int, float]  # a confidence for each likely skill's row


@dataclass(frozen=True, slots=True)
class Network:
    """A linear model, and beside it one hidden layer."""

    inputs: tuple[str, ...]
    weights: Vectors  # a row for each input and one for the bias; the first column is the linear model
    output: Vectors  # a weight for each other column

    @classmethod
    def of(cls, data: Any) -> Self:
        rows = [*data["inputs"].values(), data["bias"]]
        return cls(tuple(data["inputs"]), np.array(rows), np.array(data["output"]))

    def scores(self, features: Features) -> Any:
        sums = table(features, self.inputs) @ self.weights[:-1] + self.weights[-1]
        return sums[:, 0] + np.tanh(sums[:, 1:]) @ self.output

    def chances(self, features: Features) -> list[float]:
        return list(map(float, (1 + np.tanh(self.scores(features) / 2)) / 2))


def table(features: Features, names: tuple[str, ...]) -> Vectors:
    """Indexed [candidate, feature]. The first feature tells how many candidates there are."""
    values = np.empty((np.size(features[names[0]]), len(names)), dtype=np.float32)
    for column, name in enumerate(names):
        values[:, column] = features[name]
    return values


@dataclass(frozen=True, slots=True)
class Assessment:
    """What the ranker makes of one text by itself."""

    evidence: Evidence
    fit: float  # the chance that any skill fits
    confidences: Confidences  # that chance, shared among the candidates; best first


@dataclass(frozen=True, slots=True)
class Ranker:
    choice: Network  # which candidate fits best?
    gate: Network  # does any?
    clause: Network  # is a clause's skill wanted as well?
    follow_up: Network  # does the message go on with the earlier task?
    tuning: Tuning
    scale: str = ""  # names the encoder and the weights, and so what a tuning file's numbers apply to

    @classmethod
    def of(cls, data: Any, scale: str = "") -> Self:
        choice, gate, clause, follow_up = (Network.of(data[name]) for name in NETWORKS)
        return cls(choice, gate, clause, follow_up, Tuning(**data["tuning"]), scale)

    @property
    def reads_work(self) -> bool:
        return "work" in self.choice.inputs

    def assess(self, evidence: Evidence) -> Assessment:
        shares = softmax(self.choice.scores({**evidence.of_skills, **evidence.of_message}))
        fit = self.gate.chances(gate_features(evidence, shares))[0]
        order = np.argsort(-shares, kind="stable")
        confidences = dict(zip(evidence.rows[order].tolist(), (fit * shares[order]).tolist(), strict=True))
        return Assessment(evidence, fit, confidences)


def gate_features(evidence: Evidence, shares: Vectors) -> Features:
    """The evidence for the likely choice, whichever that is."""
    expected = {name: shares @ values for name, values in evidence.of_skills.items()}
    return {**expected, **evidence.of_message, "best_share": shares.max()}


def held_to_surest(confidences: Confidences, *readings: float) -> Confidences:
    """Doubts do not add up: unless some reading of a message is likely to need a skill, the surest stands."""
    surest, total = max(readings), sum(confidences.values())
    if surest >= LIKELY or total <= surest:
        return confidences
    return {row: chance * surest / total for row, chance in confidences.items()}


def best_of(confidences: Confidences) -> tuple[int, float]:
    return max(confidences.items(), key=lambda item: item[1])


def log_odds(chance: Any) -> Any:
    return np.log((chance + 0.01) / (1.01 - chance))
