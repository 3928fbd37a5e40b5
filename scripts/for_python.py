"""The Python agent needs no build, only requests."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from cache import from_pypi, output_or_nothing

HAS_LIBRARIES = "import requests, urllib3; print(urllib3.HTTPResponse.read1)"


def build(home: Path) -> dict[str, str]:
    folders = [home]
    if not output_or_nothing(sys.executable, "-c", HAS_LIBRARIES):
        folders.append(from_pypi("requests"))
    return {"runtime": sys.executable, "PYTHONPATH": os.pathsep.join(map(str, folders))}
