"""What the model is told. A pasted body would bypass the host's templating and tool grants, so none is."""

from collections.abc import Sequence

from skill_router.configuration.config import Config
from skill_router.hosts.host import Host
from skill_router.routing.budget import Limits, Packing
from skill_router.routing.picks import Pick
from skill_router.text.tokens import estimate_tokens
from skill_router.text.variables import Variables
from skill_router.values.decision import Level, Selected
from skill_router.values.skill import Skill

MAX_BYTES = 10_000  # past it, Claude Code and Codex hand the model only a fragment
MAX_DESCRIPTION_CHARACTERS = 500


def point_to(chosen: Sequence[tuple[Skill, Selected]], host: Host, config: Config) -> tuple[str, list[str]]:
    """The text, and the ids of the skills that fit in it."""
    # Facts, not orders, which could be taken for an injection. No tags, which Gemini CLI would escape.
    heading = f"skill-router matched these installed skills to the user's message. {host.how_to_load}\n\n"
    standing = {skill.id: _standing(skill, selected) for skill, selected in chosen}
    variables = Variables(config.variables, config.env_prefixes)

    def line(skill: Skill, level: Level) -> str:
        description = " ".join(variables.fill(skill.description).split())
        if len(description) > MAX_DESCRIPTION_CHARACTERS:
            description = f"{description[:MAX_DESCRIPTION_CHARACTERS]}..."
        text = f"- {host.name_of(skill)} ({standing[skill.id]}; file: {skill.path}): {description}"
        # It can then neither pose as another entry nor close the tags that the host puts around it.
        return " ".join(text.splitlines()).replace("<", "&lt;").encode(errors="replace").decode()

    def size(text: str) -> int:
        """In tokens, but over the budget whenever the bytes are over the cap."""
        whole = heading + text
        return max(estimate_tokens(whole), -(-len(whole.encode()) * config.budget // MAX_BYTES))

    picks = [Pick(skill, "always" if skill.always else "meaning", "pointer", 1.0) for skill, _ in chosen]
    packing = Packing(picks, Limits(config.budget, config.max_skills, "truncate"), {}, line, size)
    return packing.context and heading + packing.context, [skill.id for skill in packing.selected]


def _standing(skill: Skill, selected: Selected) -> str:
    if "mentioned" in selected.reasons:
        return "named by the user"
    if skill.always:
        return "set to apply to every message"
    return "a close match" if selected.level == "full" else "a possible match"
