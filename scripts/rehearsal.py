"""A model on loopback that calls one tool and then answers, for a build's trial run."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

CALL = {"id": "c", "function": {"name": "get_current_weather", "arguments": '{"city":"Paris"}'}}


class Model(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        has_result = b"tool_call_id" in self.rfile.read(int(self.headers["Content-Length"]))
        message = {"content": "Yes."} if has_result else {"tool_calls": [CALL]}
        body = json.dumps({"choices": [{"message": message}]}).encode()
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body))


@contextmanager
def model() -> Iterator[list[str]]:
    """The variables that point an agent at it, in place of the user's own."""
    with HTTPServer(("127.0.0.1", 0), Model) as server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        settings = "LLM_MODEL=m LLM_PROTOCOL=chat LLM_API_KEY=only-a-rehearsal LLM_CA_FILE=".split()
        yield [f"LLM_BASE_URL=http://127.0.0.1:{server.server_port}", *settings]
        server.shutdown()
