"""The transcript readers against what the real hosts write. It runs only by name: see CONTRIBUTING.md."""

import json
import os
import re
import shutil

import pytest

from skill_router.hosts.transcripts.known import ARCHIVES

from ..hook.test_replay import SLANG, check_session
from .real_hosts import NEXT_TURN, agent  # noqa: F401
from .samples import DOCKER, RECORDED, SQL

UNREAD = 300  # characters; the hosts' own instructions are longer, and no prompt here is


def load(host, file):
    """The call with which the host's model loads a skill."""
    return {
        "claude": ("Skill", {"skill": file.parent.name}),
        "codex": ("exec_command", {"cmd": f'sed -n 1,200p "{file}"'}),
        "gemini": ("activate_skill", {"name": file.parent.name}),
    }[host]


def shortened(value, places):
    if isinstance(value, dict):
        return {key: shortened(each, places) for key, each in value.items() if key != "tools"}
    if isinstance(value, list):
        return [shortened(each, places) for each in value[:5]]
    if not isinstance(value, str):
        return value
    for place in places:
        value = value.replace(place, "/TEMP")
    if len(value) > UNREAD:
        return (
            "..." if value[0] != "<" else f"{value.partition('>')[0]}>...</{value.rpartition('</')[2][:30]}"
        )
    return value


@pytest.mark.parametrize("agent", NEXT_TURN, indirect=True)
def test_a_session(agent, starter_skills, command, project, tmp_path):  # noqa: F811
    host, folder = agent.name, starter_skills(agent.name)
    (project / "notes.txt").write_text("Write a Dockerfile.")
    agent.trust_hooks()
    agent.say("thanks for @notes.txt")
    for prompt, skill in ((SQL, "sql-performance"), (SLANG, "refactoring")):
        agent.model.calls.append(load(host, folder / skill / "SKILL.md"))
        agent.run(host, *["--yolo"] * (host == "gemini"), *NEXT_TURN[host], prompt)
    if sign := {"claude": "/", "codex": "$"}.get(host):
        agent.say(f"{sign}dockerfiles {DOCKER}", resume=True)
        agent.compact()
    agent.say(SQL, resume=True)
    check_session(host, json.loads(command("replay", host, "--json")[1]))

    if os.environ.get("RECORD_HOOK_INPUTS"):
        [file] = ARCHIVES[host].home().glob(ARCHIVES[host].pattern)
        places = [str(tmp_path), str(tmp_path).replace("/", "-").replace("_", "-")]
        places.append(str(os.path.dirname(os.path.dirname(shutil.which(host)))))
        records = [shortened(json.loads(line), places) for line in file.read_bytes().splitlines()]
        kept = {json.dumps(record): None for record in records if is_telling(record)}
        (RECORDED / f"{host}-transcript.jsonl").write_text("".join(f"{line}\n" for line in kept))


def is_telling(record):
    """Leaves out the bulk: copies of requests, settings and token counts."""
    payload = record.get("payload", {})
    kinds = f"{record.get('type')} {payload.get('type')} {payload.get('role')}"
    return not re.search(
        "api-request|attachment|token|world_state|turn_context|settings|developer|cost", kinds
    )
