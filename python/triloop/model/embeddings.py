"""The reply to a request for embeddings."""

from __future__ import annotations

from typing import Any

from triloop.model.draft import usage_of
from triloop.model.protocol import Unusable
from triloop.seams import Reply
from triloop.support import json
from triloop.support.fixtures import PROVIDERS
from triloop.support.json import Object, as_objects
from triloop.support.schema import fits


def clean(body: Object, request: Object) -> Reply:
    """One vector for each input, in their order."""
    rows = as_objects(body.get("data"))
    by_index = {
        json.encode(row.get("index", n)): row.get("embedding") for n, row in enumerate(rows)
    }
    vectors: list[Any] = [by_index.get(str(n)) for n in range(len(request["input"]))]
    if not fits(PROVIDERS["vectors"], vectors):
        raise Unusable(json.encode(body))
    return Reply(None, [], "answer", usage_of(body.get("usage")), vectors=vectors)
