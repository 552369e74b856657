"""From a message to a decision.

A `Snapshot` is a library with its index: everything that a decision reads. It is replaced, never changed.
Every surface calls `Snapshot.route`, which lists the steps in order.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import islice
from os import PathLike
from typing import TypedDict, Unpack

from skill_router.configuration.config import Config
from skill_router.configuration.locations import StrPath
from skill_router.library.build import Toolset
from skill_router.library.library import Library
from skill_router.library.tools import tools_of
from skill_router.library.trust import is_trusted, may_change
from skill_router.routing.budget import Form, Limits, Packing
from skill_router.routing.lessons import Advice, Lessons
from skill_router.routing.meaning import FOLLOWED_TURNS, Match, Meaning
from skill_router.routing.parsed_message import ParsedMessage, parse_message
from skill_router.routing.picks import Pick, Picks, restriction
from skill_router.routing.reading import without_prohibitions
from skill_router.routing.refusals import REMEMBERED_TURNS, Refusals
from skill_router.routing.search import search
from skill_router.routing.sensitivity import checked
from skill_router.routing.session import Session
from skill_router.routing.triggers import Situation, fired, has_triggers
from skill_router.text.tokens import TokenCounter
from skill_router.text.user_text import Message, agent_text, user_text, user_turns
from skill_router.text.variables import Variables
from skill_router.text.wrappers import SEPARATOR, full_block, pointer_block
from skill_router.values.decision import (
    RANKING_LENGTH,
    Decision,
    Dropped,
    Level,
    Overflow,
    Ranked,
    Sensitivity,
)
from skill_router.values.errors import Diagnostic, MeaningUnavailable
from skill_router.values.reasons import Reason, Why, WhyNot
from skill_router.values.skill import Skill


class RouteOptions(TypedDict, total=False):
    budget: int | None
    max_skills: int | None
    overflow: Overflow | None
    sensitivity: Sensitivity | None
    files: Sequence[StrPath]
    markers: Sequence[str]  # a project's go.mod, package.json and the like: evidence for meaning only
    entity: str | None
    module: str | None
    variables: Mapping[str, str] | None
    only: Iterable[str] | None
    priors: Mapping[str, float] | None


def ids_of(only: Iterable[str]) -> frozenset[str]:
    return frozenset([only] if isinstance(only, str) else only)


@dataclass(frozen=True, slots=True)
class Request:
    """A message, its history and the caller's options, in the form that routing uses."""

    typed: str  # what the user typed
    turns: Sequence[ParsedMessage]  # this message, then the earlier ones, newest first
    refusals: Refusals
    situation: Situation
    session: Session
    sensitivity: Sensitivity

    def refuses(self, skill: Skill, match: Match | None) -> bool:
        is_follow_up = match is not None and match.reason.kind in (Why.FOLLOW_UP, Why.OFFERED)
        return self.refusals.covers(skill, as_follow_up=is_follow_up)


