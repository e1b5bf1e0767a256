import random

import cocotb

from bench import cycle, power_up, send_bytes


@cocotb.test()
@cocotb.parametrize(divisor=[4, 7])
async def frames_follow_each_other_without_gaps(dut, divisor):
    data = b"\x00\xff\x55" + random.randbytes(8)
    await power_up(dut, divisor_i=divisor, valid_i=0)
    assert dut.line_o.value
    cocotb.start_soon(send_bytes(dut, data))
    bits = [bit for byte in data for bit in (0, *(byte >> i & 1 for i in range(8)), 1)]
    for expected in [bit for bit in [*bits, 1, 1] for _ in range(divisor)]:
        await cycle(dut)
        assert int(dut.line_o.value) == expected
