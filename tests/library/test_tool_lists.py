import json
from copy import deepcopy
from pathlib import Path

import pytest
from google.genai import types as gemini
from hypothesis import given
from hypothesis import strategies as st
from mcp import types as mcp
from openai.types.responses import FunctionTool

from skill_router import Router, RouterError, Skill, Tool
from skill_router.checks import check
from skill_router.cli.main import main
from skill_router.library.tool_lists import read_tools

SCHEMA = {"type": "object", "properties": {"city": {"type": "string", "description": "A town"}}}
UPPER = {"type": "OBJECT", "properties": {"city": {"type": "STRING", "description": "A town"}}}
NAMED = {"name": "get_weather", "description": "Get the forecast."}
SHAPES = {
    "mcp": NAMED | {"inputSchema": SCHEMA},
    "mcp object": mcp.Tool(**NAMED, input_schema=SCHEMA),
    "chat completions": {"type": "function", "function": NAMED | {"parameters": SCHEMA}},
    "responses": {"type": "function", **NAMED, "parameters": SCHEMA},
    "responses object": FunctionTool(type="function", **NAMED, parameters=SCHEMA, strict=False),
    "anthropic": NAMED | {"input_schema": SCHEMA},
    "bedrock": {"toolSpec": NAMED | {"inputSchema": {"json": SCHEMA}}},
    "gemini": NAMED | {"parameters": UPPER},
    "gemini object": gemini.FunctionDeclaration(**NAMED, parameters=UPPER),
    "gemini json schema": gemini.FunctionDeclaration(**NAMED, parameters_json_schema=SCHEMA),
}


@pytest.fixture(scope="module")
def tools():
    return json.loads((Path(__file__).parents[1] / "tools.json").read_text())


def ids(ranked):
    return [each.id for each in ranked]


@pytest.mark.parametrize("definition", SHAPES.values(), ids=SHAPES)
def test_every_shape_is_the_same_tool_and_comes_back_unchanged(definition):
    before = deepcopy(definition)
    router = Router.from_tools([definition])
    assert router.diagnostics == ()
    assert router.route("@get_weather").tools == (Tool(**NAMED, parameters=SCHEMA),)
    assert router.definition("get_weather") is definition
    assert definition == before


@pytest.mark.parametrize(
    "holder",
    [
        {"tools": [SHAPES["mcp"]]},
        {"jsonrpc": "2.0", "id": 1, "result": {"tools": [SHAPES["mcp"]]}},
        mcp.ListToolsResult(tools=[SHAPES["mcp object"]]),
        [{"functionDeclarations": [SHAPES["gemini"]]}],
        [gemini.Tool(function_declarations=[SHAPES["gemini object"]])],
        gemini.Tool(function_declarations=[SHAPES["gemini object"]]),
        {"get_weather": SHAPES["mcp"]}.values(),
        SHAPES["mcp object"],
    ],
)
def test_a_list_may_come_in_what_held_it(holder):
    assert ids(Router.from_tools(holder).skills) == ["get_weather"]


def test_a_malformed_entry_is_reported_and_stops_nothing():
    loop = {"type": "object"}
    loop["properties"] = {"again": loop}
    bad = [
        None,
        "get_time",
        {"type": "function"},
        {"name": "two\nlines"},
        {"name": "a", "description": 5},
        {"name": "b", "inputSchema": "city"},
        {"name": "c", "inputSchema": loop},
        dict(SHAPES["mcp"]),
    ]
    router = Router.from_tools([SHAPES["mcp"], *bad, {"name": "ping", "description": "cut \ud83d"}])
    assert ids(router.skills) == ["get_weather", "ping"]
    assert [note.cause.split(":")[0] for note in router.diagnostics] == [f"entry {n}" for n in range(2, 10)]
    assert router.definition("get_weather") is SHAPES["mcp"]


