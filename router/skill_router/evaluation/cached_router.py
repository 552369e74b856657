"""Routing a message again under another tuning, without ranking it again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self, cast

from skill_router.evaluation.outcome import Outcome
from skill_router.routing.meaning import Match, Meaning
from skill_router.routing.sensitivity import adjusted
from skill_router.routing.snapshot import Snapshot
from skill_router.routing.tuning import Tuning
from skill_router.text.user_text import Message
from skill_router.values.decision import Decision, Sensitivity


class CachedRouter:
    """Only the ranking is cached. Mentions, triggers, lessons and the budget run as in a real route."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._meaning = snapshot.meaning and _CachedMeaning(snapshot.meaning)
        self._snapshot = replace(snapshot, meaning=cast(Meaning | None, self._meaning))

    def route(self, message: str, /, *, history: Sequence[Message], tuning: Tuning | None = None) -> Decision:
        """`tuning` is applied to the snapshot's confidences, and is then adjusted for its sensitivity."""
        if self._meaning:
            self._meaning.start(repr((message, history)), tuning)
        return self._snapshot.route(message, history, {})

    def under(self, tuning: Tuning, outcome: Outcome) -> Outcome:
        return outcome.with_decision(
            self.route(outcome.case.query, history=outcome.case.history, tuning=tuning)
        )


class _CachedMeaning:
    """Stands in for a `Meaning`: it ranks each request once, and judges that ranking with `tuning`."""

    def __init__(self, meaning: Meaning) -> None:
        self._meaning = meaning
        self._thresholds = {skill.id: skill.threshold for skill in meaning.skills}
        self._results: dict[tuple[str, ...], Any] = {}
        self.start("", None)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._meaning, name)

    def start(self, request: str, tuning: Tuning | None) -> None:
        self._request = request
        self.tuning = self._balanced = tuning or replace(self._meaning.tuning, slope=1, shift=0)

    def at(self, sensitivity: Sensitivity) -> Self:
        self.tuning = adjusted(self._balanced, sensitivity)
        return self

    def read(self, text: str) -> Any:
        return self._once("read", text)

    def matches(self, text: str, *arguments: Any, **options: Any) -> list[Match]:
        matches: list[Match] = self._once("matches", text, *arguments, **options)
        allowed = [match for match in matches if not match.barred]
        verdicts = self.tuning.judge(
            [match.confidence for match in allowed], [self._thresholds[match.id] for match in allowed]
        )
        judged = [
            replace(match, confidence=confidence, level=level)
            for match, (confidence, level) in zip(allowed, verdicts, strict=True)
        ]
        return judged + [match for match in matches if match.barred]

    def _once(self, method: str, text: str, *arguments: Any, **options: Any) -> Any:
        if (key := (self._request, method, text)) not in self._results:
            self._results[key] = getattr(self._meaning, method)(text, *arguments, **options)
        return self._results[key]
