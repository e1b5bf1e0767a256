import random

import cocotb

from bench import cycle, drive, parameter, power_up, run_stream


@cocotb.test(timeout_time=200, timeout_unit="us")
@cocotb.parametrize(pauses=[False, True])
async def keeps_the_candidates_below_q_at_one_a_cycle(dut, pauses):
    q, bits = parameter("Q"), parameter("CandidateBits")
    mask = 2 ** q.bit_length() - 1
    await power_up(dut, start_i=0, in_valid_i=0, out_ready_i=0)
    for wanted in (256, 1, 37):
        drawn = [q, q - 1, q + 1, 0, 2**bits - 1, *(random.getrandbits(bits) for _ in range(595))]
        stream = sum(candidate << bits * at for at, candidate in enumerate(drawn))
        words = [stream >> at & 0xFFFFFF for at in range(0, bits * len(drawn), 24)]
        kept = [at for at, candidate in enumerate(drawn) if candidate & mask < q][:wanted]
        await cycle(dut, start_i=1, wanted_i=wanted)
        drive(dut, start_i=0)
        assert dut.empty_o.value
        results, cycles, _ = await run_stream(dut, words, pauses)
        assert results == [drawn[at] & mask for at in kept]
        assert pauses or cycles == kept[-1] + 2
