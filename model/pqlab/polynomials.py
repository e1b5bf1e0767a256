"""Polynomials and their transforms have types of their own, so that mixing them up is an error."""

from typing import TypeVar


class Poly(tuple[int, ...]):
    """An element of R_q: 256 coefficients in 0..q-1."""


class NttPoly(tuple[int, ...]):
    """An element of T_q: the NTT of a polynomial. The standard marks these with a hat."""


Element = TypeVar("Element", Poly, NttPoly)


def require(kind: type, *operands: object) -> None:
    for operand in operands:
        if not isinstance(operand, kind):
            raise TypeError(f"expected a {kind.__name__}, not a {type(operand).__name__}")
