import random

import cocotb

from bench import power_up, valid_results
from pqlab.dsa_kernels import Q, decompose, make_hint, power2round, use_hint


@cocotb.test()
@cocotb.parametrize(wide=[0, 1])
async def every_operation_at_the_edge_of_every_band(dut, wide):
    gamma2 = (Q - 1) // (32 if wide else 88)
    r = [(edge + by) % Q for edge in [*range(0, Q, gamma2), 4096, 8192] for by in (-1, 0, 1)]
    r += [random.randrange(Q) for _ in range(50)]
    z = [random.choice([1, -1, random.randint(-gamma2, gamma2)]) % Q for _ in r]

    async def run(operation, zs):
        settings = {"operation_i": operation, "wide_i": wide}
        inputs = [{**settings, "r_i": a, "z_i": b} for a, b in zip(r, zs, strict=True)]
        results = await valid_results(dut, inputs, ["high_o", "low_o"], latency=4)
        return [list(column) for column in zip(*results, strict=True)]

    await power_up(dut, valid_i=0)
    assert await run(0, z) == power2round(r)
    assert await run(1, z) == decompose(gamma2, r)
    assert (await run(2, z))[0] == make_hint(gamma2, z, r)
    for h in ([0] * len(r), [1] * len(r)):
        assert (await run(3, h))[0] == use_hint(gamma2, h, r)
