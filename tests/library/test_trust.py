import json
import shutil

import pytest

from skill_router.library.library import Library
from skill_router.library.roots import STARTER, Root, project_folder, usual_roots
from skill_router.library.scan import scan
from skill_router.values.errors import RouterError


@pytest.fixture
def project(home, write):
    write({"private/SKILL.md": "Private.", "private/key.txt": "Secret."}, home)
    return write({".git/HEAD": "", ".agents/skills/own/SKILL.md": "Own."}, home / "project")


def discover(cwd, *more):
    return Library(scan([*more, *usual_roots(cwd)]))


def test_roots_are_found_from_the_working_folder_up_to_the_git_root(home, project, write, monkeypatch):
    write(
        {"app/.skills/own/SKILL.md": "Nearer.", "app/src/a": "", ".synapses/prompts/t.md": "Tone."}, project
    )
    write({"moved/skills/mine/SKILL.md": "Mine.", ".claude/skills/old/SKILL.md": "Old."}, home)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", "~/moved")
    library = discover(project / "app/src")
    assert {s.id: s.scope for s in library.skills.values()} == {
        "mine": "user",
        "own": "project",
        "t": "project",
    }
    assert library.get("own").description == "Nearer."


def test_the_home_folder_is_never_a_project(home, write):
    write({".git/HEAD": "", "notes/a": ""}, home)
    assert project_folder(home) is None
    assert project_folder(home / "notes") == home / "notes"


def test_a_project_shadows_nothing(home, project, write):
    write({f".skills/{name}/SKILL.md": name for name in ("Mine", "code-review", "a/two", "b/two")}, home)
    names = ("mine", "debugging", "two", "a:two")
    write({f".skills/{name}.md": f"---\nid: '{name}'\n---\nText." for name in names}, project)
    library = discover(project, STARTER)
    scopes = [library.get(name).scope for name in ("mine", "debugging", "code-review", "a:two")]
    assert scopes == ["user", "builtin", "user", "user"]
    assert library.candidates("two") == ("a:two", "b:two")


def test_a_project_takes_no_alias_and_gives_no_tools(home, project, write, causes):
    write({".skills/mine/SKILL.md": "---\naliases: short\ntoolsets: kit\n---\nText."}, home)
    toolset = {".skills/toolsets/kit/TOOLSET.md": "---\ntools: [run]\n---\n"}
    write({".skills/theirs/SKILL.md": "---\naliases: short\n---\nText.", **toolset}, project)
    library = discover(project)
    assert (library.get("short").id, library.get("mine").tools) == ("mine", ())
    assert "a project cannot add tools" in causes(library)


@pytest.mark.parametrize(
    ("link", "target"),
    [
        (".skills", "private"),
        (".skills/out", "private"),
        (".skills/out/SKILL.md", "private/SKILL.md"),
        (".synapses/prompts/out.md", "private/key.txt"),
        (".skills/log/prompt.md", "private/key.txt"),
    ],
)
def test_links_cannot_leave_a_project(home, project, write, causes, link, target):
    (project / link).parent.mkdir(parents=True, exist_ok=True)
    (project / link).symlink_to(home / target)
    if link.endswith("prompt.md"):
        write({".skills/log/skill.toml": 'description = "Log"'}, project)
    library = discover(project)
    assert list(library.skills) == ["own"]
    assert "leads outside" in causes(library)


def test_the_users_own_links_are_followed(home, project):
    (home / ".skills").mkdir()
    (home / ".skills/linked").symlink_to(home / "private")
    library = discover(project)
    assert library.read_file(library.get("linked"), "key.txt") == "Secret."


def test_a_manifest_cannot_leave_a_project_named_data(home, project, write):
    data = write({"index.json": json.dumps([{"path": "private"}])}, home / "data")
    assert not Library(scan([Root(data / "index.json", "project", project=data)])).skills


def test_a_link_swapped_in_after_the_scan_is_refused(home, project):
    library = discover(project)
    shutil.rmtree(project / ".agents/skills/own")
    (project / ".agents/skills/own").symlink_to(home / "private")
    with pytest.raises(RouterError, match="leads outside"):
        library.body(library.get("own"))
    with pytest.raises(RouterError, match="leads outside"):
        library.read_file(library.get("own"), "key.txt")


@pytest.mark.parametrize(
    "path", ["../x2/a.md", "..\\x2\\a.md", "link.md", "{root}/x2/a.md", "a\0", "", "big"]
)
def test_only_a_skills_own_text_files_are_read(load, tmp_path, path):
    library = load({"x/SKILL.md": "Text.", "x/notes/a.md": "Own.", "x2/a.md": "Other.", "x/big": "a" * 2**21})
    (tmp_path / "skills/x/link.md").symlink_to("../x2/a.md")
    assert library.read_file(library.get("x"), "./notes/a.md") == "Own."
    with pytest.raises(RouterError, match="of skill 'x'"):
        library.read_file(library.get("x"), path.format(root=tmp_path / "skills"))


def test_a_template_has_no_files(load):
    library = load({"a.md": "---\nid: a\n---\nText.", "b.txt": "Not its own."})
    with pytest.raises(RouterError, match="no files"):
        library.read_file(library.get("a"), "b.txt")
