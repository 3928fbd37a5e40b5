"""A server on loopback that sends whatever bytes a test likes, and keeps those that it gets."""

import asyncio
import json
import re
from contextlib import asynccontextmanager, suppress

COMPLETION = json.dumps({"choices": [{"message": {"content": "Hello."}}]}).encode()


def response(body=COMPLETION, status=200, headers=b""):
    head = b"HTTP/1.1 %d X\r\nConnection: close\r\n%bContent-Length: %d\r\n\r\n"
    return head % (status, headers, len(body)) + body


@asynccontextmanager
async def raw_server(replies, heard=None, host="127.0.0.1"):
    """Gives its port. `replies` has the pieces of a response for each first part of a path."""

    async def serve(reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
            if heard is not None:
                heard.append((head.decode(), body.decode()))
            for piece in replies[head.split(b"/")[1].decode()]:
                writer.write(piece)
                await writer.drain()
        writer.close()

    server = await asyncio.start_server(serve, host, 0)
    yield server.sockets[0].getsockname()[1]
    server.close()
