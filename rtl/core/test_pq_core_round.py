import random

import cocotb

from bench import cycle, drive, power_up, through_pipeline
from pqlab.dsa_kernels import Q, centred, decompose, power2round, use_hint

COMPRESS, PACK_T1, PACK_T0, PACK_RESPONSE, CHECK_LOW, CHECK_SMALL, USE_HINT = 0, 2, 3, 5, 6, 7, 11


async def outputs(dut, words, **settings):
    """The fields, and whether each was too large."""
    drive(dut, **settings)
    for _ in range(2):
        await cycle(dut)
    results = await through_pipeline(
        dut,
        [{"word_i": word} for word in words],
        lambda: (int(dut.field_o.value), bool(dut.is_too_large_o.value)),
        5,
    )
    return [list(column) for column in zip(*results, strict=True)]


def around(*edges):
    return [(sign * edge + by) % Q for edge in edges for sign in (1, -1) for by in (-1, 0, 1)]


@cocotb.test()
@cocotb.parametrize((("wide", "beta"), [(0, 78), (1, 196)]))
async def rounds_at_every_edge_of_ml_dsa(dut, wide, beta):
    gamma1, gamma2 = (2**19, (Q - 1) // 32) if wide else (2**17, (Q - 1) // 88)
    await power_up(dut, is_wide_i=wide, beta_i=beta, eta_i=2, mark_i=1)
    r = around(*range(0, Q // 2, gamma2), gamma2 - beta, gamma2 + beta, gamma1 - beta, 4096, 8192)
    r += [random.randrange(Q) for _ in range(30)]

    t1, t0 = power2round(r)
    assert (await outputs(dut, r, encoding_i=PACK_T1, width_i=10))[0] == t1
    assert (await outputs(dut, r, encoding_i=PACK_T0, width_i=13))[0] == [
        4096 - centred(a) for a in t0
    ]
    high, low = decompose(gamma2, r)
    too_large = [abs(centred(a)) >= gamma2 - beta for a in low]
    assert await outputs(dut, r, encoding_i=CHECK_LOW) == [high, too_large]
    assert (await outputs(dut, r, encoding_i=USE_HINT))[0] == use_hint(gamma2, [1] * len(r), r)
    _, found = await outputs(dut, r, encoding_i=CHECK_SMALL)
    assert found == [abs(centred(a)) >= gamma2 for a in r]
    fields, found = await outputs(dut, r, encoding_i=PACK_RESPONSE, width_i=gamma1.bit_length())
    assert found == [abs(centred(a)) >= gamma1 - beta for a in r]
    for field, a, is_refused in zip(fields, r, found, strict=True):
        assert is_refused or field == gamma1 - centred(a)


@cocotb.test()
@cocotb.parametrize(d=[1, 4, 5, 10, 11, 12])
async def compresses_where_ml_kem_comes_nearest_to_a_half(dut, d):
    q = 3329
    await power_up(dut, is_wide_i=0, beta_i=0, eta_i=0, mark_i=0)
    xs = [0, q - 1, *sorted(range(q), key=lambda x: abs((x << d) % q - q / 2))[:40]]

    def compress(x):
        return x if d == 12 else ((x << d) + q // 2) // q % 2**d

    pairs = list(zip(xs, reversed(xs), strict=True))
    words = [low | high << 12 for low, high in pairs]
    fields, _ = await outputs(dut, words, encoding_i=COMPRESS, width_i=2 * d)
    assert fields == [compress(low) | compress(high) << d for low, high in pairs]
