"""Builds the Python agent: requests, and bytecode, which Python may have been told not to save."""

from __future__ import annotations

import compileall
import os
import sys
from pathlib import Path
from py_compile import PycInvalidationMode

from cache import from_pypi, output_or_nothing

BY_CONTENT = PycInvalidationMode.CHECKED_HASH
HAS_LIBRARIES = "import requests, urllib3; print(urllib3.HTTPResponse.read1)"


def build(home: Path) -> dict[str, str]:
    compileall.compile_dir(home / "triloop", quiet=2, force=True, invalidation_mode=BY_CONTENT)
    folders = [home]
    if not output_or_nothing(sys.executable, "-c", HAS_LIBRARIES):
        folders.append(from_pypi("requests"))
    return {"runtime": sys.executable, "PYTHONPATH": os.pathsep.join(map(str, folders))}
