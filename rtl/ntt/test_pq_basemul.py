import random

import cocotb

from bench import parameter, power_up, through_pipeline
from pqlab.ring import Ring


@cocotb.test()
@cocotb.parametrize(gaps=[False, True], largest=[False, True])
async def multiplies_two_transforms(dut, gaps, largest):
    q, layers = parameter("Q"), parameter("Layers")
    ring = Ring(q, 2 ** (layers + 1), parameter("Zeta"), layers)
    f, g = ([q - 1 if largest else random.randrange(q) for _ in range(ring.n)] for _ in range(2))
    inputs = []
    for i in range(ring.n // 2):
        inputs += [{"valid_i": 0}] * (random.randrange(3) if gaps else 0)
        pairs = {"a0_i": f[2 * i], "a1_i": f[2 * i + 1], "b0_i": g[2 * i], "b1_i": g[2 * i + 1]}
        inputs.append({"valid_i": 1, "pair_i": i, **pairs})

    def read():
        return [int(dut.c0_o.value), int(dut.c1_o.value)] if dut.valid_o.value else []

    await power_up(dut, valid_i=0)
    assert not dut.valid_o.value
    results = await through_pipeline(dut, inputs, read, latency=9)
    assert [bool(pair) for pair in results] == [bool(values["valid_i"]) for values in inputs]
    assert [c for pair in results for c in pair] == ring.multiply_ntts(f, g)
