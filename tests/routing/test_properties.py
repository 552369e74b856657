"""What holds for any skill text, any order of files and any paste."""

import os
import random
import re
from contextlib import contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_router import Router, Skill
from skill_router.text.user_text import user_text
from skill_router.text.wrappers import blocks

PIECES = [
    "<",
    "/",
    ">",
    " ",
    "\n",
    '"',
    "skill",
    "SKILL",
    "-pointer",
    "</skill>",
    '<skill id="x">\n',
    "{{ V }}",
]
FORGERY = st.lists(st.sampled_from(PIECES)).map("".join)
MEGABYTE = 2**20


@given(body=FORGERY, description=FORGERY, value=FORGERY, budget=st.sampled_from([400, 8000]))
def test_skill_text_cannot_close_or_forge_a_wrapper(router_of, body, description, value, budget):
    forger = Skill(
        'a"><skill',
        f"A {description}",
        body + " pad" * 500,
        aliases=["a"],
        manual_only=True,
        file_pattern="*",
    )
    decision = router_of(forger).route("@a", budget=budget, variables={"V": value})
    tags = re.findall(r"<\s*/?\s*skill(?:-pointer)?[\s>/]", decision.context, re.IGNORECASE)
    assert len(tags) == 2 * len(decision.selected)
    assert [block.id for block in blocks(decision.context)] == [skill.id for skill in decision.selected]
    assert user_text(decision.context) == ""


def test_the_order_of_files_changes_nothing(write, tmp_path, monkeypatch):
    same = "---\ndescription: Speed up slow SQL queries.\n{}\n---\nRead the plan."
    heads = ["", "", "", "keywords: [postgres]", "keywords: [postgres]", "auto_load: true", "auto_load: true"]
    roots = [
        write({f"s{n}/SKILL.md": same.format(head)}, tmp_path / f"r{n % 3}") for n, head in enumerate(heads)
    ]
    write({"x/twin/SKILL.md": "One.", "y/twin/SKILL.md": "Other."}, roots[0])
    shuffler, scandir = random.Random(0), os.scandir

    @contextmanager
    def shuffled(path):
        with scandir(path) as listing:
            entries = list(listing)
        yield shuffler.sample(entries, len(entries))

    monkeypatch.setattr(os, "scandir", shuffled)
    decisions = []
    for attempt in range(5):
        monkeypatch.setenv("SKILL_ROUTER_CACHE", str(tmp_path / f"cache{attempt}"))
        router = Router.from_paths(shuffler.sample(roots[:3], 3))
        decisions.append(router.route("@twin @y:twin my postgres query is slow", max_skills=6))
    assert len(decisions[0].selected) >= 5
    assert all(decision == decisions[0] for decision in decisions)


@pytest.fixture(scope="module")
def paste_router(router_of):
    return router_of(
        Skill("first", "Notes.", manual_only=True),
        Skill("last", "Notes.", keywords=["kubectl", "a", "c"], regexes=["^(a+)+$"]),
    )


@pytest.mark.parametrize(
    "unit",
    [
        *("@", " @a", " @a_", "@合", "`", "` ", "``a", "a```\n", "~", "\n>", " ", "_", "://", "a", "c+", "ﷺ"),
        *("<", "<skill ", "<skill>", "<system-reminder>", "<hook_context a", "<skill></skill>", "\ud83d"),
    ],
    ids=ascii,
)
def test_a_megabyte_of_anything_is_routed_from_its_ends(paste_router, unit):
    """A step that took quadratic time would not get through these."""
    decision = paste_router.route(f"@first {unit * (MEGABYTE // len(unit))}\nkubectl")
    assert [skill.id for skill in decision.selected] == ["first", "last"]
