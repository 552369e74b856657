"""`skill-router mcp`."""

import asyncio
from argparse import ArgumentParser, Namespace

from skill_router.cli.options import add_library_options, add_routing_options, open_router
from skill_router.values.errors import missing_extra


def add_arguments(parser: ArgumentParser) -> None:
    add_library_options(parser)
    add_routing_options(parser)


def run(arguments: Namespace) -> int:
    try:
        from skill_router.server.mcp import serve_stdio
    except ImportError as error:
        raise missing_extra("mcp", "the MCP server") from error

    router = open_router(arguments)
    with router.watch():
        asyncio.run(serve_stdio(router))
    return 0
