"""The parts of FIPS 203 that no earlier Python lab builds."""

import hashlib

import cbd
import compress

Q = 3329

# Your own files may come from a variant of their labs, with another modulus.
vars(cbd)["Q"] = vars(compress)["Q"] = Q
if list(cbd.sample_cbd(2, bytes([4] * 128))[:1]) != [Q - 1]:
    raise ValueError("your cbd.py is wrong for q = 3329. Mend it, or press Use ours")
if [compress.compress(832, 1), compress.compress(833, 1), compress.decompress(1, 1)] != [
    0,
    1,
    1665,
]:
    raise ValueError("your compress.py is wrong for q = 3329. Mend it, or press Use ours")

Poly = list[int]


def G(data: bytes) -> tuple[bytes, bytes]:
    digest = hashlib.sha3_512(data).digest()
    return digest[:32], digest[32:]


def H(data: bytes) -> bytes:
    return hashlib.sha3_256(data).digest()


def J(data: bytes) -> bytes:
    return hashlib.shake_256(data).digest(32)


def PRF(eta: int, seed: bytes, N: int) -> bytes:
    return hashlib.shake_256(seed + bytes([N])).digest(64 * eta)


def add(f: Poly, g: Poly) -> Poly:
    return [(a + b) % Q for a, b in zip(f, g, strict=True)]


def subtract(f: Poly, g: Poly) -> Poly:
    return [(a - b) % Q for a, b in zip(f, g, strict=True)]


def encode(polynomials: list[Poly], d: int) -> bytes:
    """Algorithm 5, on each polynomial in turn: d bits a coefficient, lowest bit first."""
    data = b""
    for f in polynomials:
        if isinstance(f, int) or len(f) != 256:
            raise ValueError("encode takes a list of polynomials of 256 coefficients. One is [f]")
        if min(f) < 0 or max(f) >> d:
            raise ValueError(f"a coefficient does not fit in {d} bits: reduce or compress it first")
        data += sum(a << d * i for i, a in enumerate(f)).to_bytes(32 * d, "little")
    return data


def _fields(data: bytes, d: int) -> list[int]:
    bits, mask = int.from_bytes(data, "little"), (1 << d) - 1
    return [bits >> at & mask for at in range(0, 8 * len(data), d)]


def decode(data: bytes, d: int) -> list[Poly]:
    """Algorithm 6, on each 32 * d bytes in turn."""
    size = 32 * d
    if not data or len(data) % size:
        raise ValueError(f"{len(data)} bytes are not whole polynomials of {size} bytes each")
    return [[a % Q for a in _fields(data[at : at + size], d)] for at in range(0, len(data), size)]


def sample_ntt(seed: bytes) -> Poly:
    """Algorithm 7: the first 256 of SHAKE128's 12-bit numbers that are below q."""
    if len(seed) != 34:
        raise ValueError(f"sample_ntt takes rho and two more bytes, 34 in all, not {len(seed)}")
    f: Poly = []
    length = 3 * 168
    while len(f) < 256:
        f = [a for a in _fields(hashlib.shake_128(seed).digest(length), 12) if a < Q]
        length += 168
    return f[:256]
