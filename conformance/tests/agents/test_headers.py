"""Headers from a config, as a server of the test's own receives them."""

from contextlib import asynccontextmanager

from aiohttp import web

from loopcheck.basics import KEY
from loopcheck.testing import in_background

TOKENS = {"TEAM_TOKEN": "team-0123456789\n", "TOOL_TOKEN": "tool-$1\\0123456789"}
NAMES = ("authorization", "x-team", "api-key")


@asynccontextmanager
async def listening(seen):
    """A model that calls a tool and then answers, and that tool."""

    async def reply(request):
        seen.append([request.path, *(request.headers.getall(name, []) for name in NAMES)])
        call = {"id": "c1", "function": {"name": "ping", "arguments": "{}"}}
        message = {"tool_calls": [call]} if len(seen) == 1 else {"content": "Pong."}
        return web.json_response({"choices": [{"message": message}]})

    await (runner := web.ServerRunner(web.Server(reply))).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    await runner.cleanup()


def test_each_server_gets_its_own_headers_and_no_others(agent):
    with in_background(listening(seen := [])) as url:
        tool = {"name": "ping", "description": "Ping.", "parameters": {}, "url": f"{url}/ping"}
        config = {
            "base_url": url,
            "headers": {
                "AUTHORIZATION": "Basic ${TEAM_TOKEN}",
                "X-Team": " $5 {a} ",
                "api-key": "${LLM_API_KEY}",
            },
            "tools": [tool | {"headers": {"Authorization": "Bearer ${TOOL_TOKEN}"}}],
        }
        (result,) = agent.batch({"config": config}, **TOKENS)
    to_model = ["/chat/completions", ["Basic team-0123456789"], ["$5 {a}"], [KEY]]
    to_tool = ["/ping", [f"Bearer {TOKENS['TOOL_TOKEN']}"], [], []]
    assert (result["answer"], seen) == ("Pong.", [to_model, to_tool, to_model])
