"""The one place where the model calls its kernels.

Each kernel runs in software unless a backend is placed there, and each call is recorded. A backend
may have to wait for another worker or a serial port, which is why the algorithms are `async`.

    with Seam({"ntt": my_backend}) as seam:
        ek, dk = await ml_kem.key_gen(ML_KEM_768)
    seam.trace.calls()
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection, Coroutine, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, ParamSpec, Protocol, TypeVar

from pqlab.kernels import COMPOUND_KERNELS, KERNELS
from pqlab.trace import Call, Step, Value, Work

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
_seam: ContextVar[Seam | None] = ContextVar("seam", default=None)
_step: ContextVar[Step | None] = ContextVar("step", default=None)


class Seam:
    """Inside its `with` block, kernels run where `placement` says and are recorded in `trace`.

    `only_arguments_of` makes the trace small: no call keeps its result, and only those of the named
    kernels keep their arguments. `counts_work` adds the work that is no kernel.
    """

    def __init__(
        self,
        placement: Mapping[str, Backend] | None = None,
        *,
        only_arguments_of: Collection[str] | None = None,
        counts_work: bool = False,
    ) -> None:
        self.placement = dict(placement or {})
        self.only_arguments_of = only_arguments_of
        self.counts_work = counts_work
        self.trace = Step("run")
        kernels = [*KERNELS, *COMPOUND_KERNELS]
        if unknown := sorted(self.placement.keys() - kernels):
            raise ValueError(f"no kernel {unknown[0]!r}: the kernels are {', '.join(kernels)}")

    def __enter__(self) -> Seam:
        self._outer = _seam.set(self), _step.set(self.trace)
        return self

    def __exit__(self, *_: object) -> None:
        _seam.reset(self._outer[0])
        _step.reset(self._outer[1])


def _record(event: Step | Call | Value | Work) -> None:
    if current := _step.get():
        current.events.append(event)


def is_placed(kernel: str) -> bool:
    seam = _seam.get()
    return seam is not None and kernel in seam.placement


async def call(kernel: str, *arguments: object) -> Any:
    seam = _seam.get()
    backend = seam.placement.get(kernel, SOFTWARE) if seam else SOFTWARE
    answer = await backend.run(kernel, arguments)
    result = answer.result
    if seam and seam.only_arguments_of is not None:
        arguments, result = arguments if kernel in seam.only_arguments_of else (), None
    _record(Call(kernel, backend.name, arguments, result, answer.cycles))
    return answer.result


def work(name: str, amount: int) -> None:
    seam = _seam.get()
    if seam and seam.counts_work:
        _record(Work(name, amount))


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
