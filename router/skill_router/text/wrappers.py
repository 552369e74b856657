"""The tags that set a skill off from the text around it. Skill text can neither close nor forge them."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skill_router.values.decision import Level
from skill_router.values.skill import Skill

TAGS = ("skill", "skill-pointer", "skill-catalog", "skill-file")
SEPARATOR = "\n\n"

_LOOKALIKE = re.compile(rf"<(?=\s*+/?\s*+(?:{'|'.join(TAGS)})(?![\w-]))", re.IGNORECASE)
_BLOCK = re.compile(r'<(skill|skill-pointer) id="([^"<>]*)"[^<>]*>\n(?:[^<]++|<(?!/?\1[ >]))*+</\1>')


class Block(NamedTuple):
    id: str
    level: Level
    text: str


def defuse(text: str) -> str:
    return _LOOKALIKE.sub("&lt;", text)


def full_block(skill: Skill, body: str) -> str:
    return _wrap("skill", body.strip(), id=skill.id, path=skill.path)


def pointer_block(skill: Skill, description: str) -> str:
    how = "load it by its id, or read the file at its path" if skill.path else "load it by its id"
    text = f"{description}\nIf this skill applies, {how}."
    return _wrap("skill-pointer", text.strip(), id=skill.id, path=skill.path)


def catalog_block(lines: Iterable[str]) -> str:
    return _wrap("skill-catalog", "\n".join(lines))


def file_block(skill: Skill, path: str, text: str) -> str:
    return _wrap("skill-file", text.removesuffix("\n"), id=skill.id, path=path)


def blocks(text: str) -> Iterator[Block]:
    """The skills that a text holds."""
    for match in _BLOCK.finditer(text):
        yield Block(html.unescape(match[2]), "full" if match[1] == "skill" else "pointer", match[0])


def _wrap(tag: str, text: str, **attributes: object) -> str:
    written = "".join(f' {key}="{html.escape(str(value))}"' for key, value in attributes.items() if value)
    return f"<{tag}{written}>\n{defuse(text)}\n</{tag}>"
