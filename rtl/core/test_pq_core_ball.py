import random

import cocotb

from bench import Partner, Sink, cycle, drive, fits_and_starts, power_up, run_until, split
from pqlab.dsa_kernels import Q, sample_ball


class Window(Partner):
    """Gives a byte in the cycle after take_o, unless it has run dry."""

    def __init__(self, dut, data):
        self.dut = dut
        self.data = list(data)
        self.pace = fits_and_starts()
        self.is_asked = False

    def drive(self):
        gives = self.is_asked and next(self.pace)
        drive(self.dut, valid_i=gives, byte_i=self.data.pop(0) if gives else random.getrandbits(8))

    def sample(self):
        self.is_asked = bool(self.dut.take_o.value)


async def check_challenge(dut, tau):
    # The first places are one too high, i itself, and a place that is already taken.
    data = random.randbytes(8) + bytes([257 - tau, 256 - tau, 256 - tau]) + random.randbytes(150)
    pairs = Sink(dut.is_unloading_o, dut.pair_o)
    drive(dut, tau_i=tau, is_wanted_i=1)
    await run_until(dut, [Window(dut, data), pairs], lambda: len(pairs.seen) == 128)
    c = [(1 - value) % Q for pair in pairs.seen for value in split(pair, 2, 2)]
    assert c == sample_ball(tau, data)


@cocotb.test()
async def each_challenge_leaves_nothing_for_the_next(dut):
    await power_up(dut, is_wanted_i=0, valid_i=0)
    for tau in (39, 60, 49):
        await check_challenge(dut, tau)


@cocotb.test()
async def a_reset_wipes_half_a_challenge(dut):
    await power_up(dut, is_wanted_i=1, valid_i=0, tau_i=60)
    window = Window(dut, random.randbytes(40))
    await run_until(dut, [window], lambda: not window.data)
    await cycle(dut, rst_i=1, valid_i=0)
    drive(dut, rst_i=0)
    await check_challenge(dut, 39)
