import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_router import Router, RouterError, Skill, SkillOverflowError, Tool
from skill_router.text.tokens import estimate_tokens
from skill_router.text.wrappers import blocks

COUNTERS = {
    "default": estimate_tokens,
    "characters": len,
    "rounds down": lambda text: len(text) // 50,
    "charges for nothing": lambda text: 40 + len(text.split()),
    "charges for joins": lambda text: len(text) // 4 + 100 * text.count(">\n\n<"),
    "erratic": lambda text: zlib.crc32(text.encode()) % 600,
}
SIZES = {"s": 1, "m": 20, "l": 60, "xl": 400}
SKILLS = [
    Skill(id, "House notes.", "Check {{ WHAT }}. " * size, manual_only=True, tools=[Tool(id)])
    for id, size in SIZES.items()
]
AUTOMATIC = [
    Skill("pinned", "Style.", "Be brief. " * 10, always=True, depends_on=["needed"]),
    Skill("needed", "Glossary."),
]


@pytest.mark.parametrize("count", COUNTERS.values(), ids=COUNTERS)
def test_the_context_never_exceeds_the_budget(router_of, count):
    router = router_of(*SKILLS, *AUTOMATIC, count_tokens=count)

    @given(
        st.lists(st.sampled_from(list(SIZES))), st.integers(0, 900), st.integers(0, 6), st.text(max_size=9)
    )
    def check(ids, budget, max_skills, what):
        message = " ".join(f"@{id}" for id in ids)
        decision = router.route(message, budget=budget, max_skills=max_skills, variables={"WHAT": what})
        assert decision.tokens == (count(decision.context) if decision.context else 0) <= budget
        assert len(decision.selected) <= max_skills
        assert {*ids, "pinned"} <= {skill.id for skill in decision.selected + decision.dropped}
        for block, skill in zip(blocks(decision.context), decision.selected, strict=True):
            assert (block.id, block.level) == (skill.id, skill.level)
            assert block.text.count("Check ") >= SIZES.get(skill.id, 0) * (skill.level == "full")

    check()


def test_a_body_that_fits_exactly_is_full_and_otherwise_a_pointer_without_tools(router_of):
    router = router_of(*SKILLS)
    needed = router.route("@l").tokens
    assert router.route("@l", budget=needed).tools == (Tool("l"),)
    demoted = router.route("@l", budget=needed - 1)
    assert (demoted.selected[0].level, demoted.tools) == ("pointer", ())
    assert demoted.selected[0].reasons == ("mentioned", "its body is over budget")


@pytest.mark.parametrize(
    ("limit", "cause"), [({"max_skills": 1}, "max_skills is 1"), ({"budget": 100}, "the budget has")]
)
def test_only_this_messages_mentions_raise(router_of, limit, cause):
    router = router_of(*SKILLS, *AUTOMATIC)
    with pytest.raises(SkillOverflowError, match=f"@xl does not fit: .*{cause}"):
        router.route("@s @xl", overflow="error", **limit)
    history = [{"role": "user", "content": "@xl @l @m"}]
    assert router.route("@s", history=history, overflow="error", **limit).dropped


def test_what_is_in_context_is_not_sent_again(router_of):
    decision = router_of(*SKILLS).route("@s @m", in_context={"s": "full", "m": "pointer"}, max_skills=1)
    assert [(skill.id, skill.level) for skill in decision.selected] == [("m", "full")]
    assert [(skill.id, skill.reason) for skill in decision.dropped] == [("s", "already in context")]


@pytest.mark.parametrize("limit", [{"budget": -1}, {"max_skills": -1}, {"overflow": "cut"}])
def test_a_senseless_limit_is_refused(limit):
    with pytest.raises(RouterError, match=f"{next(iter(limit))} is .*: it must be"):
        Router.from_paths([]).route("hello", **limit)


def test_a_body_that_has_gone_is_reported(write):
    folder = write({"a/SKILL.md": "Notes.", "b/SKILL.md": "Notes."})
    router = Router.from_paths(folder)
    (folder / "a/SKILL.md").unlink()
    decision = router.route("@a @b")
    assert [skill.id for skill in decision.selected] == ["b"]
    assert decision.dropped[0].reason.startswith("unreadable: ")
