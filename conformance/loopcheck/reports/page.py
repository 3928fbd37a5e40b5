"""A self-contained HTML page. Its data is JSON, which its script shows only ever as text."""

import json
from base64 import b64encode
from hashlib import sha256
from string import Template
from typing import Any

from loopcheck.basics import PACKAGE, Object

PAGES = PACKAGE / "reports" / "pages"
SHOWN_CHARS = 20_000


def render(kind: str, data: Object) -> str:
    script = "".join((PAGES / name).read_text("utf-8") for name in ("timeline.js", f"{kind}.js"))
    return Template((PAGES / "page.html").read_text("utf-8")).substitute(
        kind=kind,
        style=(PAGES / "style.css").read_text("utf-8"),
        data=json.dumps(_clipped(data), ensure_ascii=False).replace("<", "\\u003c"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _clipped(value: Any) -> Any:
    if isinstance(value, str) and len(value) > SHOWN_CHARS:
        return f"{value[:SHOWN_CHARS]}… [{len(value) - SHOWN_CHARS:,} more characters]"
    if isinstance(value, dict):
        return {key: _clipped(item) for key, item in value.items()}
    return [_clipped(item) for item in value] if isinstance(value, list) else value
