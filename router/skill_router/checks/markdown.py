"""The part of a skill's body that is meant to be read, not run or copied."""

import re

_FENCE_OR_COMMENT = re.compile(
    r"^[ \t>]*+(`{3,}+|~{3,}+).*?(?:^[ \t>]*+\1[`~]*+[ \t]*+$|\Z)|<!--.*?(?:-->|\Z)", re.MULTILINE | re.DOTALL
)
_INLINE_CODE = re.compile(r"(`++)[^\n]*?\1")

LINK = re.compile(r"\[([^\[\]]*+)\]\(\s*+(?:<([^<>\n]++)>|((?:[^\s()]|\([^\s()]*+\))++))[^()\n]*+\)")


def prose(body: str) -> str:
    return _FENCE_OR_COMMENT.sub("", body)


def without_code(body: str) -> str:
    return _INLINE_CODE.sub("", prose(body))
