"""Reducing a message to its prose: without code, comments, URLs and paths."""

import re

from skill_router.values.letters import UNSPACED

GAP = " \0 "  # replaces what is removed, so that no phrase matches across it

# In a chat, a fence also opens at the end of a sentence, and closes at the end of the code's last line.
FENCE = (
    r"(?:^[ \t>]*+(?=`{3,}+[^`\n]*+$|~{3})|(?<!`)(?=`{3,}+[\w+-]*+[ \t\r]*+\n))"
    r"(?P<fence>`{3,999}+(?!`)|~{3,999}+(?!~))"
    r".*?(?:^[ \t>]*+(?P=fence)[`~]*+|(?<![`~])(?P=fence)[ \t\r]*+$|\Z)"
)
_CODE_SPAN = r"(?<!`)(?P<ticks>`{1,3})(?!`)[^\n]+?(?P=ticks)"
# `#` at the start of a line is a heading, which the user did write.
_COMMENT = (
    r"<!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->|(?<!\S)/\*[\s*\w](?:[^*/]++|\*(?!/)|/(?!\*))*+\*/"
    r"|(?:^[ \t]*+|(?<=[;{}),] )|(?<=  ))//+ [^\n]*+|(?:(?<=[ \t]{2})#|(?<=; )(?:#|--)) [^\n]*+"
)
_QUOTED = re.compile(f"{FENCE}|{_CODE_SPAN}|{_COMMENT}", re.MULTILINE | re.DOTALL)

_URL = re.compile(rf"://[^\s<>()\"'{UNSPACED}]+")
_LINK_TARGET = re.compile(r"(?<=\])\([^\s()]*+\)")
_WORD = re.compile(rf"[^\s<>()\[\]\"'`,;，。、：；！？（）{UNSPACED}]+")
# One slash between two words is prose: "CI/CD", "pdf/docx". So is a leading one alone: "/verify".
_ADDRESS = re.compile(
    r"^(?:www\.|mailto:|[.~]{1,2}[/\\]|[a-z]:\\)|\w[/\\].*[/\\]|[/\\][\w.-]+[/\\]|[/\\][\w-]*\.[a-z]|\w/$"
    r"|\w\.(?:com|org|io|dev|ai)(?:[/?]|\W*$)|\w@\w[\w-]*\.\w"
    r"|^(?:src|lib|apps?|pkg|cmd|bin|internal|packages|components|[$@%]\S+)[/\\]\w"
    r"|\w(?:\.(?!js)[a-z]{2,}|:\d+)[/?]\w",
    re.IGNORECASE,
)
# Not .js, which also ends the names of libraries.
_FILE_STEM = re.compile(
    r".+(?=\.(?:py|tsx?|jsx|go|rs|rb|java|kt|swift|cs|cpp|c|h|php|sh|sql|html|s?css|md|txt|log|json|ya?ml|toml"
    r"|xml|ini|conf|cfg|lock|csv|pdf|docx|xlsx|pptx|png|jpe?g|svg|[mc]js|vue|svelte|lua|dart|scala|exs?|cc|hpp"
    r"|ps1|tf|proto|ipynb|mdx|rst)(?![\w-]))",
    re.IGNORECASE,
)
_LONGEST_PATH = 300  # only so much of a longer word is examined


def without_blocks_of_code(text: str) -> str:
    """Removes fences and comments. Inline code stays, as it is part of the sentence."""
    return _QUOTED.sub(lambda match: match[0] if match["ticks"] in ("`", "``") else GAP, text)


def without_code_and_urls(text: str) -> str:
    return _URL.sub(GAP, _QUOTED.sub(GAP, text))


def without_addresses(text: str) -> str:
    """Removes URLs and paths. The suffix of a bare file name stays, since `report.pdf` is about a PDF."""
    return _WORD.sub(_prose_part, _LINK_TARGET.sub(GAP, text))


def _prose_part(match: re.Match[str]) -> str:
    if (word := match[0]).isalnum():
        return word
    if "://" in word or _ADDRESS.search(word[:_LONGEST_PATH]):
        return GAP
    stem = _FILE_STEM.match(word[:_LONGEST_PATH])
    return GAP + word[stem.end() :] if stem else word
