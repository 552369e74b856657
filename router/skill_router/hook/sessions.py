"""A host's conversation between prompts: the ids of the skills that it was sent, never what was typed."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from skill_router.api.conversation import VERSION
from skill_router.hosts.host import Host
from skill_router.system.storage import cache_folder, digest, make_folder, mark_used, prune
from skill_router.values.decision import Level

SESSIONS_KEPT = 200


class Session:
    """A file with a line for each prompt, in the form that `Conversation.save` returns.

    Lines are only appended, so hooks that run at once need no lock and lose nothing. Where the file cannot be
    read or written, the worst is that a skill is sent again; `doctor` checks the folder.
    """

    def __init__(self, host: Host, session_id: str) -> None:
        self._path = cache_folder("sessions") / f"{digest(host.name, session_id)}.json"
        self._remembered_prompts = host.forgets_after_prompts

    def saved(self) -> dict[str, Any]:
        """What the model still has, for `Router.conversation`."""
        lines = []
        with suppress(OSError):
            lines = self._path.read_bytes().splitlines()
            mark_used(self._path)
        if self._remembered_prompts:
            lines = lines[1 - self._remembered_prompts :]
        pairs = [pair for line in lines for pair in _sent_in(line)]
        return {"version": VERSION, "sent": sorted(pairs, key=lambda pair: pair[1] == "full")}

    def add(self, sent: Mapping[str, Level]) -> None:
        """Record one prompt, and what was newly sent with it."""
        if not sent and not self._remembered_prompts:
            return
        line = json.dumps({"version": VERSION, "sent": list(sent.items())})
        with suppress(OSError):
            make_folder(self._path.parent)
            with self._path.open("ab") as stream:
                stream.write(f"\n{line}".encode())  # the break comes first, in case the last line was cut

    def clear(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def prune_sessions() -> None:
    prune(cache_folder("sessions"), "*.json", keep=SESSIONS_KEPT)


def _sent_in(line: bytes) -> list[tuple[str, str]]:
    with suppress(ValueError, TypeError):
        match json.loads(line):
            case {"version": version, "sent": [*pairs]} if version == VERSION:
                return [(str(id), level) for id, level in pairs if level in ("full", "pointer")]
            case {**ages} if all(isinstance(age, int) for age in ages.values()):  # as release 0.1 wrote it
                return [(str(id), "full") for id in ages]
    return []
