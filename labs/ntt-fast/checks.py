from typing import Any

import cocotb

from pqlab.ring import Ring
from pqlab_findings import Mistake
from pqlab_ntt import NttChecks, ntt_with

LAYERS = 7  # variant: layers
RING = Ring(3329, 256, pow(17, 2 ** (7 - LAYERS), 3329), LAYERS)


def is_cut_short(f: list[int], got: list[int]) -> bool:
    """All is right but the end of the last layer, which still has the values from before it."""
    right, before = RING.ntt(f), ntt_with(RING, f, RING.zetas, LAYERS - 1)
    return got[:192] == right[:192] and all(
        value in either for value, *either in zip(got, right, before, strict=True)
    )


def is_not_swapped_back(f: list[int], got: list[int]) -> bool:
    """Bank 0 always feeds a_i, and bank 1 b_i."""
    q, f = RING.q, list(f)
    for length in (128 >> layer for layer in range(LAYERS)):
        for j in (j for j in range(256) if not j & length):
            a, b = (f[j + length], f[j]) if j.bit_count() % 2 else (f[j], f[j + length])
            t = RING.zetas[(256 + j) // (2 * length)] * b
            f[j], f[j + length] = (a + t) % q, (a - t) % q
    return got == f


CHECKS = NttChecks(
    RING,
    [
        Mistake(
            is_cut_short,
            "The last butterflies were never written back. They are still in the pipeline when "
            "the last read is made: stay busy until the last write.",
        ),
        Mistake(
            is_not_swapped_back,
            "a and b change places whenever f[j] is in bank 1. "
            "Swap the banks' outputs by the parity of j, delayed as long as the read takes.",
        ),
    ],
)


@cocotb.test()
async def one_coefficient(dut: Any) -> None:
    await CHECKS.one_coefficient(dut)


@cocotb.test()
async def any_polynomial(dut: Any) -> None:
    await CHECKS.any_polynomial(dut)


@cocotb.test()
async def corners(dut: Any) -> None:
    await CHECKS.corners(dut)


@cocotb.test()
async def twice(dut: Any) -> None:
    await CHECKS.twice(dut)


@cocotb.test()
async def reset_abandons(dut: Any) -> None:
    await CHECKS.reset_abandons(dut)
