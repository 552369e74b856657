"""The skill tools, over the Model Context Protocol."""

import asyncio
from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from skill_router.api.router import Router
from skill_router.prompts.tools import LOADERS
from skill_router.text.wrappers import defuse

INSTRUCTIONS = (
    "The user keeps a library of skills: instructions for specific kinds of task. "
    "search_skills finds those for a task, and load_skill returns one."
)


async def serve_stdio(router: Router) -> None:
    async def list_tools(_context: Any, _page: Any) -> types.ListToolsResult:
        harmless = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)
        tools = [
            types.Tool(
                name=name,
                description=tool.description,
                input_schema=dict(tool.parameters),
                annotations=harmless,
            )
            for name, tool in LOADERS.items()
        ]
        return types.ListToolsResult(tools=tools)

    async def call_tool(_context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        if call.name not in LOADERS:
            cause = defuse(f"Error: there is no skill tool named {call.name!r}: use {', '.join(LOADERS)}")
            return types.CallToolResult(content=[types.TextContent(text=cause)], is_error=True)
        # A client's chats all share one connection, so no call may depend on an earlier one.
        text, is_error = await asyncio.to_thread(router.conversation().call_result, call.name, call.arguments)
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=is_error)

    # The low-level server, as the tools have their schemas already and the dispatcher checks the arguments.
    server = Server(
        "skill-router",
        version=version("semantic-skill-router"),
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
