"""What every driver shares: the tool, the command line, and one clean line for an error."""

import os
import sys

MODEL = os.environ["LLM_MODEL"]
QUESTION = sys.argv[-1]
STREAM = "--stream" in sys.argv[1:-1]
MAX_STEPS = int(os.getenv("MAX_STEPS", "10"))


def get_current_weather(city: str) -> str:
    """Get today's weather in one city."""
    return f"{city}: rain, 12 C"


def answer(ask, *declared_errors):
    """An error of the library's own classes is a refusal. Any other is left to crash."""
    try:
        print(ask())
    except declared_errors as error:
        sys.exit(f"{type(error).__name__}: {' '.join(str(error).split())}")
