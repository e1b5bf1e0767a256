import itertools
import random

import cocotb

from bench import parameter, power_up, through_pipeline


def butterfly(q, inverse, a, b, zeta):
    if inverse:
        half = pow(2, -1, q)
        return (a + b) * half % q, zeta * (b - a) * half % q
    return (a + zeta * b) % q, (a - zeta * b) % q


@cocotb.test()
async def both_directions_mixed_at_one_a_cycle(dut):
    q, r = parameter("Q"), 2 ** parameter("RBits")
    edges = [0, 1, q // 2, q - 1]
    cases = list(itertools.product([0, 1], edges, edges, edges))
    cases += [(random.getrandbits(1), *random.choices(range(q), k=3)) for _ in range(1500)]
    inputs = [
        {"inverse_i": inverse, "a_i": a, "b_i": b, "zeta_i": zeta * r % q}
        for inverse, a, b, zeta in cases
    ]
    await power_up(dut)
    results = await through_pipeline(
        dut, inputs, lambda: (int(dut.a_o.value), int(dut.b_o.value)), latency=6
    )
    assert results == [butterfly(q, *case) for case in cases]
