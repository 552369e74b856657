import asyncio
import json
import os
import re
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters, stdio_client

from skill_router import Router
from skill_router.cli.main import main

SKILLS = {
    "tides/SKILL.md": "---\ndescription: Look up high and low water.\n---\nName the harbour: Ålesund.",
    "tides/ports.md": "Bergen",
    "knots/SKILL.md": "---\ndescription: Tie knots and splice rope.\n---\nStart with a bowline.",
    "scuttle/SKILL.md": "---\ndescription: Sink the boat.\ndisable-model-invocation: true\n---\nNever.",
    "broken/SKILL.md": "---\nnever closed",
}


def talk(arguments, conversation, **options):
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "skill_router", *map(str, arguments)], env=dict(os.environ)
    )

    async def connect():
        async with asyncio.timeout(120), Client(stdio_client(server), **options) as client:
            return await conversation(client)

    return asyncio.run(connect())


async def call(client, name, **arguments):
    result = await client.call_tool(name, arguments)
    [content] = result.content
    assert result.is_error == content.text.startswith("Error: ")
    return content.text


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode names")
def test_a_folder_whose_name_is_not_utf_8_stops_nothing(write):
    folder = write(SKILLS | {os.fsdecode(b"caf\xe9/menus/SKILL.md"): "Plan the week's menus."})

    async def conversation(client):
        assert "the week's menus" in await call(client, "load_skill", id="menus")
        assert "tides" in await call(client, "search_skills", query="when is high water?")

    talk(["mcp", "--skills", folder], conversation)


def test_a_client_searches_loads_and_sees_edits(write):
    folder = write(SKILLS)

    async def conversation(client):
        found = await call(client, "search_skills", query="when is high water?")
        assert re.findall(r"^- (\w+)", found, re.MULTILINE) == ["tides", "knots"]
        for _ in range(2):
            assert "Name the harbour: Ålesund." in await call(client, "load_skill", id="tides")
        assert "\nBergen\n" in await call(client, "load_skill_file", id="tides", path="ports.md")

        assert "use tides" in await call(client, "load_skill", id="tide")
        assert "only the user" in await call(client, "load_skill", id="scuttle")
        assert "id is missing" in await call(client, "load_skill")
        assert "leads outside" in await call(client, "load_skill_file", id="tides", path="../knots/SKILL.md")
        assert "no skill tool" in await call(client, "sail")
        assert "no skill tool" in await call(client, "search_tools", query="tides")

        tools = (await client.list_tools()).tools
        write({"sails/SKILL.md": "Trim and reef the sails."})
        while "- sails" not in await call(client, "search_skills", query="reef the mainsail"):
            await asyncio.sleep(0.1)
        assert (await client.list_tools()).tools == tools

    talk(["mcp", "--skills", folder], conversation)


def test_the_documented_set_up_gives_an_older_client_the_same_tools_as_any_library(home, write):
    write(SKILLS, home / ".agents/skills")
    manual = (Path(__file__).parents[2] / "docs" / "coding-agents.md").read_text("utf-8")
    server = json.loads(re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1])["mcpServers"]["skills"]

    async def conversation(client):
        assert "bowline" in await call(client, "load_skill", id="knots")
        return (await client.list_tools()).tools

    tools = talk(server["args"], conversation, mode="legacy")
    assert all(tool.annotations.read_only_hint for tool in tools)
    assert [tool.model_dump(include={"name", "description", "input_schema"}) for tool in tools] == (
        Router.from_paths([]).conversation().tool_definitions("anthropic")
    )


def test_without_the_extra_it_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "mcp", None)
    monkeypatch.delitem(sys.modules, "skill_router.server.mcp", raising=False)
    assert main(["mcp"]) == 2
    assert re.search(r'pip install .*"semantic-skill-router\[mcp\]"', capsys.readouterr().err)
