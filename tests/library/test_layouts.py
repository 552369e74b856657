"""The loader finds what people have on disk, and only that."""

import os

import pytest

from skill_router.library.library import Library
from skill_router.library.roots import Root, usual_roots
from skill_router.library.scan import scan


def skills(*folders):
    return {f"{folder}/SKILL.md": f"All about {folder}." for folder in folders}


def named(name):
    return f"---\nname: {name}\n---\nAn old text."


def test_a_dot_named_category_holds_skills(load):
    assert list(load(skills(".curated/tides", "sea/.experimental/moon")).skills) == ["moon", "tides"]


def test_a_dot_named_skill_stays_hidden_and_is_reported(load, causes):
    library = load(skills(".tides", "moon"))
    assert (list(library.skills), causes(library)) == (["moon"], "it is a hidden skill")


def test_a_link_into_a_dot_named_folder_gives_the_name(write, load):
    (write(skills(".store/tides-2")) / "tides").symlink_to(".store/tides-2")
    assert list(load({}).skills) == ["tides"]


@pytest.mark.parametrize(
    "folder",
    [
        ".hg",
        ".tox/py",
        ".venv",
        "lib/site-packages/kit",
        "env",
        ".claude/worktrees/a",
        "moon/templates",
        "moon/.a",
    ],
)
def test_tools_packages_and_templates_hold_no_skills(load, folder):
    library = load(skills("moon", f"{folder}/other") | {"env/pyvenv.cfg": ""})
    assert (list(library.skills), library.diagnostics) == (["moon"], ())


@pytest.mark.parametrize(("name", "ids"), [("your-skill", ["maker"]), ("templates", ["maker", "templates"])])
def test_a_skills_templates_folder_is_a_skill_only_under_its_own_name(load, name, ids):
    assert list(load(skills("maker") | {"maker/templates/SKILL.md": named(name)}).skills) == ids


@pytest.mark.parametrize(
    "copy",
    """_archive/deploy|.old/deploy|archive/2024/deploy|Backups/deploy|skills-old/deploy|.system/deploy|deploy.bak
    |deploy.old.2|deploy~|deploy copy|deploy copy 2|deploy - Copy (2)|deploy (1)|Copy of deploy|deploy-old
    |legacy/deploy|_drafts/deploy|old_skills/deploy|versions/v1/deploy|old-deploy|deploy - Kopie|deploy.prev
    |deploy_backup_20240101|deploy 2|deploy (Ana's conflicted copy 2024-01-01)""".split("|"),  # noqa: SIM905
    ids=str.strip,
)
def test_a_spare_copy_yields_to_the_live_skill_and_is_reported(load, copy):
    library = load(skills("deploy") | {f"{copy.strip()}/SKILL.md": named("deploy")})
    assert [skill.description for skill in library.skills.values()] == ["All about deploy."]
    (note,) = library.diagnostics
    assert "copy" in note.cause


def test_a_spare_copy_of_a_single_file_yields_too(load):
    library = load(
        {f"{name}.toml": f'id = "tides"\ndescription = "{name}"' for name in ("tides", "tides copy")}
    )
    assert [(skill.id, skill.description) for skill in library.skills.values()] == [("tides", "tides")]


def test_a_spare_copy_in_a_later_root_displaces_nothing(write):
    folder = write(skills("a/deploy", "b/archive/deploy"))
    assert Library(scan([Root(folder / "a"), Root(folder / "b")])).get("deploy").path.parts[-3] == "a"


@pytest.mark.parametrize(
    "text",
    [
        "```markdown\n---\ndescription: Drop it.\ndisable-model-invocation: true\n---\nSteps.\n```",
        "Generated, do not edit\n---\ndisable-model-invocation: true\n---\nSteps.",
        "description: Drop it.\ndisable-model-invocation: true\n---\nSteps.",
        "+++\ndisable-model-invocation = true\n+++\nSteps.",
        "---\nmetadata:\n  disable-model-invokation: true\n---\nSteps.",
    ],
)
def test_an_opt_out_that_is_out_of_place_counts_and_is_reported(load, text):
    library = load({"drop/SKILL.md": text})
    assert (library.get("drop").manual_only, len(library.diagnostics)) == (True, 1)


def test_skills_that_only_sound_like_copies_load(load):
    names = ["ad", "ad-copy", "archive", "backup/restore", "copy-editing", "db", "db-backup", "old"]
    library = load(skills(*names))
    assert (len(library.skills), library.diagnostics) == (len(names), ())


@pytest.mark.parametrize(
    ("link", "text"),
    [
        ("a/lint/SKILL.md", "../../shared/lint/SKILL.md"),
        ("a/lint/SKILL.md", "..\\..\\shared\\lint\\SKILL.md\r\n"),
        ("a/lint", "../shared/lint"),
        ("a/more", "../shared"),
        ("a", "shared"),
    ],
)
@pytest.mark.parametrize("root", [".", "a"])
def test_a_link_checked_out_as_text_is_that_link(write, link, text, root):
    folder = write(skills("shared/lint") | {link: text, "shared/lint/rules.md": "Rules."})
    library = Library(scan([Root(folder / root)]))
    (skill,) = library.skills.values()
    assert (skill.id, skill.path.read_text()) == ("lint", "All about shared/lint.")
    assert (library.read_file(skill, "rules.md"), library.diagnostics) == ("Rules.", ())


