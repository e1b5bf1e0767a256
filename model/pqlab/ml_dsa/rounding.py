"""FIPS 204, section 7.4: high parts, low parts and hints of whole vectors, through the seam."""

from collections.abc import Sequence

from pqlab.ml_dsa.parameters import Parameters
from pqlab.polynomials import Poly
from pqlab.seam import call

Vector = Sequence[Sequence[int]]


async def _parts(v: Vector, kernel: str, *settings: int) -> tuple[list[Poly], list[Poly]]:
    parts = [await call(kernel, *settings, w) for w in v]
    return [Poly(high) for high, _ in parts], [Poly(low) for _, low in parts]


async def power2round(v: Vector) -> tuple[list[Poly], list[Poly]]:
    """Algorithm 35."""
    return await _parts(v, "dsa_power2round")


async def decompose(p: Parameters, v: Vector) -> tuple[list[Poly], list[Poly]]:
    """Algorithm 36: HighBits(v) and LowBits(v)."""
    return await _parts(v, "dsa_decompose", p.gamma2)


async def make_hint(p: Parameters, z: Vector, r: Vector) -> list[Poly]:
    """Algorithm 39."""
    return [Poly(await call("dsa_make_hint", p.gamma2, a, b)) for a, b in zip(z, r, strict=True)]


async def use_hint(p: Parameters, h: Vector, r: Vector) -> list[Poly]:
    """Algorithm 40."""
    return [Poly(await call("dsa_use_hint", p.gamma2, a, b)) for a, b in zip(h, r, strict=True)]
