"""Skills that load, but that their author has not finished."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from skill_router.checks.finding import Finding
from skill_router.checks.markdown import LINK, without_code
from skill_router.library.files import Unusable, read_text
from skill_router.library.frontmatter import split_frontmatter
from skill_router.values.skill import Skill

_PLACEHOLDER = re.compile(
    r"""\W*+(?:
        (?:todo|tbd|tba|fixme|xxx+|wip|placeholder|coming\ soon|n/a|none|(?:skill\ )?description)\W*$
      | (?:todo|tbd|fixme)(?::|\ [-–—]\ |\ (?:add|complete|describe|fill|replace|write)\b)
      | lorem\ ipsum
      | (?:replace\ (?:this\ )?with|add|insert|write|your)\ (?:(?:a|the|your|skill|short|brief)\ )*description
        (?:\W*$|\ (?:here|of\ (?:the|this|your)\ skill|of\ what))
      | (?:a\ )?(?:(?:brief|short|clear)\ )?description\ (?:(?:goes\ )?here|of\ what\ (?:this|the)\ skill)
      | $
    ) | (?:<[^<>]*>|\[[^\[\]]*\])$""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADING_OR_COMMENT = re.compile(r"^#{1,6}(?: [^\n]*)?$|<!--.*?(?:-->|\Z)", re.MULTILINE | re.DOTALL)
_DEFINITION = re.compile(r"^ {0,3}\[[^\[\]^\n]++\]: ++(\S++)", re.MULTILINE)
# This excludes URLs, absolute paths, placeholders and bare words such as "url".
_RELATIVE_FILE = re.compile(r"(?![/~]|www\.)[^:{}<>$*\[\]]*(?:\.\w+|/)")


def unfinished(skill: Skill) -> Iterator[Finding]:
    for cause, fix in _gaps(skill):
        yield Finding.about(skill, kind="unfinished", cause=cause, fix=fix)


def _gaps(skill: Skill) -> Iterator[tuple[str, str]]:
    if _PLACEHOLDER.match(skill.description):
        cause = f"its description is the placeholder {skill.description[:60]!r}"
        yield cause, "say what the skill does and when to use it"
    if not skill.path or skill.path.suffix.lower() != ".md":
        return  # other formats need no body
    try:
        body = split_frontmatter(read_text(skill.path))[1]
    except Unusable:
        return  # it changed after loading, and the size check reports that
    text = _HEADING_OR_COMMENT.sub("", body).strip()
    if "\n" not in text and _PLACEHOLDER.match(text):
        yield f"its body is {'a placeholder' if text else 'empty'}", "write the instructions"
    if skill.path.name.lower() == "skill.md":
        for target in dict.fromkeys([*_linked_files(body), *skill.files]):
            if _is_missing(skill.path.parent, target):
                yield f"it links to {target[:200]}, which is not there", "add the file, or correct the link"


def _linked_files(body: str) -> Iterator[str]:
    text = without_code(body)
    for target in [link[2] or link[3] for link in LINK.finditer(text)] + _DEFINITION.findall(text):
        if _RELATIVE_FILE.fullmatch(path := unquote(re.split("[#?]", target)[0])):
            yield path


def _is_missing(folder: Path, target: str) -> bool:
    """Links that leave the skill's folder are not checked."""
    path = os.path.normpath(target.replace("\\", "/"))
    return not path.startswith("..") and not os.path.exists(folder / path)
