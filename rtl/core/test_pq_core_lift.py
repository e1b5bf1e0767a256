import random

import cocotb

from bench import cycle, join, power_up, through_pipeline
from pqlab import dsa_kernels, kernels

KEM_UNIFORM, KEM_NOISE, KEM_PACKED, DSA_UNIFORM, DSA_BOUNDED = range(5)
DSA_SECRET, DSA_CENTRED, DSA_HIGH, DSA_BALL = range(5, 9)
KEM_Q, DSA_Q = kernels.Q, dsa_kernels.Q


async def lift(dut, decoding, width, fields, eta=0, beta=0):
    """The words, the halves that each keeps, and whether each was out of range."""
    for _ in range(2):
        await cycle(dut, decoding_i=decoding, width_i=width, eta_i=eta, beta_i=beta)
    ports = (dut.word_o, dut.keeps_o, dut.is_out_of_range_o)
    inputs = [{"bits_i": field} for field in fields]
    seen = await through_pipeline(dut, inputs, lambda: [int(port.value) for port in ports], 3)
    return [list(column) for column in zip(*seen, strict=True)]


def paired(values, width):
    return [join(values[at : at + 2], width) for at in range(0, len(values), 2)]


@cocotb.test()
async def decompresses_and_counts_noise_for_ml_kem(dut):
    await power_up(dut)
    for d in (1, 4, 5, 10, 11):
        ys = [0, 2**d - 1, 2**d - 1, 0, *random.choices(range(2**d), k=100)]
        words, keeps, _ = await lift(dut, KEM_PACKED, 2 * d, paired(ys, d))
        assert (words, set(keeps)) == (paired(kernels.decompress(d, ys), 12), {0b11})
    for eta in (2, 3):
        coins = random.sample(list(range(4**eta)) * (256 // 4**eta), 256)
        noise = kernels.sample_cbd(eta, join(coins, 2 * eta).to_bytes(64 * eta, "little"))
        words, _, _ = await lift(dut, KEM_NOISE, 4 * eta, paired(coins, 2 * eta))
        assert words == paired(noise, 12)


@cocotb.test()
async def judges_twelve_bits_against_q(dut):
    await power_up(dut)
    edges = [0, KEM_Q - 1, KEM_Q, 4095]
    xs = [x for low in edges for high in edges for x in (low, high)]
    fits = paired([x < KEM_Q for x in xs], 1)
    words, _, faults = await lift(dut, KEM_PACKED, 24, paired(xs, 12))
    assert words == paired([x % KEM_Q for x in xs], 12)
    assert faults == [both != 0b11 for both in fits]
    assert (await lift(dut, KEM_UNIFORM, 24, paired(xs, 12)))[1] == fits


@cocotb.test()
async def keeps_what_ml_dsas_samplers_keep(dut):
    def kept(words, keeps, _):
        assert set(keeps) == {0, 0b11}
        return [word for word, halves in zip(words, keeps, strict=True) if halves]

    await power_up(dut)
    zs = [top + z for top in (0, 2**23) for z in (0, DSA_Q - 1, DSA_Q, random.getrandbits(23))]
    uniform = dsa_kernels.sample_uniform(join(zs, 24).to_bytes(24, "little"), 8)
    assert kept(*await lift(dut, DSA_UNIFORM, 24, zs)) == uniform
    for eta in (2, 4):
        bounded = dsa_kernels.sample_bounded(eta, join(range(16), 4).to_bytes(8, "little"), 16)
        assert kept(*await lift(dut, DSA_BOUNDED, 4, range(16), eta)) == bounded
    assert (await lift(dut, DSA_BALL, 4, range(3)))[0] == [1, 0, DSA_Q - 1]


@cocotb.test()
async def unpacks_ml_dsa_and_checks_its_bounds(dut):
    await power_up(dut)
    for eta, width in [(2, 3), (4, 4)]:
        secrets = [eta - field for field in range(2**width)]
        words, _, faults = await lift(dut, DSA_SECRET, width, range(2**width), eta)
        assert (words, faults) == ([s % DSA_Q for s in secrets], [abs(s) > eta for s in secrets])
    for width, beta in [(18, 78), (20, 196)]:
        top = 2 ** (width - 1)
        zs = [top, 1 - top, 0, *(sign * (top - beta - by) for sign in (1, -1) for by in (0, 1))]
        words, _, faults = await lift(dut, DSA_CENTRED, width, [top - z for z in zs], beta=beta)
        assert (words, faults) == ([z % DSA_Q for z in zs], [abs(z) >= top - beta for z in zs])
    assert (await lift(dut, DSA_HIGH, 10, [0, 1, 1023]))[0] == [0, 1 << 13, 1023 << 13]
