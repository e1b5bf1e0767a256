import random

import cocotb

from bench import parameter, power_up, through_pipeline


@cocotb.test()
async def divides_by_r_over_the_whole_range(dut):
    q, r = parameter("Q"), 2 ** parameter("RBits")
    corners = [0, 1, q - 1, q, r - 1, r, (q - 1) ** 2, (q - 1) * r, q * r - q, q * r - 1]
    values = corners + [random.randrange(q * r) for _ in range(3000)]
    await power_up(dut)
    inputs = [{"t_i": t} for t in values]
    results = await through_pipeline(dut, inputs, lambda: int(dut.r_o.value), latency=3)
    assert results == [t * pow(r, -1, q) % q for t in values]
