"""A bench that breaks pq_core_queue's handshake, to show that an assertion stops it there."""

import cocotb

from bench import cycle, power_up


@cocotb.test()
async def pops_more_than_it_pushed(dut):
    await power_up(dut, push_i=0, pop_i=0)
    await cycle(dut, push_i=1)
    for _ in range(3):
        cocotb.log.info("Popping")
        await cycle(dut, push_i=0, pop_i=1)
