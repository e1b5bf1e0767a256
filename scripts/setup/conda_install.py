"""Install conda-forge packages into a folder, so that users need no conda of their own."""

import asyncio
import json
import os
import sys
from pathlib import Path

import rattler


async def install(prefix: str, cache: str, specs: list[str], only: list[str]) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=Path(cache, "index")),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    wanted = [record for record in records if not only or record.name.normalized in only]
    await rattler.install(
        wanted, Path(prefix), cache_dir=Path(cache, "packages"), show_progress=False
    )


if __name__ == "__main__":
    asyncio.run(install(**json.loads(sys.argv[1])))
    # The installer's threads can outlive the interpreter, and crash it during a normal exit.
    os._exit(0)
