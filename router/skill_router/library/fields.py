"""Typed values out of the loosely typed keys of a skill file."""

import math
import re
from typing import Any

from skill_router.library.frontmatter import Frontmatter

Note = tuple[Any, str, str]  # a diagnostic's kind, cause and fix

_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_BRACES = r"\{(?:[^{}]|" * 4 + r"(?!)" + r")*+\}" * 4  # a glob's, nested up to four deep
_LIST_ITEM = re.compile(rf""" ?(?:"[^"]*"|'[^']*')(?= *(?:,|$))|(?:{_BRACES}|[^,\n，、])+""")
_REQUEST_KEYS = ("query", "prompt", "input", "user", "request", "message", "text")


def normal_key(key: str) -> str:
    """`when-to-use`, `when_to_use`, `When to use` and `whenToUse` are one key."""
    return key.lower().replace("-", "").replace("_", "").replace(" ", "")


def as_text(value: Any, prose: bool = False) -> str:
    """Undoes YAML's reading of `Use when: ...` as a mapping."""
    if isinstance(value, dict):
        return " ".join(f"{key}: {as_text(item, prose)}".removesuffix(": ") for key, item in value.items())
    if isinstance(value, list):
        return " ".join(as_text(item, prose) for item in value)
    if hasattr(value, "comment") and value in ("null", "~"):
        return ""
    return f"{value}{getattr(value, 'comment', '') if prose else ''}".strip()


def as_list(value: Any) -> list[Any]:
    if isinstance(value, list | dict):
        return value if isinstance(value, list) else [value]
    text = as_text(value)
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    return [re.sub(r"""^(["'])(.*)\1$""", r"\2", item.strip()) for item in _LIST_ITEM.findall(text)]


def as_texts(value: Any) -> list[str]:
    return [text for item in as_list(value) if (text := as_text(item))]


class Fields:
    """A file's keys, at top level or under `metadata`, however their words are joined."""

    def __init__(self, frontmatter: Frontmatter) -> None:
        top = {normal_key(key): value for key, value in frontmatter.values.items()}
        below = top["metadata"] if isinstance(top.get("metadata"), dict) else {}
        self._values = {normal_key(key): value for key, value in below.items()}
        self._values |= {key: value for key, value in top.items() if value != "" or key not in self._values}
        self.typed_keys = [*frontmatter.values, *below]
        self.source = frontmatter.text
        self.notes: list[Note] = [
            ("repaired", f"{key!r} was read as typed, because {cause}", "correct it, or put it in quotes")
            for key, cause in list(frontmatter.repairs.items())[:10]
            if not normal_key(key).endswith(("pattern", "globs", "applyto"))  # usually written without quotes
        ]

    def __contains__(self, key: str) -> bool:
        return normal_key(key) in self._values

    def get(self, key: str) -> Any:
        return self._values.get(normal_key(key), "")

    def ignore(self, cause: str, fix: str) -> None:
        self.notes.append(("ignored", cause, fix))

    def text(self, key: str, prose: bool = False) -> str:
        value = self.get(key)
        # YAML takes `[A-Z]` and `{a,b}` for collections.
        if isinstance(value, list | dict) and (line := self._values_as_written(key, r"[\[{].*[\]}]")):
            return line[0]
        return as_text(value, prose)

    def texts(self, *keys: str) -> list[str]:
        return [text for key in keys for text in as_texts(self.get(key))]

    def items(self, key: str) -> list[Any]:
        return as_list(self.get(key))

    def requests(self, key: str) -> list[str]:
        """Sample requests. From an example that is a mapping, only the user's part is taken."""
        requests = []
        for item in self.items(key):
            said = [item[name] for name in _REQUEST_KEYS if name in item] if isinstance(item, dict) else []
            requests.append(as_text(said[0] if said else item, prose=True))
        return list(filter(None, requests))

    def flag(self, key: str, default: bool = False, unclear: bool = False) -> bool:
        """`default` is for a missing key, and `unclear` for a value that is neither true nor false."""
        if not (text := as_text(self.get(key))):
            return default
        if (flag := _FLAGS.get(text.lower().rstrip(".,;"))) is None:
            cause = f"{key} is {text[:40]!r}, and was taken as {str(unclear).lower()}"
            self.notes.append(("repaired", cause, "write true or false"))
        return unclear if flag is None else flag

    def is_set_anywhere(self, key: str, flag: bool) -> bool:
        """Whether any line gives the flag this value, however it is indented or repeated."""
        return any(_FLAGS.get(word.lower()) is flag for word in self._values_as_written(key, r"\w+"))

    def number(self, key: str, least: float = -math.inf, most: float = math.inf) -> float | None:
        if not (text := self.text(key)):
            return None
        if re.fullmatch(r"-?(\d{1,18}(\.\d*)?|\.\d+)", text) and least <= float(text) <= most:
            return float(text)
        bounds = f" from {least} to {most}" if math.isfinite(most) else ""
        self.ignore(f"{key} is {text[:40]!r}", f"write a number{bounds}")
        return None

    def _values_as_written(self, key: str, value: str) -> list[str]:
        line = rf"""(?im)^[ \t]*{key.replace("_", "[-_ ]?")}[ \t]*[:=][ \t]*["']?({value})"""
        return re.findall(line, self.source)
