"""Kyber's kernels as its reference C code cuts them, in software. R is Montgomery's 2^16.

A vector is a list of polynomials. Inputs may be negative, and results are in 0..q-1 unless the
name says otherwise.
"""

from collections.abc import Callable, Sequence
from typing import Any

from pqlab.ring import ML_KEM_RING

Q = ML_KEM_RING.q
R = 2**16

Vector = Sequence[Sequence[int]]


def to_montgomery(f: Sequence[int]) -> list[int]:
    return [a * R % Q for a in f]


def reduce(v: Vector) -> list[list[int]]:
    return [[a % Q for a in f] for f in v]


def multiply_accumulate(u_hat: Vector, v_hat: Vector) -> list[int]:
    """ûᵀ ∘ v̂ / R."""
    products = [ML_KEM_RING.multiply_ntts(f, g) for f, g in zip(u_hat, v_hat, strict=True)]
    r_inverse = pow(R, -1, Q)
    return [sum(terms) * r_inverse % Q for terms in zip(*products, strict=True)]


def vector_ntt(v: Vector) -> list[list[int]]:
    return [ML_KEM_RING.ntt(f) for f in v]


def vector_inverse_ntt(v_hat: Vector) -> list[list[int]]:
    """NTT⁻¹(v̂) · R: it does not undo the NTT, but it does undo a product's 1/R."""
    return [to_montgomery(ML_KEM_RING.inverse_ntt(f)) for f in v_hat]


def add_unreduced(f: Sequence[int], g: Sequence[int]) -> list[int]:
    return [a + b for a, b in zip(f, g, strict=True)]


KERNELS: dict[str, Callable[..., Any]] = {
    "to_montgomery": to_montgomery,
    "reduce": reduce,
    "multiply_accumulate": multiply_accumulate,
    "vector_ntt": vector_ntt,
    "vector_inverse_ntt": vector_inverse_ntt,
    "add_unreduced": add_unreduced,
}
