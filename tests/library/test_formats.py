import json

import pytest

from skill_router.library.library import Library
from skill_router.library.roots import STARTER, named_roots
from skill_router.library.scan import scan
from skill_router.values.errors import RouterError
from skill_router.values.skill import Tool

TIDES_TOML = """
id = "tides"
name = "Tide Tables"
version = "2.1.0"
description = "Look up high and low water"
active = false
system_prompt_addition = "Always name the harbour."

[[triggers]]
type = "keyword"
values = ["tide", "high water"]

[[triggers]]
type = "intent"
value = "coastal_forecast"

[[triggers]]
type = "regex"
value = 'port \\d{1,3}'

[[tools]]
name = "tide_times"
description = "Times for one harbour"
[tools.parameters]
type = "object"
properties = { days = { type = "integer", minimum = 1 } }
additionalProperties = false
"""
TIDES_YAML = """
id: tides
name: Tide Tables
version: 2.1.0
description: Look up high and low water
active: no
system_prompt_addition: |
  Always name the harbour.
triggers:
  - {type: keyword, values: [tide, high water]}
  - type: intent
    value: coastal_forecast
  - type: regex
    value: port \\d{1,3}
tools:
  - name: tide_times
    description: Times for one harbour
    parameters:
      type: object
      properties: {days: {type: integer, minimum: 1}}
      additionalProperties: false
"""


def open_library(*paths):
    return Library(scan(named_roots(paths)))


def test_a_skill_folder(load):
    library = load(
        {"knots/SKILL.md": "---\nname: Rope Work\ndescription: Tie knots.\n---\n\nUse a bowline.\n"}
    )
    skill = library.get("rope work")
    assert (skill.id, skill.name, skill.aliases, skill.body) == ("knots", "Rope Work", ("Rope Work",), None)
    assert library.body(skill) == "Use a bowline."


def test_the_first_paragraph_stands_in_for_a_description(load):
    library = load({"knots/skill.md": "# Knots\n\nTie them\nwell.\n\nMore."})
    assert library.get("knots").description == "Tie them well."


def test_the_description_stands_in_for_a_body(load):
    library = load({"knots/SKILL.md": "---\ndescription: Tie knots.\n---"})
    assert library.body(library.get("knots")) == "Tie knots."


def test_which_folders_hold_skills(load):
    folders = ["sea/knots", "sea/knots/hitches", "examples/kept", "sea/knots/examples/a", ".git/b"]
    folders += ["node_modules/c", "sea/knots/hitches/docs/tests/d"]
    assert list(load({f"{folder}/SKILL.md": "Text." for folder in folders}).skills) == [
        "hitches",
        "kept",
        "knots",
    ]


@pytest.mark.parametrize(
    ("policy", "manual_only"),
    [
        ("policy:\n  allow_implicit_invocation: false", True),
        ("policy: {allow_implicit_invocation: No}", True),
        ("interface: [\npolicy:\n\tallow_implicit_invocation: false", True),
        (b"\xff\xfe", True),
        ("policy:\n  allow_implicit_invocation: true", False),
        ("interface:\n  display_name: Knots", False),
    ],
)
def test_the_openai_policy(load, policy, manual_only):
    library = load({"knots/SKILL.md": "Text.", "knots/agents/openai.yaml": policy})
    assert [skill.manual_only for skill in library.skills.values()] == [manual_only]


@pytest.mark.parametrize(("file", "text"), [("any.toml", TIDES_TOML), ("sea/any.yml", TIDES_YAML)])
def test_a_definition_file(load, file, text):
    library = load({file: text})
    skill = library.get("Tide Tables")
    assert (skill.id, skill.version, skill.active) == ("tides", "2.1.0", False)
    assert (skill.keywords, skill.examples) == (("tide", "high water"), ("coastal forecast",))
    assert skill.regexes == (r"port \d{1,3}",)
    days = {"type": "integer", "minimum": 1}
    schema = {"type": "object", "properties": {"days": days}, "additionalProperties": False}
    assert skill.tools == (Tool("tide_times", "Times for one harbour", schema),)
    assert library.body(skill) == "Always name the harbour."
    assert not library.diagnostics


