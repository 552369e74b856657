import subprocess
import sys

import pytest

from skill_router.library.library import Library
from skill_router.library.links import MAX_LINK_BYTES
from skill_router.library.roots import Root
from skill_router.library.scan import scan
from skill_router.values.errors import RouterError

PADDING = "\n" * MAX_LINK_BYTES  # a smaller file is opened, as it may be a link
FILES = {
    "a/SKILL.md": f"---\ndescription: For: a\npaths: '*.go'\n---\nBody of a.{PADDING}",
    "b/skill.toml": f'description = "B"\ntriggers = [{{type = "regex", value = "b+"}}]{PADDING}',
    "b/prompt.md": "Body of b.",
    "empty/SKILL.md": "",
}
WARM_START = """
import sys
from skill_router.library.library import Library
from skill_router.library.roots import named_roots
from skill_router.library.scan import scan

opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
library = Library(scan(named_roots([sys.argv[1]])))
print(list(library.skills), [path for path in opened if path.startswith(sys.argv[1]) and "empty" not in path])
print(library.body(library.get("a")), {"yaml", "re2", "wcmatch"} & set(sys.modules))
"""


@pytest.fixture
def roots(write, cache):
    return [Root(write(FILES))]


def state(result):
    library = Library(result)
    return library.skills, library.diagnostics, [library.body_digest(s) for s in library.skills.values()]


def test_a_warm_start_opens_no_skill_and_imports_no_parser(roots):
    assert state(scan(roots)) == state(scan(roots))
    run = subprocess.run([sys.executable, "-c", WARM_START, roots[0].path], capture_output=True, text=True)
    assert run.stdout == "['a', 'b'] []\nBody of a. set()\n"


def test_a_changed_sidecar_is_noticed(roots, write):
    before = Library(scan(roots))
    write({"a/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false", "b/prompt.md": "New."})
    after = Library(scan(roots))
    assert after.get("a").manual_only
    assert after.body_digest(after.get("b")) != before.body_digest(before.get("b"))


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda old: old[:50], lambda _: b"[0,]", lambda old: old.replace(b"For", b"Fur")],
)
def test_a_corrupt_cache_changes_nothing(roots, cache, damage):
    fresh = state(scan(roots))
    (file,) = cache.glob("library/*.json")
    file.write_bytes(damage(file.read_bytes()))
    assert state(scan(roots)) == fresh


def test_an_unwritable_cache_changes_nothing(roots, cache):
    cache.write_text("a file where the folder should be")
    assert list(Library(scan(roots)).skills) == ["a", "b"]


def test_the_cache_is_bounded(write, cache):
    for number in range(40):
        scan([Root(write({f"{number}/SKILL.md": "Text."}) / str(number))])
    assert len(list(cache.glob("library/*"))) == 32


def test_a_reload_sees_edits_additions_and_deletions(roots, write):
    first = scan(roots)
    write({"a/SKILL.md": "Edited.", "c/SKILL.md": "New."})
    (roots[0].path / "b/skill.toml").unlink()
    library = Library(scan(roots, first))
    write({"a/SKILL.md": "Edited again."})
    assert {s.id: library.body(s) for s in library.skills.values()} == {"a": "Edited.", "c": "New."}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a/SKILL.md", ""),
        ("a/SKILL.md", "--"),
        ("a/SKILL.md", "---\ndescription: Fo"),
        ("b/skill.toml", 'description = "'),
        ("b/prompt.md", ""),
    ],
)
def test_a_half_saved_file_keeps_its_last_good_version(roots, write, causes, file, text):
    first = scan(roots)
    skill = Library(first).get(file[0])
    body = Library(first).body(skill)
    write({file: text})
    second = scan(roots, scan(roots, first))
    library = Library(second)
    assert (library.get(skill.id), library.body(skill)) == (skill, body)
    assert "last good version" in causes(library)
    assert not Library(scan(roots)).find(skill.id)
    write(FILES)
    assert state(scan(roots, second)) == state(first)


def test_a_half_saved_manifest_keeps_its_skills(write):
    roots = [Root(write({**FILES, "index.json": '[{"path": "a"}]'}) / "index.json")]
    first = scan(roots)
    write({"index.json": '[{"pa'})
    assert list(Library(scan(roots, first)).skills) == ["a"]


def test_only_body_remembers(roots):
    library = Library(scan(roots))
    a, b = library.skills.values()
    assert (library.body(a), library.read_body(b)) == ("Body of a.", "Body of b.")
    a.path.unlink()
    b.path.unlink()
    assert library.body(a) == "Body of a."
    with pytest.raises(RouterError, match="cannot be read"):
        library.body(b)
