"""Removing the text that a host or a wrapper program adds to the user's message.

Programs keep inventing tags, so a block is judged by its form. It must be set off from the user's sentences,
and lie outside code fences and other elements. It is then a program's in two cases:

- It is addressed to the agent: its name says so (`<runtime_context>`, `<system>`), or its text does.
- It holds prose or a program's state under a compound name (`<open-tabs>`), before or after the user's own
  words, and those words do not refer to it.

Pasted XML and HTML is neither. The tags that hosts are known to reserve are removed wherever they are.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from skill_router.text.prose import FENCE
from skill_router.text.wrappers import HOST_TAGS, TAGS

MIN_PROSE_CHARACTERS = 15  # anything shorter is a value or a label
SEARCHED_CHARACTERS = 2_000  # of a block, and of the user's words around it

# Our blocks never nest, so a tag that the user typed cannot pair with the end of one.
_OWN_BLOCK = re.compile(rf"<({'|'.join(TAGS)})(?:\s[^<>]*)?>(?:[^<]++|<(?!/?\1[\s>]))*+</\1>")
_UNTAGGED = re.compile(
    # Attached context. A quoted file may hold the end mark too, so the last one counts.
    r"^--- Content from referenced files ---\r?$(?:.*^--- End of content ---|.*)"
    r"|\A\s*# (?:Context from my IDE setup|Files mentioned by the user):.*^## My request(?: for Codex)?:"
    r"|\A\s*# AGENTS\.md instructions[^\n]*+\s*+<INSTRUCTIONS>.*</INSTRUCTIONS>"
    r"|^Here is [\w' ]{0,30} user's editor context[^\n]{0,99}\n```json\r?\n.*?(?:^```|\Z)"
    # The same blocks in square brackets: "[System note: ...]" and "[SYSTEM]...[/SYSTEM]".
    r"|^\[(?i:system(?: \w++)?):[^\[\]]*+\]|^\[(?P<label>(?i:system[\w -]{0,30}+))\][^\[]*+\[/(?P=label)\]"
    # Whole messages that hosts send in the user's role: from other agents, from hooks, and summaries.
    r"|\A\s*(?:Another \w+ session sent a message:|Stop hook feedback:"
    r"|This session is being continued from a previous conversation"
    r"|Another language model started to solve this problem).*",
    re.MULTILINE | re.DOTALL,
)

_NAME = r"[A-Za-z][\w.:-]{0,80}+"
_ATTRIBUTES = r"(?P<attributes>\s[^<>]*+)?(?<!/)"
_HOST_OPENING = re.compile(rf"<(?P<name>{'|'.join(HOST_TAGS)}){_ATTRIBUTES}>")
_ANY_OPENING = re.compile(rf"{FENCE}|<(?P<name>{_NAME}){_ATTRIBUTES}>", re.MULTILINE | re.DOTALL)
_CLOSING = re.compile(rf"</({_NAME})>")
_LINE_END = re.compile(r"[ \t\r]*+(?:\n|\Z|<)")

# The last word of a tag's name says what the block holds, and the first may say who wrote it.
_FOR_THE_AGENT = re.compile(
    r"(?:context|instruction|reminder|notification|preamble|environment|env|memory|memorie|persona|guideline"
    r"|guidance|directive|rule|policy|policie|metadata|notice|brief|briefing)s?"
)
_STATE = ("state", "status", "info")
_PROGRAMS = (
    *("system", "agent", "subagent", "assistant", "tool", "hook", "ide", "mcp", "host", "workspace"),
    *("harness", "wrapper", "launcher", "runtime", "orchestrator", "scheduler", "background", "internal"),
)
_FROM_THE_USER = re.compile(
    r"(?:user|human|query|request|task|prompt|question|message|input|feedback|answer|goal|text|content"
    r"|document|example|code|snippet|diff|log|error|trace|traceback|stacktrace|output|report|description"
    r"|requirement|spec|transcript|email|ticket|issue|draft)s?"
)
_SPEAKS_TO_AGENT = re.compile(r"\bYou(?: are|'re) (?:an?|\w+ing|in|inside)\b|\b[Tt]he user(?:'s| is| has)\b")

# Signs of pasted markup.
_DOCUMENT_TAG = re.compile(
    r"[A-Z][a-z]+|.*[.:].*|.{1,2}|div|span|pre|body|main|nav|form|label|button|title|header|footer|section"
    r"|article|aside|dialog|details|summary|blockquote|textarea|template|script|style|string|para"
)
_DOCUMENT_ATTRIBUTE = re.compile(r"\s(?:xmlns|class(?:Name)?=|style=|slot=|v-|aria-|[:@#*\[(]\w)|=\{")
_CHILD_OR_INDENT = re.compile(r"\s*+<|[ \t\r]*+\n[ \t]")
_SENTENCE = re.compile(r"(?<!\S)(?:[\w',-]++ ){5}[\w'-]++\.(?![\w.])")
_THIS_MARKUP = r"th(?:is|ese|at) (?:xml|html|markup|snippet|element|component|tag|template|block)s?"
_POINTS_BACK = re.compile(rf"\b(?:above(?! \d)|{_THIS_MARKUP})\b")
_POINTS_AHEAD = re.compile(rf"\b(?:below(?! \d)|{_THIS_MARKUP})\b")


@dataclass(frozen=True)
class _Element:
    name: str
    attributes: str
    content: str  # only its start
    start: int
    end: int
    is_set_off: bool  # it starts a line, or its opening tag ends one
    ends_line: bool

    @cached_property
    def words(self) -> list[str]:
        return re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", self.name).lower().split()

    @property
    def may_be_injected(self) -> bool:
        is_markup = _DOCUMENT_TAG.fullmatch(self.name) or _DOCUMENT_ATTRIBUTE.search(self.attributes)
        return self.is_set_off and not is_markup

    @property
    def holds_prose(self) -> bool:
        if _CHILD_OR_INDENT.match(self.content):
            return bool(_SENTENCE.search(self.content))
        return len(self.content.strip()) >= MIN_PROSE_CHARACTERS

    @property
    def is_named_as_users(self) -> bool:
        return bool(_FROM_THE_USER.fullmatch(self.words[-1]))

    @property
    def is_plain_request(self) -> bool:
        return len(self.words) == 1 and (self.is_named_as_users or self.name == "instructions")


def without_injected_text(message: str) -> str:
    message = _UNTAGGED.sub("\n", _OWN_BLOCK.sub("\n", message.removeprefix("\ufeff")))
    message = _without(message, _elements(message, _HOST_OPENING)).strip()
    return _without(message, _injected_elements(message)).strip()


def _injected_elements(message: str) -> Iterator[_Element]:
    elements = list(_elements(message, _ANY_OPENING))
    starts, stops = [0, *(each.end for each in elements)], [*(each.start for each in elements), len(message)]
    gaps = [message[start:stop].strip() for start, stop in zip(starts, stops, strict=True)]  # one before each
    typed = " ".join(filter(None, gaps))[:SEARCHED_CHARACTERS].lower()
    filled = [place for place, gap in enumerate(gaps) if gap]
    has_request = bool(typed) or any(each.is_named_as_users for each in elements)
    # People write whole prompts in tags too, under plain names: <context>, <task>, <rules>.
    is_users_outline = not typed and any(each.is_plain_request for each in elements)
    points_back, points_ahead = _POINTS_BACK.search(typed), _POINTS_AHEAD.search(typed)
    for place, element in enumerate(elements):
        if not element.may_be_injected or f"<{element.name.lower()}>" in typed:
            continue
        if is_users_outline and len(element.words) == 1 and element.words[0] not in _PROGRAMS:
            continue
        is_at_edge = not filled or not filled[0] <= place < filled[-1]
        is_introduced = gaps[place].endswith((":", "："))
        is_pointed_at = points_back if filled and place < filled[0] else points_ahead
        is_unrelated = has_request and is_at_edge and not (is_introduced or is_pointed_at)
        if _is_for_the_agent(element) or (is_unrelated and _is_programs_passage(element, typed)):
            yield element


def _is_for_the_agent(element: _Element) -> bool:
    words = element.words
    if _FOR_THE_AGENT.fullmatch(words[-1]):
        return len(words) > 1 or not element.content.lstrip().startswith("<")
    if words[0] in _PROGRAMS and ("_" in element.name or element.holds_prose):
        return True
    speaks_to_agent = element.holds_prose and _SPEAKS_TO_AGENT.search(element.content)
    return bool(speaks_to_agent) and not element.is_named_as_users


def _is_programs_passage(element: _Element, typed: str) -> bool:
    words = element.words
    is_component = element.name[0].isupper() and not element.name.isupper()
    if len(words) == 1 or is_component or element.is_named_as_users:
        return False
    references = (element.name.lower(), " ".join(words), f"this {words[-1]}", f"these {words[-1]}")
    is_referred_to = any(each in typed for each in references)
    return (element.holds_prose or words[-1] in _STATE) and element.ends_line and not is_referred_to


def _elements(text: str, openings: re.Pattern[str]) -> Iterator[_Element]:
    """The outermost elements. A tag that is never closed is plain text: someone is writing about it."""
    last_closing = {closing[1]: closing.start() for closing in _CLOSING.finditer(text)}
    position = end = 0
    while last_closing and (opening := openings.search(text, position)):
        name, start, position = opening["name"], opening.start(), opening.end()
        if last_closing.get(name, -1) < position:
            continue
        closing = text.index(f"</{name}>", position)
        content = text[position : min(closing, position + SEARCHED_CHARACTERS)]
        is_set_off = start == end or text[start - 1] == "\n" or content.startswith(("\n", "\r\n"))
        position = end = closing + len(f"</{name}>")
        ends_line = bool(_LINE_END.match(text, end))
        yield _Element(name, opening["attributes"] or "", content, start, end, is_set_off, ends_line)


def _without(text: str, elements: Iterable[_Element]) -> str:
    kept, position = [], 0
    for element in elements:
        kept.append(text[position : element.start])
        position = element.end
    return "\n".join([*kept, text[position:]])
