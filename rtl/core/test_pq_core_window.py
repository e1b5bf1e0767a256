import random

import cocotb

from bench import RandomInput, Sink, Source, cycle, drive, join, power_up, run_for, run_until, split


@cocotb.test()
async def cuts_lanes_into_groups_of_every_width(dut):
    await power_up(dut, settling=1, clear_i=1, valid_i=0, take_i=0)
    for pairs in range(1, 25):
        await cycle(dut, clear_i=1, pairs_i=pairs, valid_i=0)
        drive(dut, clear_i=0)
        lanes = [random.getrandbits(64) for _ in range(pairs + 1)]
        count = 32 * len(lanes) // pairs
        groups = Sink(dut.valid_o, dut.bits_o)
        source = Source(dut.valid_i, dut.ready_o, dut.lane_i, items=lanes)
        partners = [source, RandomInput(dut.take_i), groups]
        await run_until(dut, partners, lambda seen=groups.seen, count=count: len(seen) == count)
        # The bits that are left make no whole group, and the next clear must drop them.
        await run_for(dut, partners, 5)
        assert [bits % 4**pairs for bits in groups.seen] == split(join(lanes, 64), 2 * pairs, count)
