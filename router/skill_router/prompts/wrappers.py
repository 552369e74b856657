"""The tags that set a skill off from the text around it. Skill text can neither close nor forge them."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from skill_router.routing.decision import Level
from skill_router.skill import Skill

TAGS = ("skill", "skill-pointer")
SEPARATOR = "\n\n"

_LOOKALIKE = re.compile(r"<(?=\s*+/?\s*+skill(?:-pointer)?(?![\w-]))", re.IGNORECASE)
_BLOCK = re.compile(r'<(skill|skill-pointer) id="([^"<>]*)"[^<>]*>\n(?:[^<]++|<(?!/?\1[ >]))*+</\1>')


class Block(NamedTuple):
    id: str
    level: Level
    text: str


def defuse(text: str) -> str:
    return _LOOKALIKE.sub("&lt;", text)


def full_block(skill: Skill, body: str) -> str:
    return _wrap("skill", skill, body)


def pointer_block(skill: Skill, description: str) -> str:
    how = "read the file at its path" if skill.path else "load it by its id"
    return _wrap("skill-pointer", skill, f"{description}\nIf this skill applies, {how}.")


def blocks(text: str) -> Iterator[Block]:
    """The skills that a text holds."""
    for match in _BLOCK.finditer(text):
        yield Block(html.unescape(match[2]), "full" if match[1] == "skill" else "pointer", match[0])


def _wrap(tag: str, skill: Skill, text: str) -> str:
    path = f' path="{html.escape(str(skill.path))}"' if skill.path else ""
    return f'<{tag} id="{html.escape(skill.id)}"{path}>\n{defuse(text.strip())}\n</{tag}>'
