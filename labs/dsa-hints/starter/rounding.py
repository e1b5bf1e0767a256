COEFFICIENTS = 256  # variant: size


def centred(r: int, m: int) -> int:
    """r mod± m: above -m/2, and at most m/2."""
    raise NotImplementedError("write centred")


def power2round(r: int, d: int) -> tuple[int, int]:
    """FIPS 204, Algorithm 35: (r1, r0), with r = r1 * 2^d + r0."""
    raise NotImplementedError("write power2round")


def decompose(r: int, gamma2: int, q: int) -> tuple[int, int]:
    """Algorithm 36: the band r1, and the distance r0 from its centre."""
    raise NotImplementedError("write decompose")


def high_bits(r: int, gamma2: int, q: int) -> int:
    """Algorithm 37."""
    raise NotImplementedError("write high_bits")


def low_bits(r: int, gamma2: int, q: int) -> int:
    """Algorithm 38."""
    raise NotImplementedError("write low_bits")


def make_hint(z: int, r: int, gamma2: int, q: int) -> int:
    """Algorithm 39: 1 if adding z to r changes its high part."""
    raise NotImplementedError("write make_hint")


def use_hint(h: int, r: int, gamma2: int, q: int) -> int:
    """Algorithm 40: the high part of r + z, from r and the hint."""
    raise NotImplementedError("write use_hint")


def expected_attempts(k: int, ell: int, gamma1: int, gamma2: int, beta: int) -> float:
    """An estimate of the mean number of attempts for one signature."""
    raise NotImplementedError("write expected_attempts")
