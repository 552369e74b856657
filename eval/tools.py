"""Score `search` and our peers on a list of tools, and write the results into docs/accuracy.md."""

import asyncio
import json
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import mean, median
from typing import Any

import peers
from endpoint import endpoint
from pages import parser_for, publish, table
from remembered import Remembered, Search

from skill_router import Router
from skill_router.evaluation import Case, read_suite
from skill_router.index.encoders import Encoder
from skill_router.routing.search import SEARCH_LENGTH
from skill_router.text.tokens import estimate_tokens
from skill_router.values.decision import Ranked

Finds = Callable[[str], Sequence[Ranked]]


def tools(bench: Path) -> str:
    file = bench / "tools" / "tools.json"
    router, cases = Router.from_paths(file), read_suite(file.with_name("queries.jsonl"), skills=file).cases
    skills, encoder = peers.skills_at([file]), Remembered(peers.MODEL)
    definitions = [router.definition(skill.id) for skill in skills]
    searches: dict[str, Finds] = {peers.US: router.search}
    for name in (peers.BASELINE, "BM25 alone", "ratel-ai, BM25", "ratel-ai, hybrid"):
        searches[name] = peers.PEERS[name](skills, encoder)
    searches["ratel-ai, hybrid, given the schemas"] = _ratel_tools(definitions, encoder)

    tokens = {each["name"]: estimate_tokens(json.dumps(each)) for each in definitions}
    rows = [[name, *_scores(search, cases, tokens)] for name, search in searches.items()]
    return "\n\n".join(
        [
            table(["", "right tool first", "every needed tool in five", "definition tokens saved"], rows),
            f"All {len(tokens)} definitions take {sum(tokens.values()):,} tokens. "
            f"`search` takes {_time_against_route(router, cases):.2f} times as long as `route`.",
        ]
    )


def _scores(search: Finds, cases: Sequence[Case], tokens: dict[str, int]) -> list[str]:
    shares = []
    for case in cases:
        found, needed = [hit.id for hit in search(case.query)[:SEARCH_LENGTH]], set(case.relevant or ())
        sent = sum(tokens[id] for id in found) / sum(tokens.values())
        shares.append((not needed.isdisjoint(found[:1]), needed.issubset(found), 1 - sent))
    return [f"{100 * mean(column):.1f}" for column in zip(*shares, strict=True)]


def _time_against_route(router: Router, cases: Sequence[Case]) -> float:
    ratios = []
    for number, case in enumerate(cases):
        seconds = {}
        for call in (router.search, router.route)[:: 1 if number % 2 else -1]:  # the second runs warmer
            start = time.process_time()
            call(case.query)
            seconds[call] = time.process_time() - start
        ratios.append(seconds[router.search] / seconds[router.route])
    return median(ratios)


def _ratel_tools(definitions: Sequence[Mapping[str, Any]], encoder: Encoder) -> Search:
    """Its own catalogue of tools, which reads the schemas itself."""
    import ratel_ai

    catalog = ratel_ai.ToolCatalog(
        method="hybrid", embedding={"url": endpoint(encoder), "model": peers.MODEL}
    )
    entries = [
        ratel_ai.ExecutableTool(t["name"], t["name"], t["description"], t["inputSchema"], execute=print)
        for t in definitions
    ]
    wait = asyncio.new_event_loop().run_until_complete
    wait(catalog.register(entries))
    return lambda text: [Ranked(h.tool_id, h.score) for h in wait(catalog.search_async(text, SEARCH_LENGTH))]


if __name__ == "__main__":
    publish("accuracy.md", "tools", tools(parser_for(__doc__, ["tools"]).parse_args().bench))
