"""ML-DSA's kernels in software. Algorithm numbers are FIPS 204's, and all values are in 0..q-1."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

from pqlab.ring import ML_DSA_RING

Q = ML_DSA_RING.q
D = 13


def centred(r: int, modulus: int = Q) -> int:
    """The standard's mod±: the residue above -modulus/2, and at most modulus/2."""
    r %= modulus
    return r - modulus if r > modulus // 2 else r


def sample_uniform(data: bytes, wanted: int) -> list[int]:
    """The loop of Algorithm 30 over some bytes, with Algorithm 14: at most `wanted` values."""
    candidates = (
        int.from_bytes(data[at : at + 3], "little") % 2**23 for at in range(0, len(data) - 2, 3)
    )
    return [z for z in candidates if z < Q][:wanted]


def sample_bounded(eta: int, data: bytes, wanted: int) -> list[int]:
    """The loop of Algorithm 31, with Algorithm 15: at most `wanted` values from -eta to eta."""
    half_bytes = (b for z in data for b in (z % 16, z // 16))
    limit = 15 if eta == 2 else 9
    return [(eta - b % (2 * eta + 1)) % Q for b in half_bytes if b < limit][:wanted]


def sample_mask(c: int, data: bytes) -> list[int]:
    """Line 5 of Algorithm 34: 256 values of c bits, each taken from gamma1 = 2^(c-1)."""
    if len(data) != 32 * c:
        raise ValueError(f"values of {c} bits need {32 * c} bytes, not {len(data)}")
    bits = int.from_bytes(data, "little")
    return [(2 ** (c - 1) - (bits >> c * i) % 2**c) % Q for i in range(256)]


def sample_ball(tau: int, data: bytes) -> list[int]:
    """Algorithm 29: tau coefficients of 1 or -1 among zeros. Nothing, if the bytes run out."""
    c, signs, places = [0] * 256, int.from_bytes(data[:8], "little"), iter(data[8:])
    for i in range(256 - tau, 256):
        j = next((j for j in places if j <= i), None)
        if j is None:
            return []
        c[i] = c[j]
        c[j] = Q - 1 if signs >> i + tau - 256 & 1 else 1
    return c


def power2round(f: Sequence[int]) -> list[list[int]]:
    """Algorithm 35: the high parts, and the low parts."""
    low = [centred(r, 2**D) for r in f]
    return [[(r - r0) >> D for r, r0 in zip(f, low, strict=True)], [r0 % Q for r0 in low]]


def _split(gamma2: int, r: int) -> tuple[int, int]:
    """Algorithm 36. The top band is joined to band 0, which is its neighbour modulo q."""
    r0 = centred(r, 2 * gamma2)
    return (0, r0 - 1) if r - r0 == Q - 1 else ((r - r0) // (2 * gamma2), r0)


def decompose(gamma2: int, f: Sequence[int]) -> list[list[int]]:
    """Algorithms 37 and 38: HighBits, and LowBits."""
    parts = [_split(gamma2, r) for r in f]
    return [[r1 for r1, _ in parts], [r0 % Q for _, r0 in parts]]


def make_hint(gamma2: int, z: Sequence[int], r: Sequence[int]) -> list[int]:
    """Algorithm 39: 1 where adding z to r changes the high part."""
    pairs = zip(z, r, strict=True)
    return [int(_split(gamma2, b)[0] != _split(gamma2, (a + b) % Q)[0]) for a, b in pairs]


def use_hint(gamma2: int, h: Sequence[int], r: Sequence[int]) -> list[int]:
    """Algorithm 40: where h is 1, step the high part towards the nearer edge of its band."""
    m = (Q - 1) // (2 * gamma2)
    parts = (_split(gamma2, a) for a in r)
    return [(r1 + (hint if r0 > 0 else -hint)) % m for hint, (r1, r0) in zip(h, parts, strict=True)]


def sha2(function: str, message: bytes) -> bytes:
    """For pre-hashing. It is a kernel because Pyodide's hashlib lacks two of the six."""
    return hashlib.new(function.replace("SHA2-", "sha").replace("/", "_"), message).digest()


KERNELS: dict[str, Callable[..., Any]] = {
    "dsa_ntt": ML_DSA_RING.ntt,
    "dsa_inverse_ntt": ML_DSA_RING.inverse_ntt,
    "dsa_multiply": ML_DSA_RING.multiply_points,
    "dsa_add": ML_DSA_RING.add,
    "dsa_subtract": ML_DSA_RING.subtract,
    "dsa_sample_uniform": sample_uniform,
    "dsa_sample_bounded": sample_bounded,
    "dsa_sample_mask": sample_mask,
    "dsa_sample_ball": sample_ball,
    "dsa_power2round": power2round,
    "dsa_decompose": decompose,
    "dsa_make_hint": make_hint,
    "dsa_use_hint": use_hint,
    "sha2": sha2,
}
