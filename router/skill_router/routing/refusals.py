"""Skills that the user turns down by name: "don't use the pdf skill", "without @pdf"."""

import re
from dataclasses import dataclass
from itertools import islice

from skill_router.library.library import Library
from skill_router.library.names import name_ends
from skill_router.text.prose import without_blocks_of_code
from skill_router.text.user_text import ends
from skill_router.values.skill import Skill

SEARCHED_CHARACTERS = 20_000
MAX_CUES = 50
MAX_NAMES = 20  # in one list

_USE = r"(?:us(?:e|ing)|load(?:ing)?|apply(?:ing)?|invok(?:e|ing)|run(?:ning)?|call(?:ing)?|trigger|activate)"
_DONT = r"(?:do ?n['’]?t|do not|never|(?:should|must|need)(?:n['’]t| not)|rather (?:you )?(?:not|didn['’]t))"
_ORDERS = rf"(?:{_DONT}|no need to|not to|let['’]s not|stop|quit|avoid|without) (?:ever )?{_USE}"
_OTHER_CUES = (
    rf"{_DONT} (?:need|want|bother with|include|follow|pull in|bring in|touch)(?: (?:you )?to {_USE})?"
    rf"|(?:instead of|rather than)(?: {_USE})?|no need for|leave out|turn off|anything but|forget(?: about)?"
    r"|no uses|não use|s(?:in|em)(?: usar)?|sans(?: utiliser)?|n['’]utilisez? pas|ohne"
    r"|without|w/o|skip|ignore|avoid|disable|drop|except|not|no"
)
_CUE = re.compile(
    rf"\b(?:(?P<order>{_ORDERS})|{_OTHER_CUES})\s+|(?:不要|别|不必|无需|不)(?:使用|用|加载)\s*", re.IGNORECASE
)
# "Why don't you use it?" and "don't do it without it" ask for the skill.
_REVERSAL = re.compile(
    r"(?:\b(?:why|not|never|cannot|dont|cant|if)\b|n['’]t\b)(?:(?!\b(?:and|but|so|just)\b)[^,.;:!?\n—])*$",
    re.IGNORECASE,
)
_SKILL = r"(?:skills?\b|技能|スキル)"
_BEFORE_NAME = re.compile(
    rf"(?:(?:the|any|my|our|your|that|this|el|la|le|o|a|den)\s+)?(?P<noun>{_SKILL}(?: called| named)?:?\s+)?"
    r"[`\"'“‘*]*(?P<sign>[@＠$/])?",
    re.IGNORECASE,
)
_AFTER_NAME = re.compile(rf"[`\"'”’*]*(?P<noun>[ -]?{_SKILL})?", re.IGNORECASE)
_JOINT = re.compile(r",?\s+(?P<word>or|nor|and)\s+|,\s*", re.IGNORECASE)
_ORDER_START = re.compile(r"(?:^|[,.;:!?\n]|\b(?:please|but|and|just))\s*$", re.IGNORECASE)
_ORDER_END = re.compile(r"\s*(?:$|[,.;!\n]|(?:here|for this|this time|please|any ?more)\b)", re.IGNORECASE)
_ANY_SKILL = re.compile(r"(?:any (?:of (?:the|my|your) )?skills?|skills)\b", re.IGNORECASE)
# The same, said after the name.
_AFTERTHOUGHT = re.compile(
    r"(?:\bthe (?=[\w:.-]+(?: [\w-]+)? skill )|@)(?P<name>[\w:.-]+(?: [\w-]+)??)(?: skill)?"
    r" (?:(?:is|are)(?:n['’]t| not) (?:needed|necessary|wanted|required|relevant)"
    r"|(?:should|must)(?:n['’]t| not) be used|out of (?:it|this)\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Refusals:
    ids: tuple[str, ...]
    of_all: bool
    rest: str  # the message without them, as a name in one is no evidence for any skill

    def covers(self, skill: Skill) -> bool:
        return self.of_all or skill.id in self.ids


def refusals(message: str, library: Library) -> Refusals:
    text = without_blocks_of_code(ends(message, SEARCHED_CHARACTERS))
    ids, phrases, of_all = [], [], False
    for cue in islice(_CUE.finditer(text), MAX_CUES):
        before = text[max(cue.start() - 80, 0) : cue.start()]
        if _REVERSAL.search(before):
            continue
        is_order = bool(cue["order"] and _ORDER_START.search(before))
        named, end, is_marked = _listed(text, cue.end(), library)
        # A bare name may be the thing and not its skill: "a server without docker".
        if named and (is_marked or (is_order and _ORDER_END.match(text, end))):
            ids += named
            phrases.append(text[cue.start() : end])
        elif cue["order"] and (every := _ANY_SKILL.match(text, cue.end())):
            of_all = True
            phrases.append(text[cue.start() : every.end()])
    for afterthought in islice(_AFTERTHOUGHT.finditer(text), MAX_CUES):
        if named := _ids(afterthought["name"], library):
            ids += named
            phrases.append(afterthought[0])
    for phrase in phrases:
        message = message.replace(phrase, "", 1)
    return Refusals(tuple(dict.fromkeys(ids)), of_all, message.strip())


def _listed(text: str, start: int, library: Library) -> tuple[list[str], int, bool]:
    """The skills named from here on, where their list ends, and whether it says that they are skills."""
    found: tuple[list[str], int, bool] = [], start, False
    ids: list[str] = []
    is_marked, may_end = False, True
    for _ in range(MAX_NAMES):
        before = _BEFORE_NAME.match(text, start)
        assert before  # all of it is optional
        names = ((_ids(text[before.end() : end], library), end) for end in name_ends(text, before.end()))
        named, end = next((name for name in names if name[0]), ([], 0))
        if not named or not (after := _AFTER_NAME.match(text, end)):
            break
        ids += named
        is_marked |= bool(before["noun"] or before["sign"] or after["noun"])
        if may_end:  # a comma alone may also start a request: "not @pdf, @docx"
            found = list(ids), after.end(), is_marked
        if not (joint := _JOINT.match(text, after.end())):
            break
        start, may_end = joint.end(), bool(joint["word"])
    return found


def _ids(name: str, library: Library) -> list[str]:
    for spelling in (name, name.replace(" ", "-")):
        if skill := library.find(spelling):
            return [skill.id]
        if candidates := library.candidates(spelling):
            return list(candidates)
    return []
