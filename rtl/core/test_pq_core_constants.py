import cocotb

from bench import power_up, split, through_pipeline
from pqlab.ring import ML_DSA_RING, ML_KEM_RING

TWIDDLES, UNTWIDDLES, SCALES, GAMMAS, ONES = range(5)


async def table(dut, factor, words):
    inputs = [{"factor_i": factor, "step_i": step} for step in range(words // 4)]
    rows = await through_pipeline(dut, inputs, lambda: int(dut.row_o.value), latency=1)
    return [word for row in rows for word in split(row, 24, 4)]


@cocotb.test()
@cocotb.parametrize(is_dsa=[False, True])
async def every_table_follows_its_formula(dut, is_dsa):
    ring = ML_DSA_RING if is_dsa else ML_KEM_RING
    q, psi, n = ring.q, ring.zeta, 2**ring.layers
    # Each layer's number of blocks, once for each of its butterflies.
    butterflies = [(2**layer, i) for layer in range(ring.layers) for i in range(n // 2)]
    tables = {
        TWIDDLES: [ring.zetas[blocks + i % blocks] for blocks, i in butterflies],
        UNTWIDDLES: [pow(psi, -2 * (i - i % (n // 2 // blocks)), q) for blocks, i in butterflies],
        SCALES: [pow(psi, -i, q) * pow(n, -1, q) % q for i in range(n)],
        ONES: [1] * n,
    }
    await power_up(dut, is_dsa_i=is_dsa)
    for factor, values in tables.items():
        words = [value if is_dsa else value << 12 | value for value in values]
        assert await table(dut, factor, len(words)) == words
    if not is_dsa:
        assert await table(dut, GAMMAS, n) == [1 << 12 | gamma for gamma in ring.gammas]
