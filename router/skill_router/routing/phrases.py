"""The wording of refusals and requests, in English and a few other languages, for `parsed_message.py`."""

import re


def _compile(pattern: str) -> re.Pattern[str]:
    """In any case, with any white space between the words, and with any apostrophe."""
    return re.compile(pattern.replace(" ", r"(?:\s++)").replace("'", "['’´]"), re.IGNORECASE)


# Cues: the words that come before a refused skill's name.

_USE = (
    r"(?:us(?:e|ing)|invok(?:e|ing)|run(?:ning)?|(?:load|apply|call|trigger|pick|select|suggest|send)(?:ing)?"
    r"|activate|rely on|reach for)"
)
_DONT = (
    r"(?:don'?t|do not|never|(?:should|must|need)(?:n't| not)|(?:may|will) not|won't"
    r"|(?:rather (?:you )?|(?<=if\syou\s))(?:not|didn't))"
)
_ORDER = (
    rf"(?:(?P<dont>{_DONT})(?:,[^,.\n]{{1,40}},)?|no need to|not (?:allowed )?to|let's not|no longer"
    r"|(?:'re|'m|are|am|mind|(?:can|could|would) you(?: please)?) not|stop|quit|avoid|refrain from)"
    rf"(?: (?:ever|even|(?:have|try|going) to))? {_USE}"
)
_UNWANTED = (
    rf"{_DONT} (?:think (?:I|we|you) )?(?:need|want|bother with|include|follow|pull in|bring in|touch)"
    rf"(?: (?:you )?to {_USE})?|no need(?: for)?|no more|never\s*mind"
)
_DISMISS = (
    r"leave out|(?:turn|switch) off|forget(?: about)?|(?:stay|keep) away from|steer clear of|get rid of"
    r"|hold off on|ditch"
    r"|exclude|omit|unload|deactivate|skip|ignore|avoid|disable|drop|(?:mind|try) (?:skipp|avoid|ignor)ing"
)
_OTHER_LANGUAGES = (
    r"no uses|não use|s(?:in|em)(?: usar)?|sans(?: utiliser)?|n'utilisez? pas|ohne|nicht|non usare|senza"
    r"|не используй(?:те)?|без"
)
CUE = _compile(
    rf"\b(?:(?P<order>{_ORDER})|(?P<without>(?:without|w/o)(?P<using> {_USE})?)"
    r"|(?P<exception>except(?: for)?|other than|(?:any|every)thing but)"
    rf"|(?P<instead>(?:instead of|rather than)(?: {_USE})?)|{_UNWANTED}|{_DISMISS}|{_OTHER_LANGUAGES}"
    r"|neither|not|no|(?P<phrasal>turn|switch|leave|keep)) |(?:不要|别|不必|无需|不)(?:使用|用|加载)\s*"
)
PARTICLE = _compile(r" (?:off|out|alone)\b")  # of "turn the pdf skill off"
CLAUSE_START = _compile(r"(?:^|[,.;:!?\n(—-]|\b(?:please|but|and|just|now|so|then|possible))\s*$")
ORDER_END = _compile(
    r"\s*(?:$|[,.;!)\n]|(?:here|for|to|this time|please|at all|because|any\s*more|again|yet|from now on)\b)"
)
REQUEST = _compile(rf"\b(?:{_USE}|with|try|enable|except(?: for)?|but|other than|besides|apart from) ")

# What comes before a cue can reverse it. Each of these must end right at the cue, so that an unrelated
# negation ("that did not help now skip @pdf") has no effect.

_NOT = r"(?:\b(?:not|never|cannot|dont|cant)|n't)"
_LINKING_WORD = (
    r"(?:ever|even|just|really|simply|you|me|us|we|I|to|be|dare|want|need|have|try|going|mean|think|should"
    r"|say|said|tell|told|ask|asked|able|allowed|supposed)"
)
# The rest of a clause, which ends at punctuation, at a conjunction, or where a new order starts.
_REST_OF_CLAUSE = (
    r"(?:(?!\b(?:and|but|so|just|then|please|now(?! without)|(?:re)?try|redo|do (?:it|this|that))\b|\s-\s)"
    r"[^,.;:!?\n—(])*$"
)
# These look like negations or conditions, but only soften an order: "why not skip it", "if you can".
POLITE_OPENING = _compile(
    r"\bwhy (?:not|don't (?:you|we)) |\b(?:can|could|would|wo)n?'t (?:you|we) "
    r"|\b(?:prefer|appreciate|like|better|best|great|good|nice|fine)(?: it)? if (?:you|we) "
    r"|\bif (?:not|you don't mind|(?:you|we) (?:can|could)(?:'t|not)?) "
)
QUESTION_OR_CONDITION = _compile(
    r"\b(?:why(?: \w+ (?:I|we|you))?|did you|(?:if|when|unless) (?:I|we|you)(?: do (?:it|this|that))?) $"
)
DENIES_SAYING = _compile(rf"{_NOT} (?:say|said|saying) $")
NEGATED_VERB = _compile(rf"(?:{_NOT}|\bno (?:need|reason)) (?:{_LINKING_WORD} ){{0,5}}$")
NEGATED_CLAUSE = _compile(rf"{_NOT} (?:{_LINKING_WORD} ){{0,5}}\w++{_REST_OF_CLAUSE}")
EXCLUDING_CLAUSE = _compile(rf"\b(?:no|none|nothing|ignore|skip|avoid|without)\b{_REST_OF_CLAUSE}")
COMPLAINT = _compile(
    r"\b(?:there(?:'s| is| was| are)|you always|fails?|failed|breaks?|broken|impossible|lost|stuck"
    r"|nothing works) $"
)

