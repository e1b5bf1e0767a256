import random

import cocotb

from bench import Sink, cycle, join, power_up, split, step


@cocotb.test()
async def makes_rows_of_the_kept_halves_and_clears_the_rest(dut):
    await power_up(dut, settling=1, clear_i=1, keeps_i=0)
    rows = Sink(dut.valid_o, dut.row_o)
    for chance in (0.2, 0.5, 0.8, 1):
        await cycle(dut, clear_i=1)
        kept = []
        for is_fed in [True] * 151 + [False] * 2:
            halves = [random.getrandbits(12) for _ in range(4)]
            keeps = [is_fed and random.random() < chance for _ in halves]
            kept += [half for half, is_kept in zip(halves, keeps, strict=True) if is_kept]
            await step(dut, [rows], clear_i=0, keeps_i=join(keeps, 1), halves_i=join(halves, 12))
        assert rows.take() == split(join(kept, 12), 96, len(kept) // 8)
