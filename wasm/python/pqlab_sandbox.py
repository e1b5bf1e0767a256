"""Runs a student's functions, in the student's interpreter.

The student can rewrite all of this, so nothing here decides a mark: it only reports what the
functions returned, or why they did not. Their work is counted and limited from outside Python.
"""

import ast
import builtins
import functools
import io
import json
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

MAX_ITEMS = 4096
MAX_INT_BITS = 4096
MAX_DEPTH = 3


class MissingFunction(Exception):
    pass


class Output(io.TextIOBase):
    """Sends on the start of what is printed, at once, so that it outlasts an endless loop."""

    room = 0
    send: Callable[[str], None]

    def write(self, text: str) -> int:
        if self.room > 0:
            self.send(text[: self.room])
            self.room -= len(text)
        return len(text)


output = Output()
settings: dict[str, Any] = {}
modules: dict[Path, ModuleType] = {}


def configure(text: str, send: Callable[[str], None]) -> None:
    settings.update(json.loads(text))
    output.send = send
    # One more than is shown, so that the host sees when output was cut.
    output.room = settings["outputCharacters"] + 1
    sys.stdout = sys.stderr = output
    sys.dont_write_bytecode = True
    sys.path.append(settings["folder"])
    for name in [name for name in sys.modules if name.split(".")[0] in ("js", "pyodide_js")]:
        del sys.modules[name]
    real_print = builtins.print

    def print_until_full(*values: object, **options: Any) -> None:
        """Formatting what nobody will see would use up the steps of a call."""
        if output.room > 0 or options.get("file", output) not in (output, None):
            real_print(*values, **options)

    builtins.print = print_until_full


@functools.cache
def file_that_defines(name: str) -> Path:
    """Files may have any names. A broken one matters only if no other has the function."""
    files = sorted(Path(settings["folder"]).iterdir())
    broken = []
    for file in files:
        try:
            tree = ast.parse(file.read_text())
        except SyntaxError:
            broken.append(file)
            continue
        if any(isinstance(node, ast.FunctionDef) and node.name == name for node in tree.body):
            return file
    return [*broken, *(file for file in files if name in file.read_text()), *files][0]


def find(name: str) -> Any:
    file = file_that_defines(name)
    if file not in modules:
        module = ModuleType(f"student_{len(modules)}")
        module.__file__ = str(file)
        sys.modules[module.__name__] = module
        exec(compile(file.read_text(), file, "exec"), vars(module))
        modules[file] = module
    function = vars(modules[file]).get(name)
    if not callable(function):
        raise MissingFunction(name)
    return function


def as_data(value: object, depth: int = 0) -> object:
    """Integers, bytes and lists of them as they are. Anything else is only described."""
    if isinstance(value, int) and int.bit_length(value) <= MAX_INT_BITS:
        return int.__index__(value)
    if isinstance(value, bytes | bytearray) and len(value) <= MAX_ITEMS:
        return {"$bytes": bytes(value).hex()}
    if isinstance(value, list | tuple) and len(value) <= MAX_ITEMS and depth < MAX_DEPTH:
        return [as_data(item, depth + 1) for item in value]
    if value is None or isinstance(value, float):
        return {"other": repr(value)}
    size = f" of {len(value)} items" if isinstance(value, list | tuple | bytes) else ""
    return {"other": f"a {type(value).__name__[:40]}{size}"}


def describe(error: BaseException) -> dict[str, object]:
    places = [
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    detail = str(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
        detail = error.msg
    own = [place for place in places if place[0].startswith(settings["folder"])]
    kinds: dict[type, str] = {
        MemoryError: "memory",
        SystemExit: "exit",
        MissingFunction: "missing",
    }
    return {
        "kind": kinds.get(type(error), "error"),
        "detail": f"{type(error).__name__}: {detail}".removesuffix(": ")[:300],
        **({"file": Path(own[-1][0]).name, "line": own[-1][1]} if own else {}),
    }


def serve(text: str, begin_call: Callable[[], None]) -> str:
    """Call `function` on each of `calls`, until one fails."""
    request = json.loads(
        text, object_hook=lambda d: bytes.fromhex(d["$bytes"]) if "$bytes" in d else d
    )
    returned = []
    failure = None
    # Freed when memory runs out, to leave room for saying so.
    reserve = bytearray(2**20)
    try:
        function = find(request["function"])
        for arguments in request["calls"]:
            begin_call()
            returned.append(as_data(function(*arguments)))
    except BaseException as error:
        del reserve
        failure = describe(error)
    return json.dumps({"returned": json.dumps(returned), "failure": failure})