KEYS = st.sampled_from(
    ["name", "description", "function", "parameters", "properties", "type", "enum", "items", "tools", "title"]
)
JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3) | st.just("OBJECT"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(st.lists(JSON | st.fixed_dictionaries({"name": st.text(max_size=3), "parameters": JSON}), max_size=4))
def test_any_entry_is_loaded_or_reported(entries):
    def count(entry):
        members = entry.get("tools") if isinstance(entry, dict) else entry
        return sum(map(count, members)) if isinstance(members, list) else 1

    listed = read_tools(entries)
    assert len(listed.tools) + sum(note.kind == "skipped" for note in listed.diagnostics) == count(entries)


def test_names_that_differ_in_case_are_two_tools():
    twins = [
        {"name": "ping", "description": "Reach a host."},
        {"name": "PING", "description": "Play a tone."},
    ]
    router = Router.from_tools(twins)
    assert router.diagnostics == ()
    assert [router.definition("ping"), router.definition("PING")] == twins
    assert ids(router.route("@PING").selected)[0] == "PING"


def test_names_and_parameters_are_evidence(tools):
    nested = {"properties": {"rows": {"items": {"properties": {"kind": {"enum": ["ESPRESSO", "latte"]}}}}}}
    bare = [{"name": "listDNSRecords"}, {"name": "place", "description": "Place it.", "inputSchema": nested}]
    router = Router.from_tools([*tools, *bare])
    assert router.search("which dns records do we have?")[0].id == "listDNSRecords"
    assert router.search("an espresso and a latte")[0].id == "place"


@pytest.mark.parametrize("shape", ["mcp", "chat completions", "responses", "anthropic", "gemini", "bedrock"])
@pytest.mark.parametrize("wrap", [lambda tools: tools, lambda tools: {"tools": tools}])
def test_a_json_file_loads_like_the_list(write, shape, wrap):
    file = write({"tools.json": json.dumps(wrap([SHAPES[shape], 7]))}) / "tools.json"
    for router in (Router.from_paths(file), Router.from_paths([file, file])):
        assert [(skill.id, skill.path) for skill in router.skills] == [("get_weather", file)]
        assert router.definition("get_weather") == SHAPES[shape]
        assert [finding.cause for finding in check(router)] == ["entry 2: it has no usable name"]


def test_a_file_reloads_and_outlasts_a_half_finished_save(write, tools):
    file = write({"tools.json": json.dumps(tools[:2])}) / "tools.json"
    router = Router.from_paths(file)
    for text, count in ((json.dumps(tools[:3]), 3), ('[{"name', 3), (json.dumps(tools[:1]), 1)):
        file.write_text(text)
        router.reload()
        assert len(router.search("weather")) == count


def test_two_lists_with_one_name_are_reported(write, tools):
    folder = write({"a.json": json.dumps(tools[:2]), "b.json": json.dumps(tools[1:3])})
    [note] = Router.from_paths([folder / "a.json", folder / "b.json"]).diagnostics
    assert (note.kind, note.file) == ("shadowed", f"{folder / 'a.json'}#send_email")


def test_different_tools_with_one_name_in_two_lists_are_both_kept(write):
    folder = write(
        {
            f"{app}.json": json.dumps([{"name": "find", "description": f"Search {app}."}])
            for app in ("mail", "wiki")
        }
    )
    router = Router.from_paths([folder / "mail.json", folder / "wiki.json"])
    assert [skill.id for skill in router.skills] == ["find", "mail__find"]
    assert [note.kind for note in router.diagnostics] == ["repaired"]


def test_the_commands_take_a_list(write, tools, capsys):
    case = {"query": "will it rain in Oslo tomorrow?", "relevant": ["get_weather"]}
    folder = write({"tools.json": json.dumps({"tools": tools}), "cases.jsonl": json.dumps(case)})
    skills = ["--skills", str(folder / "tools.json")]
    assert main(["route", case["query"], "--json", *skills]) == 0
    assert json.loads(capsys.readouterr().out)["ranking"][0]["id"] == "get_weather"
    assert main(["eval", str(folder / "cases.jsonl"), *skills]) == 0
    assert main(["check", *skills]) == 0
    assert main(["show", "fx.convert", *skills]) == 0
    assert "amount: How much" in capsys.readouterr().out


def test_a_skill_has_no_definition():
    router = Router.from_paths([])
    router.register(Skill("tides", "Look up high and low water."))
    with pytest.raises(RouterError, match="is a skill"):
        router.definition("tides")


def test_the_pages_of_a_list_load_and_a_missing_one_is_reported(tools):
    first = mcp.ListToolsResult(tools=[mcp.Tool(**tool) for tool in tools[:2]], next_cursor="2")
    whole = read_tools([first, {"result": {"tools": tools[2:]}}])
    assert (len(whole.tools), whole.diagnostics) == (len(tools), [])
    for part in (first, [first], {"home": first}, {"result": {"tools": tools[:2], "nextCursor": "2"}}):
        listed = read_tools(part)
        assert len(listed.tools) == 2
        assert ["nextCursor" in note.cause for note in listed.diagnostics] == [True]


def test_a_function_is_a_tool_and_a_lambda_is_reported(tools):
    def renew_loan(isbn: str, *rest):
        """Extend the due date of a borrowed book."""

    router = Router.from_tools([*tools, renew_loan, lambda: None])
    assert router.definition(router.search("can I keep this book for longer?")[0].id) is renew_loan
    assert "isbn" in router.content("renew_loan")
    assert ["without a name" in note.cause for note in router.diagnostics] == [True]


def test_what_shares_a_gemini_group_with_functions_is_reported():
    listed = read_tools([gemini.Tool(function_declarations=[SHAPES["gemini object"]], google_search={})])
    assert len(listed.tools) == 1 and "google_search" in listed.diagnostics[0].cause


CODE = {"name": "find", "description": "Search source code in repositories."}
MAIL = {"name": "find", "description": "Search the emails in the inbox."}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ([CODE, MAIL], ["find", "find_2"]),
        ([{"tools": [CODE]}, {"tools": [MAIL]}], ["find", "find_2"]),
        ({"git hub": [CODE], "mail": {"tools": [MAIL]}}, ["git_hub__find", "mail__find"]),
        ([{"name": "git", "tools": [CODE]}, {"name": "mail", "tools": [MAIL]}], ["git__find", "mail__find"]),
    ],
)
def test_two_servers_tools_of_one_name_are_both_kept(given, expected):
    router = Router.from_tools(given)
    assert ids(router.skills) == expected
    assert router.definition(expected[0]) is CODE and router.definition(expected[1]) is MAIL
    assert {note.kind for note in router.diagnostics} == {"repaired"}
    chosen = router.conversation().select_tools("look for the email from Ana in my inbox")
    assert chosen == [MAIL | {"name": expected[1]}, CODE | {"name": expected[0]}]


def test_a_made_up_name_never_takes_a_real_one():
    listed = read_tools([CODE, MAIL, {"name": "find_2"}])
    assert [tool.values["id"] for tool in listed.tools] == ["find", "find_3", "find_2"]


def test_a_list_that_holds_itself_is_reported():
    loop = [CODE]
    loop.append({"tools": loop})
    assert read_tools(loop).diagnostics


@pytest.mark.parametrize(
    "data",
    [
        [{"tools": [CODE], "nextCursor": "2"}, {"tools": [NAMED]}],
        {"git": {"tools": [CODE]}, "sky": {"tools": [NAMED]}},
        {"toolConfig": {"tools": [{"toolSpec": CODE}, SHAPES["bedrock"]]}},
        [{"type": "namespace", "name": "all", "tools": [CODE, NAMED]}],
    ],
)
def test_groups_load_from_a_file(write, data):
    router = Router.from_paths(write({"tools.json": json.dumps(data)}) / "tools.json")
    assert (ids(router.skills), router.diagnostics) == (["find", "get_weather"], ())
