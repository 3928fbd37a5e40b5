"""A self-contained HTML page. Its data is JSON, which its script shows only ever as text."""

import json
from base64 import b64encode
from hashlib import sha256
from string import Template

from loopcheck.basics import PACKAGE, Object

PAGES = PACKAGE / "reports" / "pages"
SHARED = ["dom.js", "address.js", "message.js"]
SCRIPTS = {
    "report": ["exchange.js", "case.js", "causes.js", "matrix.js", "report.js"],
    "trace": ["step.js", "trace.js"],
}


def render(kind: str, data: Object) -> str:
    script = "\n".join((PAGES / name).read_text("utf-8") for name in SHARED + SCRIPTS[kind])
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Template((PAGES / "page.html").read_text("utf-8")).substitute(
        kind=kind,
        style=(PAGES / "style.css").read_text("utf-8"),
        data=text.replace("<", "\\u003c"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
