"""Scenarios are written in the chat form. Which of their replies mean the same in another?"""

import re

from loopcheck.basics import Object, as_object
from loopcheck.protocols import delivery
from loopcheck.scenarios.script import Reply

FINISHES = ("stop", "tool_calls", "length", "content_filter")
ERROR_KEYS = {"message", "type", "param", "code"}
PLAIN_ID = re.compile("[A-Za-z0-9_-]{1,64}")


def is_portable(reply: Reply, quirks: set[str]) -> bool:
    """`quirks` are those that the other protocol has."""
    data, expected = reply.data, reply.data.get("request", {})
    is_error_page = reply.status >= 300 and data.get("content_type") == "text/html"
    return (
        ("body" not in data or is_error_page or scripted_error(reply) is not None)
        and "deltas" not in data
        and set(reply.quirks) <= quirks | delivery.QUIRKS
        and reply.finish in FINISHES
        and isinstance(data.get("content"), str | None)
        and data.get("message", {}).keys() <= {"reasoning_content", "refusal"}
        and _has_plain_calls(reply)
        and "path" not in expected
        and "stream_options" not in expected.get("has", {})
    )


def _has_plain_calls(reply: Reply) -> bool:
    ids = [call.sent.get("id") for call in reply.calls]
    return (
        all(isinstance(each, str) and PLAIN_ID.fullmatch(each) for each in ids)
        and len(set(ids)) == len(ids)
        and not any(call.data.keys() & {"omit", "extra"} for call in reply.calls)
    )


def scripted_error(reply: Reply) -> Object | None:
    """The error in a failure whose body has OpenAI's shape. Any other body goes out as it is."""
    body = as_object(reply.data.get("body"))
    error = as_object(body.get("error"))
    is_shaped = body.keys() == {"error"} and error and error.keys() <= ERROR_KEYS
    return error if is_shaped and reply.status >= 300 else None
