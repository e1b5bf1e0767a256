import itertools
import random

import cocotb

from bench import power_up, through_pipeline
from pqlab.dsa_kernels import Q


@cocotb.test()
async def multiplies_where_the_estimate_is_worst(dut):
    edges = [0, 1, 2**17 - 1, 2**17, Q // 2, Q - 2, Q - 1]
    cases = list(itertools.product(edges, repeat=2))
    cases += [(random.randrange(Q), random.randrange(Q)) for _ in range(500)]
    # The quotient changes between these products' neighbours, and large ones add the most error.
    for x in random.sample(range(Q - Q // 16, Q), 200):
        cases += [(x, residue * pow(x, -1, Q) % Q) for residue in (1, Q - 1)]
    await power_up(dut)
    inputs = [{"x_i": x, "y_i": y} for x, y in cases]
    results = await through_pipeline(dut, inputs, lambda: int(dut.r_o.value), latency=5)
    assert results == [x * y % Q for x, y in cases]
