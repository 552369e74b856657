"""Time us and our peers, and write the results into docs/speed.md."""

import asyncio
import os
import platform
import re
import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import peers
import synthetic
from clients import CLIENTS, load, serving
from pages import parser_for, publish, table
from peers import BASELINE, MODEL, PEERS, US
from remembered import Remembered
from stopwatch import Run, run_python
from timing import interleaved, ratio, verdict
from workshop import Workshop

from skill_router import Router

Part = Callable[[Workshop], str]

TIMED_PEERS = (BASELINE, "semantic-router, hybrid", "ratel-ai, hybrid", "ratel-ai, BM25")
EMBED_ONE = "import sys, sentence_transformers as s; s.SentenceTransformer(sys.argv[1]).encode(sys.argv[2])"


def warm(shop: Workshop) -> str:
    return _warm_routes(shop, {US: shop.router.route}, [BASELINE])


def warm_peers(shop: Workshop) -> str:
    return _warm_routes(shop, {}, TIMED_PEERS)


def _warm_routes(shop: Workshop, ours: dict[str, Callable[[str], object]], names: Sequence[str]) -> str:
    encoder, skills = Remembered(MODEL), peers.skills_at([shop.library])
    encoder.recalling = True
    routes = ours | {name: PEERS[name](skills, encoder) for name in names}
    encoder.recalling = False
    messages = shop.take(300)
    times = interleaved({name: (route, messages) for name, route in routes.items()})
    rows = [
        [name, f"{1000 * seconds:.2f}", ratio(seconds, times[BASELINE], 0.35 if name == US else None)]
        for name, seconds in times.items()
    ]
    return table(["", "ms", "× the baseline"], rows)


def long_input(shop: Workshop) -> str:
    route, messages = shop.router.route, shop.take(100)
    turns = [(message, shop.history(50)) for message in messages]
    times = interleaved(
        {
            "a short message": (route, messages),
            "with a 50-turn history": (lambda turn: route(turn[0], history=turn[1]), turns),
            "with a 100 KB paste": (route, [f"{message}\n\n{shop.paste(100_000)}" for message in messages]),
        }
    )
    short = times.pop("a short message")
    rows = [[name, f"{1000 * seconds:.1f}", ratio(seconds, short, 8)] for name, seconds in times.items()]
    return table(["", "ms", "× a short message"], [["a short message", f"{1000 * short:.1f}", ""], *rows])


def fresh_process(shop: Workshop) -> str:
    commands = {
        "sentence-transformers embeds one message": partial(run_python, "-c", EMBED_ONE, MODEL),
        "`skill-router route`": partial(_route_afresh, shop.library),
    }
    served = (message for message in shop.messages if shop.router.route(message).selected)
    rounds = [
        [command(message) for command in commands.values()] for message in islice(served, shop.few(7) + 1)
    ]
    runs = dict(
        zip(commands, map(_median, zip(*rounds[1:], strict=True)), strict=True)
    )  # one warms the caches
    (name, floor), *ours = runs.items()
    rows = [[name, f"{floor.seconds:.2f}", "", f"{floor.mebibytes:.0f}"]]
    for name, run in ours:
        rows.append([name, f"{run.seconds:.2f}", ratio(run.seconds, floor.seconds, 0.1), _memory(run, 250)])
    return table(["", "s", "× sentence-transformers", "peak MiB"], rows)


def indexing(shop: Workshop) -> str:
    [message] = shop.take(1)
    commands = {US: partial(_route_afresh, shop.library)}
    commands |= {name: partial(run_python, peers.__file__, name, shop.library) for name in TIMED_PEERS}
    found: dict[str, list[Run]] = {name: [] for name in commands}
    for name in [*commands, BASELINE, US]:  # the two with a target run first and last, to cancel any drift
        with shop.empty_cache():
            found[name].append(commands[name](message))
    runs = {name: _median(each) for name, each in found.items()}
    rows = [
        [
            name,
            f"{run.seconds:.1f}",
            ratio(run.seconds, runs[BASELINE].seconds, 1.5 if name == US else None),
            _memory(run),
        ]
        for name, run in runs.items()
    ]

    def edit_and_reload(_: int) -> None:
        shop.edit()
        shop.router.reload()

    reload = interleaved({"reload": (edit_and_reload, range(10))})["reload"]
    return (
        table(["", "s", "× the baseline", "peak MiB"], rows)
        + f"\n\nA reload after one edit takes {reload:.2f} s. "
        + f"As a share of our first index, that is {ratio(reload, runs[US].seconds, 0.05)}."
    )


