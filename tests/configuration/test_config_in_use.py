"""Each setting for a skill changes a real decision."""

import pytest

from skill_router import Router

SKILLS = {
    "pdf/SKILL.md": "---\ndescription: Merge, split and extract text from PDF files.\n---\nUse qpdf.",
    "sql/SKILL.md": "---\ndescription: Speed up slow SQL queries with indexes.\n---\nRead the plan.",
    "bread/SKILL.md": "---\ndescription: Bake sourdough bread.\n---\nProof it overnight.",
}


@pytest.mark.parametrize(
    ("setting", "message", "selected"),
    [
        ('examples = ["prepare the board pack for the trustees"]', "prepare the trustees' board pack", True),
        ('keywords = ["zorblax"]', "thanks, and say hello to Zorblax", True),
        ('aliases = ["qx7"]', "@qx7 thanks", True),
        ("threshold = 0", "thanks, that is all", True),
        ("threshold = 1", "merge these two PDF files", False),
        ("pin = true", "thanks, that is all", True),
        ("disable = true", "merge these two PDF files", False),
    ],
)
def test_a_setting_changes_the_decision(write, tmp_path, setting, message, selected):
    skills = write(SKILLS)
    config = write({"config.toml": f"[skills.pdf]\n{setting}"}, tmp_path) / "config.toml"
    decisions = [Router.from_paths(skills, config=file).route(message) for file in (None, config)]
    assert ["pdf" in [skill.id for skill in each.selected] for each in decisions] == [not selected, selected]
