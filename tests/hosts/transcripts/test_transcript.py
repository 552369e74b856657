"""Reading a transcript while its host is writing it."""

import json

import pytest

from skill_router.hosts.known import HOSTS
from skill_router.hosts.transcripts.claude import ClaudeTranscript
from skill_router.hosts.transcripts.codex import CodexTranscript
from skill_router.hosts.transcripts.known import ARCHIVES

from ..claude_records import called, lines, said, typed
from ..samples import RECORDED


def prompts(transcript):
    return [turn.text for turn in transcript.turns if turn.text]


@pytest.mark.parametrize("host", ["claude", "codex", "gemini"])
def test_reading_in_pieces_equals_reading_at_once(host, tmp_path):
    content, file = (RECORDED / f"{host}-transcript.jsonl").read_bytes(), tmp_path / "session.jsonl"
    growing = ARCHIVES[host].reader(file)
    for end in [*range(0, len(content), 777), len(content)]:
        file.write_bytes(content[:end])
        growing.read()
    whole = ARCHIVES[host].read(file)
    assert (growing.turns, growing.damaged_lines) == (whole.turns, 0)
    assert [turn.reply for turn in whole.turns if turn.text][:3] == ["Done."] * 3


@pytest.mark.parametrize("rewritten", [["short"], ["a longer prompt than the first", "and another"]])
def test_a_rewritten_file_is_read_from_its_start(rewritten, tmp_path):
    transcript = ClaudeTranscript(file := tmp_path / "session.jsonl")
    for texts in (["the first prompt"], rewritten):
        file.write_text(lines(*map(typed, texts)))
        transcript.read()
    assert prompts(transcript) == rewritten


def test_a_limit_keeps_the_end(tmp_path):
    (file := tmp_path / "session.jsonl").write_text(lines(typed("one"), said("x" * 5000), typed("two")))
    (transcript := ClaudeTranscript(file)).read(1000)
    assert (prompts(transcript), transcript.is_whole, transcript.damaged_lines) == (["two"], False, 0)


def test_editing_a_skill_touches_its_file_and_does_not_load_it(tmp_path):
    calls = [called("Edit", file_path="/a/SKILL.md"), called("Bash", command="cat go.mod /b/SKILL.md")]
    (file := tmp_path / "session.jsonl").write_text(lines(typed("go"), *calls))
    turn = ARCHIVES["claude"].read(file).turns[-1]
    assert (list(turn.files), turn.loads) == (["/a/SKILL.md", "go.mod"], {"call": ["/b/SKILL.md"]})


def test_codexs_ways_to_run_a_command(tmp_path):
    arguments = json.dumps({"command": ["bash", "-lc", "cat /a/SKILL.md"]})
    failed = {"type": "CommandExecution", "id": "2", "exit_code": 1}
    patch = "*** Begin Patch\n*** Add File: app.ts\n+cat /d/SKILL.md\n*** End Patch"
    records = [
        ("response_item", {"type": "function_call", "call_id": "1", "arguments": arguments}),
        (
            "response_item",
            {"type": "function_call", "call_id": "2", "arguments": '{"cmd": "cat /b/SKILL.md"}'},
        ),
        ("event_msg", {"type": "item_completed", "item": failed}),
        ("response_item", {"type": "custom_tool_call", "call_id": "3", "input": patch}),
    ]
    (file := tmp_path / "rollout.jsonl").write_text(lines(*({"type": a, "payload": b} for a, b in records)))
    (transcript := CodexTranscript(file)).read()
    assert (list(transcript.turns[0].files), transcript.turns[0].loads) == (
        ["app.ts"],
        {"1": ["/a/SKILL.md"]},
    )


@pytest.mark.parametrize(
    ("ending", "expected"),
    [("", "/knots"), ("\n/knots a bowline\n\n<skill-args>a bowline</skill-args>\n", "/knots a bowline")],
)
def test_the_body_of_a_skill_typed_in_qwen_code_is_not_the_users(ending, expected, tmp_path):
    text = f"Base directory for this skill: /home/me/.qwen/skills/knots\n\nAsk @deploy first.\n{ending}"
    record = {"type": "user", "provenance": "real_user", "message": {"parts": [{"text": text}]}}
    (file := tmp_path / "session.jsonl").write_text(lines(record))
    assert prompts(ARCHIVES["qwen"].read(file)) == [expected]
    event = {"hook_event_name": "UserPromptSubmit", "prompt": text}
    assert HOSTS["qwen"].read_event(event).prompt == expected
