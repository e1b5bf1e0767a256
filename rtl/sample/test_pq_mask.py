import random

import cocotb

from bench import cycle, drive, power_up, run_stream, words_of
from pqlab.dsa_kernels import sample_mask


@cocotb.test(timeout_time=200, timeout_unit="us")
@cocotb.parametrize(c=[18, 20], pauses=[False, True])
async def takes_the_same_time_for_any_bytes(dut, c, pauses):
    await power_up(dut, start_i=0, c_i=c, in_valid_i=0, out_ready_i=0)
    for head in (bytes(8), b"\xff" * 8):
        data = head + random.randbytes(32 * c - 8)
        await cycle(dut, start_i=1)
        drive(dut, start_i=0)
        results, cycles, taken = await run_stream(dut, [*words_of(data, 4), 0], pauses)
        assert (results, taken) == (sample_mask(c, data), 8 * c)
        assert pauses or cycles == 257
