"""Who may ask: with a token, whoever holds it; without one, only programs on this machine."""

import ipaddress
import re
import secrets

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

# They hold no skill text, and neither a browser's address bar nor a load balancer sends a token.
_OPEN_PATH = re.compile(r"/(?:|health|docs|openapi\.json|static/.*)")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    """Plain ASGI, so that a request is refused before its body is read."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope["path"], Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, path: str, headers: Headers) -> JSONResponse | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        # A web page can point its own name at 127.0.0.1, and is then of the same origin as we are.
        if not self._token and not is_loopback(re.sub(r":\d+$", "", host).strip("[]")):
            cause = f"the Host {host!r} is not this machine: use localhost, or set SKILL_ROUTER_TOKEN"
            return JSONResponse({"detail": cause}, 403)
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            cause = f"the Origin {origin!r} is not the Host {host!r}: only the server's own pages may call it"
            return JSONResponse({"detail": cause}, 403)
        if self._token and not _OPEN_PATH.fullmatch(path):
            scheme, _, given = headers.get("authorization", "").partition(" ")
            matches = secrets.compare_digest(given.strip().encode(), self._token.encode())
            if scheme.lower() != "bearer" or not matches:
                cause = "the token is missing or wrong: send the header Authorization: Bearer TOKEN"
                return JSONResponse({"detail": cause}, 401, {"WWW-Authenticate": "Bearer"})
        return None
