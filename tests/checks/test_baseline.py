"""Ignores, baselines, annotations and the recipes for them."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml

from skill_router.checks import Finding
from skill_router.checks.baseline import new_findings
from skill_router.checks.finding import KINDS, Ignore
from skill_router.cli.main import main

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "skills.md").read_text(encoding="utf-8")
TIDES = "---\nname: tides\ndescription: Look up high and low water.\nkeywords: help\n---\nSee [it](ports.md)."
INACTIVE = "---\ndescription: Deploy it.\nactive: false\n---\nDeploy."  # loads, and needs no routing
CHECK = ["check", "--skills", "skills", "--strict"]


@pytest.fixture(autouse=True)
def project(write, tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    monkeypatch.chdir(write({"skills/tides/SKILL.md": TIDES, "skills/half/SKILL.md": ""}, tmp_path / "a"))


@pytest.fixture
def kinds(capsys):
    def reported(*options):
        capsys.readouterr()
        status = main([*CHECK, "--json", *options])
        findings = json.loads(capsys.readouterr().out)["findings"]
        assert status == bool(findings)
        return [finding["kind"] for finding in findings]

    return reported


def test_ignores(kinds, capsys):
    assert kinds("--ignore", "trigger:moon") == ["skipped", "unfinished", "trigger"]
    assert kinds("--ignore", "trigger", "*:half", "--ignore", "unfinished:ti*") == []
    assert main([*CHECK, "--ignore", "triger"]) == 2
    assert "use trigger" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "covers"), [("Alike: SEA", True), ("*", True), ("alike:se", False), ("weak:sea", False)]
)
def test_an_ignore_covers_a_group_by_any_member(text, covers):
    assert Ignore.parse(text).covers(Finding("alike", ("tides", "sea"), "", "", "")) == covers


def test_only_new_findings_fail_wherever_the_library_moves(kinds, tmp_path, monkeypatch, capsys):
    assert main([*CHECK, "--save-baseline", "known.json"]) == 0
    saved = Path("known.json").read_text()
    assert (json.loads(saved)["version"], tmp_path.name in saved) == (1, False)
    monkeypatch.chdir(shutil.copytree(tmp_path / "a", tmp_path / "b"))
    Path("known.json").write_bytes(saved.replace("\n", "\r\n").encode("utf-8-sig"))
    assert main([*CHECK, "--baseline", "known.json"]) == 0
    assert capsys.readouterr().out.endswith("1 skill, 0 errors, 0 warnings, 3 more in the baseline\n")

    Path("skills/tides/SKILL.md").write_text(f"{TIDES} And [this](charts.md).")
    shutil.copytree("skills/half", "skills/other")
    assert kinds("--baseline", "known.json") == ["skipped", "unfinished"]
    assert main([*CHECK, "--baseline", "known.json", "--save-baseline", "known.json"]) == 0
    assert kinds("--baseline", "known.json") == []


@pytest.mark.parametrize("moved", [False, True])
@pytest.mark.parametrize("mended", [False, True])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a/web/deploy/SKILL.md", "a/api/deploy/SKILL.md"),
        ("a/web/deploy/SKILL.md", "a/deploy/SKILL.md"),
        ("a/deploy/SKILL.md", "a/web/x/deploy/SKILL.md"),
        ("a/deploy/SKILL.md", "b/deploy/SKILL.md"),
        ("a/prompts/notes.md", "b/prompts/notes.md"),
    ],
)
def test_a_known_error_hides_none_in_a_file_of_the_same_name(
    write, tmp_path, capsys, old, new, mended, moved
):
    library = write({old: b"caf\xe9", "a/tides/SKILL.md": INACTIVE, "b/.keep": ""}, tmp_path / "library")

    def check(*options):
        capsys.readouterr()
        main(["check", "--skills", str(library / "a"), str(library / "b"), *options])
        return capsys.readouterr().out

    check("--save-baseline", "known.json")
    library = library.rename(tmp_path / "elsewhere") if moved else library
    write({new: b"caf\xe9"} | ({old: INACTIVE} if mended else {}), library)
    findings = json.loads(check("--baseline", "known.json", "--json"))["findings"]
    assert [each["file"] for each in findings if each["kind"] == "skipped"] == [str(library / new)]


def test_a_known_bad_entry_of_a_manifest_hides_no_other(write, capsys):
    entries = [{"path": "skills/tides"}, {"id": "pathless"}]
    command = ["check", "--skills", "index.json"]
    write({"index.json": json.dumps(entries)}, Path.cwd())
    main([*command, "--save-baseline", "known.json"])
    assert main([*command, "--baseline", "known.json"]) == 0
    write({"index.json": json.dumps([*entries, {"id": "another"}])}, Path.cwd())
    assert main([*command, "--baseline", "known.json"]) == 1
    assert "entry 3" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("kind", "before", "after", "known"),
    [
        ("spec", ("a", "it has 1,030 characters"), ("a", "it has 1,100 characters"), 1),
        ("spec", ("a", "it has no name"), ("a", "it has no description"), 0),
        ("weak", ("a", "it rates 0.10"), ("a", "it rates 0.15"), 1),
        ("weak", ("a", "it rates 0.10"), ("b", "it rates 0.10"), 0),
        ("alike", ("abc", ""), ("ba", ""), 1),
        ("alike", ("ab", ""), ("abc", ""), 0),
    ],
)
def test_what_counts_as_the_same_finding(kind, before, after, known):
    old, new = (Finding(kind, tuple(ids), "", cause, "") for ids, cause in (before, after))
    assert new_findings([new], [old], []) == ([] if known else [new])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("My notes.", "not valid JSON"),
        ("[]", "not a baseline"),
        ('{"version": 1, "findings": [{"kind": "spec"}]}', "not a baseline"),
        ('{"version": 2, "findings": []}', "its version is 2"),
    ],
)
def test_another_file_is_neither_read_nor_overwritten(text, cause, capsys):
    Path("other.json").write_text(text)
    assert main([*CHECK, "--baseline", "other.json"]) == 2
    assert cause in capsys.readouterr().err
    assert main([*CHECK, "--save-baseline", "other.json"]) == 2
    assert "delete it, or name another file" in capsys.readouterr().err
    assert Path("other.json").read_text() == text


def test_annotations_are_escaped_and_relative_to_the_repository(write, tmp_path, monkeypatch, capsys):
    write({"skills/50%,off/SKILL.md": ""}, Path.cwd())
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    assert main([*CHECK, "--github", "--ignore", "unfinished", "*:half"]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "::error file=a/skills/50%25%2Coff/SKILL.md,title=skill-router [skipped]::"
        f"{Path('skills/50%25,off/SKILL.md')}: it is empty. Fix: write the skill, or delete the file.",
        "::warning file=a/skills/tides/SKILL.md,title=skill-router [trigger]::"
        f"{Path('skills/tides/SKILL.md')}: the keyword 'help'. "
        "Fix: use a longer phrase, or leave it to the description.",
        "1 skill, 1 error, 1 warning",
    ]


def test_the_hook_and_the_recipes_run():
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    config, workflow = map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL))
    [use] = config["repos"][0]["hooks"]
    assert use["id"] == hook["id"]
    assert re.search(hook["files"], ".claude/skills/tides/ports.md")
    assert not re.search(hook["files"], "src/app.py")

    entry = shlex.split(hook["entry"])[1:]
    assert main([*entry, *hook["args"]]) == 1
    assert main(shlex.split(re.search(r"^skill-router (check .*--save-baseline \S+)", PAGE, re.M)[1])) == 0
    assert main([*entry, *use["args"]]) == 0
    assert main(shlex.split(workflow["jobs"]["skills"]["steps"][-1]["run"])[1:]) == 0


def test_every_kind_is_documented_in_order():
    assert re.findall(r"^- `(\w+)`: ", PAGE, re.M) == list(KINDS)
