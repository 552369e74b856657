import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from skill_router.library.files import Unusable
from skill_router.library.formats import parse
from skill_router.library.frontmatter import read_frontmatter
from skill_router.library.sources import Source
from skill_router.library.yaml_text import read_yaml, with_json_types


@pytest.mark.parametrize(
    ("head", "field", "expected"),
    [
        ("description: Use for: invoices", "description", "Use for: invoices"),
        ("description: Fix issue #12 fast", "description", "Fix issue #12 fast"),
        ("description: Count the # of rows", "description", "Count the # of rows"),
        ("description: Tidy up  # reword this", "description", "Tidy up"),
        ("description: 合并 😀 issue #12", "description", "合并 😀 issue #12"),
        ("description: #1 formatter", "description", "#1 formatter"),
        ("description: Fix #12\n  and the rest", "description", "Fix #12 and the rest"),
        ("description: [Retired]", "description", "[Retired]"),
        ("description: [beta] Sorts mail", "description", "[beta] Sorts mail"),
        ("description: !important rules", "description", "!important rules"),
        ("description: {{ TEAM }} rules", "description", "{{ TEAM }} rules"),
        ('description: "Say "hello" nicely"', "description", 'Say "hello" nicely'),
        ("description: Starts here\nand wraps", "description", "Starts here and wraps"),
        ("description:\n  Use when: tests fail", "description", "Use when: tests fail"),
        ("description: >-\n  First line\n  name: other", "description", "First line name: other"),
        ("description:No space", "description", "No space"),
        ("  name: x\n  description: All: indented", "description", "All: indented"),
        ("Description: Capital", "description", "Capital"),
        ("description: Kept\nargument-hint: [a] [b]", "description", "Kept"),
        ("description:", "description", "The body."),
        ("name: 404", "name", "404"),
        ("name: deploy # short", "name", "deploy"),
        ("version: 1.10", "version", "1.10"),
        ("triggers: [no, on, 1.10]", "keywords", ("no", "on", "1.10")),
        ('keywords: load test, c#, "a, b"', "keywords", ("load test", "c#", "a, b")),
        ("keywords:\n- one\n- two\nhint: [a] [b]", "keywords", ("one", "two")),
        ("keywords:\n\t- one\n\t- two", "keywords", ("one", "two")),
        ("metadata:\n  tags: a, b\n  note: x: y", "tags", ("a", "b")),
        ("paths: **/*.{ts,tsx}, docs/**", "paths", ("**/*.{ts,tsx}", "docs/**")),
        ("paths: src/*.{ts,{js,mjs}}, !src/a.js", "paths", ("src/*.{ts,{js,mjs}}", "!src/a.js")),
        ("paths:\n  - src/**\n  - !src/made/**", "paths", ("src/**", "!src/made/**")),
        ("paths: [src/**, !src/made/**]", "paths", ("src/**", "!src/made/**")),
        ("whenToUse: On Fridays", "when_to_use", "On Fridays"),
        ("paths: {src,lib}/**", "paths", ("{src,lib}/**",)),
        ("paths: [**/*.go, *.mod]", "paths", ("**/*.go", "*.mod")),
        ("paths:\n  - **/*.go # code\n  - '*.mod'", "paths", ("**/*.go", "*.mod")),
        ("examples:\n  - input: merge these\n    output: done", "examples", ("merge these",)),
        ("examples:\n  - Fix: the build", "examples", ("Fix: the build",)),
        ("examples:\n  - close #7", "examples", ("close #7",)),
        ("entity_pattern: [A-Z]", "entity_pattern", "[A-Z]"),
        ('entity_pattern: "\\w+Service"', "entity_pattern", "\\w+Service"),
        ("file_pattern: [a.go, b.go]", "file_pattern", "{a.go,b.go}"),
        ("shared: &words [a, b]\ntags: *words", "tags", ("a", "b")),
        ("threshold: 0", "threshold", 0),
        ("always: YES # for now", "always", True),
        ("active: off", "active", False),
    ],
)
def test_text_stays_as_typed(load, head, field, expected):
    skill = load({"one/SKILL.md": f"---\n{head}\n---\nThe body.\n"}).get("one")
    assert getattr(skill, field) == expected


