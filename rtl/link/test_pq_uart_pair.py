import cocotb
from cocotb.triggers import ClockCycles

from bench import collect_bytes, power_up, send_bytes


@cocotb.test()
@cocotb.parametrize(rx_divisor=[36, 39, 40, 41, 44])
async def bytes_survive_only_a_small_mismatch(dut, rx_divisor):
    await power_up(dut, tx_divisor_i=40, rx_divisor_i=rx_divisor, valid_i=0)
    received = collect_bytes(dut)
    await send_bytes(dut, b"Kyber")
    await ClockCycles(dut.clk_i, 1000)
    assert (received == list(b"Kyber")) == (abs(rx_divisor - 40) <= 1)
