"""Turns outside the window come back when their embeddings are near the question's."""

from __future__ import annotations

from triloop.config import Config
from triloop.conversation import Conversation, gist, vector_key
from triloop.seams import Emit, Send
from triloop.stop import Failure
from triloop.support.fixtures import LIMITS
from triloop.support.text import cut, say
from triloop.support.vectors import Vector, similarity, unit


def nearest(
    conversation: Conversation, until: int, embed: Send, config: Config, emit: Emit
) -> list[str]:
    """The gists of the nearest turns before `until`, oldest first; none if embedding fails."""
    turns, model = conversation.history[:until], str(config.recall_model)
    keys = [vector_key(turn, model) for turn in turns]
    missing = {key: gist(turn) for key, turn in zip(keys, turns) if key not in conversation.vectors}
    question = cut(conversation.turn[0]["content"], LIMITS["gist_chars"])
    try:
        *vectors, asked = _embed([*missing.values(), question], conversation, embed, config, emit)
    except Failure as failure:
        emit({"event": "warning", "reason": say("warning.recall", message=failure.message)})
        return []
    conversation.vectors.update(zip(missing, vectors))

    numbers = list(asked)
    scores = [similarity(numbers, conversation.vectors[key]) for key in keys]
    near = [turn for turn in range(until) if scores[turn] >= config.recall_similarity]
    best = sorted(near, key=lambda turn: (scores[turn], turn))[-config.recall_count :]
    return [gist(conversation.history[turn]) for turn in sorted(best)]


def _embed(
    texts: list[str], conversation: Conversation, embed: Send, config: Config, emit: Emit
) -> list[Vector]:
    """In batches, which are halved for as long as the server finds them too large."""
    vectors, size = list[Vector](), LIMITS["embedded_at_once"]
    while batch := texts[len(vectors) : len(vectors) + size]:
        request = {"model": config.recall_model, "input": batch}
        emit({"event": "request", "purpose": "recall", "body": request})
        try:
            reply = embed(request)
        except Failure as failure:
            size = len(batch) // 2
            if failure.code != "context_overflow" or not size:
                raise
        else:
            conversation.usage += reply.usage
            vectors += map(unit, reply.vectors)
    return vectors
