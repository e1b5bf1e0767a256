import random

import cocotb

from bench import cycle, drive, power_up, run_stream
from pqlab.kernels import sample_cbd


@cocotb.test(timeout_time=200, timeout_unit="us")
@cocotb.parametrize(pauses=[False, True])
async def agrees_with_the_model_in_constant_time(dut, pauses):
    await power_up(dut, start_i=0, in_valid_i=0, out_ready_i=0)
    assert not dut.out_valid_o.value
    for eta in (2, 3, 2):
        for data in (random.randbytes(64 * eta), bytes(64 * eta), b"\xff" * 64 * eta):
            await cycle(dut, start_i=1, eta_i=eta)
            drive(dut, start_i=0)
            # More bytes are on offer than it may take.
            results, cycles, taken = await run_stream(dut, [*data, 1, 2, 3], pauses)
            assert (results, taken) == (sample_cbd(eta, data), 64 * eta)
            assert pauses or 1 + cycles == 258
