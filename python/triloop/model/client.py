"""One attempt at a request to the model server, whether the reply comes whole or as a stream."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain

from triloop.config import Config
from triloop.model import draft, embeddings, errors
from triloop.model.protocol import Protocol, Unusable
from triloop.seams import Emit, Reply
from triloop.stop import Failure
from triloop.support import http, json, sse
from triloop.support.json import Object
from triloop.support.text import say

PADDING = b" \t\r\n\xef\xbb\xbf"  # keep-alive blanks and a byte order mark
EVENT_STARTS = (b"d", b":", b"e", b"i", b"r")  # data, a comment, event, id, retry


@dataclass
class Client:
    protocol: Protocol
    config: Config
    emit: Emit

    def complete(self, request: Object) -> Reply:
        def clean(body: Object) -> Reply:
            return draft.clean(self.protocol.decode(body), request["messages"])

        return self.post(self.protocol.path, self.protocol.encode(request), clean)

    def embed(self, request: Object) -> Reply:
        return self.post("embeddings", request, lambda body: embeddings.clean(body, request))

    def post(self, path: str, body: Object, clean: Callable[[Object], Reply]) -> Reply:
        config, url, key = self.config, self.config.url(path), self.config.api_key
        headers, content = self.protocol.headers(key) | config.headers, json.to_bytes(body)
        with http.post(url, headers, content, config.timeout_s, config.ca_file) as response:
            try:
                return clean(self.read(response))
            except Unusable as unusable:
                raise errors.explain(self.protocol, url, response, unusable.body, key) from None

    def read(self, response: http.Response) -> Object:
        """Go by the first byte, since servers ignore `stream` and mislabel what they send."""
        first, chunks = _peek(response.chunks)
        if response.ok and first in EVENT_STARTS:
            return self.read_stream(chunks)
        text = http.read_text(chunks, "reply_bytes")
        body = json.decode_or_none(text)
        if not response.ok or not isinstance(body, dict):
            raise Unusable(text)
        return body

    def read_stream(self, chunks: Iterator[bytes]) -> Object:
        body = self.protocol.assemble(sse.events(chunks), self.show)
        if body is None:
            raise Failure("bad_reply", say("error.stream_cut"), temporary=True)
        return body

    def show(self, text: str) -> None:
        self.emit({"event": "text", "text": text})


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    for chunk in chunks:
        if start := chunk.lstrip(PADDING):
            return start[:1], chain([start], chunks)
    return b"", chunks
