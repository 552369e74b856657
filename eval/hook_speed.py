"""Time the hook and its resident process, and write the results into docs/speed.md and the README."""

import json
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from statistics import median, quantiles

import synthetic
from pages import DOCS, publish, table
from speed import arguments_for, by_name, run, warm
from stopwatch import run_python
from timing import ratio, verdict
from workshop import Workshop

from skill_router import Router
from skill_router.hook import state
from skill_router.library.roots import STARTER
from skill_router.resident import client, control
from skill_router.resident.address import SWITCH, Address
from skill_router.system.storage import cache_folder

RELEASE = "ac47246"  # 0.1, whose hook loaded the router for every prompt
PROJECTS, PROMPTS_IN_A_SESSION = 5, 50
TRANSCRIPT_MEGABYTES = 50
PATIENCE = 60  # seconds; a slow answer should be measured, not cut off
INSTALL = ("-P", "-m", "skill_router", "install", "claude")
HOOK = ("-P", "-m", "skill_router", "hook", "claude", "--deadline", str(PATIENCE))
TIME_ROUTES = """import json, sys, timeit, skill_router
route = skill_router.Router.from_paths([sys.argv[1]]).route
print([timeit.timeit(lambda: route(message), number=1) for message in json.load(sys.stdin)])"""


def hook(shop: Workshop) -> str:
    size = len(shop.router.skills)
    larger = shop.home / "ten-times"
    if not larger.exists():
        synthetic.multiply(shop.library, 10 * size, larger / "skills")
    synthetic.lend_index(shop.router, larger / "skills")
    rows = []
    for skills, settings, prompts, targets in [
        (size, shop.library.parent, 300, (3, 6)),
        (10 * size, larger, 200, (5, None)),
    ]:
        with _installed(CLAUDE_CONFIG_DIR=str(settings)):
            _seconds_to_answer(next(shop.messages))
            pairs = [(_python("-c", "import json"), _seconds_to_answer(each)) for each in shop.take(prompts)]
        bare, ours = zip(*pairs, strict=True)
        figures = median(ours), quantiles(ours, n=100, method="inclusive")[-1]
        rows.append([f"{skills:,}", f"{1000 * median(bare):.0f}"])
        for seconds, target in zip(figures, targets, strict=True):
            rows[-1] += [f"{1000 * seconds:.0f}", ratio(seconds, median(bare), target)]
        if skills == size and not shop.quick:
            publish("../README.md", "hook-time", _headline(skills, median(ours), median(bare)))
    return table(["skills", "bare Python, ms", "median, ms", "×", "99th percentile, ms", "×"], rows)


def long_transcript(shop: Workshop) -> str:
    """One session, whose transcript is long from the start and grows by a turn at each prompt."""
    file, session = shop.home / "transcript.jsonl", os.urandom(8).hex()
    with file.open("w", encoding="utf-8") as stream, _installed():
        while stream.tell() < shop.few(TRANSCRIPT_MEGABYTES) * 10**6:
            stream.write(_turn(shop, shop.new_text()))
        _seconds_to_answer(next(shop.messages))
        pairs = []
        for prompt in shop.take(300):
            stream.flush()
            fields = {"session_id": session, "transcript_path": str(file)}
            pairs.append((_python("-c", "import json"), _seconds_to_answer(prompt, **fields)))
            stream.write(_turn(shop, prompt))
    file.unlink()
    bare, ours = zip(*pairs, strict=True)
    figures = {
        "median": (median(ours), 3),
        "99th percentile": (quantiles(ours, n=100, method="inclusive")[-1], 6),
        "the session's first prompt": (ours[0], None),
    }
    rows = [
        [name, f"{1000 * s:.0f}", ratio(s, median(bare), target)] for name, (s, target) in figures.items()
    ]
    return table([f"with {TRANSCRIPT_MEGABYTES} MB of transcript", "ms", "× bare Python"], rows)


def _turn(shop: Workshop, prompt: str) -> str:
    """As Claude Code records a prompt, ten calls with their output, and a reply: about 50 KB."""
    messages: list[tuple[str, object]] = [("user", prompt)]
    for _ in range(10):
        id = os.urandom(4).hex()
        call = {"type": "tool_use", "id": id, "name": "Read", "input": {"file_path": f"src/{id[:2]}.ts"}}
        messages += [("assistant", [call]), ("user", [{"type": "tool_result", "content": shop.paste(4000)}])]
    messages.append(("assistant", [{"type": "text", "text": shop.paste(1000)}]))
    records = ({"type": role, "message": {"role": role, "content": content}} for role, content in messages)
    return "".join(f"{json.dumps(record)}\n" for record in records)


