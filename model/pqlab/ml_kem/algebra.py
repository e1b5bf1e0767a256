"""Polynomials, vectors and matrices (FIPS 203, sections 2.4 and 4.3), computed through the seam."""

from collections.abc import Sequence

from pqlab.polynomials import Element as Element
from pqlab.polynomials import NttPoly as NttPoly
from pqlab.polynomials import Poly as Poly
from pqlab.polynomials import require
from pqlab.seam import call


async def ntt(f: Poly) -> NttPoly:
    """Algorithm 9."""
    require(Poly, f)
    return NttPoly(await call("ntt", f))


async def inverse_ntt(f_hat: NttPoly) -> Poly:
    """Algorithm 10."""
    require(NttPoly, f_hat)
    return Poly(await call("inverse_ntt", f_hat))


async def multiply_ntts(f_hat: NttPoly, g_hat: NttPoly) -> NttPoly:
    """Algorithm 11."""
    require(NttPoly, f_hat, g_hat)
    return NttPoly(await call("multiply_ntts", f_hat, g_hat))


async def add(first: Element, *others: Element) -> Element:
    require(type(first), *others)
    for other in others:
        first = type(first)(await call("add", first, other))
    return first


async def subtract(f: Element, g: Element) -> Element:
    require(type(f), g)
    return type(f)(await call("subtract", f, g))


async def dot(u_hat: Sequence[NttPoly], v_hat: Sequence[NttPoly]) -> NttPoly:
    """The product of a row and a column: u^T ∘ v."""
    return await add(*[await multiply_ntts(u, v) for u, v in zip(u_hat, v_hat, strict=True)])


def transpose(A_hat: Sequence[Sequence[NttPoly]]) -> list[list[NttPoly]]:
    return [list(column) for column in zip(*A_hat, strict=True)]
