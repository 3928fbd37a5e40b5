"""Installs from conda-forge with no conda: conda.py PREFIX DOWNLOADS SPEC..."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def main(prefix: str, downloads: str, *specs: str) -> None:
    gateway = Gateway(cache_dir=Path(downloads, "index"))
    records = await solve(
        ["conda-forge"], specs, gateway=gateway, virtual_packages=VirtualPackage.detect()
    )
    await install(records, prefix, cache_dir=Path(downloads), show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
    os._exit(0)  # rattler's threads can outlive the interpreter's shutdown and crash it
