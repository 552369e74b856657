"""replay, on sessions that the real hosts recorded and on those made here in their formats."""

import json
import os

import pytest

from skill_router.evaluation import read_suite

from ..hosts.claude_records import called, lines, typed
from ..hosts.samples import DOCKER, RECORDED, SQL, skill

SLANG = "give it the usual once-over"
PLACES = {
    "claude": ".claude/projects/p/one.jsonl",
    "codex": ".codex/sessions/2026/01/02/rollout-one.jsonl",
    "gemini": ".gemini/tmp/p/chats/session-one.jsonl",
}


def check_session(host, report):
    """The one that real_transcripts.py holds. Gemini CLI has no typed names, and marks no compaction."""
    loads = [("sql-performance", "agent", SQL, True), ("refactoring", "agent", SLANG, False)]
    loads += [("dockerfiles", "user", DOCKER, True)] * (host != "gemini")
    assert [tuple(load.values()) for load in report["loads"]] == loads
    assert (report["sessions"], report["prompts"]) == (1, 4 if host == "gemini" else 5)
    assert {"skill": "sql-performance", "query": SQL, "loaded": True} in report["sends"]
    assert "dockerfiles" in report["never_sent"]
    assert (report["unknown"], report["damaged_lines"]) == ({}, 0)


def recorded(host):
    return (RECORDED / f"{host}-transcript.jsonl").read_text()


@pytest.fixture
def replay(command, capsys):
    def run(host, *options):
        status, output = command("replay", host, "--json", *options)
        assert status == 0, output
        return json.JSONDecoder().raw_decode(output)[0]

    return run


@pytest.fixture
def sessions(starter_skills, write, home):
    """Claude Code's, each a list of records."""
    starter_skills("claude")
    return lambda *each: write(
        {f"{n}.jsonl": lines(*s) for n, s in enumerate(each)}, home / ".claude/projects/p"
    )


@pytest.mark.parametrize("host", PLACES)
def test_a_recorded_session(host, starter_skills, write, home, replay):
    starter_skills(host)
    write({PLACES[host]: recorded(host)}, home)
    before = set(home.rglob("*"))
    check_session(host, replay(host))
    assert set(home.rglob("*")) == before


@pytest.mark.parametrize("host", PLACES)
def test_damage_is_counted_and_a_forked_session_counts_once(host, starter_skills, write, home, replay):
    starter_skills(host)
    first, rest = recorded(host).encode().split(b"\n", 1)
    odd = lines(
        {"type": "user", "message": {"content": [1, None]}}, {"type": [], "payload": 1, "messages": [0]}
    )
    damaged = b"\n".join([first, b'{"cut', b"\xff\x00", b"[]", odd.encode(), rest]).replace(b"\n", b"\r\n")
    write({PLACES[host]: damaged, PLACES[host].replace("one", "fork"): recorded(host)}, home)
    report = replay(host)
    assert report["damaged_lines"] == 3
    check_session(host, report | {"damaged_lines": 0})


def test_the_report_and_the_cases_and_lessons_that_it_saves(starter_skills, write, home, command, replay):
    folder = starter_skills("claude")
    write({PLACES["claude"]: recorded("claude")}, home)
    status, output = command("replay", "claude", "--save-cases", "~/cases.jsonl", "--save-lessons")
    assert status == 0
    assert output.startswith("5 prompts in 1 session.\n")
    assert "It would have found 2 of the 3 skills really loaded." in output
    assert (
        f"Loaded, but not sent: 1\n  SKILL        BY     MESSAGE\n  refactoring  agent  {SLANG}\n" in output
    )
    assert "added 1 lesson" in output

    cases = {case.query: case.relevant for case in read_suite("~/cases.jsonl", skills=folder).cases}
    assert cases == {SQL: ("sql-performance",), SLANG: ("refactoring",), DOCKER: ("dockerfiles",)}
    assert all(load["found"] for load in replay("claude")["loads"])
    assert "exists already" in command("replay", "claude", "--save-cases", "~/cases.jsonl")[1]


def test_a_repository_gets_no_other_projects_prompt(sessions, command, project, tmp_path):
    load, secret = called("Skill", skill="refactoring"), "log in with the password hunter2"
    sessions([typed(SLANG, cwd=str(project)), load], [typed(secret, cwd=str(tmp_path)), load])
    options = "--save-cases", "cases.jsonl", "--save-lessons", "--lessons", "lessons.jsonl"
    assert command("replay", "claude", *options)[1].count("left out 1 prompt of other projects") == 2
    for name in ("cases.jsonl", "lessons.jsonl"):
        assert json.loads((project / name).read_text())["query"] == SLANG


def test_no_lesson_is_made_of_a_mere_yes_or_against_the_users_own(sessions, command):
    load = called("Skill", skill="refactoring")
    sessions(
        [typed("yes"), load], [typed("Yes."), typed("yes!")], [typed(SLANG), load], [typed("/refactoring")]
    )
    command("teach", SLANG, "--none")
    assert "added 0 lessons" in command("replay", "claude", "--save-lessons")[1]


def test_a_skill_is_sent_once_until_the_host_compacts(sessions, replay):
    sessions([typed(SQL), typed(SQL), {"type": "system", "subtype": "compact_boundary"}, typed(SQL)])
    assert replay("claude")["spoken"] == 2


def test_only_what_a_person_typed_and_what_did_load_counts(sessions, replay):
    failure = {"type": "tool_result", "tool_use_id": "bad", "is_error": True}
    queued = {"type": "queued_command", "commandMode": "prompt", "prompt": "thanks"}
    machine = [typed(SQL, isSidechain=True), typed(SQL, origin={"kind": "task-notification"})]
    machine += [typed("<bash-input>ls</bash-input>"), typed("[Request interrupted by user]")]
    calls = [called("Skill", "bad", skill="debugging"), typed([failure]), called("Skill", skill="retired")]
    calls += [called("Read", file_path="C:\\me\\skills\\api-design\\SKILL.md")]
    sessions([typed(SLANG), *machine, *calls, {"type": "attachment", "attachment": queued}])
    report = replay("claude")
    assert (report["prompts"], report["unknown"]) == (2, {"retired": 1})
    assert [load["skill"] for load in report["loads"]] == ["api-design"]


def test_each_session_meets_its_own_projects_skills(sessions, write, tmp_path, replay):
    files = {
        ".git/HEAD": "",
        ".claude/skills/tides/SKILL.md": skill("Look up the times of high and low tide."),
    }
    other, prompt = write(files, tmp_path / "other"), "look up the time of the next high tide"
    sessions([typed(prompt, cwd=str(other))], [typed(prompt, cwd=str(tmp_path / "gone"))])
    assert [send["skill"] for send in replay("claude")["sends"]] == ["tides"]
    assert len(replay("claude", "--skills", str(other / ".claude/skills"))["sends"]) == 2


def test_earlier_formats_and_helpers_sessions(starter_skills, write, home, replay):
    starter_skills("codex"), starter_skills("gemini")
    prompt = {"type": "event_msg", "payload": {"type": "user_message", "message": SQL}}
    helper = {"type": "session_meta", "payload": {"source": {"subagent": "review"}}}
    write({PLACES["codex"]: lines(prompt), ".codex/sessions/rollout-b.jsonl": lines(helper, prompt)}, home)
    whole = json.dumps(
        {"sessionId": "s", "messages": [{"id": "1", "type": "user", "content": SQL}]}, indent=2
    )
    write({PLACES["gemini"].removesuffix("l"): whole}, home)
    assert [replay(host)["prompts"] for host in ("codex", "gemini")] == [1, 1]


def test_it_says_what_it_lacks(write, home, command):
    assert "no transcripts were found" in command("replay", "codex")[1]
    write({PLACES["codex"]: recorded("claude"), f"{PLACES['codex']}.zst": b"\x28\xb5"}, home)
    output = command("replay", "codex")[1]
    assert "skipped 1 file" in output and "hold no prompts" in output
    assert "has no skills" in command("replay", "claude", str(home / ".codex"))[1]
    for file in home.rglob("rollout-*"):
        os.utime(file, (0, 0))
    assert "of the last 7 days" in command("replay", "codex", "--days", "7")[1]


@pytest.mark.parametrize("cwd", ["a\0b", "/\ud800", "/" + "long" * 5000], ids=["zero", "surrogate", "long"])
def test_a_transcript_with_an_unusable_folder_stops_no_other(cwd, sessions, replay):
    sessions([typed(DOCKER, cwd=cwd)], [typed(SQL)])
    assert SQL in [send["query"] for send in replay("claude")["sends"]]


def test_a_load_after_a_compaction_belongs_to_the_prompt_before(sessions, replay):
    sessions(
        [typed(SLANG), {"type": "system", "subtype": "compact_boundary"}, called("Skill", skill="debugging")]
    )
    assert [(load["skill"], load["query"]) for load in replay("claude")["loads"]] == [("debugging", SLANG)]


@pytest.fixture
def codex_sessions(starter_skills, write, home):
    """Each is the payload of its `session_meta`, then its prompts, which all get times of their own."""
    starter_skills("codex")

    def records(number, meta, *prompts):
        yield {"type": "session_meta", "payload": meta}
        for place, text in enumerate(prompts):
            payload = {"type": "user_message", "message": text}
            yield {"timestamp": f"{number}:{place}", "type": "event_msg", "payload": payload}

    return lambda *each: write(
        {f"rollout-{n}.jsonl": lines(*records(n, *s)) for n, s in enumerate(each)}, home / ".codex/sessions"
    )


@pytest.mark.parametrize("order", [1, -1], ids=["parent first", "fork first"])
def test_a_codex_forks_copy_counts_once_and_a_repeated_prompt_twice(order, codex_sessions, replay):
    family = [
        ({"id": "parent"}, SQL, "go on"),
        ({"id": "fork", "forked_from_id": "parent"}, SQL, DOCKER, SQL),
    ]
    codex_sessions(*family[::order], ({"id": "other"}, SQL))
    assert replay("codex")["prompts"] == 5


def test_a_skill_picked_in_codexs_app_is_judged_without_its_link(codex_sessions, replay):
    codex_sessions(({}, "[$dockerfiles](/Program Files (x86)/dockerfiles/SKILL.md) thanks"))
    assert replay("codex")["loads"] == [
        {"skill": "dockerfiles", "by": "user", "query": "thanks", "found": False}
    ]
