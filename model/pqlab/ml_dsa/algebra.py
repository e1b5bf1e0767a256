"""FIPS 204, sections 7.5 and 7.6: vectors and matrices of polynomials, through the seam."""

from collections.abc import Sequence

from pqlab.dsa_kernels import centred
from pqlab.polynomials import Element, NttPoly, Poly, require
from pqlab.seam import algorithm, call, is_placed


async def ntt(v: Sequence[Poly]) -> list[NttPoly]:
    """Algorithm 41, on each polynomial."""
    require(Poly, *v)
    return [NttPoly(await call("dsa_ntt", w)) for w in v]


async def inverse_ntt(v_hat: Sequence[NttPoly]) -> list[Poly]:
    """Algorithm 42, on each polynomial."""
    require(NttPoly, *v_hat)
    return [Poly(await call("dsa_inverse_ntt", w_hat)) for w_hat in v_hat]


async def add(u: Sequence[Element], v: Sequence[Element]) -> list[Element]:
    kind = type(u[0])
    require(kind, *u, *v)
    if is_placed("dsa_add_vectors"):
        return [kind(w) for w in await call("dsa_add_vectors", u, v)]
    return [kind(await call("dsa_add", a, b)) for a, b in zip(u, v, strict=True)]


async def subtract(u: Sequence[Element], v: Sequence[Element]) -> list[Element]:
    kind = type(u[0])
    require(kind, *u, *v)
    return [kind(await call("dsa_subtract", a, b)) for a, b in zip(u, v, strict=True)]


async def scalar_times(c_hat: NttPoly, v_hat: Sequence[NttPoly]) -> list[NttPoly]:
    """Algorithm 47."""
    require(NttPoly, c_hat, *v_hat)
    return [NttPoly(await call("dsa_multiply", c_hat, w_hat)) for w_hat in v_hat]


@algorithm("MatrixVectorNTT")
async def matrix_times(
    M_hat: Sequence[Sequence[NttPoly]], v_hat: Sequence[NttPoly]
) -> list[NttPoly]:
    """Algorithm 48."""
    require(NttPoly, *v_hat)
    w_hat = []
    for row in M_hat:
        total, *terms = [await call("dsa_multiply", a, b) for a, b in zip(row, v_hat, strict=True)]
        for term in terms:
            total = await call("dsa_add", total, term)
        w_hat.append(NttPoly(total))
    return w_hat


def norm(v: Sequence[Sequence[int]]) -> int:
    """‖v‖∞: how far from zero the farthest coefficient is."""
    return max(abs(centred(a)) for w in v for a in w)
