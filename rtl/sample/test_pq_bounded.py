import random

import cocotb

from bench import cycle, drive, power_up, run_stream
from pqlab.dsa_kernels import sample_bounded


@cocotb.test(timeout_time=200, timeout_unit="us")
@cocotb.parametrize(eta=[2, 4], pauses=[False, True])
async def keeps_the_half_bytes_that_fit_at_one_a_cycle(dut, eta, pauses):
    await power_up(dut, start_i=0, in_valid_i=0, out_ready_i=0)
    for wanted in (256, 1):
        data = random.randbytes(400)
        halves = [half for byte in data for half in (byte % 16, byte // 16)]
        kept = [at for at, half in enumerate(halves) if half < (15 if eta == 2 else 9)][:wanted]
        await cycle(dut, start_i=1, eta_i=eta, wanted_i=wanted)
        drive(dut, start_i=0)
        results, cycles, _ = await run_stream(dut, list(data), pauses)
        assert results == sample_bounded(eta, data, wanted)
        assert pauses or cycles == kept[-1] + 2
