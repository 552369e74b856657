"""Each line of `cases.jsonl`: some skill files, a message, and what must hold of the decision."""

import json
from pathlib import Path

import pytest

from skill_router import Router

LINES = (Path(__file__).parents[1] / "cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_case(write, case):
    router = Router.from_paths([write(case["files"])])
    decision = router.route(case["message"], history=case.get("history", []), **case.get("options", {}))
    selected = {skill.id for skill in decision.selected}
    in_full = {skill.id for skill in decision.selected if skill.level == "full"}
    assert selected.issuperset(case.get("selects", ()))
    assert selected.isdisjoint(case.get("omits", ()))
    assert in_full.issuperset(case.get("full", ()))
    assert in_full.isdisjoint(case.get("not_full", ()))
    for skill_id, description in case.get("description", {}).items():
        assert router.metadata(skill_id).description == description
