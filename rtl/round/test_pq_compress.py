import random

import cocotb

from bench import power_up, valid_results
from pqlab.kernels import Q, compress, decompress


@cocotb.test()
async def rounds_both_ways_at_every_width(dut):
    await power_up(dut, valid_i=0)
    for d in range(1, 13):
        for back, kernel, top in [(0, compress, Q), (1, decompress, 2**d)]:
            xs = [0, top - 1, top // 4, top // 4 + 1 & top - 1, *random.choices(range(top), k=30)]
            inputs = [{"decompress_i": back, "d_i": d, "x_i": x} for x in xs]
            results = await valid_results(dut, inputs, ["r_o"], latency=2)
            assert [r for [r] in results] == kernel(d, xs)
