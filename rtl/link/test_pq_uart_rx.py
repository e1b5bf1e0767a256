import random

import cocotb
from cocotb.triggers import Timer

from bench import collect_bytes, power_up

DIVISOR = 50
BIT_NANOSECONDS = 10 * DIVISOR


async def hold(dut, levels, nanoseconds=BIT_NANOSECONDS):
    for level in levels:
        dut.line_i.value = level
        await Timer(nanoseconds, unit="ns")


def frame(byte, stop=1):
    return [0, *(byte >> i & 1 for i in range(8)), stop]


@cocotb.test()
@cocotb.parametrize(percent=[-4, 0, 4])
async def takes_a_sender_whose_clock_is_a_little_off(dut, percent):
    data = b"\x00\xff\x55" + random.randbytes(12)
    await power_up(dut, divisor_i=DIVISOR, line_i=1)
    received = collect_bytes(dut)
    await hold(dut, [1], 33)
    levels = [level for byte in data for level in frame(byte)]
    await hold(dut, [*levels, 1], BIT_NANOSECONDS * (100 + percent) // 100)
    assert received == list(data)


@cocotb.test()
async def ignores_a_glitch_and_reports_a_break_once(dut):
    await power_up(dut, divisor_i=DIVISOR, line_i=1)
    received = collect_bytes(dut)
    await hold(dut, [1, 0], BIT_NANOSECONDS // 4)
    await hold(dut, [1] * 12 + [0] * 25 + [1] + frame(0x4B) + [1])
    assert received == [None, 0x4B]
