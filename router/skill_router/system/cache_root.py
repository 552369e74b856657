"""Where the cache is. The hook's client needs this, so it takes only `os`."""

import os
import sys

VARIABLE = "SKILL_ROUTER_CACHE"


def cache_root() -> str:
    if moved := os.environ.get(VARIABLE):
        return os.path.abspath(os.path.expanduser(moved))
    if sys.platform == "win32":
        local = os.environ.get("LOCALAPPDATA") or os.path.expanduser(r"~\AppData\Local")
        return os.path.join(local, "skill-router", "Cache")
    if not os.path.isabs(caches := os.environ.get("XDG_CACHE_HOME", "")):
        caches = os.path.expanduser("~/Library/Caches" if sys.platform == "darwin" else "~/.cache")
    return os.path.join(caches, "skill-router")
