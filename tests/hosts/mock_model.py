"""A model server on loopback that records each request and answers "Done." in the caller's protocol."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"input_tokens": 10, "output_tokens": 1, "total_tokens": 11}
MESSAGE = {"id": "msg_1", "type": "message", "role": "assistant", "model": "mock", "content": []}
CHUNK = {"id": "chat_1", "object": "chat.completion.chunk", "created": 1, "model": "mock"}
STREAMS = {
    "/v1/messages": [
        {"type": "message_start", "message": MESSAGE | {"usage": USAGE}},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": "Done."}},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": USAGE},
        {"type": "message_stop"},
    ],
    "/v1/responses": [
        {"type": "response.created", "response": {"id": "resp_1"}},
        {
            "type": "response.output_item.done",
            "item": MESSAGE | {"content": [{"type": "output_text", "text": "Done."}]},
        },
        {"type": "response.completed", "response": {"id": "resp_1", "usage": USAGE}},
    ],
    "/v1/chat/completions": [
        CHUNK | {"choices": [{"index": 0, "delta": {"role": "assistant", "content": "Done."}}]},
        CHUNK | {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]},
    ],
    ":streamGenerateContent": [
        {"candidates": [{"content": {"role": "model", "parts": [{"text": "Done."}]}, "finishReason": "STOP"}]}
    ],
}


def saying(ending, text):
    return json.loads(json.dumps(STREAMS[ending]).replace('"Done."', json.dumps(text)))


def calling(ending, name, arguments):
    """The stream that calls a tool, in place of the one that says "Done."."""
    events, text = list(STREAMS[ending]), json.dumps(arguments)
    if ending == "/v1/messages":
        events[1] = events[1] | {
            "content_block": {"type": "tool_use", "id": "call", "name": name, "input": {}}
        }
        events[2] = events[2] | {"delta": {"type": "input_json_delta", "partial_json": text}}
        events[4] = events[4] | {"delta": {"stop_reason": "tool_use"}}
    elif ending == "/v1/responses":
        call = {"type": "function_call", "call_id": "call", "name": name, "arguments": text}
        events[1] = events[1] | {"item": call}
    elif ending == "/v1/chat/completions":
        call = {"index": 0, "id": "call", "type": "function", "function": {"name": name, "arguments": text}}
        events[0] = CHUNK | {"choices": [{"index": 0, "delta": {"role": "assistant", "tool_calls": [call]}}]}
        events[1] = CHUNK | {"choices": [{"index": 0, "delta": {}, "finish_reason": "tool_calls"}]}
    else:
        content = {"role": "model", "parts": [{"functionCall": {"name": name, "args": arguments}}]}
        events[0] = {"candidates": [{"content": content, "finishReason": "STOP"}]}
    return events


class MockModel(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.calls = []  # each a tool's name and arguments, to answer the next requests with
        self.replies = []  # texts to say in place of "Done.", in turn
        self.prompt_tokens = []  # to report for the next chat completions, in turn
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        path = self.path.partition("?")[0]
        if not (ending := next(filter(path.endswith, STREAMS), None)):
            self.send_error(404)
            return
        self.server.requests.append(json.loads(body))
        calls, replies = self.server.calls, self.server.replies
        if calls:
            events = calling(ending, *calls.pop(0))
        else:
            events = saying(ending, replies.pop(0)) if replies else STREAMS[ending]
        if self.server.prompt_tokens:
            usage = {"prompt_tokens": self.server.prompt_tokens.pop(0), "completion_tokens": 1}
            events = [*events, CHUNK | {"choices": [], "usage": usage}]
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in events:
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass
