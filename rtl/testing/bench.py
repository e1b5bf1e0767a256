"""What the cocotb tests share.

Tests drive and read at falling edges, where every simulator agrees on every value.
"""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge, ReadOnly, RisingEdge, Timer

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


def switch_assertions(dut: Any, is_on: bool) -> None:
    """Only a native build has the RTL's assertions, and their switch."""
    if hasattr(dut, "u_assertions"):
        dut.u_assertions.is_on.value = is_on


async def power_up(dut: Any, *, settling: int = 0, **idle_inputs: int) -> None:
    """Start the clock, reset the design if it has a reset, and then switch its assertions on.

    `settling` is the number of cycles that the reset needs to reach the design's last register.
    """
    switch_assertions(dut, False)
    drive(dut, **idle_inputs)
    Clock(dut.clk_i, 10, unit="ns").start()
    await FallingEdge(dut.clk_i)
    if hasattr(dut, "rst_i"):
        await cycle(dut, rst_i=1)
        drive(dut, rst_i=0)
    for _ in range(settling):
        await cycle(dut)
    switch_assertions(dut, True)


async def through_pipeline(
    dut: Any, inputs: Iterable[Mapping[str, int]], read: Callable[[], T], latency: int
) -> list[T]:
    """Give one input a cycle, and return what `read` sees `latency` cycles after each."""
    seen = []
    for values in [*inputs, *[{}] * (latency - 1)]:
        await cycle(dut, **values)
        seen.append(read())
    return seen[latency - 1 :]


async def valid_results(
    dut: Any, inputs: Iterable[Mapping[str, int]], outputs: Sequence[str], latency: int
) -> list[list[int]]:
    """Give the inputs with valid_i and random gaps, and return the outputs at each valid_o."""
    cycles: list[Mapping[str, int]] = []
    for values in inputs:
        cycles += [{**values, "valid_i": 1}, *[{"valid_i": 0}] * (random.random() < 0.2)]
    cycles.append({"valid_i": 0})

    def read() -> list[int]:
        return [int(getattr(dut, name).value) for name in outputs] if dut.valid_o.value else []

    seen = await through_pipeline(dut, cycles, read, latency)
    assert [bool(values) for values in seen] == [bool(values["valid_i"]) for values in cycles]
    return [values for values in seen if values]


async def cycles_until_done(dut: Any, limit: int, **inputs: int) -> int:
    """Pulse start_i, and count the edges from the one that takes it to the one that is done."""
    await cycle(dut, start_i=1, **inputs)
    for count in range(1, limit):
        if dut.done_o.value:
            return count
        await cycle(dut, start_i=0)
    raise AssertionError(f"done_o stayed low for {limit} cycles")


async def run_stream(dut: Any, words: list[int], pauses: bool) -> tuple[list[int], int, int]:
    """Feed the in_ stream and drain the out_ stream until done_o, with random pauses on both.

    Returns what came out, the cycles that it took, and how many words were taken.
    """
    results: list[int] = []
    taken = cycles = 0
    while not dut.done_o.value:
        offered, wanted = (not pauses or random.random() < 0.6 for _ in range(2))
        offered = offered and taken < len(words)
        drive(dut, in_valid_i=offered, in_data_i=words[taken] if offered else 0, out_ready_i=wanted)
        await ReadOnly()
        taken += offered and bool(dut.in_ready_o.value)
        if wanted and dut.out_valid_o.value:
            results.append(int(dut.out_data_o.value))
        await cycle(dut)
        cycles += 1
    return results, cycles, taken


async def send_bytes(dut: Any, data: bytes) -> None:
    """Offer bytes at valid_i and data_i, each as soon as ready_o allows."""
    for byte in data:
        while not dut.ready_o.value:
            await cycle(dut, valid_i=0)
        await cycle(dut, valid_i=1, data_i=byte)
    drive(dut, valid_i=0)


def collect_bytes(dut: Any) -> list[int | None]:
    """A list that grows by data_o at each valid_o, or by None at a framing error."""
    received: list[int | None] = []

    async def watch() -> None:
        while True:
            await RisingEdge(dut.valid_o)
            await FallingEdge(dut.clk_i)
            received.append(None if dut.error_o.value else int(dut.data_o.value))

    cocotb.start_soon(watch())
    return received


def words_of(data: bytes, size: int) -> list[int]:
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]


async def ap_power_up(dut: Any) -> None:
    """Start the clock of a block with HLS ports, and reset it."""
    switch_assertions(dut, False)
    drive(dut, ap_rst=1, ap_start=0)
    Clock(dut.ap_clk, 10, unit="ns").start()
    for _ in range(2):
        await FallingEdge(dut.ap_clk)
    drive(dut, ap_rst=0)
    switch_assertions(dut, True)


async def ap_call(
    dut: Any,
    reads: Mapping[str, Sequence[int]] | None = None,
    writes: str | None = None,
    *,
    each_cycle: Callable[[], None] = lambda: None,
    holds_start: bool = True,
) -> tuple[list[tuple[int, int]], int]:
    """One ap_ctrl_hs call, standing in for the memories that the block reads and writes.

    Returns each write's address and data, and the latency: the number of ap_done's cycle.
    """

    def port(memory: str, name: str) -> int:
        return int(getattr(dut, f"{memory}_{name}0").value)

    assert dut.ap_idle.value
    drive(dut, ap_start=1)
    written: list[tuple[int, int]] = []
    asked: dict[str, int] = {}
    latency = 0
    while not dut.ap_done.value:
        await FallingEdge(dut.ap_clk)
        latency += 1
        drive(dut, ap_start=holds_start, **asked)
        each_cycle()
        await Timer(1, unit="ns")
        assert not dut.ap_idle.value
        assert dut.ap_ready.value == dut.ap_done.value
        enabled = {name: words for name, words in (reads or {}).items() if port(name, "ce")}
        asked = {f"{name}_q0": words[port(name, "address")] for name, words in enabled.items()}
        if writes and port(writes, "ce") and port(writes, "we"):
            written.append((port(writes, "address"), port(writes, "d")))
    await RisingEdge(dut.ap_clk)
    drive(dut, ap_start=0)
    await FallingEdge(dut.ap_clk)
    assert not dut.ap_done.value
    return written, latency
