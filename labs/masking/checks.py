import itertools
import random
from typing import Any

import cocotb

from pqlab_findings import Mistake
from pqlab_pipeline import Block, expect_one_at_a_time, expect_reset, expect_stream

Q = 3329  # variant: q
R_INVERSE = pow(2**16, -1, Q)
# Above this, z and two Montgomery products can pass 2q. Only one check goes there, on purpose.
SAFE_Z = Q - 2 * Q**2 // 2**16 - 2


def shares(a0: int, a1: int, b0: int, b1: int, z: int = 0) -> tuple[int, int]:
    return (a0 * (b0 + b1) * R_INVERSE + z) % Q, (a1 * (b0 + b1) * R_INVERSE - z) % Q


def is_congruent(*case: int) -> bool:
    return (case[5] % Q, case[6] % Q) == shares(*case[:5])


def wraps(*case: int) -> bool:
    return all(
        any((got + turn - right) % Q == 0 for turn in (-4096, 0, 4096))
        for got, right in zip(case[5:], shares(*case[:5]), strict=True)
    )


def lacks_cross_products(a0: int, a1: int, b0: int, b1: int, _: int, r0: int, r1: int) -> bool:
    return (r0 + r1 - (a0 * b0 + a1 * b1) * R_INVERSE) % Q == 0


MASKED_FQMUL = Block(
    inputs=("a0_i", "a1_i", "b0_i", "b1_i", "z_i"),
    outputs=("r0_o", "r1_o"),
    max_latency=12,
    reference=shares,
    any_case=lambda: (*(random.randrange(Q) for _ in range(4)), random.randrange(SAFE_Z)),
    mistakes=[
        Mistake(
            lambda *case: case[6] == 0, "r1_o is always 0. Each share needs two products and z."
        ),
        Mistake(is_congruent, "The shares are right modulo q, but some are q or more."),
        Mistake(wraps, "Some sum is cut to 12 bits while it is negative, or too large."),
        Mistake(
            lambda *case: case[5:] == shares(*case[:4]),
            "The shares add up to the product, but z is not in them. Then r0 = a0·b leaks b.",
        ),
        Mistake(
            lambda *case: (sum(case[5:]) - sum(shares(*case[:5]))) % Q == 0,
            "The shares add up to the product, but are not the handout's. r0 has a0's products "
            "plus z, and r1 has a1's products minus z.",
        ),
        Mistake(
            lambda *case: (sum(case[5:]) - sum(shares(*case[:5])) - 2 * case[4]) % Q == 0,
            "z is added to both shares, so it does not cancel. Subtract it from r1.",
        ),
        Mistake(
            lacks_cross_products,
            "The cross products a0·b1 and a1·b0 are missing. Only sums go share by share.",
        ),
    ],
)


def largest_sums() -> list[tuple[int, ...]]:
    """All four products at either end of a signed Montgomery multiplier's range, and a large z."""
    q_inverse = pow(Q, -1, 2**16)

    def product(b: int) -> int:
        m = ((Q - 1) * b * q_inverse + 2**15) % 2**16 - 2**15
        return ((Q - 1) * b - m * Q) >> 16

    ends = max(range(Q), key=product), min(range(Q), key=product)
    return [(Q - 1, Q - 1, b, b, z) for b in ends for z in (0, SAFE_Z, Q - 2, Q - 1)]


def any_cases(count: int) -> list[tuple[int, ...]]:
    return [MASKED_FQMUL.any_case() for _ in range(count)]


@cocotb.test()
async def one_at_a_time(dut: Any) -> None:
    corners = itertools.product((0, Q - 1), repeat=5)
    # Shares that come to exactly 0 or q − 1.
    edges = [
        (*case[:4], (sign * (goal - shares(*case[:4])[at])) % Q)
        for case in any_cases(5)
        for goal in (0, Q - 1)
        for at, sign in enumerate((1, -1))
    ]
    cases = [*corners, *edges, *largest_sums(), *any_cases(20)]
    await expect_one_at_a_time(dut, MASKED_FQMUL, cases)


@cocotb.test()
async def in_a_stream(dut: Any) -> None:
    await expect_stream(dut, MASKED_FQMUL, any_cases(300), gaps=True)


@cocotb.test()
async def reset_clears(dut: Any) -> None:
    await expect_reset(dut, MASKED_FQMUL)