@dataclass(frozen=True)
class Snapshot:
    config: Config
    library: Library
    meaning: Meaning | None  # None when it has no skill to choose from
    count_tokens: TokenCounter
    variables: Variables
    diagnostics: tuple[Diagnostic, ...]
    lessons: Lessons | None = None

    def route(
        self,
        message: str,
        history: Iterable[Message],
        in_context: Mapping[str, Level],
        form: Form | None = None,
        /,
        **options: Unpack[RouteOptions],
    ) -> Decision:
        """`in_context` is what the model already has, and `form` writes the skills that are selected."""
        if unknown := options.keys() - RouteOptions.__optional_keys__:
            raise TypeError(f"route() got an unexpected keyword argument {min(unknown)!r}")
        if (only := options.pop("only", None)) is not None:
            return self.among(only).route(message, history, in_context, form, **options)
        form = form or Blocks(self, self.variables.plus(options.get("variables")))

        # 1. Find what the user typed, and the skills that it mentions or refuses.
        request = self._request(message, history, options)
        # 2. Score the skills by meaning, and apply the user's lessons.
        matches, advice, warnings = self._try_matches(request)
        # 3. Merge mentions, triggers and meaning into one list, in order of priority.
        picks = self._picks(request, matches, advice)
        # 4. Fit that list into the budget.
        packing = Packing(picks.ordered, *self._limits(options), in_context, form)

        dropped = (*picks.refused.items(), *packing.dropped.items())
        in_full = [self.library.skills[skill.id] for skill in packing.selected if skill.level == "full"]
        ranking = [Ranked(match.id, match.confidence) for match in matches if not match.barred]
        return Decision(
            selected=tuple(packing.selected),
            dropped=tuple(Dropped(name, str(reason)) for name, reason in dropped),
            ranking=tuple(ranking[:RANKING_LENGTH]),
            context=packing.context,
            tokens=form.count(packing.context) if packing.selected else 0,
            tools=tools_of(in_full),
            warnings=warnings,
        )

    def _request(self, message: str, history: Iterable[Message], options: RouteOptions) -> Request:
        typed, history = user_text(message), list(history)
        earlier = islice(user_turns(history), max(self.config.for_mentions.mention_turns, REMEMBERED_TURNS))
        turns = [parse_message(text, self.library) for text in (typed, *earlier)]
        files = options.get("files") or ()
        paths = list(map(str, [files] if isinstance(files, str | PathLike) else files))
        markers, priors = options.get("markers", ()), options.get("priors") or {}
        earlier_texts = [without_prohibitions(turn.text) for turn in turns[1 : 1 + FOLLOWED_TURNS]]
        return Request(
            typed=typed,
            turns=turns,
            refusals=Refusals(self.library, turns),
            situation=Situation(paths, options.get("entity"), options.get("module")),
            session=Session(earlier_texts, agent_text(history), [*paths, *markers], priors),
            sensitivity=checked(options.get("sensitivity") or self.config.sensitivity),
        )

    def _try_matches(self, request: Request) -> tuple[list[Match], Advice, tuple[str, ...]]:
        """With warnings. If the encoder fails, routing goes on without meaning."""
        try:
            return *self._matches(request, without_prohibitions(request.turns[0].text)), ()
        except MeaningUnavailable as error:
            return [], Advice((), self.library.skills), (f"{error}, so only mentions and triggers count",)

    def _matches(self, request: Request, text: str) -> tuple[list[Match], Advice]:
        """The skills that match by meaning, best first, and what the lessons say about the message."""
        meaning, skills = self.meaning and self.meaning.at(request.sensitivity), self.library.skills
        # Refused skills stay among the candidates. Otherwise an unrelated skill would rank first instead.
        barred = partial(restriction, situation=request.situation)
        matches = meaning.matches(text, barred, request.session) if meaning else []
        if not (meaning and text and self.lessons):
            return matches, Advice((), skills)
        advice = self.lessons.advice(request.typed, meaning.read(text).embedding, skills)
        return advice.applied(matches, meaning.tuning, barred), advice

    def _picks(self, request: Request, matches: Sequence[Match], advice: Advice) -> Picks:
        now, skills = request.turns[0], self.library.skills
        picks = Picks(self.library, request.situation, request.refusals)
        picks.add_mentions(now.mentions)
        picks.add_always_on(skill for skill in self._with_triggers if skill.always)
        for trigger in fired(self._with_triggers, now.text, request.situation):
            if overruled := advice.overrules(trigger):
                picks.refuse(trigger.skill.id, overruled)
            else:
                picks.add_triggers([trigger], matches)
        for match in matches:
            if match.level and request.refuses(skills[match.id], match):
                picks.refuse(match.id, Reason(WhyNot.REFUSED))
            else:
                picks.add_meaning([match])
        picks.add_mentions(self._earlier_mentions(request), earlier=True)
        picks.add_dependencies()
        return picks

    def _earlier_mentions(self, request: Request) -> Iterator[str]:
        """The ids mentioned in recent turns, unless the user has refused them since."""
        config, turns = self.config, request.turns
        for age, turn in enumerate(turns[1 : 1 + config.for_mentions.mention_turns], 1):
            for skill in filter(None, map(self.library.find, turn.mentions)):
                # A project may shorten `mention_turns`, but only for its own skills.
                has_expired = age > config.mention_turns and not is_trusted(skill)
                is_refused = any(request.refusals.is_refused_in(later, skill) for later in turns[:age])
                if not has_expired and not is_refused:
                    yield skill.id

    def _limits(self, options: RouteOptions) -> tuple[Limits, Limits]:
        """The limits for automatic picks, and those for mentions, which a project's config cannot lower."""
        budget, max_skills = options.get("budget"), options.get("max_skills")
        automatic, for_mentions = (
            Limits(
                allowed.budget if budget is None else budget,
                allowed.max_skills if max_skills is None else max_skills,
                options.get("overflow") or self.config.overflow,
            )
            for allowed in (self.config, self.config.for_mentions)
        )
        return automatic, for_mentions

    def search(self, message: str, history: Iterable[Message], k: int) -> tuple[Ranked, ...]:
        """The best `k` skills that the user has not refused, with no threshold and no budget."""
        request = self._request(message, history, {"sensitivity": "balanced"})
        matches, _ = self._matches(request, request.turns[0].text)
        by_id = {match.id: match for match in matches}

        def is_refused(skill: Skill) -> bool:
            return request.refuses(skill, by_id.get(skill.id))

        return search(self.library, self.meaning, request.turns[0].text, matches, k, is_refused)

    def among(self, only: Iterable[str] | None) -> "Snapshot":
        """As if the library held only the skills with these ids, but with no new index."""
        return self if only is None else self._subset(ids_of(only))

    def block(self, skill: Skill, level: Level, variables: Variables) -> str:
        """A skill as the model reads it."""
        if level == "pointer":
            return pointer_block(skill, variables.fill(skill.description))
        parts = [self.library.body(skill), *(toolset.body for toolset in self.toolsets_of(skill))]
        if skill.files:
            lines = (f"- {path}: {about}".removesuffix(": ") for path, about in skill.files.items())
            parts.append("\n".join(["Files in this skill's folder:", *lines]))
        return full_block(skill, variables.fill(SEPARATOR.join(filter(None, parts))))

    def toolsets_of(self, skill: Skill) -> list[Toolset]:
        """A project's toolsets serve only its own skills."""
        named = filter(None, map(self.library.toolsets.get, skill.toolsets))
        return [toolset for toolset in named if may_change(skill, by_trusted=is_trusted(toolset))]

    @cached_property
    def of_tools(self) -> "Snapshot":
        """A snapshot of only the skills that came from lists of tools."""
        library = self.library
        ids = [id for id, skill in library.skills.items() if library.definition(skill) is not None]
        return self if len(ids) == len(library.skills) else self.among(ids)

    @cached_property
    def _subset(self) -> Callable[[frozenset[str]], "Snapshot"]:
        @lru_cache(maxsize=32)  # users share a few sets of permissions
        def subset(ids: frozenset[str]) -> Snapshot:
            library = self.library.among(ids)
            return replace(self, library=library, meaning=self.meaning and self.meaning.among(library.skills))

        return subset

    @cached_property
    def _with_triggers(self) -> list[Skill]:
        """The few skills that are always on or have triggers, so that no message scans the whole library."""
        skills = (skill for skill in self.library.skills.values() if skill.always or has_triggers(skill))
        return sorted((skill for skill in skills if skill.active), key=lambda skill: -skill.priority)


@dataclass(frozen=True, slots=True)
class Blocks:
    """The usual form of a decision's context: each skill's body, or a pointer to it, between tags."""

    snapshot: Snapshot
    variables: Variables
    max_bytes: int | None = None

    def levels(self, pick: Pick) -> Sequence[Level]:
        return ("full", "pointer") if pick.level == "full" else ("pointer",)

    def render(self, pick: Pick, level: Level) -> str:
        return self.snapshot.block(pick.skill, level, self.variables)

    def count(self, text: str) -> int:
        return self.snapshot.count_tokens(text)
