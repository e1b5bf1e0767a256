import random

import cocotb

from bench import cycle, cycles_until_done, drive, parameter, power_up, through_pipeline
from pqlab.ring import Ring

# By layers and butterflies: ML-KEM's size, ML-DSA's, and the toy's, which stalls between layers.
CYCLES = {
    (7, 1): 904,
    (7, 2): 456,
    (7, 4): 232,
    (8, 1): 1032,
    (8, 2): 520,
    (8, 4): 264,
    (3, 1): 38,
    (3, 2): 31,
    (3, 4): 27,
}


def ring_under_test():
    return Ring(parameter("Q"), 2 ** parameter("LogN"), parameter("Zeta"), parameter("Layers"))


async def load(dut, f):
    for index, value in enumerate(f):
        await cycle(dut, write_i=1, index_i=index, data_i=value)
    drive(dut, write_i=0)


async def unload(dut, n):
    indices = [{"index_i": index} for index in range(n)]
    return await through_pipeline(dut, indices, lambda: int(dut.data_o.value), latency=1)


@cocotb.test()
@cocotb.parametrize(inverse=[0, 1])
async def transforms_in_a_fixed_number_of_cycles(dut, inverse):
    ring = ring_under_test()
    await power_up(dut, start_i=0, write_i=0)
    for f in (random.choices(range(ring.q), k=ring.n), [ring.q - 1] * ring.n):
        await load(dut, f)
        cycles = await cycles_until_done(dut, 2000, inverse_i=inverse)
        assert cycles == CYCLES[ring.layers, parameter("Butterflies")]
        assert await unload(dut, ring.n) == (ring.inverse_ntt(f) if inverse else ring.ntt(f))


@cocotb.test()
async def the_inverse_can_start_in_the_cycle_of_done(dut):
    ring = ring_under_test()
    f = random.choices(range(ring.q), k=ring.n)
    await power_up(dut, start_i=0, write_i=0)
    await load(dut, f)
    await cycles_until_done(dut, 2000, inverse_i=0)
    await cycles_until_done(dut, 2000, inverse_i=1)
    assert await unload(dut, ring.n) == f


@cocotb.test(timeout_time=100, timeout_unit="us")
async def inputs_are_ignored_while_busy_and_a_reset_abandons(dut):
    ring = ring_under_test()
    f = random.choices(range(ring.q), k=ring.n)
    await power_up(dut, start_i=0, write_i=0)
    await load(dut, f[::-1])
    await cycle(dut, start_i=1, inverse_i=1)
    for _ in range(10):
        await cycle(dut, start_i=0)
    await cycle(dut, rst_i=1)
    drive(dut, rst_i=0)
    await load(dut, f)
    await cycle(dut, start_i=1, inverse_i=0)
    while dut.busy_o.value:
        noise = {name: random.getrandbits(1) for name in ("start_i", "inverse_i", "write_i")}
        await cycle(dut, index_i=random.randrange(ring.n), data_i=1, **noise)
    drive(dut, start_i=0, write_i=0)
    assert await unload(dut, ring.n) == ring.ntt(f)
