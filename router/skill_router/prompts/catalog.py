"""What a model is told before it asks for a skill: a catalog of descriptions, or an agent's prompt."""

import logging
from collections.abc import Iterable

from skill_router.library.names import did_you_mean
from skill_router.routing.snapshot import Snapshot
from skill_router.text.user_text import user_text
from skill_router.text.variables import Variables
from skill_router.text.wrappers import SEPARATOR, catalog_block, defuse
from skill_router.values.errors import MeaningUnavailable, RouterError, check_not_negative
from skill_router.values.skill import Skill

MAX_DESCRIPTION_CHARACTERS = 1024  # the Agent Skills limit; without one, a single skill could fill the budget
HOW_TO_LOAD = "To use one of these skills, call load_skill with its id."


def is_offered(skill: Skill) -> bool:
    """Whether a model may see and load a skill that the user has not mentioned."""
    return skill.active and not skill.manual_only


def by_relevance(snapshot: Snapshot, message: str) -> list[Skill]:
    """The skills that a model may be offered, the most relevant to the message first."""
    text = user_text(message)
    ids = snapshot.meaning.order(text) if snapshot.meaning and text else []
    return list(filter(is_offered, map(snapshot.library.skills.__getitem__, ids)))


def catalog_line(skill: Skill, variables: Variables) -> str:
    description = " ".join(variables.fill(skill.description).split())
    if len(description) > MAX_DESCRIPTION_CHARACTERS:
        description = description[:MAX_DESCRIPTION_CHARACTERS] + "…"
    return f"- {skill.id}: {description}"


def catalog(
    snapshot: Snapshot, skills: Iterable[Skill], message: str, budget: int | None, variables: Variables
) -> str:
    """Empty when there is no skill to offer, or no room even to say how many there are."""
    budget, count = snapshot.config.budget if budget is None else budget, snapshot.count_tokens
    check_not_negative("budget", budget)
    try:
        positions = {skill.id: position for position, skill in enumerate(by_relevance(snapshot, message))}
    except MeaningUnavailable as error:
        logging.getLogger("skill_router").warning("the catalog is in order of id: %s", error)
        positions = {}
    offered = sorted(filter(is_offered, skills), key=lambda skill: positions.get(skill.id, len(positions)))

    lines, spent = [], 0
    for skill in offered:
        lines.append(catalog_line(skill, variables))
        if (spent := spent + count(f"{lines[-1]}\n")) > budget:
            break
    # The sum is an estimate, as a caller's token counts need not be additive, so the whole text is counted.
    for shown in range(len(lines), -1, -1) if offered else ():
        left = len(offered) - shown
        rest = [f"{left} more: call search_skills to find them."] if left else []
        if count(text := catalog_block([HOW_TO_LOAD, *lines[:shown], *rest])) <= budget:
            return text
    return ""


def agent_prompt(
    snapshot: Snapshot, name: str, message: str, budget: int | None, variables: Variables
) -> str:
    library = snapshot.library
    if not (agent := library.agents.get(name)):
        fix = did_you_mean(name, library.agents, f"add agents/{name}/AGENT.md")
        raise RouterError(f"no agent is named {name!r}: {fix}")

    def active(names: Iterable[str]) -> dict[str, Skill]:
        return {skill.id: skill for skill in map(library.find, names) if skill and skill.active}

    initial = active(agent.initial_skills)
    others = [skill for skill in active(agent.skills).values() if skill.id not in initial]
    parts = [
        defuse(variables.fill(agent.body)),
        *(snapshot.block(skill, "full", variables) for skill in initial.values()),
        catalog(snapshot, others, message, budget, variables),
    ]
    return SEPARATOR.join(filter(None, parts))
