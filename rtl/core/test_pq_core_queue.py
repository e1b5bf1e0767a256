import random
from collections import deque

import cocotb

from bench import cycle, fits_and_starts, parameter, power_up

CAPACITY = 31


@cocotb.test()
async def keeps_order_and_warns_early_at_every_depth(dut):
    await power_up(dut, push_i=0, pop_i=0)
    held, depths = deque(), set()
    pace = fits_and_starts()
    # One side acts in every cycle while the other pauses, so it fills and drains by turns.
    for fills in [*[True] * 300, *[False] * 300] * 2:
        depths.add(len(held))
        assert bool(dut.has_room_o.value) == (len(held) < CAPACITY - parameter("Slack"))
        assert bool(dut.valid_o.value) == bool(held)
        pushes = len(held) < CAPACITY and (fills or next(pace))
        pops = bool(held) and (not fills or next(pace))
        data = random.getrandbits(parameter("Width"))
        if pops:
            assert int(dut.data_o.value) == held.popleft()
        if pushes:
            held.append(data)
        await cycle(dut, push_i=pushes, pop_i=pops, data_i=data)
    assert depths == set(range(CAPACITY + 1))