def first_prompt(shop: Workshop) -> str:
    old = _release(shop)
    ways = {
        "release 0.1, any prompt": (old, None),
        "the prompt that starts the process": ({}, 1.2),
        "any prompt, with the process turned off": ({SWITCH: "off"}, None),
    }
    times: dict[str, list[float]] = {name: [] for name in ways}
    for variables in (old, {}):
        with _environment(**variables):
            _python(*INSTALL)
    for message in [next(shop.messages), *shop.take(7)]:  # one warms the caches
        for name, (variables, _) in ways.items():
            with _environment(**variables):
                times[name].append(_seconds_to_answer(message))
            control.stop(Address())
    medians = [median(seconds[1:]) for seconds in times.values()]
    rows = [
        [name, f"{seconds:.2f}", ratio(seconds, medians[0], target)]
        for (name, (_, target)), seconds in zip(ways.items(), medians, strict=True)
    ]
    return table(["", "s", "× release 0.1"], rows)


def resident_memory(shop: Workshop) -> str:
    projects = [shop.project(f"project-{number}") for number in range(PROJECTS)]
    for project in projects:
        shutil.copytree(STARTER.path, project / ".claude" / "skills", dirs_exist_ok=True)
    rows, last = [], shop.few(10_000)
    with _installed():
        for number in range(1, last + 1):
            session = f"{os.getpid()}-{number % PROJECTS}-{number // (PROJECTS * PROMPTS_IN_A_SESSION)}"
            event = _event(shop.new_text(), session_id=session, cwd=str(projects[number % PROJECTS]))
            response, channel = client.ask("claude", event, PATIENCE)
            with closing(channel):
                client.confirm(channel)
            if response["failure"]:
                raise SystemExit(response["failure"])
            if number in (last // 10, last // 2, last):
                status = control.status(Address())
                if status["requests"] != number:
                    raise SystemExit("the resident process was replaced during the run")
                now, peak = (_mebibytes(status["pid"], field) for field in ("VmRSS", "VmHWM"))
                target = 350 if number == last else None
                rows.append([f"{number:,}", f"{now:.0f}{verdict(now, target)}", f"{peak:.0f}"])
    return table(["prompts", "MiB", "peak so far, MiB"], rows)


def two_processes(shop: Workshop) -> str:
    with ExitStack() as stack:
        spawn = multiprocessing.get_context("spawn")
        pools = [stack.enter_context(ProcessPoolExecutor(1, spawn)) for _ in range(2)]

        def seconds(count: int) -> float:
            calls = [pool.submit(_seconds_a_route, shop.library, shop.take(50)) for pool in pools[:count]]
            return max(call.result() for call in calls)

        _, *rounds = [(seconds(1), seconds(2)) for _ in range(6)]
    alone, together = map(median, zip(*rounds, strict=True))
    rows = [
        ["one alone", f"{1000 * alone:.1f}", ""],
        ["the slower of two at once", f"{1000 * together:.1f}", ratio(together, alone, 1.4)],
    ]
    return table(["", "ms a route", "× one alone"], rows)


def against_release(shop: Workshop) -> str:
    ways = {"release 0.1": _release(shop), "now": {}}
    times: dict[str, list[float]] = {name: [] for name in ways}
    for messages in (shop.take(100) for _ in range(5)):
        for name, variables in ways.items():
            with _environment(**variables):
                timed = run_python("-P", "-c", TIME_ROUTES, shop.library, stdin=json.dumps(messages))
            times[name] += json.loads(timed.output)
    before, now = map(median, times.values())
    rows = [
        ["release 0.1", f"{1000 * before:.2f}", ""],
        ["now", f"{1000 * now:.2f}", ratio(now, before, 1.3)],
    ]
    return table(["", "ms", "× release 0.1"], rows)


def _release(shop: Workshop) -> dict[str, str]:
    """The variables under which Python runs the release, with a cache of its own."""
    folder = shop.home / RELEASE
    if not folder.exists():
        files = subprocess.check_output(["git", "archive", RELEASE, "router"], cwd=DOCS.parent)
        folder.mkdir()
        subprocess.run(["tar", "-x"], input=files, cwd=folder, check=True)
    return {"PYTHONPATH": str(folder / "router"), "SKILL_ROUTER_CACHE": str(folder / "cache")}


def _headline(skills: int, seconds: float, bare: float) -> str:
    return (
        f"Among {skills:,} skills, the hook [adds {1000 * seconds:.0f} ms](docs/speed.md#the-hook) to a "
        f"prompt, or {seconds / bare:.1f} times what Python takes to start."
    )


def _seconds_a_route(library: Path, messages: list[str]) -> float:
    router, start = _router_at(library), time.perf_counter()
    for message in messages:
        router.route(message)
    return (time.perf_counter() - start) / len(messages)


_router_at = cache(Router.from_paths)


@contextmanager
def _environment(**variables: str) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update(variables)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


@contextmanager
def _installed(**variables: str) -> Iterator[None]:
    """With the index ready, and no resident process before or after."""
    with _environment(**variables):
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


# The baseline of `warm` brings torch and its threads into this process, so it goes last.
PARTS = by_name(hook, long_transcript, first_prompt, resident_memory, two_processes, against_release, warm)

if __name__ == "__main__":
    arguments = arguments_for(__doc__, PARTS)
    home = cache_folder("hook-speed") / ("quick" if arguments.quick else "whole")
    run(PARTS, arguments.only, Workshop(arguments.bench, home, arguments.quick))
