import random

import cocotb

from bench import ap_call, ap_power_up


@cocotb.test(timeout_time=1, timeout_unit="ms")
@cocotb.parametrize(holds_start=[True, False])
async def adds_a_word_a_cycle(dut, holds_start):
    u, v = ([random.getrandbits(32) for _ in range(2048)] for _ in range(2))
    await ap_power_up(dut)
    written, latency = await ap_call(dut, {"u": u, "v": v}, "w", holds_start=holds_start)
    assert written == [(at, (u[at] + v[at]) % 2**32) for at in range(2048)]
    assert latency == 2050
