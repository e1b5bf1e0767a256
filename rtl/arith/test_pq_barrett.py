import random

import cocotb

from bench import parameter, power_up, through_pipeline


@cocotb.test()
async def reduces_over_the_whole_range(dut):
    q, limit = parameter("Q"), 2 ** parameter("XBits")
    # The estimate is worst just after the largest multiples of q.
    multiples = [(limit // q - back) * q for back in range(1, 20)]
    corners = [0, q - 1, q, limit - 1, *(m + step for m in multiples for step in (-1, 0, 1))]
    values = corners + [random.randrange(limit) for _ in range(3000)]
    await power_up(dut)
    inputs = [{"x_i": x} for x in values]
    results = await through_pipeline(dut, inputs, lambda: int(dut.r_o.value), latency=3)
    assert results == [x % q for x in values]
