"""What the model is sent: the body of a chat completion request."""

from __future__ import annotations

from triloop.config import Config
from triloop.conversation import Conversation
from triloop.json import Object
from triloop.tool import Tool


def request(conversation: Conversation, config: Config, tools: list[Tool]) -> Object:
    messages = [conversation.system, *config.examples, *conversation.history, *conversation.turn]
    body = {
        "model": config.model,
        "messages": messages,
        "tools": [tool.definition() for tool in tools] or None,
        "tool_choice": _tool_choice(config.tool_choice, conversation.steps) if tools else None,
        "temperature": config.temperature,
        "max_tokens": config.max_tokens,
        "stream": config.stream,
        "stream_options": {"include_usage": True} if config.stream else None,
    }
    return {key: value for key, value in body.items() if value is not None}


def _tool_choice(choice: str, steps: int) -> str | Object | None:
    """A forced call binds the first step only: otherwise the model could never answer."""
    if choice == "none":
        return choice
    if choice == "auto" or steps > 0:
        return None
    if choice == "required":
        return choice
    return {"type": "function", "function": {"name": choice}}
