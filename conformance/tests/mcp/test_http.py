"""MCP servers that are odd or broken, on streamable HTTP."""

import asyncio
import json
from contextlib import suppress

from aiohttp import web
from mcp_support import calls, converse, error

from loopcheck.mock.server import listening
from loopcheck.testing import in_background

REGION = {"type": "string", "x-mcp-header": "Region"}
TOOLS = [{"name": "天气", "inputSchema": {"properties": {"region": REGION}}}]


class Server:
    """The path chooses its habit. A call's result is the headers that came with it."""

    def __init__(self):
        self.sessions, self.heard = 0, []

    async def __call__(self, request):
        message, habit = await request.json(), request.path[1:]
        self.heard.append(message.get("method") or message)
        if habit.isdigit():
            return web.Response(status=int(habit), headers={"Location": "/elsewhere"})
        if habit == "page":
            return web.Response(text="<html>Welcome!</html>")
        if "id" not in message or "method" not in message:
            return web.Response(status=202)
        if habit == "modern":
            return web.json_response(self.reply(message, request))
        return await self.legacy(message, request)

    async def legacy(self, message, request):
        if message["method"] == "initialize":
            self.sessions += 1
        elif request.headers.get("Mcp-Session-Id") != f"s{self.sessions}":
            return web.Response(status=404 if "Mcp-Session-Id" in request.headers else 400)
        kind = {"Content-Type": "text/event-stream", "Mcp-Session-Id": f"s{self.sessions}"}
        await (stream := web.StreamResponse(headers=kind)).prepare(request)
        events = [{"method": "notifications/progress"}, {"id": "p", "method": "ping"}]
        events += [self.reply(message, request)] * ("hang" not in str(message))
        with suppress(ConnectionError):
            await asyncio.sleep(0.05)  # httpc holds back what comes in one packet with the headers
            await stream.write(b"id: 0\ndata:\n\n")
            for event in events:
                await stream.write(f"data: {json.dumps({'jsonrpc': '2.0', **event})}\n\n".encode())
        if "forget" in str(message):
            self.sessions += 1
        return await asyncio.Future()  # the stream stays open

    def reply(self, message, request):
        wanted = ("mcp-", "authorization")
        headers = {k.lower(): v for k, v in request.headers.items() if k.lower().startswith(wanted)}
        results = {
            "server/discover": {"supportedVersions": ["2026-07-28"]},
            "initialize": {"protocolVersion": "2025-06-18"},
            "tools/list": {"tools": TOOLS},
            "tools/call": {"structuredContent": headers},
        }
        return {"jsonrpc": "2.0", "id": message["id"], "result": results[message["method"]]}


def test_a_modern_request_repeats_its_route_in_headers(agent, loopcheck_mock):
    with in_background(listening(Server())) as url:
        servers = {"s": {"url": f"{url}/modern", "headers": {"Authorization": "Bearer ${TOKEN}"}}}
        step = calls("s____", {"region": " eu"})
        (told,), err = converse(agent, loopcheck_mock, servers, step, TOKEN="short")
    assert (json.loads(told), err) == (
        {
            "authorization": "Bearer short",
            "mcp-method": "tools/call",
            "mcp-name": "=?base64?5aSp5rCU?=",
            "mcp-param-region": "=?base64?IGV1?=",
            "mcp-protocol-version": "2026-07-28",
        },
        "",
    )


def test_a_legacy_session_is_kept_renewed_and_told_of_a_timeout(agent, loopcheck_mock):
    steps = [calls("s____", {"region": word}) for word in ("forget", "hang", "eu")]
    with in_background(listening(server := Server())) as url:
        servers = {"s": {"url": f"{url}/legacy", "timeout_s": 1.5}}
        (first, hung, last), _ = converse(agent, loopcheck_mock, servers, *steps)
    assert json.loads(first) == {"mcp-protocol-version": "2025-06-18", "mcp-session-id": "s1"}
    assert hung == error("The tool gave no result within 1.5 s.")
    assert json.loads(last)["mcp-session-id"] == "s3"
    assert {"jsonrpc": "2.0", "id": "p", "result": {}} in server.heard
    assert server.heard.count("notifications/cancelled") == 1


def test_each_way_of_being_no_server_is_named(agent, loopcheck_mock):
    causes = {
        "401": "HTTP 401. Put a token",
        "307": "It redirects to /elsewhere",
        "500": "HTTP 500",
        "page": "not one that MCP allows",
    }
    with in_background(listening(Server())) as url:
        servers = {habit: {"url": f"{url}/{habit}"} for habit in causes}
        _, err = converse(agent, loopcheck_mock, servers)
    for habit, cause in causes.items():
        assert [cause in line for line in err.splitlines() if f"server {habit} " in line] == [True]
