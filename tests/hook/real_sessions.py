"""The installed hook following sessions of the real hosts. It runs only by name: see CONTRIBUTING.md."""

import json

import pytest

from skill_router.hosts.known import HOSTS
from skill_router.hosts.transcripts.known import ARCHIVES

from ..hosts.real_further_hosts import agent as further_agent  # noqa: F401
from ..hosts.real_hosts import NEXT_TURN, agent, strings  # noqa: F401
from ..hosts.real_transcripts import load
from ..hosts.samples import pointed_to, skill, wait_until

TIDE, OFFER = "when is high water?", "Shall I open a pull request?"
MAY_WRITE = {"claude": ["--permission-mode", "acceptEdits"], "codex": [], "gemini": ["--yolo"]}


def write_go(host, file):
    """The call with which the host's model writes a file."""
    return {
        "claude": ("Write", {"file_path": str(file), "content": "package main"}),
        "codex": ("exec_command", {"cmd": f"echo package main > {file.name}"}),
        "gemini": ("write_file", {"file_path": str(file), "content": "package main"}),
    }[host]


@pytest.mark.parametrize("agent", NEXT_TURN, indirect=True)
def test_a_session_is_followed_and_counted(agent, write, home, project, command):  # noqa: F811
    host = agent.name
    files = {
        "tides/SKILL.md": skill("Look up the times of the tides.", name="tides", keywords="high water"),
        "gofmt/SKILL.md": skill("Our style for Go.", name="gofmt", file_pattern='"*.go"'),
    }
    folder = write(files, home / f".{host}" / "skills")
    assert command("install", host, "--deadline", "300")[0] == 0
    agent.trust_hooks()

    def pointers_after(prompt, *calls):
        """All those in the model's context."""
        agent.model.calls += calls
        agent.run(host, *MAY_WRITE[host], *NEXT_TURN[host], prompt)
        return sorted(pointed_to("\n".join(strings(agent.model.requests[-1]))))

    agent.model.replies.append(OFFER)
    assert pointed_to(agent.say(TIDE)) == ["tides"]
    calls = load(host, folder / "tides/SKILL.md"), write_go(host, project / "main.go")
    assert pointers_after(TIDE, *calls) == ["tides", "tides"]
    assert pointers_after(TIDE) == ["gofmt", "tides", "tides"]

    def stats():
        return json.loads(command("stats", "--json")[1])

    wait_until(lambda: stats()["pointers_observed"] == 2)
    assert [stats()[key] for key in ("prompts", "pointers", "pointers_loaded", "missed_loads")] == [
        3,
        3,
        1,
        0,
    ]
    turns = [turn for file in ARCHIVES[host].files() for turn in ARCHIVES[host].read(file).turns]
    assert next(turn.reply for turn in turns if turn.text) == OFFER
    assert {name for turn in turns for name in turn.pointers} == {"tides", "gofmt"}


@pytest.mark.parametrize("further_agent", ["qwen"], indirect=True)
def test_qwen_code_is_followed_too(further_agent, write, home, project, command):  # noqa: F811
    tides = skill("Look up the times of the tides.", name="tides", keywords="high water")
    write(
        {"tides/SKILL.md": tides, "knots/SKILL.md": skill("Tie knots.", name="knots")}, home / ".qwen/skills"
    )
    assert command("install", "qwen", "--deadline", "300")[0] == 0
    further_agent.model.calls += [
        ("skill", {"skill": "tides"}),
        ("write_file", {"file_path": str(project / "main.go"), "content": "package main"}),
    ]
    assert pointed_to(further_agent.say(TIDE, "--yolo")) == ["tides"]
    further_agent.say(f"/knots {TIDE}", "--continue")
    [file] = ARCHIVES["qwen"].files()
    first, second = (turn for turn in ARCHIVES["qwen"].read(file).turns if turn.text)
    assert (first.text, first.reply, list(first.files)) == (TIDE, "Done.", [str(project / "main.go")])
    assert second.text == f"/knots {TIDE}"
    assert "100% (1 of 1)" in command("stats")[1]


UNMARKED = pytest.mark.xfail(reason="the host's event is the same as for a typed prompt", strict=True)
CONTINUING = [
    "claude",
    "codex",
    "qwen",
    *(pytest.param(host, marks=UNMARKED) for host in ("gemini", "copilot")),
]


@pytest.mark.parametrize("agent", CONTINUING, indirect=True)
def test_the_text_with_which_another_hook_continues_a_turn_is_not_the_users(agent, write, home, command):  # noqa: F811
    host, reason = agent.name, "Now use @wipe on it."
    wipe = skill("Empty the database.", name="wipe", **{"disable-model-invocation": "true"})
    write({"wipe/SKILL.md": wipe}, home / f".{host}" / "skills")
    assert command("install", host, "--deadline", "300")[0] == 0
    reply = json.dumps({"decision": "block", "reason": reason})
    hook = {"type": "command", "command": f"mkdir continued 2> /dev/null && echo '{reply}'; exit 0"}
    file = HOSTS[host].hooks_file(None)
    settings = file.parse(file.read())
    settings["hooks"]["AfterAgent" if host == "gemini" else "Stop"] = [{"hooks": [hook]}]
    file.path.write_text(json.dumps(settings))
    agent.trust_hooks()

    assert reason in agent.say("hello")
    request = agent.say("thanks", resume=True) if host in NEXT_TURN else agent.say("thanks", "--continue")
    assert pointed_to(request) == []
