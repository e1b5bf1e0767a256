"""The vector equations of K-PKE, computed in either of two ways that give the same numbers."""

from collections.abc import Sequence

from pqlab.ml_kem.algebra import NttPoly, Poly, add, dot, inverse_ntt, ntt, subtract
from pqlab.seam import call, is_placed

NttVector = Sequence[NttPoly]


class Plain:
    """As FIPS 203 writes them: a polynomial at a time, and always in 0..q-1."""

    async def ntt(self, v: Sequence[Poly]) -> list[NttPoly]:
        return [await ntt(f) for f in v]

    async def product_plus(
        self, A_hat: Sequence[NttVector], s_hat: NttVector, e_hat: NttVector
    ) -> list[NttPoly]:
        """Â ∘ ŝ + ê."""
        return [await add(await dot(row, s_hat), e) for row, e in zip(A_hat, e_hat, strict=True)]

    async def inverted_product_plus(
        self, A_hat: Sequence[NttVector], y_hat: NttVector, *addends: Sequence[Poly]
    ) -> list[Poly]:
        """NTT⁻¹(Â ∘ ŷ), plus each vector of addends."""
        rows = zip(A_hat, zip(*addends, strict=True), strict=True)
        return [await add(await inverse_ntt(await dot(row, y_hat)), *e) for row, e in rows]

    async def less_inverted_dot(self, v: Poly, s_hat: NttVector, u_hat: NttVector) -> Poly:
        """v − NTT⁻¹(ŝᵀ ∘ û)."""
        return await subtract(v, await inverse_ntt(await dot(s_hat, u_hat)))


class Montgomery(Plain):
    """As Kyber's reference C code divides the work, which da Costa et al.'s hardware follows.

    A product carries a factor 1/R, which Tomont or the inverse NTT takes out again. Sums are left
    to grow, and are reduced once at the end.
    """

    async def ntt(self, v: Sequence[Poly]) -> list[NttPoly]:
        return [NttPoly(f) for f in await call("vector_ntt", v)]

    async def product_plus(
        self, A_hat: Sequence[NttVector], s_hat: NttVector, e_hat: NttVector
    ) -> list[NttPoly]:
        t_hat = [
            await call("to_montgomery", await call("multiply_accumulate", row, s_hat))
            for row in A_hat
        ]
        return [NttPoly(f) for f in await self._sum(t_hat, e_hat)]

    async def inverted_product_plus(
        self, A_hat: Sequence[NttVector], y_hat: NttVector, *addends: Sequence[Poly]
    ) -> list[Poly]:
        return [Poly(f) for f in await self._sum(await self._inverted(A_hat, y_hat), *addends)]

    async def less_inverted_dot(self, v: Poly, s_hat: NttVector, u_hat: NttVector) -> Poly:
        [product] = await self._inverted([s_hat], u_hat)
        [w] = await self._sum([v], [[-a for a in product]])
        return Poly(w)

    async def _inverted(self, A_hat: Sequence[NttVector], y_hat: NttVector) -> list[list[int]]:
        products = [await call("multiply_accumulate", row, y_hat) for row in A_hat]
        return list(await call("vector_inverse_ntt", products))

    async def _sum(
        self, total: Sequence[Sequence[int]], *addends: Sequence[Sequence[int]]
    ) -> list[list[int]]:
        for addend in addends:
            total = [await call("add_unreduced", f, g) for f, g in zip(total, addend, strict=True)]
        return list(await call("reduce", total))


def current_arithmetic() -> Plain:
    """A backend that offers multiply_accumulate gets the calls that go with it."""
    return Montgomery() if is_placed("multiply_accumulate") else Plain()