@pytest.mark.parametrize(
    ("link", "text"),
    [
        (".skills/a/SKILL.md", "../../../private/SKILL.md"),
        (".skills/a", "../../private"),
        (".skills", "../private"),
    ],
)
def test_a_link_checked_out_as_text_cannot_leave_a_project(home, write, causes, link, text):
    write(skills("private"), home)
    library = Library(scan(usual_roots(write({".git/HEAD": "", link: text}, home / "project"))))
    assert not library.skills
    assert "leads outside" in causes(library)


def test_a_path_to_nowhere_is_reported_and_a_short_skill_is_no_path(load, causes):
    library = load(
        {"a/SKILL.md": "../gone/SKILL.md", "b/SKILL.md": "使用CI/CD", "c/SKILL.md": "./run.sh first"}
    )
    assert list(library.skills) == ["b", "c"]
    assert "leads nowhere" in causes(library)


@pytest.mark.skipif(os.name != "nt", reason="junctions are Windows's")
def test_a_junction_cannot_leave_a_project(home, write, causes):
    from _winapi import CreateJunction

    write(skills("private"), home)
    project = write({".git/HEAD": "", **skills(".skills/own")}, home / "project")
    CreateJunction(str(home / "private"), str(project / ".skills/out"))
    library = Library(scan(usual_roots(project)))
    assert list(library.skills) == ["own"]
    assert "leads outside" in causes(library)


@pytest.mark.parametrize(
    ("file", "head", "expected"),
    [
        ("web/a.mdc", "description: Text.\nglobs: *.ts\nalwaysApply: true", (True, "", False)),
        (
            "a.mdc",
            "description:\nglobs: **/*.ts,*.{js,mjs}\nalwaysApply: false",
            (False, "{**/*.ts,*.{js,mjs}}", False),
        ),
        ("a.mdc", 'globs: ["*.ts"]', (False, "*.ts", False)),
        ("a.mdc", "description: Text.\nglobs:\nalwaysApply: false", (False, "", False)),
        ("a.mdc", "description:\nglobs:\nalwaysApply: false", (False, "", True)),
        ("web/a.instructions.md", "applyTo: '**/*.py, **/*.pyi'", (False, "{**/*.py,**/*.pyi}", False)),
        ("a.instructions.md", "applyTo: **", (True, "", False)),
        ("a.instructions.md", "description: Text.", (False, "", False)),
        ("a.instructions.md", "", (False, "", True)),
    ],
)
def test_a_rule_applies_always_by_file_by_meaning_or_by_mention(load, file, head, expected):
    library = load({file: f"---\n{head}\n---\nBody."})
    skill = library.skills["a"]
    assert ((skill.always, skill.file_pattern, skill.manual_only), library.diagnostics) == (expected, ())


def test_commands_are_skills_named_after_their_folders(load):
    commands = ["notes.md", "git/sync.md", "git/hooks/SKILL.md", "git/hooks/extra.md", "README.md"]
    files = {f".claude/commands/{name}": "Text." for name in commands}
    files |= {
        "kit/.claude-plugin/plugin.json": "{}",
        "kit/commands/ship.md": "Text.",
        "docs/commands/ls.md": "Text.",
    }
    library = load(files)
    assert list(library.skills) == ["git:hooks", "git:sync", "notes", "ship"]
    assert library.get("sync").id == "git:sync"


def test_the_usual_folders_of_cursor_and_copilot_are_discovered(home, write):
    files = skills(".cursor/skills/a", ".github/skills/b")
    files |= {
        ".cursor/rules/c.mdc": "Text.",
        ".github/instructions/d.instructions.md": "Text.",
        ".git/HEAD": "",
    }
    assert list(Library(scan(usual_roots(write(files)))).skills) == list("abcd")


@pytest.mark.parametrize(
    "target",
    [
        *("../Team Skills/a/SKILL.md", "Team Skills/a/SKILL.md", "../../équipe/mes règles.md"),
        *("/srv/Team Skills/a.md", "C:\\Team Skills\\a\\SKILL.md"),
    ],
)
def test_a_broken_link_checked_out_as_text_is_no_skill(load, causes, target):
    library = load({"a/SKILL.md": target})
    assert not library.skills
    assert "leads nowhere" in causes(library)


def test_a_broken_text_link_to_a_folder_is_reported(load, causes):
    assert "leads nowhere" in causes(load({"packing": "../Team Skills/packing"}))


def test_text_links_may_be_absolute_have_dots_and_stand_for_a_prompt(load, write, tmp_path):
    shared = write({"a/SKILL.md": "Pack.", "b/SKILL.md": "Ship.", "c.md": "Label."}, tmp_path / "Team Skills")
    library = load(
        {
            "a/SKILL.md": str(shared / "a/SKILL.md"),
            "next.js": "../Team Skills/b",
            "c/skill.toml": 'description = "Labels."',
            "c/prompt.md": "../../Team Skills/c.md",
        }
    )
    assert sorted(map(library.body, library.skills.values())) == ["Label.", "Pack.", "Ship."]
