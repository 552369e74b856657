"""Replay the field sessions with each kind of evidence on and off, and print what it adds.

Evidence comes only from what precedes a prompt. Use is counted as the hook counts it, so a load that follows
one of our pointers raises no prior. The recorded agents never saw those pointers, which makes them look
ignored more often than they would be.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pages import table

from skill_router import Router
from skill_router.evaluation import Case, read_suite
from skill_router.evaluation.sessions import Counts, Routed, count_sessions
from skill_router.hook.evidence import HISTORY_CHARACTERS, HISTORY_PROMPTS, MAX_FILES
from skill_router.hook.usage import Usage, counts_of
from skill_router.hosts.transcripts.shell import touched_by
from skill_router.text.user_text import ends

KINDS = {
    "prompts": "earlier prompts",
    "offer": "the agent's last message",
    "files": "touched files",
    "loads": "loads in earlier sessions",
    "ignored": "pointers ignored in earlier sessions",
}
ALONE: dict[str, Collection[str]] = {"the prompt alone": ()}
EACH = ALONE | {f"with {title}": (kind,) for kind, title in KINDS.items()} | {"with all": tuple(KINDS)}
ALL_BUT_ONE = {f"all but {title}": KINDS.keys() - {kind} for kind, title in KINDS.items()}


def measure(
    field: Path,
    router_for: Callable[[str], Router],
    variants: Mapping[str, Collection[str]] = EACH,
    suites: Sequence[str] = (),
) -> dict[str, Counts]:
    """Pooled counts for each variant, a set of kinds of evidence. `router_for` takes a suite's name."""
    pooled = dict.fromkeys(variants, Counts())
    for name in suites or sorted(file.parent.name for file in field.glob("*/sessions.jsonl")):
        router, cases = router_for(name), read_suite(field / name).cases
        for title, kinds in variants.items():
            pooled[title] += count_sessions(replayed(router, cases, kinds))
    return pooled


def report(pooled: Mapping[str, Counts]) -> str:
    rows = (
        [title, *(f"{figure:.1f}" for figure in (100 * c.recall, 100 * c.precision, c.noise, 100 * c.top_1))]
        for title, c in pooled.items()
    )
    return table(["", "recall", "precision", "noise", "top-1"], rows)


def replayed(router: Router, cases: Sequence[Case], kinds: Collection[str]) -> Iterator[Routed]:
    """One person's sessions, in the order in which they began."""
    sessions, usage, skills = defaultdict(list), Usage(), router.snapshot.library.skills
    for case in cases:
        sessions[case.session].append(case)
    for session in sessions.values():
        known = usage if "loads" in kinds else replace(usage, total=Usage().total)
        known = known if "ignored" in kinds else replace(known, ignored_in_a_row=Usage().ignored_in_a_row)
        priors, pointed, loads = known.priors(skills), set[str](), dict[str, str]()
        for place, case in enumerate(session):
            earlier = session[:place]
            files = _files(earlier) if "files" in kinds else []
            decision = router.route(
                case.query, history=_history(case, earlier, kinds), files=files, priors=priors
            )
            selected = [skill.id for skill in decision.selected]
            yield case, selected, next((ranked.id for ranked in decision.ranking), None)

            # What `had` adds to the agent's earlier loads was loaded by name.
            loads = dict.fromkeys(case.had, "named") | loads
            pointed.update(id for id in selected if id not in loads)
            for id in (*case.loaded, *(step["load"] for step in case.steps if "load" in step)):
                loads.setdefault(id, "followed" if id in pointed else "unaided")
        events = [*loads.items(), *((id, "observed") for id in pointed if session[0].host)]
        usage.add(counts_of((kind, skills[id]) for id, kind in events if id in skills))


def _history(case: Case, earlier: Sequence[Case], kinds: Collection[str]) -> list[dict[str, str]]:
    prompts = earlier[-HISTORY_PROMPTS:] if "prompts" in kinds else []
    history = [{"role": "user", "content": ends(each.query, HISTORY_CHARACTERS)} for each in prompts]
    return history + (
        [{"role": "assistant", "content": case.offer}] if "offer" in kinds and case.offer else []
    )


def _files(earlier: Sequence[Case]) -> list[str]:
    files = []
    for step in (step for case in earlier for step in case.steps):
        touched = touched_by(step.get("shell", ""))
        files += [*touched.read, *touched.written, *filter(None, [step.get("edit")])]
    return list(dict.fromkeys(reversed(files)))[:MAX_FILES][::-1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path, help="the benchmark data")
    parser.add_argument("--suites", nargs="+", default=[], metavar="NAME", help="only these projects")
    parser.add_argument("--all-but-one", action="store_true", help="also leave each kind out of the rest")
    arguments = parser.parse_args()
    folder, chosen = arguments.bench / "field", EACH | (ALL_BUT_ONE if arguments.all_but_one else {})
    print(
        report(
            measure(
                folder, lambda name: Router.from_paths(folder / name / "skills"), chosen, arguments.suites
            )
        )
    )
