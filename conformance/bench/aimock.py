"""aimock, a mock server that checks nothing, as the yardstick of ours."""

import json
from pathlib import Path

from cache import folder, run

PACKAGE = "@copilotkit/aimock@1.44.0"
CALL = {"name": "get_current_weather", "arguments": '{"city": "Paris"}'}
# As `loopcheck serve` improvises: one call, and then an answer.
FIXTURES = [
    {"match": {"hasToolResult": True}, "response": {"content": "Done."}},
    {"match": {}, "response": {"toolCalls": [CALL]}},
]


def command() -> list[str | Path]:
    def install(place: Path) -> None:
        run("npm", "install", "--prefix", place, PACKAGE)
        (place / "fixtures.json").write_text(json.dumps({"fixtures": FIXTURES}))

    home = folder("aimock", (PACKAGE, FIXTURES), install)
    program = home / "node_modules/@copilotkit/aimock/dist/cli.js"
    return ["node", program, "--host", "127.0.0.1", "--port", "0", "-f", home / "fixtures.json"]