def test_a_definition_beside_its_prompt(load):
    definition = """
        display_name = "Ship's Log"
        description = "Keep the log"
        dependencies = ["tides"]
        priority_weight = 2.5
        triggers = [
            {type = "keywords", words = ["log"]}, {type = "command", command = "/log"}, {type = "always"}
        ]
    """
    library = load({"log/skill.toml": definition, "log/prompt.md": "Use UTC.\n", "tides.toml": TIDES_TOML})
    skill = library.get("ship's log")
    assert (skill.id, skill.depends_on, skill.priority) == ("log", ("tides",), 2.5)
    assert (skill.keywords, skill.commands, skill.always) == (("log",), ("/log",), True)
    assert library.body(skill) == "Use UTC."


def test_a_template(load):
    head = "id: handlers\nfile_pattern: **/web/*.rs\nentity_pattern: .*Handler\nmodule_pattern: crates/*"
    library = load(
        {"a.md": f"---\n{head}\n---\nNever unwrap.", "tone.md": "---\nauto_load: true\n---\nBe brief."}
    )
    skill = library.get("handlers")
    assert (skill.file_pattern, skill.entity_pattern) == ("**/web/*.rs", ".*Handler")
    assert skill.module_pattern == "crates/*"
    assert library.get("tone").always
    assert not library.diagnostics


def test_other_files_are_not_skills(load):
    described = "---\ndescription: A page.\n---\nText."
    library = load(
        {
            **dict.fromkeys(["readme.md", "CHANGELOG.md", "docs/guide.md", "knots/forms.md"], described),
            "knots/SKILL.md": "Text.",
            "knots/tides.toml": TIDES_TOML,
            "pyproject.toml": '[project]\nname = "x"\ndescription = "y"',
            "action.yml": "name: x\ndescription: y\nruns:\n  steps:\n    - run: z\n      id: one",
            "notes.md": "Plain.",
        }
    )
    assert list(library.skills) == ["knots"]
    assert [diagnostic.cause for diagnostic in library.diagnostics] == ["it is plain Markdown"]


def test_plain_markdown_is_a_template_in_a_prompts_folder_or_by_name(write, tmp_path):
    folder = write(
        {"prompts/changelog.md": "Past tense.", "prompts/README.md": "About.", "tone.md": "Brief."}
    )
    assert list(open_library(folder / "prompts", folder / "tone.md").skills) == ["changelog", "tone"]


@pytest.mark.parametrize("line", ["entity_pattern: (?=x)", "file_pattern: src/[a", "paths: '{a,b'"])
def test_an_invalid_restriction_leaves_only_mentions(load, causes, capfd, line):
    library = load({"a.md": f"---\nid: a\nmodule_pattern: '**'\n{line}\n---\nText."})
    assert library.get("a").manual_only
    assert "only a mention selects" in causes(library)
    assert capfd.readouterr().err == ""


def test_a_bad_trigger_is_reported_and_the_rest_stay(load, causes):
    library = load({"a.toml": TIDES_TOML.replace("port ", "port (").replace('"intent"', '"mood"')})
    skill = library.get("tides")
    assert (skill.regexes, skill.keywords, skill.manual_only) == ((), ("tide", "high water"), False)
    assert "not a valid RE2 regex" in causes(library)
    assert "mood" in causes(library)


def test_agents_and_toolsets(load, causes):
    library = load(
        {
            "agents/crew/pilot/AGENT.md": "---\ninitialSkills: [charts]\nskills: [radio]\n---\nYou steer.",
            "skills/charts/SKILL.md": "---\ndescription: Read charts.\ntoolsets: [plotter, ploter]\n"
            "files:\n  - path: key.md\n    description: Symbols\n---\n",
            "toolsets/plotter/TOOLSET.md": "---\ntools:\n  - name: plot\n    description: Draw\n"
            "---\nIn pencil.",
            "AGENT.md": "Notes on this repository.",
        }
    )
    (pilot,) = library.agents.values()
    assert (pilot.name, pilot.body, pilot.initial_skills) == ("pilot", "You steer.", ("charts",))
    assert library.toolsets["plotter"].body == "In pencil."
    assert library.get("charts").tools == (Tool("plot", "Draw"),)
    assert library.get("charts").files == {"key.md": "Symbols"}
    assert "'radio'" in causes(library)
    assert "use plotter" in [diagnostic.fix for diagnostic in library.diagnostics]


