"""FIPS 204, sections 7.1 and 7.2: keys and signatures to bytes and back."""

from collections.abc import Sequence
from itertools import pairwise

from pqlab.errors import InputError, check_size
from pqlab.ml_dsa.algebra import norm
from pqlab.ml_dsa.parameters import Parameters, d, n, q
from pqlab.packing import pack, unpack
from pqlab.polynomials import Poly

Vector = Sequence[Sequence[int]]

T1_BITS = q.bit_length() - d
T0_TOP = 2 ** (d - 1)


def bit_pack(bits: int, b: int, v: Vector) -> bytes:
    """Algorithm 17, on each polynomial: how far each coefficient is below b."""
    return pack(bits, [[(b - a) % q for a in w] for w in v])


def bit_unpack(bits: int, b: int, data: bytes) -> list[Poly]:
    """Algorithm 19."""
    return [Poly((b - a) % q for a in w) for w in unpack(bits, data)]


def hint_bit_pack(p: Parameters, h: Vector) -> bytes:
    """Algorithm 20: the places of the ones, and then where each polynomial's places end."""
    places, ends = bytearray(), bytearray()
    for w in h:
        places.extend(j for j in range(n) if w[j])
        ends.append(len(places))
    return bytes(places.ljust(p.omega, b"\0") + ends)


def hint_bit_unpack(p: Parameters, y: bytes) -> list[Poly]:
    """Algorithm 21. Its checks leave each hint only one encoding, or signatures could be varied."""
    h, start = [], 0
    for end in y[p.omega :]:
        if not start <= end <= p.omega:
            raise InputError(f"a count of hints is {end}, and must be from {start} to {p.omega}")
        places = y[start:end]
        for before, after in pairwise(places):
            if after <= before:
                raise InputError(f"the hints are out of order: {after} follows {before}")
        h.append(Poly(int(j in places) for j in range(n)))
        start = end
    if any(y[start : p.omega]):
        raise InputError("the padding after the hints is not zero")
    return h


def pk_encode(rho: bytes, t1: Vector) -> bytes:
    """Algorithm 22."""
    return rho + pack(T1_BITS, t1)


def pk_decode(p: Parameters, pk: bytes) -> tuple[bytes, list[Poly]]:
    """Algorithm 23: rho and t1."""
    check_size(f"a public key of {p.name}", pk, p.pk_size)
    return pk[:32], [Poly(w) for w in unpack(T1_BITS, pk[32:])]


def sk_encode(
    p: Parameters, rho: bytes, K: bytes, tr: bytes, s1: Vector, s2: Vector, t0: Vector
) -> bytes:
    """Algorithm 24."""
    return rho + K + tr + bit_pack(p.s_bits, p.eta, [*s1, *s2]) + bit_pack(d, T0_TOP, t0)


def sk_decode(
    p: Parameters, sk: bytes
) -> tuple[bytes, bytes, bytes, list[Poly], list[Poly], list[Poly]]:
    """Algorithm 25: rho, K, tr, s1, s2 and t0."""
    check_size(f"a private key of {p.name}", sk, p.sk_size)
    s_start, t0_start = 64 + p.tr_size, p.sk_size - 32 * d * p.k
    s = bit_unpack(p.s_bits, p.eta, sk[s_start:t0_start])
    if norm(s) > p.eta:
        raise InputError(f"the private key holds a secret coefficient beyond ±{p.eta}")
    t0 = bit_unpack(d, T0_TOP, sk[t0_start:])
    return sk[:32], sk[32:64], sk[64:s_start], s[: p.ell], s[p.ell :], t0


def sig_encode(p: Parameters, c_tilde: bytes, z: Vector, h: Vector) -> bytes:
    """Algorithm 26."""
    return c_tilde + bit_pack(p.z_bits, p.gamma1, z) + hint_bit_pack(p, h)


def sig_decode(p: Parameters, sigma: bytes) -> tuple[bytes, list[Poly], list[Poly]]:
    """Algorithm 27: c_tilde, z and h."""
    check_size(f"a signature of {p.name}", sigma, p.signature_size)
    z_start, h_start = p.c_tilde_size, p.signature_size - p.omega - p.k
    z = bit_unpack(p.z_bits, p.gamma1, sigma[z_start:h_start])
    return sigma[:z_start], z, hint_bit_unpack(p, sigma[h_start:])


def w1_encode(p: Parameters, w1: Vector) -> bytes:
    """Algorithm 28."""
    return pack(((q - 1) // (2 * p.gamma2) - 1).bit_length(), w1)
