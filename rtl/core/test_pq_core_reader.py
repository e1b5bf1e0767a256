import random

import cocotb

from bench import ByteMemory, Sink, issue, power_up, run_for, run_until, words_of


@cocotb.test()
@cocotb.parametrize(stall=[0, 150])
async def gives_just_the_lanes_of_each_run(dut, stall):
    await power_up(dut, start_i=0, granted_i=0, ready_i=0)
    memory = ByteMemory(dut, dut.place_o)
    lanes = Sink(dut.valid_o, dut.lane_o, ready=dut.ready_i)
    for place, count in [(0, 1), (2048 - 100, 100), (700, 33)]:
        data = random.randbytes(8 * count)
        memory.store(place, data)
        await issue(dut, [memory], from_i=place, lanes_i=count, ready_i=0)
        await run_for(dut, [memory], stall)
        await run_until(dut, [memory, lanes], lambda count=count: len(lanes.seen) == count)
        await run_for(dut, [memory, lanes], 10)
        assert lanes.take() == words_of(data, 8)
        assert not dut.valid_o.value
