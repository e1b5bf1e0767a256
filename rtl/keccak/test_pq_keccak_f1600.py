import random

import cocotb

from bench import cycle, cycles_until_done, drive, power_up, through_pipeline
from pqlab.keccak import keccak_f1600

IDLE = {"start_i": 0, "clear_i": 0, "absorb_i": 0, "lane_i": 0}


async def read_state(dut):
    lanes = [{"lane_i": lane} for lane in range(25)]
    return await through_pipeline(dut, lanes, lambda: int(dut.data_o.value), latency=1)


@cocotb.test()
async def absorbs_and_permutes_in_24_cycles(dut):
    await power_up(dut, **IDLE)
    state = [0] * 25
    for _ in range(4):
        for lane in range(25):
            data = random.getrandbits(64)
            state[lane] ^= data
            await cycle(dut, absorb_i=1, lane_i=lane, data_i=data)
        assert await cycles_until_done(dut, 100, absorb_i=0) == 24
        state = keccak_f1600(state)
        assert await read_state(dut) == state


@cocotb.test()
async def clear_abandons_a_permutation(dut):
    await power_up(dut, **IDLE)
    await cycle(dut, start_i=1)
    await cycle(dut, start_i=0)
    assert dut.busy_o.value
    await cycle(dut, clear_i=1)
    drive(dut, clear_i=0)
    assert await read_state(dut) == [0] * 25
