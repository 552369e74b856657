"""What each kind of the hook's evidence adds to the prompt, on the field sessions.

Evidence comes only from what precedes a prompt. Use is counted as the hook counts it, so a load that follows
one of our pointers raises no prior. The recorded agents never saw those pointers, which makes them look
ignored more often than they would be.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from measures.contenders import Bench, held_out
from measures.pages import percent, table
from skill_router import Router
from skill_router.evaluation import Case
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
VARIANTS = {title: (kind,) for kind, title in KINDS.items()} | {"all, as in the hook": tuple(KINDS)}


def evidence(bench: Bench) -> str:
    pooled = dict.fromkeys(VARIANTS, Counts())
    for suite in bench.suites("field"):
        router = held_out(suite, suite.skills)
        for title, kinds in VARIANTS.items():
            pooled[title] += count_sessions(replayed(router, suite.cases, kinds))
    rows = ([title, percent(c.recall), percent(c.precision), percent(c.top_1)] for title, c in pooled.items())
    return table(["With", "recall", "precision", "top-1"], rows)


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
