"""The hosts, by the name that commands take."""

from skill_router.hosts.claude import Claude
from skill_router.hosts.codex import Codex
from skill_router.hosts.copilot import Copilot
from skill_router.hosts.gemini import Gemini
from skill_router.hosts.host import Host
from skill_router.hosts.opencode import OpenCode
from skill_router.hosts.qwen import Qwen

HOSTS: dict[str, Host] = {
    host.name: host for host in (Claude(), Codex(), Gemini(), Copilot(), OpenCode(), Qwen())
}
