import random

import cocotb

from bench import Partner, Sink, Source, parameter, power_up, run_for, step


class Loopback(Partner):
    def __init__(self, dut):
        self.dut = dut

    def drive(self):
        self.dut.line_i.value = self.dut.line_o.value


@cocotb.test()
async def holds_each_byte_until_it_is_taken_and_drops_a_garbled_one(dut):
    frame = 10 * parameter("Divisor")
    await power_up(dut, line_i=1, rx_ready_i=0, tx_valid_i=0)
    sent = Source(dut.tx_valid_i, dut.tx_ready_o, dut.tx_data_i, pauses=False)
    held, garbled = Sink(dut.rx_valid_o, dut.rx_data_o), Sink(dut.rx_garbled_o)
    for byte in random.randbytes(5):
        sent.waiting.append(byte)
        await run_for(dut, [Loopback(dut), sent], 2 * frame)
        await step(dut, [held], rx_ready_i=1)
        await step(dut, [held], rx_ready_i=0)
        assert held.take() == [byte]
    dut.line_i.value = 0
    await run_for(dut, [held, garbled], 2 * frame)
    assert (held.seen, len(garbled.seen)) == ([], 1)
