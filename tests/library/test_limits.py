import os

import pytest

from skill_router.library import sources

GOOD = {"good/SKILL.md": "Text."}
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}x]\n" for n in range(20))
REFUSED = {
    "larger than 1 MiB": ("x/SKILL.md", "a" * (2**20 + 1)),
    "not UTF-8": ("x/SKILL.md", "Text.".encode("utf-16")),
    "binary": ("x/SKILL.md", b"PK\x03\x04\0\0"),
    "never closed": ("x/SKILL.md", "---\nname: x\nText."),
    "over 100,000": ("x.yaml", "id: x\n" + "a: [\n" * 180_000),
    "YAML is over": ("x/SKILL.md", "---\n" + "a: [\n" * 30_000 + "---\nText."),
    "over 100 paths": ("x/SKILL.md", "---\npaths: " + "a," * 101 + "\n---\nText."),
    "16 folders deep": ("d/" * 17 + "SKILL.md", "Text."),
    "TOML is nested": ("x/skill.toml", "a = " + "[" * 100_000),
    "nested over 32": ("x/skill.toml", "a." * 400_000 + "a = 1"),
    "not valid TOML": ("x.toml", "id = x"),
    "cannot be an id": ("x.toml", 'id = "a\\nb"\ndescription = "Text."'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_reported_and_the_rest_load(load, causes, cause):
    library = load(GOOD | dict([REFUSED[cause]]))
    assert list(library.skills) == ["good"]
    assert cause in causes(library)


@pytest.mark.parametrize("head", [LAUGHS, "a: " + "[" * 50_000, "a: &a [*a]"], ids=["wide", "deep", "cycle"])
def test_costly_yaml_in_an_unused_key_does_not_sink_a_skill(load, head):
    library = load({"x/SKILL.md": f"---\n{head}\ndescription: Kept.\n---\n"})
    assert library.get("x").description == "Kept."
    assert library.diagnostics


def test_a_stray_nul_is_not_binary(load):
    assert load({"x/SKILL.md": "Text. " * 100 + "\0"}).find("x")


@pytest.mark.skipif(os.name != "posix", reason="needs FIFOs and symlinks")
def test_odd_files_are_diagnostics(write, load):
    folder = write({"pipe/a": "", "lost/a": ""})
    os.mkfifo(folder / "pipe/SKILL.md")
    links = {"lost/SKILL.md": "nowhere", "dangling": "nowhere", "itself": "itself", "pipe/up": ".."}
    for name, target in links.items():
        (folder / name).symlink_to(target)
    library = load(GOOD)
    assert list(library.skills) == ["good"]
    assert {d.file for d in library.diagnostics} == {str(folder / name) for name in [*links, "pipe/SKILL.md"]}


def test_a_root_with_too_many_files_is_refused(load, causes, monkeypatch):
    monkeypatch.setattr(sources, "MAX_FILES", 5)
    library = load({f"{number}/SKILL.md": "Text." for number in range(4)})
    assert not library.skills
    assert causes(library) == "it holds over 5 files"
