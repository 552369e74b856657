import pytest

from skill_router import Skill
from skill_router.checks.unfinished import unfinished
from skill_router.cli.main import main

TIDES = "Look up the times of high and low water for a harbour."


def causes(description=TIDES, path=None):
    return [finding.cause for finding in unfinished(Skill("tides", description, path=path))]


def test_strict_fails_a_description_that_says_todo(write, capsys):
    folder = write({"tides/SKILL.md": "---\nname: tides\ndescription: TODO\n---\nName the harbour."})
    assert main(["check", "--skills", str(folder), "--strict"]) == 1
    assert "its description is the placeholder 'TODO'" in capsys.readouterr().out


@pytest.mark.parametrize(
    "description",
    [
        "tbd.",
        "...",
        "TODO: say what it does",
        "[TODO: Complete this]",
        "<what it does>",
        "Lorem ipsum dolor sit amet",
        "Replace with description of the skill and when to use it.",
        "A brief description of what this skill does",
    ],
)
def test_placeholders(description):
    assert causes(description) == [f"its description is the placeholder {description!r}"]


@pytest.mark.parametrize(
    "description",
    [
        "Todo lists and reminders.",
        "Find TODO comments in code.",
        "Write a description for a pull request.",
        "Placeholder images for mock-ups.",
        "[Beta] Tide tables [UK]",
        "潮汐",
    ],
)
def test_descriptions_that_only_resemble_placeholders(description):
    assert causes(description) == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("", ["its body is empty"]),
        ("# Tides\n\n## Steps\n<!-- to come -->\n", ["its body is empty"]),
        ("# Tides\n\nTODO\n", ["its body is a placeholder"]),
        ("Name the harbour.\n\nTODO: rivers\n", []),
        ("[Ports](ports.md)", []),
        ("See [ports](./ports.md#uk), [all](<sea charts/>) and [one](sea%20charts/a.txt 'A').", []),
        ("See [it](gone.md), ![it](gone.md).", ["it links to gone.md, which is not there"]),
        ("See [it][1].\n\n[1]: refs/gone.md", ["it links to refs/gone.md, which is not there"]),
        ("See [a](https://example.org/a.md), [b](#b), [c](../moon/SKILL.md), [d](url), [e]({x}.md).", []),
        ("Write `[a](gone.md)`:\n\n```md\n[a](gone.md)\n```\n<!-- [a](gone.md) -->", []),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_bodies(write, body, expected, newline):
    text = f"---\ndescription: {TIDES}\n---\n{body}".replace("\n", newline)
    folder = write({"SKILL.md": text, "ports.md": "", "sea charts/a.txt": ""})
    assert causes(path=folder / "SKILL.md") == expected
