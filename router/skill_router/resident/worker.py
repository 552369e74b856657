"""Where no resident process can run: one that answers a single request, on its stdin and stdout."""

import faulthandler
import gc
import os
import sys

from skill_router.resident.channel import Channel

AFTER_REPLY_SECONDS = 5
TRANSCRIPT_BYTES = 16 << 20  # read before the reply: this process starts from nothing at every prompt


def main() -> None:
    gc.disable()  # it would take a seventh of the time, to free what exiting frees
    channel = Channel.of_streams(sys.stdin.buffer, os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # whatever a library prints would spoil the reply
    request = channel.receive()
    os.chdir(os.sep)  # its own folder may have been deleted
    faulthandler.dump_traceback_later(request["seconds"] + AFTER_REPLY_SECONDS, exit=True)

    from skill_router.hook.following import Followers
    from skill_router.resident.routers import Routers
    from skill_router.resident.serving import Server

    server = Server(Routers(), Followers(TRANSCRIPT_BYTES))
    server.serve(request, channel)
    server.work_between_prompts()
    os._exit(0)  # there is nothing to tidy, and unloading takes time


if __name__ == "__main__":
    main()
