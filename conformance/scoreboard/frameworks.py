"""The other agents. Each has a short driver in this folder, and an environment of its own."""

import sys
from pathlib import Path

from cache import folder, run, tell

PACKAGES = {
    "openai-sdk": ["openai==3.76.1"],
    "openai-agents": ["openai-agents==0.28.0", "openai==3.76.1"],
    "pydantic-ai": ["pydantic-ai-slim[openai]==2.82.0", "openai==3.76.1"],
    "langchain": ["langchain==1.7.1", "langchain-openai==1.8.11", "openai==3.76.1"],
}
NO_TELEMETRY = [
    "OPENAI_AGENTS_DISABLE_TRACING=1",
    "LANGSMITH_TRACING=false",
    "OTEL_SDK_DISABLED=true",
]


def prepare(name: str) -> tuple[str, list[str | Path]]:
    """Its versions, and the command that runs its driver."""

    def install(place: Path) -> None:
        tell(f"installing {name}")
        run(sys.executable, "-m", "venv", place)
        run(place / "bin/python", "-m", "pip", "install", *PACKAGES[name])

    python = folder(name, (sys.version, PACKAGES[name]), install) / "bin/python"
    driver = Path(__file__).with_name(f"with_{name.replace('-', '_')}.py")
    return ", ".join(PACKAGES[name]).replace("==", " "), ["env", *NO_TELEMETRY, python, driver]
