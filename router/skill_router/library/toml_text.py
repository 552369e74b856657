"""TOML, within the limit on nesting."""

import re
import tomllib
from typing import Any

from skill_router.library.files import MAX_NESTING, Unfinished, Unusable

# tomllib takes quadratic time and memory over the parts of a dotted key.
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_NESTING}}}"""
)


def read_toml(text: str) -> dict[str, Any]:
    try:
        if not _DEEP_KEY.search(text) and _depth(values := tomllib.loads(text)) <= MAX_NESTING:
            return values
    except ValueError as error:
        fix = "correct it; text with a backslash goes in 'single quotes'" if "\\" in text else "correct it"
        raise Unfinished(f"it is not valid TOML ({error})", fix) from error
    except RecursionError:
        pass
    raise Unusable(f"its TOML is nested over {MAX_NESTING} deep", "flatten it")


def _depth(value: Any) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
