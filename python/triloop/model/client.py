"""One attempt at a request to the model server, whether the reply comes whole or as a stream."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain

from triloop.config import Config
from triloop.model import errors
from triloop.model.chat import completion as reply
from triloop.model.chat import stream
from triloop.seams import Emit, Reply
from triloop.support import http, json, sse
from triloop.support.json import Object

PADDING = b" \t\r\n\xef\xbb\xbf"  # keep-alive blanks and a byte order mark
EVENT_STARTS = (b"d", b":", b"e", b"i", b"r")  # data, a comment, event, id, retry


@dataclass
class Client:
    config: Config
    emit: Emit

    def complete(self, request: Object) -> Reply:
        return self.post("chat/completions", request, reply.clean)

    def embed(self, request: Object) -> Reply:
        return self.post("embeddings", request, reply.clean_vectors)

    def post(self, path: str, request: Object, clean: Callable[[Object, Object], Reply]) -> Reply:
        config, url = self.config, self.config.url(path)
        body = json.to_bytes(request)
        with http.post(url, body, config.timeout_s, config.ca_file, config.api_key) as response:
            try:
                return clean(self.read(response), request)
            except reply.Unusable as unusable:
                raise errors.explain(url, response, unusable.body, config.api_key) from None

    def read(self, response: http.Response) -> Object:
        """Go by the first byte, since servers ignore `stream` and mislabel what they send."""
        first, chunks = _peek(response.chunks)
        if response.ok and first in EVENT_STARTS:
            return stream.assemble(sse.events(chunks), self.emit)
        body = http.read_text(chunks, "reply_bytes")
        completion = json.decode_or_none(body)
        if not response.ok or not isinstance(completion, dict):
            raise reply.Unusable(body)
        return completion


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    for chunk in chunks:
        if start := chunk.lstrip(PADDING):
            return start[:1], chain([start], chunks)
    return b"", chunks
