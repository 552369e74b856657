"""The real hosts allow exactly the skills that `test_settings.py` expects. It runs only by name."""

import json
import re

import pytest

from .real_hosts import agent  # noqa: F401
from .settings_cases import PARAMETERS

SKILL_TOOLS = {"claude": ("Skill", "skill"), "gemini": ("activate_skill", "name"), "qwen": ("skill", "skill")}
# Each host runs in a mount namespace of its own, where a read-only overlay adds the test's files to /etc.
OVERLAY = 'mount -t overlay overlay -o "ro,lowerdir=$0:/etc" /etc && exec "$@"'


@pytest.mark.parametrize(("agent", "case"), PARAMETERS, indirect=["agent"])
def test_the_host_allows_what_the_hook_offers(agent, case, home, project, tmp_path):  # noqa: F811
    (tmp_path / "etc").mkdir()
    agent.clean += [f"{name}={value}" for name, value in case.lay_out(home, project, "/etc").items()]
    agent.clean[:0] = ["unshare", "--mount", "sh", "-c", OVERLAY, tmp_path / "etc"]
    for name in case.refused.split():
        tool, argument = SKILL_TOOLS[case.host]
        agent.model.calls.append((tool, {argument: f"probe-{name}"}))

    request = agent.say("thanks", *["--yolo"] * (case.host == "gemini"))
    tools = json.dumps([each.get("tools") for each in agent.model.requests])
    can_load = case.host == "codex" or re.search(r'"name": "(activate_skill|[sS]kill)"', tools)
    listed = set(re.findall(r"probe-(\w+)", request)) if can_load else set()
    assert listed == {*case.allowed.split(), *case.refused.split()}
    assert len(re.findall(r"(?:denied|blocked) by (?:policy|permission rules)", request)) == len(
        case.refused.split()
    )
