import itertools
import random
from typing import Any

import cocotb

from pqlab_findings import Mistake
from pqlab_operands import hardest_products, is_hard
from pqlab_pipeline import Block, expect_one_at_a_time, expect_reset, expect_stream

Q = 3329  # variant: q
# 0 leaves it free.
LATENCY = 0  # variant: latency
R = 2**16


def butterfly(a: int, b: int, zeta: int, q: int = Q) -> tuple[int, int]:
    return (a + zeta * b) % q, (a - zeta * b) % q


def any_case() -> tuple[int, int, int]:
    """Corners have a check of their own, so that a mark does not hang on drawing one."""
    case = random.randrange(Q), random.randrange(1, Q), random.randrange(1, Q)
    is_corner = not all(butterfly(*case)) or is_hard(case[1] * case[2], Q)
    return any_case() if is_corner else case


def off_by(a_errors: tuple[int, ...], b_errors: tuple[int, ...], explanation: str) -> Mistake:
    """Each output is right but for one of these amounts, in 12 bits."""

    def fits(a: int, b: int, zeta: int, a_o: int, b_o: int) -> bool:
        pairs = zip((a_o, b_o), butterfly(a, b, zeta), (a_errors, b_errors), strict=True)
        return all(any(got == (r + e) % 4096 for e in (0, *errors)) for got, r, errors in pairs)

    return Mistake(fits, explanation)


def has_large_product(a: int, b: int, zeta: int, a_o: int, b_o: int) -> bool:
    """The sum and the difference are each corrected once, as they should be."""

    def fits(t: int) -> bool:
        differences = (a - t + Q * (a < t), a - t if t > a + Q else a - t + Q * (a < t))
        return a_o == (a + t - Q * (a + t >= Q)) % 4096 and b_o in (d % 4096 for d in differences)

    t = zeta * b % Q
    return any(map(fits, (t, t + Q, (t + Q) % 4096)))


BUTTERFLY = Block(
    inputs=("a_i", "b_i", "zeta_i"),
    outputs=("a_o", "b_o"),
    max_latency=16,
    reference=butterfly,
    any_case=any_case,
    mistakes=[
        Mistake(lambda a, b, _, *out: out == (a, b), "The inputs come out unchanged."),
        Mistake(
            lambda a, b, zeta, *out: a >= 3329 or out == butterfly(a, b, zeta, 3329),
            f"This works modulo 3329, but your q is {Q}.",
        ),
        Mistake(
            lambda a, b, zeta, *out: out == butterfly(a, b, -zeta),
            "The outputs are swapped: a_o is the sum, and b_o the difference.",
        ),
        Mistake(
            lambda a, b, zeta, *out: out == butterfly(a, b, zeta * pow(R, -1, Q)),
            "There is a stray Montgomery factor 2⁻¹⁶ on the product. zeta_i is plain, so a "
            "Montgomery multiplier needs it times 2¹⁶ first.",
        ),
        Mistake(
            lambda a, b, zeta, *out: out == butterfly(a, b, zeta * R),
            "There is a stray Montgomery factor 2¹⁶ on the product.",
        ),
        Mistake(
            lambda a, b, zeta, a_o, b_o: (
                (a_o, b_o**2 % Q) == ((a + b) % Q, (zeta * (a - b)) ** 2 % Q)
            ),
            "This is the inverse NTT's butterfly, which multiplies last. Multiply b first.",
        ),
        Mistake(
            lambda a, b, zeta, *out: tuple(r * (r != Q) for r in out) == butterfly(a, b, zeta),
            "Some results are q, not 0. Check each comparison with q for > in place of >=.",
        ),
        off_by((), (-Q,), "An unsigned slip: a − t wraps below zero. Add q when t is larger."),
        off_by(
            (Q,),
            (),
            "a_o is sometimes q too large. The last subtraction is missing, or the sum has lost "
            "its 13th bit before it is compared.",
        ),
        # Each of its results alone would also fit a product that is q too large, so it comes first.
        Mistake(
            lambda a, b, zeta, *out: out == ((a + zeta * b % Q) % 4096, (a - zeta * b % Q) % 4096),
            "Neither output is corrected. Subtract q from a large sum, and add q to a negative "
            "difference.",
        ),
        Mistake(
            has_large_product,
            "The product is sometimes q too large. Its reduction lacks a last subtraction.",
        ),
    ],
)


@cocotb.test()
async def one_at_a_time(dut: Any) -> None:
    await expect_one_at_a_time(dut, BUTTERFLY, [(3, 2, 1), *(any_case() for _ in range(400))])


@cocotb.test()
async def corners(dut: Any) -> None:
    cases = list(itertools.product((0, 1, 2048, Q - 1), repeat=3))
    for t, step in itertools.product((1, 2, 4096 - Q, Q // 2, Q // 2 + 1, Q - 1), (-1, 0, 1)):
        zeta = random.randrange(1, Q)
        b = t * pow(zeta, -1, Q) % Q
        cases += [((t + step) % Q, b, zeta), ((step - t) % Q, b, zeta)]
    cases += [
        (a, *factors) for factors, a in zip(hardest_products(Q), itertools.cycle((0, 0, Q - 1)))
    ]
    await expect_one_at_a_time(dut, BUTTERFLY, cases)


@cocotb.test()
async def back_to_back(dut: Any) -> None:
    cases = [any_case() for _ in range(2000)]
    await expect_stream(dut, BUTTERFLY, cases, exact_latency=LATENCY or None)


@cocotb.test()
async def with_gaps(dut: Any) -> None:
    await expect_stream(dut, BUTTERFLY, [any_case() for _ in range(400)], gaps=True)


@cocotb.test()
async def reset_clears(dut: Any) -> None:
    await expect_reset(dut, BUTTERFLY)