@pytest.mark.parametrize(
    "head",
    [
        "disable-model-invocation: On",
        "disable_model_invocation: '1'",
        "disable-model-invocation:true",
        "disable-model-invocation: ture",
        "disable-model-invocation: no automatic use",
        "disableModelInvocation: true",
        "disable model invocation: true",
        "disable-model-invokation: true",
        "disabled-model-invocation: yes",
        "manual-only: true",
        "trigger: manual",
        'description: "never closed\ndisable-model-invocation: true',
        "description: text\n  disable-model-invocation: true",
        "disable-model-invocation: true\ndisable-model-invocation: false",
        "metadata:\n\tdisable-model-invocation: true\n\tbad: [",
    ],
)
def test_an_opt_out_survives(load, head):
    assert load({"one/SKILL.md": f"---\n{head}\n---\nBody."}).get("one").manual_only


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("start", ["", "\ufeff", "\n"])
def test_how_a_file_was_saved_changes_nothing(load, start, ending):
    text = start + "--- \ndescription: Saved.\n---\t\nOne.\n\n---\nTwo.\n"
    library = load({"one/SKILL.md": text.replace("\n", ending)})
    assert library.get("one").description == "Saved."
    assert library.body(library.get("one")) == "One.\n\n---\nTwo."
    assert not library.diagnostics


@pytest.mark.parametrize(
    "comment",
    [
        "<!-- Generated. -->\n",
        "\n<!--\nLicence\n---\n-->\n\n<!-- lint-disable -->\n\n",
        "# Copyright\n# All rights reserved\n",
        "[//]: # (Generated.)\n",
        "{/* Generated. */}\n",
    ],
)
def test_a_comment_does_not_hide_the_frontmatter(load, comment):
    text = f"{comment}---\ndescription: Kept.\ndisable-model-invocation: true\n---\nBody."
    library = load({"one/SKILL.md": text})
    skill = library.get("one")
    assert (skill.description, skill.manual_only, library.body(skill)) == ("Kept.", True, "Body.")


def test_a_rule_under_a_heading_is_not_frontmatter(load):
    text = "# Knots\n\n---\nNote: wet rope slips.\n\n---\nMore."
    library = load({"one/SKILL.md": text})
    assert library.body(library.get("one")) == text


@pytest.mark.parametrize("value", ["on demand", "yes, when asked", "1 time a day", "sometimes"])
def test_an_always_on_in_words_is_off_and_reported(load, causes, value):
    library = load({"one/SKILL.md": f"---\nauto_load: {value}\n---\nBody."})
    assert not library.get("one").always
    assert value in causes(library)


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        ("trigger", "triggers"),
        ("keyword", "keywords"),
        ("keywrods", "keywords"),
        ("alias", "aliases"),
        ("descripton", "description"),
        ("globs", "paths"),
        ("enabled", "active"),
    ],
)
def test_a_near_miss_is_reported_with_the_key_that_works(load, key, meant):
    (note,) = load({"one/SKILL.md": f"---\n{key}: tides\nlicense: MIT\n---\nBody."}).diagnostics
    assert (note.cause, note.fix) == (f"the key {key!r} has no effect", f"write {meant}")


def test_a_repair_names_its_key(load):
    (diagnostic,) = load({"one/SKILL.md": "---\ndescription: For: x\n---\n"}).diagnostics
    assert diagnostic.kind == "repaired"
    assert "'description'" in diagnostic.cause


def test_the_strict_reader_names_the_line():
    with pytest.raises(Unusable, match="line 2"):
        read_yaml("a: 1\nb: x: y\n")


def test_schemas_get_their_types_back():
    value = with_json_types(read_yaml("{a: 1, b: '1', c: [False, 0.5, no, null]}"))
    assert value == {"a": 1, "b": "1", "c": [False, 0.5, "no", None]}


KEYS = ["description", "name", "triggers", "paths", "examples", "metadata", "tools", "files", "file_pattern"]
KEYS += ["entity_pattern", "type", "value", "parameters", "threshold", "id", "path", "regex", "<<"]
PIECES = [*"\n\n\t :-#[]{}&*!|>'\",?%\\/.a1é\x85\u2028\ufeff\0", "\n  ", "\n- ", "\n  - ", "---", "&a ", "*a"]
PIECES += [f"{start}{key}: " for key in KEYS for start in ("\n", "")]
NOISE = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
TEXT = st.text(" \n#:-'\"[a1é😀\x85", max_size=8)


@given(st.dictionaries(st.sampled_from(KEYS[:-1]), TEXT | st.lists(TEXT, max_size=3), max_size=4))
def test_valid_yaml_reads_back(values):
    assert read_frontmatter(yaml.safe_dump(values)).values == values


@given(NOISE, NOISE, st.sampled_from(["skill", "definition"]))
def test_no_noise_crashes_or_hides_an_opt_out(tmp_path_factory, before, after, kind):
    path = tmp_path_factory.getbasetemp() / "noise.yaml"
    head = f"#{'.' * 256}\nhint: {before}\ndisable-model-invocation: true\nother: {after}"
    text = head if kind == "definition" else "---\n{}\n---\nBody.".format(head.replace("\n", "\n "))
    path.write_text(text, encoding="utf-8")
    try:
        values, _, _ = parse(Source(str(path), str(path), kind, "one", True, "", "", ""))
    except Unusable as problem:
        assert kind == "definition"
        assert "no description" in problem.cause
    else:
        assert values["manual_only"]
