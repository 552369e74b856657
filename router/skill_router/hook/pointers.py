"""What the model is told: never a skill's body, which would bypass the host's templating and tool grants."""

from collections.abc import Container, Sequence

from skill_router.hook.names import SkillNames
from skill_router.hosts.transcripts.transcript import MENTIONED, POINTERS_HEADING
from skill_router.routing.picks import Pick
from skill_router.text.tokens import estimate_tokens
from skill_router.text.variables import Variables
from skill_router.values.decision import Level
from skill_router.values.reasons import Why
from skill_router.values.skill import Skill
from skill_router.values.unicode import without_surrogates

MAX_BYTES = 10_000  # past it, Claude Code and Codex hand the model only a fragment
MAX_DESCRIPTION_CHARACTERS = 500

# Their skill tool refuses a skill with `paths` until one of their file tools has touched a match.
_HOSTS_THAT_GATE_PATHS = ("claude", "qwen")
_NOT_FROM_THIS_PROMPT = (Why.ALWAYS_ON, Why.FOLLOW_UP, Why.MENTIONED_EARLIER, Why.PATTERNS, Why.NEEDED_BY)


class Pointers:
    """The form of a hook's context: a heading, and a line for each skill."""

    def __init__(self, names: SkillNames, variables: Variables, ignored: Container[str] = ()) -> None:
        """`ignored` are the skills that were pointed to earlier and not loaded."""
        self._names, self._variables, self._ignored = names, variables, ignored
        # Facts, not orders, which could be taken for an injection. No tags, which Gemini CLI would escape.
        self.heading = f"{POINTERS_HEADING} {names.host.how_to_load}\n\n"
        self.max_bytes: int | None = MAX_BYTES - len(self.heading.encode())
        self.picks: dict[str, Pick] = {}  # all that routing has tried to place, by id

    def levels(self, pick: Pick) -> Sequence[Level]:
        """Every level is written as a pointer. "full" only lets one be sent after an earlier pointer."""
        self.picks[pick.skill.id] = pick
        is_asked_again = pick.skill.id in self._ignored and _is_plainly_asked_for(pick)
        return ("full",) if pick.origin == "mention" or is_asked_again else ("pointer",)

    def render(self, pick: Pick, level: Level) -> str:
        skill = pick.skill
        description = " ".join(self._variables.fill(skill.description).split())
        if len(description) > MAX_DESCRIPTION_CHARACTERS:
            description = f"{description[:MAX_DESCRIPTION_CHARACTERS]}..."
        name = self._names.host.name_of(skill)
        text = f"- {name} ({_strength(pick)}; file: {skill.path}): {self._caveat(skill)}{description}"
        # It can then neither pose as another entry nor close the tags that the host puts around it.
        return without_surrogates(" ".join(text.splitlines()).replace("<", "&lt;"))

    def count(self, text: str) -> int:
        return estimate_tokens(self.heading + text)

    def _caveat(self, skill: Skill) -> str:
        if str(skill.path) in self._names.unreachable_by_name:
            return "Its name would load another skill, so only this file gives it. "
        if skill.paths and self._names.host.name in _HOSTS_THAT_GATE_PATHS:
            return "The tool may refuse its name, as it is limited to certain paths, so read this file. "
        return ""


def _is_plainly_asked_for(pick: Pick) -> bool:
    return pick.level == "full" and any(reason.kind not in _NOT_FROM_THIS_PROMPT for reason in pick.reasons)


def _strength(pick: Pick) -> str:
    if pick.origin == "mention":
        return MENTIONED
    if pick.skill.always:
        return "set to apply to every message"
    return "a close match" if pick.level == "full" else "a possible match"
