"""`search` and the peers on a list of tools, on which nothing is fitted."""

from collections.abc import Callable, Sequence
from statistics import mean

from measures import peers
from measures.contenders import Bench, default_encoder, other_encoder
from measures.pages import percent, table
from skill_router import Router
from skill_router.evaluation import Case, read_suite
from skill_router.routing.search import SEARCH_LENGTH
from skill_router.values.decision import Ranked


def tools(bench: Bench) -> str:
    file = bench.folder / "tools" / "tools.json"
    cases = read_suite(file.with_name("queries.jsonl"), skills=file).cases
    rows = [[peers.US, *_scores(Router.from_paths(file, model=default_encoder()).search, cases)]]
    for name, build in peers.PEERS.items() if bench.with_peers else ():
        rows.append([name, *_scores(build(peers.skills_at([file]), other_encoder(peers.MODEL)), cases)])
    return table(["", "right tool first", "every needed tool in five"], rows)


def _scores(search: Callable[[str], Sequence[Ranked]], cases: Sequence[Case]) -> list[str]:
    hits = []
    for case in cases:
        found, needed = [hit.id for hit in search(case.query)[:SEARCH_LENGTH]], set(case.relevant or ())
        hits.append((not needed.isdisjoint(found[:1]), needed.issubset(found)))
    return [percent(mean(column)) for column in zip(*hits, strict=True)]
