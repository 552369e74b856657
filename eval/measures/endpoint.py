"""An encoder behind OpenAI's embeddings API on loopback: the only way to hand ratel-ai a vector."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from skill_router.index.encoders import Encoder


def endpoint(encoder: Encoder) -> str:
    """Gives its URL. It lasts as long as the process."""

    class Embeddings(BaseHTTPRequestHandler):
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
            vectors = encoder.encode(texts, query=True).tolist()
            data = [{"index": place, "embedding": vector} for place, vector in enumerate(vectors)]
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"data": data}).encode())

        def log_message(self, *_: object) -> None:
            pass

    server = HTTPServer(("127.0.0.1", 0), Embeddings)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/v1/embeddings"
