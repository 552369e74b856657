"""The time that a prompt waits for the hook, and the memory of its resident process."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles
from unittest.mock import patch

from measures.pages import table

from skill_router.hook import state
from skill_router.library.roots import STARTER
from skill_router.resident import client, control
from skill_router.resident.address import Address
from timing import synthetic
from timing.sandbox import Sandbox
from timing.turns import ratio

PROJECTS, PROMPTS_IN_A_SESSION = 5, 50
TRANSCRIPT_MEGABYTES = 50
PATIENCE = 60  # seconds; a slow answer should be measured, not cut off
INSTALL = ("-P", "-m", "skill_router", "install", "claude")
HOOK = ("-P", "-m", "skill_router", "hook", "claude", "--deadline", str(PATIENCE))


def hook(sandbox: Sandbox) -> str:
    size, file, session = len(sandbox.router.skills), sandbox.home / "transcript.jsonl", os.urandom(8).hex()

    def in_long_session(prompt: str) -> float:
        seconds = _seconds_to_answer(prompt, session_id=session, transcript_path=str(file))
        with file.open("a", encoding="utf-8") as stream:
            stream.write(_turn(sandbox, prompt))
        return seconds

    with _installed():
        rows = [[f"{size:,} skills", *_timed(sandbox, _seconds_to_answer)]]
        with file.open("w", encoding="utf-8") as stream:
            while stream.tell() < sandbox.few(TRANSCRIPT_MEGABYTES) * 10**6:
                stream.write(_turn(sandbox, sandbox.new_text()))
        rows.append([f"and a {TRANSCRIPT_MEGABYTES} MB transcript", *_timed(sandbox, in_long_session)])
    with _installed(CLAUDE_CONFIG_DIR=str(synthetic.ten_times(sandbox))):
        rows.append([f"{10 * size:,} skills", *_timed(sandbox, _seconds_to_answer)])
    return table(["", "median, ms", "× bare Python", "99th percentile, ×"], rows)


def _timed(sandbox: Sandbox, answer: Callable[[str], float]) -> list[str]:
    _seconds_to_answer(next(sandbox.messages))  # it starts the resident process
    bare, ours = zip(
        *[(_python("-c", "import json"), answer(each)) for each in sandbox.take(300)], strict=True
    )
    slowest = quantiles(ours, n=100, method="inclusive")[-1]
    return [f"{1000 * median(ours):.0f}", ratio(median(ours), median(bare)), ratio(slowest, median(bare))]


def _turn(sandbox: Sandbox, prompt: str) -> str:
    """As Claude Code records a prompt, ten calls with their output, and a reply: about 50 KB."""
    messages: list[tuple[str, object]] = [("user", prompt)]
    for _ in range(10):
        id = os.urandom(4).hex()
        call = {"type": "tool_use", "id": id, "name": "Read", "input": {"file_path": f"src/{id[:2]}.ts"}}
        messages += [
            ("assistant", [call]),
            ("user", [{"type": "tool_result", "content": sandbox.paste(4000)}]),
        ]
    messages.append(("assistant", [{"type": "text", "text": sandbox.paste(1000)}]))
    records = ({"type": role, "message": {"role": role, "content": content}} for role, content in messages)
    return "".join(f"{json.dumps(record)}\n" for record in records)


def resident_memory(sandbox: Sandbox) -> str:
    projects = [sandbox.project(f"project-{number}") for number in range(PROJECTS)]
    for project in projects:
        shutil.copytree(STARTER.path, project / ".claude" / "skills", dirs_exist_ok=True)
    with _installed():
        for number in range(prompts := sandbox.few(3000)):
            session = f"{os.getpid()}-{number % PROJECTS}-{number // (PROJECTS * PROMPTS_IN_A_SESSION)}"
            event = _event(sandbox.new_text(), session_id=session, cwd=str(projects[number % PROJECTS]))
            response, channel = client.ask("claude", event, PATIENCE)
            with closing(channel):
                client.confirm(channel)
            if response["failure"]:
                raise SystemExit(response["failure"])
        if (status := control.status(Address()))["requests"] != prompts:
            raise SystemExit("the resident process was replaced during the run")
        now, peak = (_mebibytes(status["pid"], field) for field in ("VmRSS", "VmHWM"))
    return (
        f"After {prompts:,} prompts in {PROJECTS} projects it holds {now:.0f} MiB; its peak was {peak:.0f}."
    )


@contextmanager
def _installed(**variables: str) -> Iterator[None]:
    """With the index ready, and no resident process before or after."""
    with patch.dict(os.environ, variables):
        control.stop(Address())
        _python(*INSTALL)
        try:
            yield
        finally:
            control.stop(Address())


def _event(prompt: str, **fields: str) -> dict[str, str]:
    usual = {"hook_event_name": "UserPromptSubmit", "session_id": os.urandom(8).hex(), "cwd": os.getcwd()}
    return {**usual, "prompt": prompt, **fields}


def _seconds_to_answer(prompt: str, **fields: str) -> float:
    (answered := state.answered("claude")).clear()
    seconds = _python(*HOOK, stdin=_event(prompt, **fields))
    if not answered.read():  # a hook that fails is silent, and may be quick
        raise SystemExit(f"the hook gave no answer: {state.failed('claude').read() or 'it was not ready'}")
    return seconds


def _python(*words: str, stdin: object = None) -> float:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *words], input=json.dumps(stdin).encode(), capture_output=True)
    if done.returncode:
        raise SystemExit(done.stderr.decode())
    return time.perf_counter() - start


def _mebibytes(pid: int, field: str) -> float:
    [kibibytes] = re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) / 1024
