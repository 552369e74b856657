"""A chat agent with skills, on any OpenAI-compatible endpoint. It reads one message from each line of stdin.

OPENAI_BASE_URL=http://localhost:11434/v1 OPENAI_API_KEY=unused python agent_loop.py MODEL [SKILLS...]
"""

import argparse
import sys

from openai import OpenAI

from skill_router import Conversation, Router

BASE = [{"role": "system", "content": "You are a careful assistant. Follow the skills that you are given."}]
MAX_STEPS = 10


def answer(client: OpenAI, model: str, chat: Conversation, messages: list) -> str:
    """Run the model until it stops calling tools. `messages` grows, so each request extends the last."""
    for _ in range(MAX_STEPS):
        messages[:] = chat.build_messages(BASE, messages, placement="user")
        response = client.chat.completions.create(
            model=model, messages=messages, tools=chat.tool_definitions("openai")
        )
        reply = response.choices[0].message
        messages.append(reply)
        if not reply.tool_calls:
            return reply.content or ""
        for call in reply.tool_calls:
            # If your skills declare tools of their own (`chat.tools`), run those here instead.
            result = chat.call(call.function.name, call.function.arguments)
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
    return f"(stopped after {MAX_STEPS} steps)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("skills", nargs="*", help="folders of skills (default: the usual folders)")
    arguments = parser.parse_args()

    router = Router.from_paths(arguments.skills) if arguments.skills else Router.discover()
    client, chat, messages = OpenAI(), router.conversation(), []
    with router.watch():
        for line in filter(None, map(str.strip, sys.stdin)):
            messages.append({"role": "user", "content": line})
            print(answer(client, arguments.model, chat, messages), flush=True)


if __name__ == "__main__":
    main()
