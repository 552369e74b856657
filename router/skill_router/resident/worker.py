"""Where no resident process can run: one that answers a single request, on its stdin and stdout."""

import gc
import os
import sys

from skill_router.resident.channel import Channel


def main() -> None:
    gc.disable()  # it would take a seventh of the time, to free what exiting frees
    channel = Channel.of_streams(sys.stdin.buffer, os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # whatever a library prints would spoil the reply
    request = channel.receive()
    os.chdir(os.sep)  # its own folder may have been deleted

    from skill_router.resident.routers import Routers
    from skill_router.resident.serving import respond

    respond(request, Routers().get, request["seconds"])(channel)
    os._exit(0)  # there is nothing to tidy, and unloading takes time


if __name__ == "__main__":
    main()
