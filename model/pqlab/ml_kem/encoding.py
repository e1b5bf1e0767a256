"""FIPS 203, section 4.2.1: polynomials to bytes and back."""

from collections.abc import Sequence

from pqlab.ml_kem.algebra import Poly
from pqlab.ml_kem.parameters import q
from pqlab.packing import pack, unpack
from pqlab.seam import call


def byte_encode(d: int, *polynomials: Sequence[int]) -> bytes:
    """Algorithm 5, on each polynomial in turn: d bits a coefficient, lowest bit first."""
    return pack(d, polynomials)


def byte_decode(d: int, B: bytes) -> list[list[int]]:
    """Algorithm 6, on each 32 * d bytes in turn. At d = 12 the values are reduced modulo q."""
    m = q if d == 12 else 2**d
    return [[a % m for a in F] for F in unpack(d, B)]


async def compress(d: int, f: Poly) -> list[int]:
    """Equation 4.7: keep about the top d bits of each coefficient."""
    return list(await call("compress", d, f))


async def decompress(d: int, F: Sequence[int]) -> Poly:
    """Equation 4.8."""
    return Poly(await call("decompress", d, F))
