"""`skill-router serve`: routing over HTTP, with a playground."""

import os
import socket
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from skill_router.cli.options import add_library_options, add_routing_options, open_router
from skill_router.cli.terminal import counted
from skill_router.values.errors import RouterError, missing_extra


def add_arguments(parser: ArgumentParser) -> None:
    add_library_options(parser)
    add_routing_options(parser)
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; any but loopback needs SKILL_ROUTER_TOKEN (default: %(default)s)",
    )
    parser.add_argument("--port", type=int, default=8765, help="0 picks a free one (default: %(default)s)")
    parser.add_argument("--teach", action="store_true", help="take lessons from whoever holds the token")


def run(arguments: Namespace) -> int:
    try:
        import uvicorn

        from skill_router.server.app import create_app
        from skill_router.server.guard import is_loopback
    except ImportError as error:
        raise missing_extra("server", "skill-router serve") from error

    host, token = arguments.host, os.environ.get("SKILL_ROUTER_TOKEN", "").strip()
    if not token and not is_loopback(host):
        raise RouterError(f"--host {host!r} is not loopback: set SKILL_ROUTER_TOKEN to a long random secret")
    if not (token.isascii() and token.isprintable()):
        raise RouterError("SKILL_ROUTER_TOKEN cannot be sent in a header: use only printable ASCII")

    # Listening comes first, so that a port in use is reported before a long indexing and not after it.
    with _listen(host, arguments.port) as listener, suppress(KeyboardInterrupt):
        router = open_router(arguments)
        router.route("hello")  # so that no client waits for what the first message loads
        app = create_app(router, token, teach=arguments.teach)
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
        count, name = len(router.skills), f"[{host}]" if ":" in host else host
        address = f"http://{name}:{listener.getsockname()[1]}"
        with router.watch():
            print(f"Serving {counted(count, 'skill')} at {address}", flush=True)
            server.run([listener])
    return 0


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        cause = str(error).partition(" (while")[0]
        raise RouterError(
            f"cannot listen on {host} port {port} ({cause}): change --host or --port"
        ) from error
    # asyncio sets this only on sockets of its own making. Without it, each reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
