"""What the cocotb tests share.

Tests drive and read at falling edges, where every simulator agrees on every value.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge

T = TypeVar("T")


def parameter(name: str) -> int:
    """A parameter of the design under test, from its line in blocks.toml."""
    return int(cocotb.plusargs[name])


def drive(dut: Any, **inputs: int) -> None:
    for name, value in inputs.items():
        getattr(dut, name).value = value


async def cycle(dut: Any, **inputs: int) -> None:
    """Set some inputs, and let one rising edge take them."""
    drive(dut, **inputs)
    await FallingEdge(dut.clk_i)


async def power_up(dut: Any, **idle_inputs: int) -> None:
    """Start the clock, and reset the design if it has a reset."""
    drive(dut, **idle_inputs)
    Clock(dut.clk_i, 10, unit="ns").start()
    await FallingEdge(dut.clk_i)
    if hasattr(dut, "rst_i"):
        await cycle(dut, rst_i=1)
        drive(dut, rst_i=0)


async def through_pipeline(
    dut: Any, inputs: Iterable[Mapping[str, int]], read: Callable[[], T], latency: int
) -> list[T]:
    """Give one input a cycle, and return what `read` sees `latency` cycles after each."""
    seen = []
    for values in [*inputs, *[{}] * (latency - 1)]:
        await cycle(dut, **values)
        seen.append(read())
    return seen[latency - 1 :]


async def cycles_until_done(dut: Any, limit: int, **inputs: int) -> int:
    """Pulse start_i, and count the edges from the one that takes it to the one that is done."""
    await cycle(dut, start_i=1, **inputs)
    for count in range(1, limit):
        if dut.done_o.value:
            return count
        await cycle(dut, start_i=0)
    raise AssertionError(f"done_o stayed low for {limit} cycles")
