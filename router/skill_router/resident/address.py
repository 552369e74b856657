"""Where a user's resident process is found: a folder in the cache that nobody else can enter."""

import os
import stat
import sys
import zlib

from skill_router.resident.channel import Endpoint
from skill_router.system.cache_root import cache_root

SWITCH = "SKILL_ROUTER_RESIDENT"
INSTALLATION = [sys.prefix, os.path.dirname(os.path.dirname(__file__))]


def is_turned_off() -> bool:
    return os.environ.get(SWITCH, "").strip().lower() in ("0", "off", "no", "false")


class Address:
    def __init__(self) -> None:
        self.folder = os.path.join(cache_root(), f"resident-{zlib.crc32(os.fsencode(_identity())):08x}")
        self.endpoint = Endpoint(os.path.join(self.folder, "socket"))
        self.lock = os.path.join(self.folder, "lock")  # held for as long as the process lives
        self.pid = os.path.join(self.folder, "pid")

    def check(self) -> None:
        """Raises OSError unless the folder is there, and is this user's alone."""
        status = os.lstat(self.folder)
        if sys.platform != "win32" and (
            not stat.S_ISDIR(status.st_mode) or status.st_uid != os.geteuid() or status.st_mode & 0o077
        ):
            raise PermissionError(f"{self.folder} is not a folder that only you can enter: delete it")


def _identity() -> str:
    """Users, machines and containers can share a cache, but each needs its own process."""
    if sys.platform == "win32":
        return f"{os.environ.get('USERNAME')} {os.environ.get('COMPUTERNAME')}"
    if sys.platform == "darwin":  # where a machine's name changes with its network
        return str(os.geteuid())
    links = filter(os.path.exists, ("/proc/self/ns/mnt", "/proc/self/ns/pid"))
    return " ".join([str(os.geteuid()), os.uname().nodename, *map(os.readlink, links)])
