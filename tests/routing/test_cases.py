"""Each line of `cases.jsonl`: some skill files, a message, and what must hold of the decision.

A skill is named by its id, or by its file.
"""

import json
import os
from pathlib import Path

import pytest

from skill_router import Router
from skill_router.hosts.known import HOSTS

from ..hosts.replies import context

LINES = (Path(__file__).parents[1] / "cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
UNSOLVED = ("work that is only mentioned", "narrow skill for routine work")


def write_case(case, write, home):
    """The folder that holds `home/`, and the case's other files."""
    folder = home.parent if "discover" in case or "hook" in case else home.parent / "skills"
    return write(
        {name: text.replace("$FOLDER", folder.as_posix()) for name, text in case["files"].items()}, folder
    )


@pytest.mark.parametrize("case", [case for case in CASES if "hook" in case], ids=lambda case: case["kind"])
def test_case_for_a_hook(write, home, case):
    host, project = HOSTS[case["hook"]], write_case(case, write, home) / "project"
    project.mkdir(exist_ok=True)
    event = {"hook_event_name": host.prompt_event, "cwd": str(project), "prompt": case["message"]}
    said = context(host.name, json.dumps(event)).replace(os.sep, "/")
    assert [text for text in case["says"] if text not in said] == []


@pytest.mark.parametrize(
    "case", [case for case in CASES if "hook" not in case], ids=lambda case: case["kind"]
)
def test_case(write, home, case, request):
    if case["kind"] in UNSOLVED:
        request.applymarker(pytest.mark.xfail(reason="the scorer gives a shared word too much weight"))
    folder = write_case(case, write, home)
    if case.get("discover"):
        router = Router.discover(cwd=folder / "project")
    else:
        router = Router.from_paths([folder / case.get("root", "")])
    decision = router.route(case["message"], history=case.get("history", []), **case.get("options", {}))
    if "or_warns" in case and any(case["or_warns"] in note.cause for note in router.diagnostics):
        return

    by_file = {skill.path.relative_to(folder).as_posix(): skill.id for skill in router.skills}
    selected = {skill.id for skill in decision.selected}
    in_full = {skill.id for skill in decision.selected if skill.level == "full"}
    for ids, present, absent in [
        (selected, "selects", "omits"),
        (in_full, "full", "not_full"),
        (set(by_file.values()), "loads", "absent"),
    ]:
        assert ids.issuperset(by_file.get(name, name) for name in case.get(present, ()))
        assert ids.isdisjoint(by_file.get(name, name) for name in case.get(absent, ()))
    assert len(router.skills) == case.get("count", len(router.skills))
    for skill_id, description in case.get("description", {}).items():
        assert router.metadata(skill_id).description == description
