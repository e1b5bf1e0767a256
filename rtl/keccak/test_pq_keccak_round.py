import random

import cocotb
from cocotb.triggers import Timer

from pqlab import keccak


@cocotb.test()
async def each_named_step_is_the_standards(dut):
    for round_index in range(keccak.ROUNDS):
        state = [random.getrandbits(64) for _ in range(25)]
        dut.state_i.value = sum(lane << 64 * i for i, lane in enumerate(state))
        dut.rc_i.value = keccak.ROUND_CONSTANTS[round_index]
        await Timer(1, unit="ns")
        for name in ("theta", "rho", "pi", "chi"):
            state = getattr(keccak, name)(state)
            assert [int(getattr(dut, name)[i].value) for i in range(25)] == state, name
        state = keccak.iota(state, round_index)
        assert int(dut.state_o.value) == sum(lane << 64 * i for i, lane in enumerate(state))
