"""Records in the form of Claude Code's transcripts."""

import json


def lines(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def typed(text, **more):
    return {"type": "user", "message": {"content": text}} | more


def said(text):
    return {"type": "assistant", "message": {"content": [{"type": "text", "text": text}]}}


def called(name, id="call", **input):
    call = {"type": "tool_use", "id": id, "name": name, "input": input}
    return {"type": "assistant", "message": {"content": [call]}}


COMPACTED = {"type": "system", "subtype": "compact_boundary"}
