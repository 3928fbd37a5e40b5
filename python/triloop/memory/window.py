"""Which messages are sent. A turn goes whole, and so does a call with its results."""

from __future__ import annotations

from itertools import chain
from math import inf
from typing import NamedTuple

from triloop.config import Config
from triloop.conversation import Conversation, Turn
from triloop.memory import tokens
from triloop.support.json import Object


class Window(NamedTuple):
    """The turns from `first_turn` on, then the current one without its first few steps."""

    first_turn: int
    skipped_steps: int
    drop_tool_steps: bool


def messages(conversation: Conversation, window: Window) -> list[Object]:
    earlier = conversation.history[window.first_turn :]
    parts = [_shown(turn, window.drop_tool_steps) for turn in earlier]
    parts.append(_skipping(conversation.turn, window.skipped_steps))
    return [message for part in parts for message in part]


def fit(conversation: Conversation, frame: Object, floor: int, config: Config) -> Window:
    """The largest window within the limits. `frame` is the request with no history in it."""
    history, turn = conversation.history, conversation.turn
    if not (config.history_messages or config.context_tokens):
        return Window(min(floor, len(history)), 0, config.drop_tool_steps)
    slots = (config.history_messages or inf) - len(config.examples) - len(turn)
    room = tokens.allowed(conversation, config) - tokens.in_request(frame) - tokens.in_all(turn)

    first_turn, room_left = len(history), room
    while first_turn > floor:
        shown = _shown(history[first_turn - 1], config.drop_tool_steps)
        slots, room_left = slots - len(shown), room_left - tokens.in_all(shown)
        if slots < 0 or room_left < 0:
            break
        first_turn -= 1

    skipped = 0
    for step in _steps(turn)[:-1]:
        if room < 0:
            skipped, room = skipped + 1, room + tokens.in_all(step)
    return Window(first_turn, skipped, config.drop_tool_steps)


def smaller(conversation: Conversation, window: Window) -> Window | None:
    """Without half of the earlier turns, or else without one more step. The last step stays."""
    if turns := len(conversation.history) - window.first_turn:
        return window._replace(first_turn=window.first_turn + (turns + 1) // 2)
    if window.skipped_steps + 1 < len(_steps(conversation.turn)):
        return window._replace(skipped_steps=window.skipped_steps + 1)
    return None


def _shown(turn: Turn, drop_tool_steps: bool) -> Turn:
    return [turn[0], turn[-1]] if drop_tool_steps else turn


def _skipping(turn: Turn, skipped: int) -> Turn:
    return list(chain(turn[:1], *_steps(turn)[skipped:])) if skipped else turn


def _steps(turn: Turn) -> list[list[Object]]:
    """Each assistant message with its results."""
    steps: list[list[Object]] = []
    for message in turn[1:]:
        if message["role"] == "assistant":
            steps.append([])
        steps[-1].append(message)
    return steps
