import random
from collections.abc import Callable
from typing import Any

import cocotb

from pqlab.ring import Ring
from pqlab_findings import Mistake, fail, recognise
from pqlab_memory import MemoryHost
from pqlab_operands import hardest_polynomial, hardest_products

Q = 3329  # variant: q
ZETA = 17  # variant: zeta
N, MAX_CYCLES = 256, 80_000
RING = Ring(Q, N, ZETA, layers=7)

Polynomial = list[int]


def product(f: Polynomial, g: Polynomial) -> Polynomial:
    return RING.inverse_ntt(RING.multiply_ntts(RING.ntt(f), RING.ntt(g)))


def cyclic(f: Polynomial, g: Polynomial) -> Polynomial:
    return [sum(f[i] * g[k - i] for i in range(N)) % Q for k in range(N)]


def pointwise(f: Polynomial, g: Polynomial) -> Polynomial:
    return RING.inverse_ntt([a * b for a, b in zip(RING.ntt(f), RING.ntt(g), strict=True)])


def with_gammas(gammas: list[int]) -> Callable[[Polynomial, Polynomial], Polynomial]:
    def multiply(f: Polynomial, g: Polynomial) -> Polynomial:
        a, b = RING.ntt(f), RING.ntt(g)
        h_hat = RING.multiply_ntts(a, b)
        h_hat[::2] = [
            a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1] * gamma
            for i, gamma in enumerate(gammas)
        ]
        return RING.inverse_ntt(h_hat)

    return multiply


def gives(wrong: Callable[[Polynomial, Polynomial], Polynomial], explanation: str) -> Mistake:
    return Mistake(lambda f, g, got: got == wrong(f, g), explanation)


def times(factor: int, explanation: str) -> Mistake:
    return gives(lambda f, g: [factor * a % Q for a in product(f, g)], explanation)


MISTAKES = [
    gives(RING.add, "The design gives the sum of f and g, as the starter does."),
    gives(cyclic, "X²⁵⁶ is taken as 1. It is −1: a term that wraps round is subtracted."),
    gives(
        pointwise,
        "The transforms are multiplied point by point. Seven layers stop at pairs, "
        "which need Algorithm 12.",
    ),
    gives(
        with_gammas([-gamma for gamma in RING.gammas]),
        "Each γ has the wrong sign. Pair i is multiplied modulo X² − γ, so X² becomes +γ.",
    ),
    gives(
        lambda f, g: RING.ntt(product(f, g)),
        "This is the product's NTT. The inverse transform is missing.",
    ),
    Mistake(
        lambda f, g, got: got != product(f, g) == [a % Q for a in got],
        "The results are right modulo q, but a last subtraction is missing: some are q or more.",
    ),
    times(128, "Every result is 128 times too large. The inverse ends by dividing by 128."),
    times(pow(2, -1, Q), "Every result is halved. Seven layers need 1/128, not 1/256."),
    *(
        times(pow(2, bits, Q), f"Every result has a stray Montgomery factor 2^{bits}.")
        for size in (Q.bit_length(), 16)
        for bits in (size, -size)
    ),
]


def any_f() -> Polynomial:
    return [random.randrange(Q) for _ in range(N)]


async def powered_up(dut: Any) -> MemoryHost:
    host = MemoryHost(dut, ["f_i", "g_i"], "h_o", MAX_CYCLES)
    await host.reset()
    return host


async def expect(host: MemoryHost, f: Polynomial, g: Polynomial, name: str) -> None:
    got, expected = await host.call({"f_i": f, "g_i": g}), product(f, g)
    wrong = host.compare(expected, got)
    if not wrong:
        return
    await host.reset()
    probe = any_f(), any_f()
    answer = await host.call({"f_i": probe[0], "g_i": probe[1]})
    cause = recognise(MISTAKES, [(*probe, answer), (f, g, got)])
    if answer == product(*probe):
        cause = "A random product, straight after a reset, comes out right."
    first = min(wrong)
    fail(
        f"{len(wrong)} of {N} coefficients are wrong.",
        call=name,
        expected=f"h[{first}] = {expected[first]}",
        got=f"h[{first}] = {got[first]}",
        cause=cause,
        cycle=wrong[first],
    )


@cocotb.test()
async def times_a_constant(dut: Any) -> None:
    c = random.randrange(2, Q)
    await expect(await powered_up(dut), any_f(), [c] + [0] * (N - 1), f"a random f, and g = {c}")


@cocotb.test()
async def any_product(dut: Any) -> None:
    host = await powered_up(dut)
    await expect(host, any_f(), any_f(), "a random f and g")
    await expect(host, any_f(), any_f(), "a second random f and g, with no reset between")


@cocotb.test()
async def corners(dut: Any) -> None:
    # The largest sums that a lazy reduction meets, and then results that are exactly 0 or q − 1.
    host = await powered_up(dut)
    await expect(host, [Q - 1] * N, [Q - 1] * N, "every coefficient q − 1")
    # Its ends become the last results. A 0 there would hide a done_o that comes early.
    f = [1, *random.choices((0, 0, 1, Q - 1), k=N - 2), 1]
    await expect(host, f, [0] * (N - 1) + [1], "an f of 0, 1 and q − 1, and g = X²⁵⁵")
    # The hardest products for a reducer, in an NTT's last layer and in a schoolbook's terms.
    g = [b for factors in hardest_products(Q) for b in factors]
    await expect(host, hardest_polynomial(RING), g, "large products beside multiples of q")


@cocotb.test()
async def reset_abandons(dut: Any) -> None:
    host = await powered_up(dut)
    f, g = any_f(), any_f()
    await expect(host, f, g, "a random f and g")
    for after in host.moments_to_reset():
        await host.abandon({"f_i": g, "g_i": g}, after)
        name = f"a random f and g, after a reset {after + 1:,} cycles into a product"
        await expect(host, f, g, name)
