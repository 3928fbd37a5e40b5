"""Which proxy, if any, a request goes through. Libraries differ here, so the agents decide."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from urllib.parse import urlsplit

from triloop.support.fixtures import load

LOOPBACK = re.compile(load("patterns")["loopback"])


def choose(url: str, environment: Mapping[str, str] = os.environ) -> str | None:
    def variable(name: str) -> str:
        return environment.get(name) or environment.get(name.upper(), "")

    target = urlsplit(url)
    host = target.hostname or ""
    if LOOPBACK.fullmatch(host) or _is_exempt(host, variable("no_proxy")):
        return None
    address = variable(f"{target.scheme}_proxy")
    return (address if "://" in address else f"http://{address}") if address else None


def _is_exempt(host: str, no_proxy: str) -> bool:
    names = [name.lstrip(".") for name in re.findall("[^, ]+", no_proxy.lower())]
    return any(name in ("*", host) or host.endswith(f".{name}") for name in names)
