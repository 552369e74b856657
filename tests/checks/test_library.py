import json

import pytest

from skill_router import Router, RouterError, Skill
from skill_router.checks import alike, check
from skill_router.cli.main import main

TIDES = "Look up the times of high and low water for a harbour."
BREAD = "Bake sourdough bread. Feed the starter, shape the loaf and steam the oven."


def skill_file(name, description=TIDES, more="", body="Do it well."):
    return {f"{name}/SKILL.md": f"---\nname: {name}\ndescription: {description}\n{more}\n---\n{body}\n"}


def found(*skills, kind, **options):
    router = Router.from_paths([])
    router.register(*skills)
    return [finding for finding in check(router, **options) if finding.kind == kind]


def test_the_starter_library_is_clean():
    assert check(Router.from_paths([], builtin=True)) == []


def test_the_report_is_grouped_worst_first(write, monkeypatch, capsys):
    files = skill_file("Tides", more="keywords: time, spring tide\ndepends-on: moon")
    monkeypatch.chdir(write(files | {"half/SKILL.md": "---\nname: half"}))
    assert main(["check", "--skills", "."]) == 1
    assert capsys.readouterr() == (
        """\
error [skipped] files that did not load: 1
  half/SKILL.md: its frontmatter is never closed
    Fix: add a line of --- after the last key.

error [dependency] dependencies that cannot come along: 1
  Tides/SKILL.md: it needs 'moon', which names no single skill
    Fix: add it, or use its id.

warning [trigger] triggers that fire on everyday text: 1
  Tides/SKILL.md: the keyword 'time'
    Fix: use a longer phrase, or leave it to the description.

warning [spec] departures from the Agent Skills spec: 1
  Tides/SKILL.md: its name is 'Tides'
    Fix: use up to 64 lower-case letters, digits and single hyphens.

1 skill, 2 errors, 2 warnings
""",
        "",
    )


def test_warnings_fail_only_when_strict(write, capsys):
    folder = write(skill_file("tides", more="keywords: help"))
    assert main(["check", "--skills", str(folder), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "skills": 1,
        "errors": 0,
        "warnings": 1,
        "findings": [
            {
                "severity": "warning",
                "kind": "trigger",
                "skills": ["tides"],
                "file": str(folder / "tides" / "SKILL.md"),
                "cause": "the keyword 'help'",
                "fix": "use a longer phrase, or leave it to the description",
            }
        ],
    }
    assert main(["check", "--skills", str(folder), "--strict"]) == 1


def test_a_folder_without_skills_fails(write, capsys):
    assert main(["check", "--skills", str(write({}))]) == 1
    assert "no skill was loaded" in capsys.readouterr().out


def test_long_lists_are_capped_until_asked_for(write, capsys):
    folder = write({f"draft-{number}/SKILL.md": "" for number in range(11)})
    main(["check", "--skills", str(folder)])
    capped = capsys.readouterr().out
    assert (capped.count("it is empty"), "and 3 more: see them with --all" in capped) == (8, True)
    main(["check", "--skills", str(folder), "--all"])
    assert capsys.readouterr().out.count("it is empty") == 11


def test_a_file_name_cannot_steer_the_terminal(write, capsys):
    main(["check", "--skills", str(write({"a\x1b[2J/SKILL.md": ""}))])
    assert "a\\x1b[2J" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("frontmatter", "causes"),
    [
        (f"name: tides\ndescription: {'a' * 1024}", []),
        ("name: tides\ndescription: Tides.\nrisk: none", ["it has the key risk"]),
        (f"name: tides\ndescription: {'a' * 1025}", ["its description has 1,025 characters"]),
        ("license: MIT", ["it has no description", "it has no name"]),
        ("name: high--tide\ndescription: Tides.", ["its name is 'high--tide'"]),
        (f"name: {'a' * 65}\ndescription: Tides.", [f"its name is '{'a' * 65}'"]),
        ("name: sea\ndescription: Tides.", ["its name is 'sea', in the folder 'tides'"]),
    ],
)
def test_spec_violations(write, frontmatter, causes):
    folder = write(
        {
            "tides/SKILL.md": f"---\n{frontmatter}\n---\nTides.",
            "Bread.toml": f'id = "B"\ndescription = "{BREAD}"',
        }
    )
    assert [finding.cause for finding in check(Router.from_paths(folder))] == causes


def test_dependencies_that_routing_would_refuse():
    findings = found(
        Skill("tides", TIDES, depends_on=["bread", "off", "manual"], toolsets=["charts"]),
        Skill("bread", BREAD, depends_on=["tides"]),
        Skill("off", BREAD, active=False),
        Skill("manual", BREAD, manual_only=True),
        kind="dependency",
    )
    assert [(finding.skills, finding.cause) for finding in findings] == [
        (("tides",), "no toolset is named 'charts'"),
        (("tides",), "it needs 'off', which is inactive"),
        (("tides",), "it needs 'manual', which is manual only"),
    ]


def test_a_body_is_too_large_exactly_when_routing_demotes_it():
    router = Router.from_paths([])
    router.register(Skill("tides", TIDES, "Name the harbour. " * 100))
    size = router.route("@tides").tokens
    assert check(router, budget=size) == []
    assert [finding.kind for finding in check(router, budget=size - 1)] == ["size"]
    assert router.route("@tides", budget=size - 1).selected[0].level == "pointer"
    with pytest.raises(RouterError, match="budget is -1"):
        check(router, budget=-1)


def test_a_file_lost_after_loading_does_not_stop_the_rest(write):
    folder = write(skill_file("tides") | skill_file("Bread", BREAD))
    router = Router.from_paths(folder)
    (folder / "tides" / "SKILL.md").unlink()
    assert [(f.kind, f.skills) for f in check(router)] == [("skipped", ("tides",)), ("spec", ("Bread",))]


@pytest.mark.parametrize("keyword", ["help", "Test", "file", "go", "IT", "how do I", "look at"])
def test_common_keywords_are_flagged(keyword):
    assert found(Skill("tides", TIDES, keywords=[keyword]), kind="trigger")
    assert not found(Skill("tides", TIDES, keywords=[keyword], manual_only=True), kind="trigger")


def test_particular_triggers_are_not():
    keywords = ["pdf", "python", "docker", "c++", ".net", "pull request", "high water", "潮汐"]
    assert not found(Skill("tides", TIDES, keywords=keywords, regexes=[r"TIDE-\d+"]), kind="trigger")


@pytest.mark.parametrize("pattern", [".*", r"\d+", "(?i)please", "tide|"])
def test_loose_regexes_are_flagged(pattern):
    [finding] = found(Skill("tides", TIDES, regexes=[pattern]), kind="trigger")
    assert finding.cause.startswith(f"the regex {pattern} matches ")


@pytest.mark.parametrize("rows_at_once", [1, 4, 256])
def test_near_copies_are_grouped_closest_first(monkeypatch, rows_at_once):
    monkeypatch.setattr(alike, "ROWS_AT_ONCE", rows_at_once)
    findings = found(
        Skill("bread", BREAD),
        Skill("sourdough", "Bake a sourdough loaf: feed the starter, shape the bread and add steam."),
        Skill("sea-tides", TIDES),
        Skill("tides", TIDES),
        Skill("tides-2", TIDES),
        Skill("tides-manual", TIDES, manual_only=True),
        Skill("sailing", "Plan a sailing passage between two harbours."),
        kind="alike",
    )
    assert [finding.skills for finding in findings] == [
        ("sea-tides", "tides", "tides-2"),
        ("bread", "sourdough"),
    ]
