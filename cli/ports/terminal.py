"""Joins standard input and output to a new pseudo-terminal, and links a path to it."""

import os
import select
import sys
import threading
import tty
from pathlib import Path

CHUNK = 65536


def copy(source: int, sink: int) -> None:
    with os.fdopen(sink, "wb", closefd=False) as output:
        while data := os.read(source, CHUNK):
            output.write(data)
            output.flush()


def main(link: Path) -> None:
    # The far end stays open here too, so that the terminal outlives each program that uses it.
    near, far = os.openpty()
    tty.setraw(far)
    name = Path(os.ttyname(far))
    try:
        link.symlink_to(name)
    except OSError as error:
        sys.exit(error.strerror)
    print("ready", file=sys.stderr, flush=True)
    threading.Thread(target=copy, args=(near, sys.stdout.fileno()), daemon=True).start()
    threading.Thread(target=copy, args=(sys.stdin.fileno(), near), daemon=True).start()
    # Either copy may be stuck on a terminal that nobody reads, so the input's end is watched apart.
    watcher = select.poll()
    watcher.register(sys.stdin, select.POLLHUP)
    watcher.poll()
    if link.is_symlink() and link.readlink() == name:
        link.unlink()
    os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
