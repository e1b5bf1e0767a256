"""Python's side of calls from JavaScript and back. See wire.ts for the format."""

import dataclasses
import importlib
import json
from collections.abc import Awaitable, Callable
from typing import Any


def _to_json(value: object) -> object:
    if isinstance(value, bytes):
        return {"$bytes": value.hex()}
    if dataclasses.is_dataclass(value):
        return {"type": type(value).__name__.lower(), **vars(value)}
    raise TypeError(f"a {type(value).__name__} cannot be sent to JavaScript")


def encode(value: object) -> str:
    return json.dumps(value, default=_to_json, separators=(",", ":"))


def decode(text: str) -> Any:
    return json.loads(
        text, object_hook=lambda d: bytes.fromhex(d["$bytes"]) if "$bytes" in d else d
    )


class Host:
    """The JavaScript functions that the caller lent for this call."""

    def __init__(self, ask: Callable[[str, str], Awaitable[str]]) -> None:
        self._ask = ask

    async def call(self, function: str, *arguments: object) -> Any:
        return decode(await self._ask(function, encode(arguments)))


async def dispatch(target: str, arguments: str, ask: Callable[[str, str], Awaitable[str]]) -> str:
    """Run the async function `module.function` with a Host and the arguments."""
    module, _, name = target.rpartition(".")
    function = getattr(importlib.import_module(module), name)
    return encode(await function(Host(ask), *decode(arguments)))
