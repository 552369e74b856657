"""A refusal holds in the hook for as long as it does in a conversation with its whole history."""

import pytest

from skill_router.hook.evidence import HISTORY_PROMPTS

from ..hosts.claude_records import COMPACTED
from ..hosts.samples import skill

TIDE = "when is high water in the harbour tomorrow?"
NO_TRANSCRIPT = {"transcript_path": None}


@pytest.fixture(autouse=True)
def skills(write, home):
    files = {
        "tides/SKILL.md": skill("Look up the times of the tides.", keywords="high water", depends_on="moon"),
        "moon/SKILL.md": skill("Phases.", threshold=1),
        "knots/SKILL.md": skill("Tie knots.", keywords="clove hitch"),
    }
    return write(files, home / ".claude/skills")


def test_without_a_transcript_it_holds_until_the_skill_is_asked_for(new_chat, cache):
    chat = new_chat()
    assert chat.say("stop using the tides skill, Quokka", **NO_TRANSCRIPT) == []
    assert chat.say(f"{TIDE} And tie a clove hitch", **NO_TRANSCRIPT) == ["knots"]
    assert "tides" in chat.logged["dropped"]
    assert chat.say("@tides", **NO_TRANSCRIPT) == ["tides", "moon"]
    assert not [file for file in (cache / "sessions").iterdir() if "Quokka" in file.read_text()]
    assert new_chat().say(TIDE, **NO_TRANSCRIPT) == ["tides", "moon"]


def test_a_refusal_of_all_skills_can_be_taken_back(new_chat):
    chat = new_chat()
    prompts = ["no skills from now on", TIDE, "you can use skills again", TIDE]
    assert [chat.say(prompt, **NO_TRANSCRIPT) for prompt in prompts] == [[], [], [], ["tides", "moon"]]


def test_a_refusal_for_one_task_ends_with_that_task(new_chat):
    chat = new_chat()
    prompts = [f"{TIDE} Do it without @tides", "now the same for the next high water", "thanks", TIDE]
    assert [chat.say(prompt, **NO_TRANSCRIPT) for prompt in prompts] == [[], [], [], ["tides", "moon"]]


def test_it_outlasts_the_history_and_a_compaction(new_chat):
    chat = new_chat()
    for prompt in ["never use the tides skill", *["thanks"] * HISTORY_PROMPTS]:
        chat.say(prompt)
    assert chat.say(TIDE) == []
    chat.add(COMPACTED)
    chat.send(hook_event_name="SessionStart", source="compact")
    assert chat.say(TIDE) == []
