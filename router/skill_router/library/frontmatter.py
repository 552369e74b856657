"""Frontmatter as people type it: if it is not valid YAML, each key is parsed on its own."""

import re
import textwrap
from dataclasses import dataclass, field
from typing import Any

from skill_router.library.files import Unfinished, Unusable

MAX_FRONTMATTER_CHARACTERS = 100_000
MAX_RECOVERY_DEPTH = 4  # each level parses its text again

_OPENING = re.compile(r"[\s\ufeff\u200b]*+-{3,}[ \t]*(?:\n|\Z)")
# Generators and linters put their notices first. Prose can have a rule there too, so a key must follow.
_OPENING_AFTER_COMMENTS = re.compile(
    r"(?:[\s\ufeff]*+(?><!--.*?-->|\{?/\*.*?\*/\}?|(?:#|//|\[(?://|comment)\]:)[^\n]*))++"
    r"\s*+-{3,}[ \t]*\n(?=(?:\s*+#[^\n]*+)*+\s*+(?:[a-z][\w-]*|Name|Description)[ \t]*:(?!//))",
    re.DOTALL,
)
_CLOSING = re.compile(r"^(?:-{3,}|\.\.\.)[ \t]*$", re.MULTILINE)
_KEY = re.compile(r"""["']?(\w[\w.-]*)["']?[ \t]*:(?!//)""")
# `**name:** x`, `**name**: x` or `- __name:__ x`, as a rich-text editor or a chat leaves them.
_EMPHASISED_KEY = re.compile(r"(?m)^(?:[-*] )?(\*{1,3}|__|`)(\w[\w -]{0,40}?)(?:[ \t]?:\1|\1[ \t]?:)[ \t]*")
# Keys at the top of a file, perhaps under a title. A value may go on in indented lines or in list items.
_UNFENCED = re.compile(
    r"(?:\s*+(?:#{1,6} .*|[*_]{3,})\n)*+((?:\s*+\w[\w-]*+:(?!//).*+(?:\n(?:[ \t]++|- )\S.*+)*+)++)"
)
_ITEM = re.compile(r"-(?:[ \t]|$)")


@dataclass(frozen=True, slots=True)
class Frontmatter:
    values: dict[str, Any] = field(default_factory=dict)
    repairs: dict[str, str] = field(default_factory=dict)  # key -> why it was not read as YAML
    text: str = ""


def split_frontmatter(text: str) -> tuple[str, str]:
    """The text between the fences, and the body. Parses no YAML."""
    if not text.strip():
        raise Unfinished("it is empty", "write the skill, or delete the file")
    if not (opening := _OPENING.match(text) or _OPENING_AFTER_COMMENTS.match(text)):
        if not text.strip("-\n"):
            raise Unfinished("its frontmatter has only begun", "finish the file")
        return "", text.strip()
    if not (closing := _CLOSING.search(text, opening.end())):
        raise Unfinished("its frontmatter is never closed", "add a line of --- after the last key")
    return text[opening.end() : closing.start()], text[closing.end() :].strip()


def unfenced_keys(body: str) -> str:
    """The keys with which a file starts although it has no fences, if its description is among them."""
    keys = _UNFENCED.match(with_plain_keys(body[:MAX_FRONTMATTER_CHARACTERS]))
    return keys[1] if keys and re.search(r"(?im)^description:", keys[1]) else ""


def with_plain_keys(text: str) -> str:
    return _EMPHASISED_KEY.sub(lambda key: f"{key[2].replace(' ', '-')}: ", text)


def read_frontmatter(text: str) -> Frontmatter:
    """Read the text between the fences, or a whole YAML file of keys."""
    from skill_router.library.yaml_text import read_yaml

    if len(text) > MAX_FRONTMATTER_CHARACTERS:
        raise Unusable(f"its YAML is over {MAX_FRONTMATTER_CHARACTERS:,} characters", "shorten it")
    try:
        if isinstance(values := read_yaml(text), dict):
            return Frontmatter(values, {}, text)
    except Unusable:
        pass
    text = with_plain_keys(text)
    repairs: dict[str, str] = {}
    return Frontmatter(_recover_keys(text, repairs, 0), repairs, text)


def _blocks(text: str, start: re.Pattern[str]) -> list[str]:
    """Cut text before each line that opens a key or an item. Lines before the first are a block too."""
    blocks: list[list[str]] = []
    lines = [line for line in text.expandtabs(2).split("\n") if not line.startswith("#")]
    for line in textwrap.dedent("\n".join(lines)).split("\n"):
        if start.match(line) or (line.strip() and not blocks):
            blocks.append([line.lstrip()])
        elif blocks:
            blocks[-1].append(line)
    return ["\n".join(block) for block in blocks]


def _recover_keys(text: str, repairs: dict[str, str], depth: int) -> dict[str, Any]:
    from skill_router.library.yaml_text import InvalidYaml, read_yaml

    values: dict[str, Any] = {}
    for block in _blocks(text, _KEY):
        if not (match := _KEY.match(block)):
            repairs[block.partition("\n")[0][:40]] = "it is not a key and a value"
            continue
        key, rest = match[1], block[match.end() :]
        if key in values:
            repairs[key] = "it is repeated, and the last one counts"
        try:
            values[key] = read_yaml(f"key: {rest.lstrip(' ')}\n")["key"]
        except Unusable as problem:
            # Its line number would count from this key, not from the top of the file.
            repairs[key] = (
                InvalidYaml(problem.reason) if isinstance(problem, InvalidYaml) else problem
            ).cause
            values[key] = _recover_value(rest, depth)
    return values


def _recover_value(text: str, depth: int) -> Any:
    first, _, below = text.partition("\n")
    if depth < MAX_RECOVERY_DEPTH and re.fullmatch(r"\s*(# .*)?", first):
        opening = re.sub(r"(?m)^ *#.*", "", below).lstrip()
        if _ITEM.match(opening):
            return [_recover_item(block[1:], depth + 1) for block in _blocks(below, _ITEM) if block[0] == "-"]
        if _KEY.match(opening):
            return _recover_keys(below, {}, depth + 1)
    return _as_typed(below if re.fullmatch(r"\s*[|>][-+]?\s*", first) else text)


def _recover_item(text: str, depth: int) -> Any:
    if re.match(r" *[\w-]+:\s", text):
        return _recover_keys(" " + text, {}, depth)
    return _as_typed(text)


def _as_typed(text: str) -> str:
    from skill_router.library.yaml_text import Plain

    text = " ".join(filter(None, map(str.strip, text.split("\n"))))
    value, mark, comment = text.partition(" # ")
    for whole in (text, value.rstrip()):
        if len(whole) > 1 and whole[0] == whole[-1] and whole[0] in "\"'":
            return whole[1:-1]
    plain = Plain(value.rstrip())
    plain.comment = mark + comment
    return plain
