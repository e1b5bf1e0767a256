"""Checks for a whole forward NTT, of any architecture, with the ports of the lab ntt."""

import random
from collections.abc import Sequence
from typing import Any

from pqlab.ring import Ring, bit_reverse
from pqlab_findings import Mistake, fail, recognise
from pqlab_memory import MemoryHost
from pqlab_operands import hardest_polynomial, is_ordinary, meets_hard_product

MAX_CYCLES = 50_000
R = 2**16


def ntt_with(ring: Ring, f: Sequence[int], zetas: Sequence[int], layers: int) -> list[int]:
    """Algorithm 9, with room for mistakes."""
    q, n, f = ring.q, ring.n, list(f)
    for length in (n >> layer + 1 for layer in range(layers)):
        for j in (j for j in range(n) if not j & length):
            t = zetas[(n + j) // (2 * length)] * f[j + length]
            f[j], f[j + length] = (f[j] + t) % q, (f[j] - t) % q
    return f


def mistakes_in(ring: Ring) -> list[Mistake]:
    q, n, zetas, layers = ring.q, ring.n, ring.zetas, ring.layers

    def with_zetas(others: list[int], explanation: str) -> Mistake:
        return Mistake(lambda f, got: got == ntt_with(ring, f, others, layers), explanation)

    def in_order(order: list[int]) -> Mistake:
        return Mistake(
            lambda f, got: [got[i] for i in order] == ring.ntt(f),
            "The values are right, but in bit-reversed order. Leave them where Algorithm 9 does.",
        )

    def scaled_by(factor: int, text: str) -> Mistake:
        return Mistake(
            lambda f, got: got == [x * factor % q for x in ring.ntt(f)],
            f"Every result has a stray Montgomery factor {text}.",
        )

    return [
        Mistake(lambda f, got: got == f, "The polynomial comes back unchanged."),
        Mistake(
            lambda f, got: [x % q for x in got] == ring.ntt(f),
            "The results are right modulo q, but a last subtraction is missing: "
            "some are q or more.",
        ),
        in_order([bit_reverse(i, 8) for i in range(n)]),
        in_order([2 * bit_reverse(i // 2, 7) + i % 2 for i in range(n)]),
        scaled_by(R, "2¹⁶"),
        scaled_by(pow(R, -1, q), "2⁻¹⁶"),
        with_zetas(
            [zeta * pow(R, -1, q) for zeta in zetas],
            "Every product has a stray Montgomery factor 2⁻¹⁶. The supplied twiddles are plain.",
        ),
        with_zetas(
            [zeta * R for zeta in zetas],
            "Every product has a stray Montgomery factor 2¹⁶, which no reduction takes out.",
        ),
        with_zetas(
            [pow(ring.zeta, i, q) for i in range(len(zetas))],
            f"The twiddles are {ring.zeta}^i. "
            f"They must be in bit-reversed order: {ring.zeta}^BitRev7(i).",
        ),
        with_zetas([0, *zetas], "The twiddles are one place early: i starts at 1, not at 0."),
        with_zetas([-zeta for zeta in zetas], "The sum and the difference are swapped."),
        Mistake(
            lambda f, got: got == ntt_with(ring, f, zetas, layers - 1),
            f"The last layer, len = {n >> layers}, is missing.",
        ),
    ]


class NttChecks:
    """`mistakes` are a lab's own, beside those that any NTT can make."""

    def __init__(self, ring: Ring, mistakes: Sequence[Mistake] = ()) -> None:
        self.ring = ring
        self.mistakes = [*mistakes_in(ring), *mistakes]

    async def one_coefficient(self, dut: Any) -> None:
        # Every twiddle lies on the way from the last coefficient.
        index = self.ring.n - 1
        for value in random.sample(range(1, self.ring.q), 100):
            f = [value * (at == index) for at in range(self.ring.n)]
            if not meets_hard_product(self.ring, f):
                break
        await self._expect(await self._powered_up(dut), f, f"f[{index}] = {value}, and the rest 0")

    async def any_polynomial(self, dut: Any) -> None:
        await self._expect(await self._powered_up(dut), self._any_f(), "a random polynomial")

    async def corners(self, dut: Any) -> None:
        # With zeros for results, some sums are exactly q and some differences exactly 0.
        q, n = self.ring.q, self.ring.n
        f = self.ring.inverse_ntt(random.choices((0, 0, 1, q - 1), k=n))
        host = await self._powered_up(dut)
        await self._expect(host, f, "one whose NTT is all 0, 1 and q − 1")
        await host.reset()
        await self._expect(host, [q - 1] * n, "every coefficient q − 1")
        name = "one whose last layer has large products beside multiples of q"
        await self._expect(host, hardest_polynomial(self.ring), name)

    async def twice(self, dut: Any) -> None:
        host = await self._powered_up(dut)
        await self._expect(host, self._any_f(), "a random polynomial")
        await self._expect(host, self._any_f(), "a second random polynomial, with no reset between")

    async def reset_abandons(self, dut: Any) -> None:
        host = await self._powered_up(dut)
        abandoned, f = self._any_f(), self._any_f()
        await self._expect(host, abandoned, "a random polynomial")
        for after in host.moments_to_reset():
            await host.abandon({"data_i": abandoned}, after)
            name = f"a random polynomial, after a reset {after + 1:,} cycles into a transform"
            await self._expect(host, f, name)

    def _any_f(self) -> list[int]:
        """Corners have a check of their own, so that a mark does not hang on drawing one."""
        f = [random.randrange(self.ring.q) for _ in range(self.ring.n)]
        return f if is_ordinary(self.ring, f) else self._any_f()

    @staticmethod
    async def _powered_up(dut: Any) -> MemoryHost:
        host = MemoryHost(dut, ["data_i"], "data_o", MAX_CYCLES)
        await host.reset()
        return host

    async def _expect(self, host: MemoryHost, f: list[int], name: str) -> None:
        got, expected = await host.call({"data_i": f}), self.ring.ntt(f)
        wrong = host.compare(expected, got)
        if not wrong:
            return
        await host.reset()
        probe = self._any_f()
        answer = await host.call({"data_i": probe})
        cause = recognise(self.mistakes, [(probe, answer), (f, got)])
        if answer == self.ring.ntt(probe):
            cause = "A random polynomial, straight after a reset, comes out right."
        first = min(wrong)
        fail(
            f"{len(wrong)} of {self.ring.n} coefficients are wrong.",
            call=name,
            expected=f"f[{first}] = {expected[first]}",
            got=f"f[{first}] = {got[first]}",
            cause=cause,
            cycle=wrong[first],
        )
