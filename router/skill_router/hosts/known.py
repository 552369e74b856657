"""The hosts, by the name that commands take."""

from skill_router.hosts.claude import Claude
from skill_router.hosts.codex import Codex
from skill_router.hosts.gemini import Gemini
from skill_router.hosts.host import Host

HOSTS: dict[str, Host] = {host.name: host for host in (Claude(), Codex(), Gemini())}
