import random

import cocotb

from bench import Sink, power_up, run_for, split, step


@cocotb.test()
async def joins_groups_of_any_widths_and_writes_only_whole_lanes(dut):
    await power_up(dut, begin_i=0, pairs_i=0, bits_i=0)
    written = Sink(dut.write_o, dut.place_o, dut.lane_o)
    for widths in ([24] * 16, [16] * 7, random.choices([*range(25), 0, 0, 0, 0], k=400), [1] * 33):
        place, stream, length = random.randrange(1024), 0, 0
        await step(dut, [written], begin_i=1, at_i=place)
        for pairs in widths:
            bits = random.getrandbits(2 * pairs)
            stream |= bits << length
            length += 2 * pairs
            await step(dut, [written], begin_i=0, pairs_i=pairs, bits_i=bits)
        await step(dut, [written], pairs_i=0, bits_i=0)
        await run_for(dut, [written], 2)
        assert written.take() == list(enumerate(split(stream, 64, length // 64), place))
