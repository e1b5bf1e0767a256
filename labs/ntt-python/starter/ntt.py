Poly = list[int]  # Constant term first.

TOY_Q = 17  # variant: toy_q
TOY_ZETA = 3  # variant: toy_zeta
TOY_LAYERS = 3
Q, ZETA, LAYERS = 3329, 17, 7


def schoolbook(f: Poly, g: Poly, q: int) -> Poly:
    """f times g, modulo x^n + 1 and q."""
    raise NotImplementedError("write schoolbook")


def bit_reverse(i: int, bits: int) -> int:
    """bit_reverse(0b110, 3) is 0b011."""
    raise NotImplementedError("write bit_reverse")


def toy_ntt(f: Poly) -> Poly:
    """Three layers, on 8 coefficients modulo TOY_Q."""
    raise NotImplementedError("write toy_ntt")


def toy_inverse_ntt(f_hat: Poly) -> Poly:
    raise NotImplementedError("write toy_inverse_ntt")


def ntt(f: Poly) -> Poly:
    """FIPS 203, Algorithm 9."""
    raise NotImplementedError("write ntt")


def inverse_ntt(f_hat: Poly) -> Poly:
    """Algorithm 10."""
    raise NotImplementedError("write inverse_ntt")


def base_multiply(a0: int, a1: int, b0: int, b1: int, gamma: int) -> tuple[int, int]:
    """Algorithm 12: (a0 + a1 x)(b0 + b1 x), modulo x^2 - gamma."""
    raise NotImplementedError("write base_multiply")


def multiply_ntts(f_hat: Poly, g_hat: Poly) -> Poly:
    """Algorithm 11."""
    raise NotImplementedError("write multiply_ntts")
