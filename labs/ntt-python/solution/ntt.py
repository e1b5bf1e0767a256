Poly = list[int]  # Constant term first.

TOY_Q = 17  # variant: toy_q
TOY_ZETA = 3  # variant: toy_zeta
TOY_LAYERS = 3
Q, ZETA, LAYERS = 3329, 17, 7


def schoolbook(f: Poly, g: Poly, q: int) -> Poly:
    """f times g, modulo x^n + 1 and q."""
    n = len(f)
    h = [0] * (2 * n)
    for i, a in enumerate(f):
        for j, b in enumerate(g):
            h[i + j] += a * b
    return [(h[i] - h[i + n]) % q for i in range(n)]


def bit_reverse(i: int, bits: int) -> int:
    """bit_reverse(0b110, 3) is 0b011."""
    return int(f"{i:0{bits}b}"[::-1], 2)


def forward(f: Poly, q: int, zeta: int, layers: int) -> Poly:
    f, n, i = list(f), len(f), 1
    for layer in range(layers):
        length = n >> layer + 1
        for start in range(0, n, 2 * length):
            z = pow(zeta, bit_reverse(i, layers), q)
            i += 1
            for j in range(start, start + length):
                t = z * f[j + length]
                f[j], f[j + length] = (f[j] + t) % q, (f[j] - t) % q
    return f


def backward(f: Poly, q: int, zeta: int, layers: int) -> Poly:
    f, n, i = list(f), len(f), (1 << layers) - 1
    for layer in reversed(range(layers)):
        length = n >> layer + 1
        for start in range(0, n, 2 * length):
            z = pow(zeta, bit_reverse(i, layers), q)
            i -= 1
            for j in range(start, start + length):
                a, b = f[j], f[j + length]
                f[j], f[j + length] = (a + b) % q, z * (b - a) % q
    scale = pow(1 << layers, -1, q)
    return [a * scale % q for a in f]


def toy_ntt(f: Poly) -> Poly:
    """Three layers, on 8 coefficients modulo TOY_Q."""
    return forward(f, TOY_Q, TOY_ZETA, TOY_LAYERS)


def toy_inverse_ntt(f_hat: Poly) -> Poly:
    return backward(f_hat, TOY_Q, TOY_ZETA, TOY_LAYERS)


def ntt(f: Poly) -> Poly:
    """FIPS 203, Algorithm 9."""
    return forward(f, Q, ZETA, LAYERS)


def inverse_ntt(f_hat: Poly) -> Poly:
    """Algorithm 10."""
    return backward(f_hat, Q, ZETA, LAYERS)


def base_multiply(a0: int, a1: int, b0: int, b1: int, gamma: int) -> tuple[int, int]:
    """Algorithm 12: (a0 + a1 x)(b0 + b1 x), modulo x^2 - gamma."""
    return (a0 * b0 + a1 * b1 * gamma) % Q, (a0 * b1 + a1 * b0) % Q


GAMMAS = [pow(ZETA, 2 * bit_reverse(i, LAYERS) + 1, Q) for i in range(128)]


def multiply_ntts(f_hat: Poly, g_hat: Poly) -> Poly:
    """Algorithm 11."""
    h_hat: Poly = []
    for i, gamma in enumerate(GAMMAS):
        a0, a1 = f_hat[2 * i : 2 * i + 2]
        b0, b1 = g_hat[2 * i : 2 * i + 2]
        h_hat += base_multiply(a0, a1, b0, b1, gamma)
    return h_hat
