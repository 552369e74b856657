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


def _phrases(pattern: str) -> re.Pattern[str]:
    """In any case, with any white space between the words, and with any apostrophe."""
    return re.compile(pattern.replace(" ", r"(?:\s++)").replace("'", "['’´]"), re.IGNORECASE)


_USE = (
    r"(?:us(?:e|ing)|invok(?:e|ing)|run(?:ning)?|(?:load|apply|call|trigger|pick|select|suggest)(?:ing)?"
    r"|activate|rely on|reach for)"
)
_DONT = (
    r"(?:do ?n'?t|do not|never|(?:should|must|need)(?:n't| not)|(?:may|will) not|won't"
    r"|rather (?:you )?(?:not|didn't))"
)
_ORDERS = (
    rf"(?:(?P<dont>{_DONT})(?:,[^,.\n]{{1,40}},)?|no need to|not to|let's not|(?:'re|'m|are|am) not"
    rf"|stop|quit|avoid|refrain from|without)(?: (?:ever|even|(?:have|try|going) to))? {_USE}"
)
_OTHER_CUES = (
    rf"{_DONT} (?:think (?:I|we|you) )?(?:need|want|bother with|include|follow|pull in|bring in|touch|mind)"
    rf"(?: (?:you )?to {_USE})?|(?:instead of|rather than)(?: {_USE})?|no need for|leave out|turn off"
    r"|forget(?: about)?|(?:stay|keep) away from|exclude|omit|unload|deactivate|neither"
    r"|no uses|não use|s(?:in|em)(?: usar)?|sans(?: utiliser)?|n'utilisez? pas|ohne|nicht|non usare|senza"
    r"|не используй(?:те)?|без|skip|ignore|avoid|disable|drop|not|(?P<lack>without|w/o|no)"
)
_CUE = _phrases(
    rf"\b(?:(?P<order>{_ORDERS})|(?P<exception>except|other than|anything but)|{_OTHER_CUES}"
    r"|(?P<parted>turn|switch|leave|keep)) |(?:不要|别|不必|无需|不)(?:使用|用|加载)\s*"
)
_PARTICLE = _phrases(r" (?:off|out|alone)\b")  # of "turn the pdf skill off"

# What comes before a cue can turn it into a request: "why don't you use it?", "don't do it without it",
# "ignore all except it".
_REST_OF_CLAUSE = r"(?:(?!\b(?:and|but|so|just)\b|\s-\s)[^,.;:!?\n—(])*$"
_NEGATION = r"\b(?:why|not|never|cannot|dont|cant|if)\b|n't\b"
_REVERSES_DONT = _phrases(r"\b(?:why|(?:if|when|unless) (?:I|we|you)) $")
_REVERSES_EXCEPTION = _phrases(rf"(?:{_NEGATION}|\b(?:no|none|nothing|ignore|skip|avoid)\b){_REST_OF_CLAUSE}")
_REVERSES_OTHERS = _phrases(
    rf"(?:{_NEGATION}){_REST_OF_CLAUSE}|\b(?:there(?:'s| is| was)|you always|fails?|failed|breaks?) $"
)

_SKILL = r"(?:(?:skills?|habilidad|compétence|навык)\b|(?:这个)?技能|スキル)"
_BEFORE_NAME = _phrases(
    r"(?:(?:the|any|my|our|your|that|this|el|la|le|o|a|den) )?"
    rf"(?P<noun>{_SKILL}(?: called| named)?:? )?[`\"\x27“‘*]*(?P<sign>[@＠$/])?"
)
_AFTER_NAME = _phrases(rf"[`\"\x27”’*]*(?P<noun>[\s-]?(?:{_SKILL}|tools?\b))?")
_JOINT = _phrases(r",? (?P<word>or|nor|and|&) |,\s*")
_ORDER_START = _phrases(r"(?:^|[,.;:!?\n(—-]|\b(?:please|but|and|just))\s*$")
_ORDER_END = _phrases(r"\s*(?:$|[,.;!)\n]|(?:here|for|to|this time|please|at all|because|any ?more)\b)")
_ANY_SKILL = _phrases(
    r"(?:(?:any (?:of (?:the|my|your) )?|all (?:the |my )?)?skills|any skill|a skill)\b"
    r"(?=\s*(?:$|[,.;:!)\n—-])| (?:here|for|on|this time|please|at all|now|and|just|to)\b)"
    r"(?!,? (?:except|but|other than|besides|apart from) (?:for )?(?:the |@))"
)
# The same, said after the name.
_AFTERTHOUGHT = _phrases(
    r"(?:\bthe (?=[\w:.-]++(?: [\w-]++)? skill )|@|(?<![\w:.-])(?=[\w:.-]++ skill ))"
    r"(?P<name>[\w:.-]++(?: [\w-]++)??)(?: skill)?"
    r" (?:(?:(?:is|are)n't|(?:is |are )?not) (?:needed|necessary|wanted|required|relevant)"
    r"|is (?:unnecessary|irrelevant)|does(?:n't| not) apply|(?:should|must)(?:n't| not) be used)"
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
        if _is_reversed(cue, before):
            continue
        starts_clause = _ORDER_START.search(before)
        named, end, is_marked = _listed(text, cue.end(), library)
        if cue["parted"] and not (named and _PARTICLE.match(text, end)):
            continue
        # A bare name may be the thing and not its skill: "a server without docker".
        if named and (is_marked or (cue["order"] and starts_clause and _ORDER_END.match(text, end))):
            ids += named
            phrases.append(text[cue.start() : end])
        elif (cue["order"] or (cue["lack"] and starts_clause)) and (
            every := _ANY_SKILL.match(text, cue.end())
        ):
            of_all = True
            phrases.append(text[cue.start() : every.end()])
    for afterthought in islice(_AFTERTHOUGHT.finditer(text), MAX_CUES):
        if named := _ids(afterthought["name"], library):
            ids += named
            phrases.append(afterthought[0])
    for phrase in phrases:
        message = message.replace(phrase, "", 1)
    return Refusals(tuple(dict.fromkeys(ids)), of_all, message.strip())


def _is_reversed(cue: re.Match[str], before: str) -> bool:
    if cue["dont"]:
        return bool(_REVERSES_DONT.search(before))
    return bool((_REVERSES_EXCEPTION if cue["exception"] else _REVERSES_OTHERS).search(before))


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
