"""The one place where the model calls its kernels.

Each kernel runs in software unless a backend is placed there, and each call is recorded. A backend
may have to wait for another worker or a serial port, which is why the algorithms are `async`.

    with Seam({"ntt": my_backend}) as seam:
        ek, dk = await ml_kem.key_gen(ML_KEM_768)
    seam.trace.calls()
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, ParamSpec, Protocol, TypeVar

from pqlab.kernels import KERNELS
from pqlab.trace import Call, Step, Value

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Answer:
    result: object
    cycles: int | None = None


class Backend(Protocol):
    name: str

    async def run(self, kernel: str, arguments: tuple[object, ...]) -> Answer: ...


class Software:
    name = "software"

    async def run(self, kernel: str, arguments: tuple[object, ...]) -> Answer:
        return Answer(KERNELS[kernel](*arguments))


SOFTWARE = Software()

# Context variables, so that runs which wait at the same time keep their own seams and traces.
_placement: ContextVar[Mapping[str, Backend] | None] = ContextVar("placement", default=None)
_step: ContextVar[Step | None] = ContextVar("step", default=None)


class Seam:
    """Inside its `with` block, kernels run where `placement` says and are recorded in `trace`."""

    def __init__(self, placement: Mapping[str, Backend] | None = None) -> None:
        self.placement = dict(placement or {})
        self.trace = Step("run")
        if unknown := sorted(self.placement.keys() - KERNELS.keys()):
            raise ValueError(f"no kernel {unknown[0]!r}: the kernels are {', '.join(KERNELS)}")

    def __enter__(self) -> Seam:
        self._outer = _placement.set(self.placement), _step.set(self.trace)
        return self

    def __exit__(self, *_: object) -> None:
        _placement.reset(self._outer[0])
        _step.reset(self._outer[1])


def _record(event: Step | Call | Value) -> None:
    if current := _step.get():
        current.events.append(event)


async def call(kernel: str, *arguments: object) -> Any:
    backend = (_placement.get() or {}).get(kernel, SOFTWARE)
    answer = await backend.run(kernel, arguments)
    _record(Call(kernel, backend.name, arguments, answer.result, answer.cycles))
    return answer.result


def note(**values: object) -> None:
    """Record intermediate values under the standard's names."""
    for name, value in values.items():
        _record(Value(name, value))


@contextmanager
def step(name: str) -> Iterator[None]:
    inner = Step(name)
    _record(inner)
    outer = _step.set(inner)
    try:
        yield
    finally:
        _step.reset(outer)


def algorithm(
    name: str,
) -> Callable[[Callable[P, Coroutine[Any, Any, T]]], Callable[P, Coroutine[Any, Any, T]]]:
    """Make each run of an async function a step of the trace."""

    def decorate(body: Callable[P, Coroutine[Any, Any, T]]) -> Callable[P, Coroutine[Any, Any, T]]:
        @functools.wraps(body)
        async def traced(*args: P.args, **kwargs: P.kwargs) -> T:
            with step(name):
                return await body(*args, **kwargs)

        return traced

    return decorate


def run_now(work: Coroutine[Any, Any, T]) -> T:
    """The result of an algorithm whose backends never wait. It needs no event loop."""
    try:
        work.send(None)
    except StopIteration as finished:
        result: T = finished.value
        return result
    work.close()
    raise RuntimeError("a backend had to wait: use await instead of run_now")
