"""Arithmetic in Z_q[X]/(X^n + 1), and its number-theoretic transform (FIPS 203, section 4.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property


def bit_reverse(value: int, bits: int) -> int:
    return int(f"{value:0{bits}b}"[::-1], 2)


@dataclass(frozen=True)
class Ring:
    """Polynomials are sequences of n coefficients in 0..q-1, constant term first.

    zeta has the order 2^(layers + 1). ML-KEM's q has no root for an eighth layer, so its
    transform stops at 128 pairs.
    """

    q: int
    n: int
    zeta: int
    layers: int

    @cached_property
    def zetas(self) -> list[int]:
        return [pow(self.zeta, bit_reverse(i, self.layers), self.q) for i in range(2**self.layers)]

    @cached_property
    def gammas(self) -> list[int]:
        """Pair i of a transform is the remainder modulo X^2 - gammas[i]."""
        return [zeta * zeta * self.zeta % self.q for zeta in self.zetas]

    def add(self, f: Sequence[int], g: Sequence[int]) -> list[int]:
        return [(a + b) % self.q for a, b in zip(f, g, strict=True)]

    def subtract(self, f: Sequence[int], g: Sequence[int]) -> list[int]:
        return [(a - b) % self.q for a, b in zip(f, g, strict=True)]

    def schoolbook(self, f: Sequence[int], g: Sequence[int]) -> list[int]:
        """Every term times every term. X^n = -1, so high terms wrap round with a minus sign."""
        h = [0] * (2 * self.n)
        for i, a in enumerate(self._copy(f)):
            for j, b in enumerate(g):
                h[i + j] += a * b
        return self.subtract(h[: self.n], h[self.n :])

    def ntt(self, f: Sequence[int]) -> list[int]:
        """Algorithm 9."""
        q, f_hat, i = self.q, self._copy(f), 1
        for layer in range(self.layers):
            length = self.n >> layer + 1
            for start in range(0, self.n, 2 * length):
                zeta = self.zetas[i]
                i += 1
                for j in range(start, start + length):
                    t = zeta * f_hat[j + length]
                    f_hat[j + length] = (f_hat[j] - t) % q
                    f_hat[j] = (f_hat[j] + t) % q
        return f_hat

    def inverse_ntt(self, f_hat: Sequence[int]) -> list[int]:
        """Algorithm 10."""
        q, f, i = self.q, self._copy(f_hat), 2**self.layers - 1
        for layer in reversed(range(self.layers)):
            length = self.n >> layer + 1
            for start in range(0, self.n, 2 * length):
                zeta = self.zetas[i]
                i -= 1
                for j in range(start, start + length):
                    t = f[j]
                    f[j] = (t + f[j + length]) % q
                    f[j + length] = zeta * (f[j + length] - t) % q
        scale = pow(2**self.layers, -1, q)  # 3303 in ML-KEM
        return [a * scale % q for a in f]

    def multiply_ntts(self, f_hat: Sequence[int], g_hat: Sequence[int]) -> list[int]:
        """Algorithms 11 and 12, for a transform that stops at pairs."""
        if self.n != 2 * len(self.gammas):
            raise ValueError("this ring's transform does not stop at pairs")
        f_hat, g_hat = self._copy(f_hat), self._copy(g_hat)
        h_hat = []
        for i, gamma in enumerate(self.gammas):
            a0, a1 = f_hat[2 * i : 2 * i + 2]
            b0, b1 = g_hat[2 * i : 2 * i + 2]
            h_hat += [(a0 * b0 + a1 * b1 * gamma) % self.q, (a0 * b1 + a1 * b0) % self.q]
        return h_hat

    def multiply_points(self, f_hat: Sequence[int], g_hat: Sequence[int]) -> list[int]:
        """FIPS 204's Algorithm 45, for a transform that goes down to single numbers."""
        if self.n != 2**self.layers:
            raise ValueError("this ring's transform does not go down to single numbers")
        return [a * b % self.q for a, b in zip(f_hat, g_hat, strict=True)]

    def _copy(self, f: Sequence[int]) -> list[int]:
        if len(f) != self.n:
            raise ValueError(f"a polynomial has {self.n} coefficients, not {len(f)}")
        return [a % self.q for a in f]


ML_KEM_RING = Ring(q=3329, n=256, zeta=17, layers=7)

ML_DSA_RING = Ring(q=8380417, n=256, zeta=1753, layers=8)
"""FIPS 204's Algorithms 41 and 42 are the same loops, with an eighth layer."""

TOY_RING = Ring(q=17, n=16, zeta=3, layers=3)
"""Not in any standard: small enough to do by hand, and it stops at pairs as ML-KEM does."""
