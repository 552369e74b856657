"""What is known of a session besides the message at hand. It is evidence for meaning, and nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Session:
    earlier: Sequence[str] = ()  # the user's turns, newest first
    agent_message: str = ""  # what the agent said last, to which the message may be a short reply
    files: Sequence[str] = ()  # those that the agent works on
    priors: Mapping[str, float] = field(default_factory=dict)  # by id, added to a skill's log-odds


NO_SESSION = Session()
