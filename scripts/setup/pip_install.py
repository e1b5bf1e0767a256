"""Install wheels into a folder, with pip or else with the copy of pip that venv carries."""

import importlib.util
import subprocess
import sys
import tempfile
import venv
from pathlib import Path


def python_with_pip(scratch: Path) -> str:
    if importlib.util.find_spec("pip"):
        return sys.executable
    if not importlib.util.find_spec("ensurepip"):
        sys.exit("This Python has neither pip nor venv. On Debian or Ubuntu, install python3-venv.")
    venv.create(scratch, with_pip=True)
    return str(scratch / "bin" / "python")


def main(folder: str, *arguments: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        install = [python_with_pip(Path(scratch)), "-m", "pip", "install", "--no-user"]
        sys.exit(subprocess.call([*install, "--target", folder, *arguments]))


if __name__ == "__main__":
    main(*sys.argv[1:])
