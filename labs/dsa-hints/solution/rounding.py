COEFFICIENTS = 256  # variant: size


def centred(r: int, m: int) -> int:
    """r mod± m: above -m/2, and at most m/2."""
    r %= m
    return r - m if r > m // 2 else r


def power2round(r: int, d: int) -> tuple[int, int]:
    """FIPS 204, Algorithm 35: (r1, r0), with r = r1 * 2^d + r0."""
    r0 = centred(r, 1 << d)
    return (r - r0) >> d, r0


def decompose(r: int, gamma2: int, q: int) -> tuple[int, int]:
    """Algorithm 36: the band r1, and the distance r0 from its centre."""
    r %= q
    r0 = centred(r, 2 * gamma2)
    if r - r0 == q - 1:
        return 0, r0 - 1
    return (r - r0) // (2 * gamma2), r0


def high_bits(r: int, gamma2: int, q: int) -> int:
    """Algorithm 37."""
    return decompose(r, gamma2, q)[0]


def low_bits(r: int, gamma2: int, q: int) -> int:
    """Algorithm 38."""
    return decompose(r, gamma2, q)[1]


def make_hint(z: int, r: int, gamma2: int, q: int) -> int:
    """Algorithm 39: 1 if adding z to r changes its high part."""
    return int(high_bits(r, gamma2, q) != high_bits(r + z, gamma2, q))


def use_hint(h: int, r: int, gamma2: int, q: int) -> int:
    """Algorithm 40: the high part of r + z, from r and the hint."""
    m = (q - 1) // (2 * gamma2)
    r1, r0 = decompose(r, gamma2, q)
    return (r1 + (h if r0 > 0 else -h)) % m


def expected_attempts(k: int, ell: int, gamma1: int, gamma2: int, beta: int) -> float:
    """An estimate of the mean number of attempts for one signature."""
    z_passes = (2 * (gamma1 - beta) - 1) / (2 * gamma1)
    r0_passes = (2 * (gamma2 - beta) - 1) / (2 * gamma2)
    return 1 / (z_passes ** (COEFFICIENTS * ell) * r0_passes ** (COEFFICIENTS * k))
