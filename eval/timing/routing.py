"""The time and memory that routing takes: warm, in a fresh process, at first indexing, and over HTTP."""

import asyncio
import os
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

from measures import peers
from measures.pages import table
from measures.peers import BASELINE, MODEL, PEERS, US

from skill_router import Router
from skill_router.index.loading import load_encoder
from timing import synthetic
from timing.clients import CLIENTS, load, serving
from timing.sandbox import Sandbox
from timing.stopwatch import Run, run_python
from timing.turns import interleaved, ratio

EMBED_ONE = "import sys, sentence_transformers as s; s.SentenceTransformer(sys.argv[1]).encode(sys.argv[2])"


def warm(sandbox: Sandbox) -> str:
    skills, encoder = peers.skills_at([sandbox.library]), load_encoder(MODEL)
    routes = {US: sandbox.router.route} | {name: PEERS[name](skills, encoder) for name in (BASELINE, "BM25")}
    messages = sandbox.take(300)
    times = interleaved({name: (route, messages) for name, route in routes.items()})
    rows = (
        [name, f"{1000 * seconds:.1f}", ratio(seconds, times[BASELINE])] for name, seconds in times.items()
    )
    return table(["", "ms", "× the baseline"], rows)


def long_input(sandbox: Sandbox) -> str:
    route = sandbox.router.route
    turns = [(message, sandbox.history(50)) for message in sandbox.take(100)]
    short, history, paste = interleaved(
        {
            "short": (route, sandbox.take(100)),
            "history": (lambda turn: route(turn[0], history=turn[1]), turns),
            "paste": (route, [f"{message}\n\n{sandbox.paste(100_000)}" for message in sandbox.take(100)]),
        }
    ).values()
    return (
        f"A 50-turn history that is new to the router takes {ratio(history, short)} times as long, "
        f"and a 100 KB paste {ratio(paste, short)} times."
    )


def fresh_process(sandbox: Sandbox) -> str:
    commands = {
        "sentence-transformers embeds one message": partial(run_python, "-c", EMBED_ONE, MODEL),
        "`skill-router route`": partial(_route_afresh, sandbox.library),
    }
    served = (message for message in sandbox.messages if sandbox.router.route(message).selected)
    _warm_up, *rounds = (
        [command(message) for command in commands.values()] for message in islice(served, sandbox.few(5) + 1)
    )
    return _runs(dict(zip(commands, zip(*rounds, strict=True), strict=True)))


def indexing(sandbox: Sandbox) -> str:
    [message] = sandbox.take(1)
    commands = {
        BASELINE: partial(run_python, "-m", peers.__name__, BASELINE, sandbox.library),
        US: partial(_route_afresh, sandbox.library),
    }
    runs: dict[str, list[Run]] = {name: [] for name in commands}
    for name in [*commands, *reversed(commands)]:  # in both orders, to cancel any drift
        with sandbox.empty_cache():
            runs[name].append(commands[name](message))
    return _runs(runs)


def scale(sandbox: Sandbox) -> str:
    larger, messages = synthetic.ten_times(sandbox) / "skills", sandbox.take(200)
    routers = [Router.from_paths(folder) for folder in (sandbox.library, larger)]
    small, large = interleaved({place: (each.route, messages) for place, each in enumerate(routers)}).values()
    return (
        f"Among {len(routers[1].skills):,} skills it takes {ratio(large, small)} times as long, "
        f"and a process needs {_route_afresh(larger, messages[0]).mebibytes:.0f} MiB."
    )


def serve(sandbox: Sandbox) -> str:
    def in_process(threads: int) -> float:
        messages, start = sandbox.take(500), time.perf_counter()
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(sandbox.router.route, messages))
        return len(messages) / (time.perf_counter() - start)

    seconds, local = sandbox.few(30), max(map(in_process, (1, os.cpu_count() or 1)))
    with serving(sandbox.library) as port:
        statuses = asyncio.run(load(port, sandbox.messages, seconds, sandbox.edit))
    rate = statuses[200] / seconds
    return (
        f"With {CLIENTS} clients on the same machine, and a skill edited every second, `serve` answers "
        f"{rate:.0f} messages a second, {ratio(rate, local)} of the rate in process. "
        f"{statuses.total() - statuses[200]} of {statuses.total():,} requests failed."
    )


def _route_afresh(skills: Path, message: str) -> Run:
    return run_python("-m", "skill_router", "route", "--skills", skills, "--", message)


def _runs(runs: Mapping[str, Sequence[Run]]) -> str:
    """The median time and the highest peak of each. Ratios are to the first."""
    times = [median(run.seconds for run in each) for each in runs.values()]
    rows = (
        [name, f"{seconds:.1f}", ratio(seconds, times[0]), f"{max(run.mebibytes for run in each):.0f}"]
        for (name, each), seconds in zip(runs.items(), times, strict=True)
    )
    return table(["", "s", "ratio", "peak MiB"], rows)
