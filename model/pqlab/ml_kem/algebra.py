"""Polynomials, vectors and matrices (FIPS 203, sections 2.4 and 4.3), computed through the seam."""

from collections.abc import Sequence
from typing import TypeVar

from pqlab.seam import call


class Poly(tuple[int, ...]):
    """An element of R_q: 256 coefficients in 0..q-1."""


class NttPoly(tuple[int, ...]):
    """An element of T_q: the NTT of a polynomial. The standard marks these with a hat."""


Element = TypeVar("Element", Poly, NttPoly)


def _require(kind: type, *operands: object) -> None:
    for operand in operands:
        if not isinstance(operand, kind):
            raise TypeError(f"expected a {kind.__name__}, not a {type(operand).__name__}")


async def ntt(f: Poly) -> NttPoly:
    """Algorithm 9."""
    _require(Poly, f)
    return NttPoly(await call("ntt", f))


async def inverse_ntt(f_hat: NttPoly) -> Poly:
    """Algorithm 10."""
    _require(NttPoly, f_hat)
    return Poly(await call("inverse_ntt", f_hat))


async def multiply_ntts(f_hat: NttPoly, g_hat: NttPoly) -> NttPoly:
    """Algorithm 11."""
    _require(NttPoly, f_hat, g_hat)
    return NttPoly(await call("multiply_ntts", f_hat, g_hat))


async def add(first: Element, *others: Element) -> Element:
    _require(type(first), *others)
    for other in others:
        first = type(first)(await call("add", first, other))
    return first


async def subtract(f: Element, g: Element) -> Element:
    _require(type(f), g)
    return type(f)(await call("subtract", f, g))


async def dot(u_hat: Sequence[NttPoly], v_hat: Sequence[NttPoly]) -> NttPoly:
    """The product of a row and a column: u^T ∘ v."""
    return await add(*[await multiply_ntts(u, v) for u, v in zip(u_hat, v_hat, strict=True)])


def transpose(A_hat: Sequence[Sequence[NttPoly]]) -> list[list[NttPoly]]:
    return [list(column) for column in zip(*A_hat, strict=True)]
