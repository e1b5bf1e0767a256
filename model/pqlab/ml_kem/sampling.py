"""FIPS 203, section 4.2.2: polynomials from seeds."""

from pqlab.ml_kem.algebra import NttPoly, Poly
from pqlab.ml_kem.hashes import XOF
from pqlab.ml_kem.parameters import n
from pqlab.seam import algorithm, call


@algorithm("SampleNTT")
async def sample_ntt(B: bytes) -> NttPoly:
    """Algorithm 7. Three blocks nearly always suffice, but no number always does."""
    xof = XOF(B)
    a_hat: list[int] = []
    while len(a_hat) < n:
        a_hat += await call("sample_uniform", await xof.squeeze_block(), n - len(a_hat))
    return NttPoly(a_hat)


async def sample_poly_cbd(eta: int, B: bytes) -> Poly:
    """Algorithm 8."""
    return Poly(await call("sample_cbd", eta, B))


async def sample_matrix(k: int, rho: bytes) -> list[list[NttPoly]]:
    """Lines 3 to 7 of Algorithm 13. The column's index comes before the row's."""
    A_hat = []
    for i in range(k):
        A_hat.append([await sample_ntt(rho + bytes([j, i])) for j in range(k)])
    return A_hat
