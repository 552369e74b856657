"""What the model is told. A pasted body would bypass the host's templating and tool grants, so none is."""

from collections.abc import Sequence

from skill_router.hosts.host import Host
from skill_router.hosts.namesakes import outnamed_files
from skill_router.routing.picks import Pick
from skill_router.routing.snapshot import Snapshot
from skill_router.text.tokens import estimate_tokens
from skill_router.values.decision import Level

MAX_BYTES = 10_000  # past it, Claude Code and Codex hand the model only a fragment
MAX_DESCRIPTION_CHARACTERS = 500


class Pointers:
    """The form of a hook's context: a heading, and a line for each skill."""

    def __init__(self, host: Host, snapshot: Snapshot) -> None:
        self._host, self._variables = host, snapshot.variables
        self._outnamed = outnamed_files(snapshot.diagnostics)
        # Facts, not orders, which could be taken for an injection. No tags, which Gemini CLI would escape.
        self.heading = (
            f"skill-router matched these installed skills to the user's message. {host.how_to_load}\n\n"
        )
        self.max_bytes: int | None = MAX_BYTES - len(self.heading.encode())

    def levels(self, pick: Pick) -> Sequence[Level]:
        """Only a mention counts as full, so that it is honoured after the same skill was suggested."""
        return ("full",) if pick.origin == "mention" else ("pointer",)

    def render(self, pick: Pick, level: Level) -> str:
        skill = pick.skill
        description = " ".join(self._variables.fill(skill.description).split())
        if len(description) > MAX_DESCRIPTION_CHARACTERS:
            description = f"{description[:MAX_DESCRIPTION_CHARACTERS]}..."
        if str(skill.path) in self._outnamed:
            description = f"Its name would load another skill, so only this file gives it. {description}"
        text = f"- {self._host.name_of(skill)} ({_standing(pick)}; file: {skill.path}): {description}"
        # It can then neither pose as another entry nor close the tags that the host puts around it.
        return " ".join(text.splitlines()).replace("<", "&lt;").encode(errors="replace").decode()

    def count(self, text: str) -> int:
        return estimate_tokens(self.heading + text)


def _standing(pick: Pick) -> str:
    if pick.origin == "mention":
        return "named by the user"
    if pick.skill.always:
        return "set to apply to every message"
    return "a close match" if pick.level == "full" else "a possible match"