@pytest.mark.parametrize("place", ["index.json", "data/skills_index.json"])
def test_a_manifest(write, tmp_path, causes, place):
    write({"secret/SKILL.md": "Outside."}, tmp_path)
    paths = ["sea\\knots", "../secret", str(tmp_path / "secret"), "link", "gone", None]
    manifest = json.dumps([{"id": f"id{number}", "path": path} for number, path in enumerate(paths)])
    folder = write({place: "\ufeff" + manifest, "sea/knots/SKILL.md": "Text.", "unlisted/SKILL.md": "Text."})
    (folder / "link").symlink_to(tmp_path / "secret")
    library = open_library(folder / place)
    assert list(library.skills) == ["id0"]
    assert "leads outside" in causes(library)
    assert "has no SKILL.md" in causes(library)
    assert "entry 6" in causes(library)


@pytest.mark.parametrize("file", ["other.toml", "other.txt", "other.json"])
def test_a_named_file_that_is_no_skill_is_reported(write, file):
    (diagnostic,) = open_library(write({file: "{}" if "json" in file else "a = 1"}) / file).diagnostics
    assert diagnostic.kind == "skipped"


def test_a_missing_root_is_an_error(tmp_path):
    with pytest.raises(RouterError, match="nowhere' does not exist"):
        named_roots([tmp_path / "nowhere"])


def test_the_starter_skills_are_clean():
    library = Library(scan([STARTER]))
    assert {skill.scope for skill in library.skills.values()} == {"builtin"}
    assert not library.diagnostics


def test_the_real_library_loads_alike_from_folder_and_manifest(bench):
    walked = open_library(bench / "library/skills")
    listed = open_library(bench / "library/data/skills_index.json")
    assert len(walked.skills) == 1949
    assert walked.skills == listed.skills
    assert walked.diagnostics == listed.diagnostics == ()


def test_every_real_suite_loads_whole(bench):
    for folder in bench.glob("suites/*/skills"):
        assert set(open_library(folder).skills) == {path.name for path in folder.iterdir()}


@pytest.mark.parametrize("key", ["**{}:**", "**{}**:", "__{}:__", "- **{}:**", "`{}`:", "{}:"])
@pytest.mark.parametrize("layout", ["{}\n\nAsk first.", "# Letters\n\n{}\nAsk first.", "---\n{}\n---\nAsk."])
def test_keys_in_bold_or_without_fences_are_read(load, key, layout):
    values = {
        "Name": "Letters",
        "Description": "Draft letters: any kind.",
        "disable-model-invocation": "true",
    }
    keys = "\n\n".join(f"{key.format(name)} {value}" for name, value in values.items())
    skill = load({"a/SKILL.md": layout.format(keys)}).get("a")
    assert (skill.name, skill.description, skill.manual_only) == ("Letters", "Draft letters: any kind.", True)


def test_bold_labels_in_prose_are_no_keys(load):
    library = load({"a/SKILL.md": "**Always:** yes, ask first.", "notes.md": "**Description:** A plan."})
    assert [(skill.id, skill.always) for skill in library.skills.values()] == [("a", False)]


def test_a_huge_number_in_toml_stops_no_other_skill(load, causes):
    huge = f'description = "A."\nversion = 0x{"f" * 5000}'
    library = load({"a/skill.toml": huge, "b/SKILL.md": "Pack."})
    assert list(library.skills) == ["b"]
    assert "thousands of digits" in causes(library)


@pytest.mark.parametrize(
    ("suffix", "line"), [("toml", 'description = "Pack."'), ("yaml", "description: Pack.")]
)
def test_a_definition_saved_in_a_code_fence_is_read(load, suffix, line):
    assert load({f"a/skill.{suffix}": f"```{suffix}\n{line}\n```\n"}).get("a").description == "Pack."
