"""Score us and our peers on public data, and write the results into docs/accuracy.md."""

from collections.abc import Callable

from measures import descriptions, evidence, lessons, requests, sessions, tools
from measures.contenders import Bench
from measures.pages import metrics_table, parser_for, publish
from measures.peers import PEERS

PARTS: dict[str, Callable[[Bench], str]] = {
    "field": sessions.field,
    "evidence": evidence.evidence,
    "sessions": sessions.sessions,
    "shape": sessions.shape,
    "sensitivity": lessons.sensitivities,
    "lessons": lessons.gain,
    "skill-suites": requests.skill_suites,
    "further-suites": requests.further_suites,
    "other-suites": requests.other_suites,
    "tools": tools.tools,
    "weak": descriptions.weak,
}


def main() -> None:
    parser = parser_for(__doc__, PARTS)
    parser.add_argument("--peers", action="store_true", help="also run the peers; otherwise their rows stay")
    parser.add_argument("--each", action="store_true", help="only print our figures for each suite")
    arguments = parser.parse_args()
    bench = Bench(arguments.bench, arguments.peers)
    if arguments.each:
        print(metrics_table(dict(requests.each_suite(bench)), (*sessions.METRICS, "served", "false_fire")))
        return
    kept_rows = [] if bench.with_peers else [*PEERS, *(f"with {name}" for name in PEERS)]
    for part in arguments.only:
        print(text := PARTS[part](bench), end="\n\n", flush=True)
        for page in ("accuracy.md", "../README.md") if part == "field" else ("accuracy.md",):
            publish(page, part, text, kept_rows)


if __name__ == "__main__":
    main()
