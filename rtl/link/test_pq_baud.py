import cocotb

from bench import cycle, parameter, power_up, through_pipeline


@cocotb.test()
@cocotb.parametrize(divisor=[4, 5, 868])
async def ticks_from_the_restart(dut, divisor):
    await power_up(dut, divisor_i=divisor, restart_i=1)
    await cycle(dut)
    inputs = [{"restart_i": 1}] + [{"restart_i": 0}] * (3 * divisor)
    ticks = await through_pipeline(dut, inputs, lambda: bool(dut.tick_o.value), latency=1)
    first = divisor >> parameter("HalfFirst")
    assert [at + 1 for at, tick in enumerate(ticks) if tick] == [
        first + n * divisor for n in range(3)
    ]
