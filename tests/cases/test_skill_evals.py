import json

import pytest

from skill_router.cases.case import labelled_case
from skill_router.cases.skill_evals import read_eval_rows


@pytest.mark.parametrize("name", ["evals/triggers.json", "evals/evals.json"])
@pytest.mark.parametrize(
    "content",
    [
        {"shouldTrigger": ["yes"], "shouldNotTrigger": ["no"], "tags": ["a note"]},
        {"positive": ["yes"], "negative": [{"prompt": "no"}]},
        {"should_trigger_queries": ["yes"], "shouldnt_trigger": ["no"]},
        {"trigger_tests": {"should-trigger": ["yes"], "should-not-trigger": ["no"]}},
        {"triggers": [{"query": "yes", "shouldTrigger": True}, {"query": "no", "shouldTrigger": False}]},
        {"evals": [{"prompt": "yes", "trigger": True}], "more": [{"prompt": "no", "trigger": False}]},
        [{"prompt": "yes", "should_activate": True}, {"prompt": "no", "should_not_trigger": True}],
        {"queries": [{"query": "yes", "expect": "trigger"}, {"query": "no", "expect": "no-trigger"}]},
        {"test_cases": [{"input": "yes", "type": "positive"}, {"input": "no", "type": "negative"}]},
    ],
)
def test_a_negative_case_is_never_lost_or_taken_for_a_positive_one(write, name, content):
    rows = read_eval_rows(write({name: json.dumps(content)}) / name)
    cases = [labelled_case(row, "", str, lambda: "pdf") for _, row in rows]
    assert [(case.query, case.relevant, case.forbidden) for case in cases] == [
        ("yes", ("pdf",), ()),
        ("no", None, ("pdf",)),
    ]
