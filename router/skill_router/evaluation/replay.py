"""Deciding a message again under another tuning, without ranking it again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self, cast

from skill_router.routing.meaning import Barred, Match, Meaning
from skill_router.routing.session import Session
from skill_router.routing.snapshot import Snapshot
from skill_router.routing.tuning import Tuning
from skill_router.text.user_text import Message
from skill_router.values.decision import Decision
from skill_router.values.reasons import Why

UNCALIBRATED = Tuning(silence=1, pointer=1, full=1)  # under which a confidence is the ranker's own chance


class Replay:
    """A router whose `tuning` can be changed. Triggers, pins and the budget run as they always do."""

    def __init__(self, uncalibrated: Snapshot) -> None:
        self.tuning = UNCALIBRATED
        self._meaning, self._skills = uncalibrated.meaning, uncalibrated.library.skills
        self._snapshot = replace(uncalibrated, meaning=cast(Meaning, self))
        self._ranked: dict[tuple[str, ...], list[Match]] = {}

    def route(self, message: str, /, *, history: Sequence[Message]) -> Decision:
        return self._snapshot.route(message, history, {})

    def at(self, sensitivity: str) -> Self:
        """A tuning is fitted for "balanced", and the others move from there."""
        return self

    def warnings(self, text: str) -> tuple[str, ...]:
        return ()

    def matches(self, text: str, earlier: Sequence[str], barred: Barred, session: Session) -> list[Match]:
        if (key := (text, session.agent_message, *earlier)) not in self._ranked:
            found = self._meaning.matches(text, earlier, barred, session) if self._meaning else []
            self._ranked[key] = [match for match in found if not match.barred]
        ranked = self._ranked[key]
        judged = self.tuning.judge(
            [match.confidence for match in ranked], [self._skills[match.id].threshold for match in ranked]
        )
        return [
            Match(match.id, confidence, level or ("pointer" if match.reason.kind is Why.PRODUCT else None))
            for match, (confidence, level) in zip(ranked, judged, strict=True)
        ]
