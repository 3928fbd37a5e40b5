"""What every Python driver shares: the tool, the command line, and one clean line for an error."""

import json
import os
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

MODEL = os.environ["LLM_MODEL"]
QUESTION = sys.argv[-1]
STREAM = "--stream" in sys.argv[1:-1]
# `make bench` compares all of them over one protocol, and hosts no tool.
OVER_CHAT = "--chat-completions" in sys.argv[1:-1]
TOOL_URL = os.getenv("LOOPCHECK_TOOL_URL")
MAX_STEPS = int(os.getenv("MAX_STEPS", "10"))


def get_current_weather(city: str) -> str:
    """Get today's weather in one city.

    Args:
        city: The city's name.
    """
    if not TOOL_URL:
        return f"{city}: rain, 12 C"
    try:
        reply = urlopen(Request(TOOL_URL, json.dumps({"city": city}).encode()))
    except HTTPError as error:
        reply = error
    with reply:
        return reply.read().decode()


def answer(ask, *declared_errors):
    """An error of the library's own classes is a refusal. Any other is left to crash."""
    try:
        print(ask())
    except declared_errors as error:
        sys.exit(f"{type(error).__name__}: {' '.join(str(error).split())}")