def scale(shop: Workshop) -> str:
    real, messages = len(shop.router.skills), shop.take(200)
    # For each size, the targets of: the warm route, indexing and memory as ratios; memory in MiB.
    targets: dict[int, tuple[int | None, ...]] = {real: (None,) * 4, 10 * real: (2, 11, 11, None)}
    if not shop.quick:
        targets[100_000] = (5, None, None, 2048)
    index = partial(run_python, synthetic.__file__, "vectors")
    with shop.empty_cache():
        index(shop.library)  # the only run that embeds
    built, loaded, routers = {}, {}, {}
    for size in targets:
        folder = synthetic.multiply(shop.library, size, Path(f"{size}-skills").resolve())
        with shop.empty_cache():
            built[size] = index(folder)
            loaded[size] = _route_afresh(folder, messages[0])
            routers[size] = Router.from_paths(folder)
    times = interleaved({size: (router.route, messages) for size, router in routers.items()})
    rows = [
        [
            f"{len(routers[size].skills):,}",
            f"{1000 * times[size]:.1f}",
            ratio(times[size], times[real], route),
            f"{built[size].seconds:.1f}",
            ratio(built[size].seconds, built[real].seconds, build),
            _memory(built[size]),
            _memory(loaded[size], mebibytes),
            ratio(loaded[size].mebibytes, loaded[real].mebibytes, memory),
        ]
        for size, (route, build, memory, mebibytes) in targets.items()
    ]
    return table(["skills", "route, ms", "×", "index, s", "×", "MiB to index", "MiB to route", "×"], rows)


def serve(shop: Workshop) -> str:
    def in_process(threads: int) -> float:
        messages, start = shop.take(500), time.perf_counter()
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(route, messages))
        return len(messages) / (time.perf_counter() - start)

    route, seconds, counts = shop.router.route, shop.few(60), (1, os.cpu_count() or 1)
    before = [in_process(threads) for threads in counts]
    with serving(shop.library) as port:
        statuses = asyncio.run(load(port, shop.messages, seconds, shop.edit))
    local = max((rate + in_process(threads)) / 2 for rate, threads in zip(before, counts, strict=True))
    rate, errors = statuses[200] / seconds, statuses.total() - statuses[200]
    served = [f"{rate:.0f}", ratio(rate, local, 0.7, at_least=True), f"{errors} of {statuses.total():,}"]
    rows = [["in process", f"{local:.0f}", "", ""], [f"`serve`, {CLIENTS} clients for {seconds} s", *served]]
    return table(["", "messages a second", "× in process", "errors"], rows)


def _route_afresh(skills: Path, message: str) -> Run:
    return run_python("-m", "skill_router", "route", "--skills", skills, "--", message)


def _median(runs: Sequence[Run]) -> Run:
    return Run(median(run.seconds for run in runs), max(run.mebibytes for run in runs), "")


def _memory(run: Run, target: int | None = None) -> str:
    return f"{run.mebibytes:,.0f}" + verdict(run.mebibytes, target)


def by_name(*parts: Part) -> dict[str, Part]:
    return {part.__name__.replace("_", "-"): part for part in parts}


def arguments_for(description: str | None, parts: Iterable[str]) -> Namespace:
    parser = parser_for(description, parts)
    parser.add_argument("--quick", action="store_true", help="a short trial on few skills, only printed")
    return parser.parse_args()


def run(parts: dict[str, Part], chosen: Iterable[str], shop: Workshop) -> None:
    def report(part: str, text: str) -> None:
        if shop.quick:
            print(text, end="\n\n", flush=True)
        else:
            publish("speed.md", part, text)

    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    machine = f"Linux, on {os.cpu_count()} cores of {processor[1] if processor else platform.machine()}"
    report("machine", f"Measured with Python {platform.python_version()} under {machine}.")
    for part in chosen:
        report(part, parts[part](shop))


PARTS = by_name(warm, warm_peers, long_input, fresh_process, indexing, scale, serve)

if __name__ == "__main__":
    arguments = arguments_for(__doc__, PARTS)
    with TemporaryDirectory() as folder:
        run(PARTS, arguments.only, Workshop(arguments.bench, Path(folder), arguments.quick))
