"""Drives a design that works in its own memory: write every index, start it, wait, and read."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pqlab_findings import fail, note_expected
from pqlab_stream import notes, stream

READ_CYCLES = 3
RESET_BUDGET_CYCLES = 90_000
CONTROLS = ("rst_i", "write_i", "start_i", "index_i")

Operands = Mapping[str, Sequence[int]]
"""For each data input, its value at every index."""


class MemoryHost:
    """It counts the cycles, so that findings can point into the waveform."""

    def __init__(self, dut: Any, inputs: Sequence[str], output: str, max_cycles: int) -> None:
        self.dut, self.output, self.max_cycles = dut, output, max_cycles
        self.size = 1 << len(dut.index_i)
        self.idle = {name: [0] for name in (*CONTROLS, *inputs)}
        self.cycle = 0
        self.order = range(self.size)[::-1]
        self.expected: dict[int, int] = {}

    async def run(
        self, cycles: int, inputs: Operands | None = None, until: str | None = None
    ) -> list[int]:
        name, driven = until or self.output, {**self.idle, **(inputs or {})}
        seen = (await stream(self.dut, "clk_i", driven, [name], cycles, until))[name]
        self.cycle += len(seen)
        return seen

    async def reset(self, cycles: int = 4) -> None:
        await self.run(cycles + 2, {"rst_i": [1] * cycles + [0]})

    async def start(self, operands: Operands) -> None:
        await self.run(self.size, {"write_i": [1], "index_i": range(self.size), **operands})
        await self.run(3, {"start_i": [0, 0, 1]})

    async def call(self, operands: Operands) -> list[int]:
        """The check's slowest call is noted, for the checks that mark cycles."""
        await self.start(operands)
        done = await self.run(self.max_cycles, until="done_o")
        if not done[-1]:
            fail(
                f"Cycle limit: done_o did not rise within {self.max_cycles:,} cycles of start_i.",
                cause="Does the last layer end? Does the reset put the state machine in idle?",
                cycle=self.cycle - self.max_cycles,
            )
        notes["cycles"] = max(notes.get("cycles", 0), len(done))
        notes["measured"] = f"{notes['cycles']:,} cycles"
        # Every other call is read from the top, to show a done_o before the last write.
        self.order = self.order[::-1]
        indices = [index for index in self.order for _ in range(READ_CYCLES)]
        seen = (await self.run(len(indices), {"index_i": indices}))[READ_CYCLES - 1 :: READ_CYCLES]
        return seen[:: self.order.step]

    async def abandon(self, operands: Operands, after: int) -> None:
        """One cycle of reset comes so many cycles into a call."""
        await self.start(operands)
        if after:
            await self.run(after)
        await self.reset(1)
        await self.run(20)

    def moments_to_reset(self) -> Iterator[int]:
        """Each part of a call like the slowest so far, each step of a short loop, and both ends.

        A slow design gets fewer of them, so that its check ends.
        """
        cycles = notes["cycles"]
        parts = [cycles * part // 7 // 60 * 60 + part for part in (4, 1, 6, 2, 5, 3)]
        for after in (parts[0], 0, cycles - 2, cycles - 3, *parts[1:]):
            yield max(0, min(after, cycles - 2))
            if self.cycle > RESET_BUDGET_CYCLES:
                return

    def compare(self, expected: Sequence[int], got: Sequence[int]) -> dict[int, int]:
        """For the last call: each wrong index, with the cycle that it was read in."""
        cycles = range(self.cycle - READ_CYCLES * (self.size - 1) - 1, self.cycle, READ_CYCLES)
        cycles = cycles[:: self.order.step]
        wrong = {at: cycles[at] for at in range(self.size) if got[at] != expected[at]}
        self.expected |= zip(cycles, expected, strict=True)
        note_expected(self.output, self.expected, wrong.values(), len(self.dut[self.output]))
        notes["columns"] = self.cycle
        return wrong