# A clause that forbids work, such as "do not open a PR yet". Verbs of knowing and feeling forbid nothing.
PROHIBITION = _compile(
    r"(?:^|(?<=[,.;:!?\n(—])|(?<=\bbut\s)|(?<=\band\s))[^\S\n]{0,4}(?:(?:please|ok|okay|no|also|just) ){0,2}"
    r"(?:don'?t|do not|let's not|no need to|(?:I|we) (?:don'?t|do not) want (?:you )?to) "
    r"(?!(?:forget|hesitate|know|understand|see|get|think|have|mind|care|remember|like|seem"
    r"|work|you|we|I)\b)"
    r"(?:(?!\b(?:but|just|only|instead|until|before|without|and then)\b|\s-\s)"
    r"[^,.;:!?\n—)]|\.(?=\w)){1,200}"
)

# The names of skills.

_SKILL = r"(?:(?:skills?|habilidad|compétence|навык)\b|(?:这个)?技能|スキル)"
BEFORE_NAME = _compile(
    r"(?:(?:the|any|my|our|your|that|this|el|la|le|o|a|den) )?"
    rf"(?P<noun>{_SKILL}(?: called| named)?:? )?[`\"\x27“‘*]*(?P<sign>[@＠$/])?"
)
AFTER_NAME = _compile(rf"[`\"\x27”’*]*(?P<noun>[\s-]?(?:{_SKILL}|tools?\b))?")
LIST_SEPARATOR = _compile(r",? (?P<word>or|nor|and|&) |,\s*")
ANY_SKILL = _compile(
    r"(?:(?:any (?:of (?:the|my|your) )?|all (?:the |my )?)?(?:other )?skills|any (?:other )?skill|a skill)\b"
    r"(?=\s*(?:$|[,.;:!)\n—-])| (?:here|for|on|this time|please|at all|now|and|just|to|from now on|any\s*more"
    r"|again|today|yet|until|in this|except|but|other than|besides|apart from)\b)"
)
REFUSAL_AFTER_NAME = _compile(
    r"(?:\bthe (?=[\w:.-]++(?: [\w-]++)? skill )|@|(?<![\w:.-])(?=[\w:.-]+?(?: skill |\s*スキル)))"
    r"(?P<name>[\w:.-]{1,128}?(?: [\w-]++)??)(?: skill|\s*スキル)?"
    r"(?: (?:(?:(?:is|are)n't|(?:is |are )?not) (?:needed|necessary|wanted|required|relevant)"
    r"|is (?:unnecessary|irrelevant|the wrong (?:one|skill))|does(?:n't| not) apply"
    r"|(?:should|must)(?:n't| not) be used|nicht (?:verwenden|benutzen|nutzen))"
    r"|\s*(?:[はを]使(?:わないで|わずに?|用しないで)|は不要|なしで))"
)

# How long a refusal holds.

FOR_ONE_PART = _compile(r" (?:for|on) (?!now\b)")
NOT_YET = _compile(r" (?:just )?yet\b")
FOR_THIS_TASK = _compile(r"\b(?:this (?:time|once)|for (?:this|that) (?:one|task))\b")
LASTING_CUE = _compile(
    r"(?:never(?! mind)|stop|quit|no more|no longer|don't ever|disable|deactivate|unload|turn|switch)\b"
)
FROM_NOW_ON = _compile(
    r"\b(?:from (?:now|here) on|going forward|any\s*more|ever again|in (?:the )?future|until I|today"
    r"|(?:in|for|rest of) (?:this|the) (?:whole )?(?:session|chat|conversation))\b"
)
NO_REQUEST = _compile(r"(?:\W++|(?:please|ok|okay|no|and|also|just|I|we|thanks|again|at all|actually)\b)*+")
ALLOWS_ALL = _compile(
    r"\b(?:(?:(?:can|may|to|and|please|now) |^\s*)use (?:any |the |your )?skills\b(?! (?:much|often))"
    r"|skills are (?:fine|ok|okay|allowed)\b|(?:enable skills|turn skills (?:back )?on)\b)"
)
CONTINUES_TASK = _compile(
    r"\b(?:the (?:same|next|others?|rest|remaining|second|last)|same (?:for|with|thing)|another|again"
    r"|likewise|one more|as well|continue|carry on|go on|keep going)\b"
    r"|\btoo\W*$|^\W*(?:ok|okay|yes|thanks?(?: you)?)\W*$"
)
