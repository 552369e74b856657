"""What the hook takes from a session's transcript."""

import os

import pytest

from skill_router.hook.following import Followers

from ..hosts.claude_records import COMPACTED, called, lines, said, typed
from ..hosts.samples import pointed_to, skill

TIDE = "when is high water in the harbour tomorrow?"
LOAD = called("Skill", skill="tides")


@pytest.fixture(autouse=True)
def skills(write, home):
    """A keyword of two words selects in full, whatever the model."""
    files = {
        "tides/SKILL.md": skill("Look up the times of the tides.", keywords="high water"),
        "handlers/SKILL.md": skill("Rules for handlers.", keywords="rate limit", paths='["src/api/**"]'),
        "house/SKILL.md": skill("Deploy it.", **{"disable-model-invocation": "true"}),
    }
    return write(files, home / ".claude/skills")


def test_the_router_gets_earlier_prompts_the_last_reply_and_the_files(new_chat, routed, project):
    (project / "go.mod").touch()
    chat = new_chat()
    edit, read = called("Edit", file_path=f"{project}/cmd/main.go"), called("Bash", command="cat docs/a.md")
    chat.say("fix it", said("Looking."), edit, read, reply="Shall I open a pull request?")
    chat.say("yes please")
    assert routed[-1]["history"] == [
        {"role": "user", "content": "fix it"},
        {"role": "assistant", "content": "Shall I open a pull request?"},
    ]
    assert (routed[-1]["files"], routed[-1]["markers"]) == (["cmd/main.go", "docs/a.md"], ["go.mod"])


def test_the_agents_message_is_no_mention_trigger_or_refusal(new_chat):
    chat = new_chat()
    chat.say("hello", reply="You could ask @house about the rate limit. Don't use the tides skill.")
    assert chat.say(TIDE) == ["tides"]


@pytest.mark.parametrize("tool", ["Skill", "Read", "Bash"])
def test_a_loaded_skill_gets_no_pointer_until_a_compaction(tool, new_chat, skills):
    file, chat = skills / "tides/SKILL.md", new_chat()
    arguments = {
        "Skill": {"skill": "tides"},
        "Read": {"file_path": str(file)},
        "Bash": {"command": f'cat "{file}"'},
    }
    chat.say("hello", called(tool, **arguments[tool]))
    assert chat.say(TIDE) == chat.say("@tides") == []
    chat.add(COMPACTED)
    chat.send(hook_event_name="SessionStart", source="compact")
    assert chat.say(TIDE) == ["tides"]


def test_an_ignored_skill_is_offered_again_when_asked_for_but_not_for_ever(new_chat):
    chat = new_chat()
    replies = [chat.say(prompt) for prompt in (TIDE, "thanks", TIDE, TIDE, TIDE, "@tides")]
    assert replies == [["tides"], [], ["tides"], ["tides"], [], ["tides"]]
    other = new_chat()
    assert [other.say(TIDE, LOAD), other.say(TIDE)] == [["tides"], []]


def test_an_ignored_skill_is_offered_again_after_the_user_interrupts_the_agent(new_chat):
    chat = new_chat()
    assert chat.say(TIDE, called("Read", file_path="notes.txt"), reply="") == ["tides"]
    chat.add(typed("[Request interrupted by user]"))
    assert chat.say(TIDE) == ["tides"]


def test_an_always_on_skill_is_not_offered_again(new_chat, write, skills):
    write({"rules/SKILL.md": skill("Rules.", always="true")}, skills)
    chat = new_chat()
    assert [chat.say("hello"), chat.say("hello again")] == [["rules"], []]


@pytest.mark.parametrize(("touched", "expected"), [("src/api/users.ts", ["handlers"]), ("README.md", [])])
def test_paths_restrict_a_skill_to_the_touched_files(touched, expected, new_chat, project):
    chat = new_chat()
    chat.say("hello", called("Write", file_path=str(project / touched)))
    assert chat.say("add a rate limit") == expected


def test_marker_files_restrict_nothing_and_a_gated_skill_is_to_be_read(new_chat, project):
    (project / "package.json").touch()
    assert (chat := new_chat()).say("add a rate limit") == ["handlers"]
    assert "so read this file" in chat.context


def test_a_file_pattern_fires_once_a_match_is_touched(new_chat, write, skills, project):
    write({"go/SKILL.md": skill("Go style.", file_pattern='"*.go"')}, skills)
    chat = new_chat()
    assert chat.say("hello", called("Edit", file_path=str(project / "a.go"))) == []
    assert [chat.say("go on"), chat.say("go on")] == [["go"], []]


@pytest.mark.parametrize("kind", ["missing", "folder", "fifo", "binary", "new format", "null", "zero byte"])
def test_an_unusable_transcript_costs_only_its_evidence(kind, new_chat, tmp_path):
    chat, file = new_chat(), tmp_path / "odd.jsonl"
    if kind == "fifo" and not hasattr(os, "mkfifo"):
        pytest.skip("there are none")
    {
        "folder": file.mkdir,
        "fifo": lambda: os.mkfifo(file),
        "binary": lambda: file.write_bytes(bytes(range(256)) * 50),
        "new format": lambda: file.write_text(lines({"type": "assistant", "message": {"content": 7}}, [1])),
    }.get(kind, dict)()
    path = {"null": None, "zero byte": "a\0b"}.get(kind, str(file))
    assert [chat.say(TIDE, transcript_path=path) for _ in range(2)] == [["tides"], []]


def test_of_a_long_transcript_a_prompt_reads_the_end_and_the_rest_follows(new_chat, routed):
    chat = new_chat()
    chat.followers = Followers(prompt_bytes=1000)
    chat.add(typed("hello"), LOAD, *[said("Working.")] * 100, said("Shall I go on?"))
    chat.say("yes")
    assert routed[-1]["history"] == [{"role": "assistant", "content": "Shall I go on?"}]
    assert chat.say(TIDE) == []
    chat.followers = Followers(prompt_bytes=1000)  # as in a new resident process
    assert chat.say(TIDE) == []


@pytest.mark.usefixtures("with_and_without_resident")
def test_through_the_installed_hook(ask, command, tmp_path, cache):
    file = tmp_path / "session.jsonl"
    for turn, expected in [([], ["tides"]), ([said("No Quokka.")], ["tides"]), ([LOAD, said("At six.")], [])]:
        with file.open("a") as stream:
            stream.write(lines(*[typed(TIDE)] * bool(turn), *turn))
        assert pointed_to(ask("claude", TIDE, transcript_path=str(file))) == expected
    assert "100% (1 of 1)" in command("stats")[1]
    kept = [path for path in tmp_path.rglob("*") if path.is_file() and path != file]
    assert not [path for path in kept if b"Quokka" in path.read_bytes() or TIDE.encode() in path.read_bytes()]


def test_a_mention_that_the_agent_ignored_is_not_repeated_for_unrelated_prompts(new_chat):
    chat = new_chat()
    assert [chat.say(prompt) for prompt in ("use @house", "thanks", "what day is it?")] == [["house"], [], []]
