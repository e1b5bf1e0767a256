import random

import cocotb

from bench import cycle, drive, power_up, run_stream
from pqlab.dsa_kernels import sample_ball


@cocotb.test(timeout_time=200, timeout_unit="us")
@cocotb.parametrize(tau=[39, 49, 60], pauses=[False, True])
async def shuffles_the_signs_into_place(dut, tau, pauses):
    await power_up(dut, start_i=0, tau_i=tau, in_valid_i=0, out_ready_i=0)
    # The first places are one too high, i itself, and a place that is already taken.
    for places in ([257 - tau, 256 - tau, 256 - tau], []):
        data = random.randbytes(8) + bytes(places) + random.randbytes(150)
        await cycle(dut, start_i=1)
        drive(dut, start_i=0)
        results, cycles, taken = await run_stream(dut, list(data), pauses)
        assert results == sample_ball(tau, data[:taken])
        assert sample_ball(tau, data[: taken - 1]) == []
        assert pauses or cycles == taken + 256
