import pytest

from skill_router.library.library import Library
from skill_router.library.overrides import Override
from skill_router.library.roots import Root
from skill_router.library.scan import scan
from skill_router.values.errors import RouterError, UnknownSkillError
from skill_router.values.skill import Skill


def test_namesakes_under_one_root_are_both_kept(load):
    library = load({"code/review/SKILL.md": "Diffs.", "legal/Review/SKILL.md": "Contracts."})
    assert library.find("review") is None
    assert library.candidates("REVIEW") == tuple(library.skills) == ("code:review", "legal:Review")
    with pytest.raises(UnknownSkillError, match="ambiguous: use code:review or legal:Review"):
        library.get("review")


def test_namesakes_get_as_much_of_their_path_as_they_need(load):
    files = {f"{folder}/x/SKILL.md": folder for folder in ("a/docs", "b/docs", "c")}
    files |= {"one.md": "---\nid: y\n---\nOne.", "two.md": "---\nid: y\n---\nTwo."}
    assert list(load(files).skills) == ["a:docs:x", "b:docs:x", "c:x", "one.md:y", "two.md:y"]


def test_a_copy_is_not_a_clash(load):
    library = load({"x/SKILL.md": "Same.", "backup/x/SKILL.md": "Same."})
    assert library.get("x").path.parent.parent.name == "skills"
    assert [diagnostic.kind for diagnostic in library.diagnostics] == ["shadowed"]


def test_the_later_root_wins(write):
    folder = write({"a/x/SKILL.md": "First.", "b/x/SKILL.md": "Second."})
    library = Library(scan([Root(folder / "a"), Root(folder / "b")]))
    assert library.get("x").description == "Second."
    assert [(d.kind, d.file) for d in library.diagnostics] == [("shadowed", str(folder / "a/x/SKILL.md"))]


def test_a_file_reached_twice_loads_once(write):
    folder = write({"real/x/SKILL.md": "Text."})
    (folder / "linked").symlink_to(folder / "real")
    (folder / "real/another-name").symlink_to(folder / "real/x")
    library = Library(scan([Root(folder / "real"), Root(folder / "linked"), Root(folder / "real")]))
    assert list(library.skills) == ["x"]
    assert not library.diagnostics


def test_an_id_beats_an_alias_and_a_shared_alias_is_ambiguous(load):
    library = load({f"{name}/SKILL.md": "---\nname: a\naliases: shared\n---\nText." for name in "abc"})
    assert library.get("A").id == "a"
    assert library.candidates("shared") == ("a", "b", "c")


def test_a_name_is_found_in_either_unicode_form(load):
    assert load({"cafe\u0301/SKILL.md": "Text."}).find("CAF\u00c9")


def test_a_namespaced_skill_answers_to_its_bare_id(write):
    library = Library(scan([Root(write({"x/SKILL.md": "---\nname: x\n---\nText."}), namespace="kit")]))
    assert library.get("x").id == "kit:x"


def test_an_unknown_name_gives_the_nearest(load):
    with pytest.raises(UnknownSkillError, match="no skill is named 'reveiw': use review"):
        load({"review/SKILL.md": "Text."}).get("reveiw")


def test_a_registered_skill_wins_over_a_file(load):
    library = load({"x/SKILL.md": "On disk."}, registered=[Skill("X", "In code.", keywords=["a"], tags="b")])
    skill = library.get("x")
    assert (skill.name, skill.keywords, skill.tags, skill.path) == ("X", ("a",), ("b",), None)
    assert library.body(skill) == "In code."


@pytest.mark.parametrize("skill", [Skill("x", "Text.", regexes=["("]), Skill("", "Text.")])
def test_a_bad_registered_skill_is_an_error(load, skill):
    with pytest.raises(RouterError):
        load({}, registered=[skill])


def test_overrides_add_to_a_skill(load):
    overrides = [
        Override("lint", ["tidy it"], ["b"], ["tidy"], 0.3, pin=True, disable=True),
        Override("lnit"),
    ]
    library = load({"lint/SKILL.md": "---\nkeywords: a\n---\nText."}, overrides=overrides)
    skill = library.get("tidy")
    assert (skill.examples, skill.keywords, skill.threshold) == (("tidy it",), ("a", "b"), 0.3)
    assert (skill.always, skill.active) == (True, False)
    assert [diagnostic.fix for diagnostic in library.diagnostics] == ["use lint"]
