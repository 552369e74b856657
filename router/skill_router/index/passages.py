"""What a skill says about when it applies, and when it does not, cut into texts to embed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from skill_router.values.errors import Diagnostic
from skill_router.values.skill import Skill

MAX_PASSAGES = 1000  # of each kind

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)\s+|(?<=[。！？])|\n+")
_EXCLUSION = re.compile(
    r"""\b(?:
        (?:do\s+not|don['’]t|never|not\s+to\s+be|(?:should|must)\s+not\s+be|avoid)\s+
        (?:use|used|using|trigger|invoke|load|activate|apply)\b(?:\s+(?:it|this\s+skill|this)\b)?
        (?:\s+(?:for|when|on|if|to|with)\b)?
      | (?:not|never)\s+(?:(?:meant|intended|suitable|designed)\s+)?(?:for|when)\b
      | (?:does\s+not|doesn['’]t)\s+(?:cover|handle|apply\s+to|include|support|do)\b
      | (?:excludes|excluding|skip\s+(?:it\s+)?(?:for|when|if))\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# In "when pages don't load", the verb has a subject of its own, and tells of a symptom.
_CONDITION = re.compile(r"\b(?:when(?:ever)?|if|where|why|that|which|who(?:se)?|because)\b", re.IGNORECASE)
_SUBJECT = re.compile(r"\w(?<!\band)(?<!\bbut)(?<!\bso)(?<!\bplease)(?<!\bskill)\s+$", re.IGNORECASE)
_REDIRECTION = re.compile(r"^for\b(.+),\s*(?:use|see)\b|^use\s+\S+\s+instead\b(.+)", re.IGNORECASE)
_CODE_OR_HEADING = re.compile(r"^(?:```.*?^```|(#{1,6}) +([^\n]*))", re.MULTILINE | re.DOTALL)
_ELSEWHERE = re.compile(
    r"(?:not|n['’]t|never) (?:to )?(?:use|for|trigger|invoke|load)|out of scope|non-goals|\brelated|see also",
    re.IGNORECASE,
)
_WORD_BREAK = re.compile(r"[-_:/.]+|(?<=[a-z])(?=[A-Z])")


@dataclass(frozen=True, slots=True)
class Passages:
    name: str
    summary: str  # the description, less its exclusions
    examples: tuple[str, ...]
    exclusions: tuple[str, ...]  # the topics of "not for ..." clauses

    @property
    def heading(self) -> str:
        return f"{self.name}: {self.summary}"


def passages(skill: Skill) -> Passages:
    kept, excluded = [], []
    for sentence in _SENTENCE_END.split(f"{skill.description}\n{skill.when_to_use}"):
        if match := next((each for each in _EXCLUSION.finditer(sentence) if not _is_symptom(each)), None):
            kept.append(sentence[: match.start()])
            excluded.append(sentence[match.end() :])
        elif match := _REDIRECTION.search(sentence):
            excluded.append(match[1] or match[2])
        else:
            kept.append(sentence)
    name = _WORD_BREAK.sub(" ", skill.name or skill.id)
    return Passages(
        name=name,
        summary=" ".join(_tidy(kept)) or name,
        examples=_tidy(list(skill.examples))[:MAX_PASSAGES],
        exclusions=_tidy(excluded)[:MAX_PASSAGES],
    )


def unread_examples(skills: Iterable[Skill]) -> Iterator[Diagnostic]:
    for skill in skills:
        if len(skill.examples) > MAX_PASSAGES:
            cause = f"meaning reads only the first {MAX_PASSAGES:,} of its {len(skill.examples):,} examples"
            yield Diagnostic("ignored", str(skill.path or skill.id), cause, "keep the most varied ones")


def on_topic(body: str) -> str:
    """A body without the sections that send the reader elsewhere, such as "When not to use"."""
    kept, start, skipped_level = [], 0, 0
    for heading in _CODE_OR_HEADING.finditer(body):
        if not heading[1] or 0 < skipped_level < len(heading[1]):
            continue
        if not skipped_level:
            kept.append(body[start : heading.start()])
        start = heading.start()
        skipped_level = len(heading[1]) if len(heading[1]) > 1 and _ELSEWHERE.search(heading[2]) else 0
    return "".join(kept) + ("" if skipped_level else body[start:])


def _is_symptom(negation: re.Match[str]) -> bool:
    before = negation.string[: negation.start()]
    is_verb = negation[0].startswith(("do", "never", "avoid"))  # a capital starts a clause
    return is_verb and bool(_CONDITION.search(before) and _SUBJECT.search(before[-20:]))


def _tidy(texts: list[str]) -> tuple[str, ...]:
    stripped = (text.strip(" ,;:(—–-") for text in texts)
    return tuple(dict.fromkeys(text for text in stripped if any(map(str.isalnum, text))))
