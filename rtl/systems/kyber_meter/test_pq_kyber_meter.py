import random

import cocotb
from cocotb.triggers import ReadOnly

from bench import cycle, drive, power_up
from pqlab import montgomery_kernels as software
from pqlab.keccak import keccak_f1600

Q = software.Q
TOMONT, REDUCE, MAC, NTT, INVERSE_NTT, KECCAK = range(6)
PUBLISHED_CYCLES = {TOMONT: 75, REDUCE: 138, MAC: 294, NTT: 2072, INVERSE_NTT: 2075, KECCAK: 130}
"""da Costa et al.'s Table 6 at 100 MHz, for one polynomial in Tomont and two elsewhere."""


def vector(count, low=1 - Q, high=Q - 1):
    edges = [low, high, -1, 0, low, low, high, high]
    return [edges + [random.randint(low, high) for _ in range(248)] for _ in range(count)]


def words_of(v):
    return [f[at] & 0xFFFF | (f[at + 1] & 0xFFFF) << 16 for f in v for at in range(0, 256, 2)]


async def exchange(dut, packet, pauses=False):
    sent, answer = 0, []
    while True:
        offered, wanted = (not pauses or random.random() < 0.6 for _ in range(2))
        offered = offered and sent < len(packet)
        word, last = packet[sent] if offered else 0, sent == len(packet) - 1
        drive(dut, in_valid_i=offered, in_data_i=word, in_last_i=last, out_ready_i=wanted)
        await ReadOnly()
        sent += offered and bool(dut.in_ready_o.value)
        gives = wanted and bool(dut.out_valid_o.value)
        answer += [int(dut.out_data_o.value)] if gives else []
        is_over = gives and bool(dut.out_last_o.value)
        await cycle(dut)
        if is_over:
            return answer


async def check(dut, operation, count, words, expected, cycles, pauses=False):
    assert await exchange(dut, [count << 8 | operation, *words], pauses) == expected
    assert not dut.error_o.value
    assert int(dut.timer_o.value) == cycles
    assert count > 2 or cycles <= PUBLISHED_CYCLES[operation]


@cocotb.test(timeout_time=1, timeout_unit="ms")
@cocotb.parametrize((("k", "pauses"), [(2, True), (4, False)]))
async def each_block_agrees_with_software_within_the_papers_cycles(dut, k, pauses):
    await power_up(dut, in_valid_i=0, out_ready_i=0)
    wide, u, v = vector(k, -(2**15), 2**15 - 1), vector(k), vector(k)
    for operation, count, inputs, outputs, cycles in [
        (TOMONT, 1, wide[:1], [software.to_montgomery(wide[0])], 71),
        (REDUCE, k, wide, software.reduce(wide), 64 * k + 7),
        (MAC, k, u + v, [software.multiply_accumulate(u, v)], 128 * k + 17),
        (NTT, k, u, software.vector_ntt(u), 7 * (64 * k + 6) + 1),
        (INVERSE_NTT, k, v, software.vector_inverse_ntt(v), 7 * (64 * k + 6) + 1),
    ]:
        await check(dut, operation, count, words_of(inputs), words_of(outputs), cycles, pauses)

    def halves(lanes):
        return [half for lane in lanes for half in (lane & 0xFFFFFFFF, lane >> 32)]

    state = [random.getrandbits(64) for _ in range(25)]
    await check(dut, KECCAK, 1, halves(state), halves(keccak_f1600(state)), 75, pauses)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def a_bad_packet_is_answered_and_forgotten(dut):
    await power_up(dut, in_valid_i=0, out_ready_i=0)
    for header, length in [(0x106, 128), (0x001, 0), (0x501, 640), (0x101, 127), (0x101, 129)]:
        assert await exchange(dut, [header] + [0] * length) == [0xFFFFFFFF]
        assert dut.error_o.value
    await check(dut, REDUCE, 1, [0xFFFFFFFF] * 128, [(Q - 1) * 0x10001] * 128, 71)
