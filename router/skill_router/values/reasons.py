"""Why a skill was selected or dropped. Routing passes these around, and a `Decision` gets their text."""

from dataclasses import dataclass
from enum import Enum


class Why(Enum):
    MENTIONED = "mentioned"
    MENTIONED_EARLIER = "mentioned earlier"
    ALWAYS_ON = "always on"
    COMMAND = "command {}"
    REGEX = "regex {}"
    KEYWORD = 'keyword "{}"'
    PATTERNS = "pattern {}"
    MEANING = "meaning"
    MEANING_AND_WORD = "meaning, and the word {}"
    MEANING_AND_WORDS = "meaning, and the words {}"
    FOLLOW_UP = "follow-up"
    OFFERED = "your reply to the agent's offer"
    USED = "meaning, and your past use of it"
    TAUGHT = 'lesson "{}"'
    NEEDED_BY = "needed by {}"
    BODY_OVER_BUDGET = "its body is over budget"


class WhyNot(Enum):
    AMBIGUOUS = "ambiguous: mention {}"
    REFUSED = "refused by the user"
    INACTIVE = "inactive"
    MANUAL_ONLY = "manual only"
    OUTSIDE_PATHS = "outside its paths"
    TAUGHT = 'ruled out by the lesson "{}"'
    IGNORED = "your agent has ignored many pointers to it"
    IN_CONTEXT = "already in context"
    TOO_MANY = "too many"
    UNREADABLE = "unreadable: {}"
    OVER_BUDGET = "over budget"
    ONLY_NEEDED_BY = "only needed by {}"


_SEPARATORS: dict[Why | WhyNot, str] = {Why.PATTERNS: " and ", WhyNot.AMBIGUOUS: " or "}


@dataclass(frozen=True, slots=True)
class Reason:
    kind: Why | WhyNot
    details: tuple[str, ...] = ()  # what fills the {} in its kind, such as a keyword or an id

    def __str__(self) -> str:
        template: str = self.kind.value
        return template.format(_SEPARATORS.get(self.kind, ", ").join(self.details))
