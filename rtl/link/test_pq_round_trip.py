import random

import cocotb
from cocotb.triggers import ClockCycles

from bench import collect_bytes, cycle, power_up, send_bytes
from pqlab.ml_kem.encoding import byte_encode
from pqlab.ring import ML_KEM_RING

DIVISOR = 4


@cocotb.test()
async def two_polynomials_come_back_transformed(dut):
    await power_up(dut, divisor_i=DIVISOR, valid_i=0)
    received = collect_bytes(dut)
    for _ in range(2):
        f = random.choices(range(ML_KEM_RING.q), k=256)
        received.clear()
        await send_bytes(dut, byte_encode(12, f))
        await ClockCycles(dut.clk_i, 386 * 10 * DIVISOR + 1000)
        assert received == list(byte_encode(12, ML_KEM_RING.ntt(f)))
        await cycle(dut)
