import random

import cocotb

from bench import ByteMemory, Sink, drive, execute, power_up
from pqlab.ml_dsa import PARAMETER_SETS
from pqlab.ml_dsa.encoding import hint_bit_pack

PLACE = 77


async def unpack(dut, p, y):
    """The hints, or None if they are malformed."""
    memory = ByteMemory(dut, dut.place_o)
    memory.store(PLACE, y)
    marks = Sink(dut.write_o, dut.coefficient_o, dut.hint_o)
    drive(dut, at_i=PLACE, k_i=p.k, omega_i=p.omega)
    h = []
    for index in range(p.k):
        await execute(dut, [memory, marks], index_i=index)
        if dut.is_malformed_o.value:
            return None
        hints = dict(marks.take())
        h.append([hints[j] for j in range(256)])
    return h


@cocotb.test()
@cocotb.parametrize((("name", "spare"), [("ML-DSA-44", 0), ("ML-DSA-65", 20)]))
async def reads_what_hint_bit_pack_wrote(dut, name, spare):
    p = PARAMETER_SETS[name]
    # The first polynomial has hints at both ends, and the second has none.
    ones = {0, 255, *random.sample(range(512, 256 * p.k), p.omega - spare - 2)}
    h = [[int(256 * i + j in ones) for j in range(256)] for i in range(p.k)]
    await power_up(dut, start_i=0, granted_i=0)
    assert await unpack(dut, p, hint_bit_pack(p, h)) == h


@cocotb.test()
async def refuses_each_thing_that_algorithm_21_refuses(dut):
    p = PARAMETER_SETS["ML-DSA-44"]
    malformed = {
        "out of order": ([9, 5], [2, 2, 2, 2]),
        "a place twice": ([255, 255], [2, 2, 2, 2]),
        "a count that falls": ([5, 9], [2, 1, 2, 2]),
        "more than omega": (range(p.omega), [p.omega + 1] * 4),
        "padding, at its start": ([5, 9], [1, 1, 1, 1]),
        "padding, at its end": ([*[0] * (p.omega - 1), 1], [0, 0, 0, 0]),
    }
    await power_up(dut, start_i=0, granted_i=0)
    for fault, (places, ends) in malformed.items():
        y = bytes(places).ljust(p.omega, b"\0") + bytes(ends)
        assert await unpack(dut, p, y) is None, fault
