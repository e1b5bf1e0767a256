import random

import cocotb

from bench import Sink, cycle, drive, join, power_up, run_for, run_until, step
from pqlab.ml_dsa import PARAMETER_SETS
from pqlab.ml_dsa.encoding import hint_bit_pack

IDLE = {"hints_i": 0, "is_making_i": 0, "is_ending_i": 0}


def any_hints(p, count):
    """From few places, so that many pairs have two."""
    places = [(i, j) for i in range(p.k) for j in [*range(16), *range(240, 256)]]
    ones = set(random.sample(places, count))
    return [[int((i, j) in ones) for j in range(256)] for i in range(p.k)]


async def make(dut, p, h):
    """Returns the sink of its bytes."""
    groups = Sink(dut.count_o, dut.count_o, dut.bytes_o)
    await cycle(dut, begin_i=1, k_i=p.k, omega_i=p.omega, **IDLE)
    for index, w in enumerate(h):
        drive(dut, begin_i=0, is_making_i=1, index_i=index)
        for pair in [*range(9), *range(119, 128)]:
            await step(dut, [groups], pair_i=pair, hints_i=join(w[2 * pair : 2 * pair + 2], 1))
        await step(dut, [groups], hints_i=0)
    drive(dut, **IDLE)
    return groups


def bytes_in(groups):
    return b"".join(bits.to_bytes(count, "little") for count, bits in groups.seen)


@cocotb.test()
@cocotb.parametrize(name=list(PARAMETER_SETS))
async def packs_up_to_omega_hints_and_stops_after_that(dut, name):
    p = PARAMETER_SETS[name]
    await power_up(dut, settling=1, begin_i=1, **IDLE)
    for count in (0, random.randrange(1, p.omega), p.omega):
        h = any_hints(p, count)
        groups = await make(dut, p, h)
        assert not dut.is_too_many_o.value
        drive(dut, is_ending_i=1)
        await run_until(dut, [groups], lambda: dut.has_ended_o.value)
        await run_for(dut, [groups], 3)
        assert bytes_in(groups) == hint_bit_pack(p, h) + bytes(-(p.omega + p.k) % 8)
    for count in (p.omega + 1, 32 * p.k):
        groups = await make(dut, p, any_hints(p, count))
        assert dut.is_too_many_o.value
        assert len(bytes_in(groups)) <= p.omega + 2
