import random
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge

Q = 3329
MAX_LATENCY = 4


class Scoreboard:
    """Drives one cycle at a time, and holds every cycle's outputs to what is due."""

    def __init__(self, dut: Any) -> None:
        self.dut = dut
        self.due: list[int] = []

    async def cycle(self, valid: int = 0, a: int = 0, b: int = 0, subtract: int = 0) -> None:
        dut = self.dut
        dut.valid_i.value, dut.subtract_i.value = valid, subtract
        dut.a_i.value, dut.b_i.value = a, b
        if valid:
            self.due.append((a - b if subtract else a + b) % Q)
        await FallingEdge(dut.clk_i)
        if dut.valid_o.value:
            assert self.due, "a result with no input"
            assert int(dut.r_o.value) == self.due.pop(0)

    async def drain(self) -> None:
        for _ in range(MAX_LATENCY + 2):
            await self.cycle()
        assert not self.due, "an input with no result"

    async def reset(self) -> None:
        self.dut.valid_i.value, self.dut.rst_i.value = 0, 1
        await self.dut.clk_i.rising_edge
        await FallingEdge(self.dut.clk_i)
        self.dut.rst_i.value = 0
        self.due.clear()


@cocotb.test()
async def meets_the_specification(dut: Any) -> None:
    Clock(dut.clk_i, 10, unit="ns").start(start_high=False)
    board = Scoreboard(dut)
    await board.reset()
    for a, b in [(0, 0), (1, Q - 1), (Q - 1, Q - 1), (0, 1)]:
        for subtract in (0, 1):
            await board.cycle(1, a, b, subtract)
            await board.drain()
    for _ in range(60):
        await board.cycle(1, random.randrange(Q), random.randrange(Q), random.getrandbits(1))
    await board.drain()
    await board.cycle(1, 2, 3)
    await board.reset()
    await board.drain()
